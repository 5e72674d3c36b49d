"""What a frame shows that the board at its last rest did not: hands, and discs in new places."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.board import Calibration
from vision.live.blobs import find_blobs
from vision.live.hands import find_hands, tint
from vision.live.lighting import Flicker, broad_part, slope_of
from vision.live.overhead import (
    MM_PER_PX,
    RADIUS_MM,
    Overhead,
    grown,
    strongest_channel,
    to_level,
    typical,
)

EDGE_BLUR_MM = 5.0  # this near to the surface's edge, the ditch shows through
RATIO_OFFSET = 3.0  # levels of 255: small, so that a gain is measured truly, yet black is finite
DEFOCUS_MM = (0.0, 1.8, 2.4, 3.2, 4.2, 5.6, 7.5)  # the Gaussian blurs that a frame is tried against
DEFOCUS_FITS_BETTER = 0.8  # its error against that of the sharp picture
DEFOCUS_TOLERANCE = 0.35  # of what the blur changes: it is not the same all over the board
EDGE_PERCENTILE = 94
SHADOW_TINT_NOISE = 5.0  # per cent


def tremor(level: np.ndarray) -> np.ndarray:
    """How much each pixel changes if the registration is out by about a millimetre."""
    gradient = cv2.morphologyEx(level, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return 0.12 * strongest_channel(gradient)


@dataclass(frozen=True, eq=False)
class Change:
    """One frame against the background. Contrasts are in per cent, with the lighting taken out."""

    bgr: np.ndarray  # the frame, relit as the background was
    level: np.ndarray  # and as log intensities
    from_rest: np.ndarray
    from_empty: np.ndarray
    noise: float
    hand: np.ndarray  # or a hard shadow, which only the network can tell from one
    relighting: float  # how far the light on most of the board is from the background's
    defocus_mm: float  # how much more blurred it is than the background
    surface: np.ndarray  # the mask of the playing surface
    tinted: np.ndarray  # how much of the change no shadow could make

    @cached_property
    def blobs(self) -> np.ndarray:
        """(n, 3): x, y (mm) and contrast of each disc-sized thing that is where none was."""
        new = cv2.min(self.from_rest, self.from_empty)
        new[grown(self.hand, 10) | ~self.surface] = 0
        return find_blobs(new, self.noise)

    @property
    def is_blurred(self) -> bool:
        """Too much so to measure discs, or to look into the hole."""
        return self.defocus_mm > DEFOCUS_MM[1]

    @property
    def is_shadow(self) -> bool:
        """Whether `hand` only darkens what was there, in every channel much alike."""
        is_neutral = self.tinted[self.hand] < SHADOW_TINT_NOISE
        return bool(np.count_nonzero(is_neutral) >= 0.9 * len(is_neutral))


@dataclass(frozen=True, eq=False)
class _Expected:
    """The background as log intensities, at one defocus."""

    defocus_mm: float
    rest: np.ndarray
    empty: np.ndarray
    tolerance: np.ndarray
    blur_tolerance: np.ndarray | float


class BackgroundModel:
    """The board at its last rest, and as it would look with no discs on it. Both are BGR."""

    def __init__(self, overhead: Overhead, discs: np.ndarray, board: Calibration) -> None:
        self.rest, self._in_frame = overhead.bgr, overhead.in_frame
        channels = cv2.split(self.rest)
        mask = discs.view(np.uint8)
        self.empty = cv2.merge([cv2.inpaint(c, mask, 3, cv2.INPAINT_NS) for c in channels])
        self.seen_by(board)
        self._prepare()

    def seen_by(self, board: Calibration) -> None:
        self._surface = board.surface_radius_mm - EDGE_BLUR_MM > RADIUS_MM
        self._flicker = Flicker(board.camera, board.size_wh)
        px_per_mm = board.camera.px_per_mm(np.zeros((2, 2)), np.eye(2))
        self._foreshortening_xy = board.camera.hole_px_per_mm / px_per_mm

    def update(self, overhead: Overhead, discs: np.ndarray, covered: np.ndarray) -> None:
        """Take this as the rest, but for what is `covered`; learn what `discs` leave bare."""
        bands, light = self._lighting(overhead.bgr)
        light[grown(covered, 30)] = typical(light)
        gain = cv2.exp((light + bands[..., None]) / 100)
        self.rest = np.where(covered[..., None], self.rest * gain, overhead.bgr)
        self.empty = np.where((covered | discs)[..., None], self.empty * gain, overhead.bgr)
        self._in_frame = overhead.in_frame
        self._prepare()

    def _prepare(self) -> None:
        rest, empty = to_level(self.rest), to_level(self.empty)
        self._for_ratios = to_level(self.rest, RATIO_OFFSET)
        self._expected = {0.0: _Expected(0.0, rest, empty, tremor(rest), 0.0)}
        self.discs_contrast = strongest_channel(rest - empty)
        softened = [to_level(self._blurred(self.rest, mm)[..., 1]) for mm in DEFOCUS_MM]
        telling = np.abs(softened[-2] - softened[0]) * (self._surface & self._in_frame)
        self._edges = np.flatnonzero(telling >= np.percentile(telling, EDGE_PERCENTILE))
        self._edges_by_defocus = np.array([level.take(self._edges) for level in softened])

    def _blurred(self, bgr: np.ndarray, defocus_mm: float) -> np.ndarray:
        if not defocus_mm:
            return bgr
        sigma_x, sigma_y = (defocus_mm / MM_PER_PX * self._foreshortening_xy).tolist()
        return cv2.GaussianBlur(bgr, (0, 0), sigma_x, sigmaY=sigma_y)

    def _expected_of(self, level: np.ndarray) -> _Expected:
        """The background, blurred as this frame is."""
        errors = np.abs(self._edges_by_defocus - level[..., 1].take(self._edges))
        error = np.partition(errors, errors.shape[1] // 2)[:, errors.shape[1] // 2]
        is_blurred = error.min() < DEFOCUS_FITS_BETTER * error[0]
        defocus_mm = DEFOCUS_MM[error.argmin()] if is_blurred else 0.0
        if defocus_mm not in self._expected:
            rest, empty = (to_level(self._blurred(p, defocus_mm)) for p in (self.rest, self.empty))
            sharp = self._expected[0.0]
            blurring = cv2.dilate(strongest_channel(rest - sharp.rest), np.ones((3, 3), np.uint8))
            slack = DEFOCUS_TOLERANCE * blurring
            self._expected[defocus_mm] = _Expected(
                defocus_mm, rest, empty, tremor(rest) + slack, slack
            )
        return self._expected[defocus_mm]

    def _lighting(self, bgr: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """How much brighter than the rest a picture is lit: in bands, and broadly by channel."""
        difference = to_level(bgr, RATIO_OFFSET) - self._for_ratios
        bands = self._flicker.bands(cv2.extractChannel(difference, 1))
        return bands, broad_part(difference - cv2.merge([bands] * 3))

    def compare(self, overhead: Overhead) -> Change:
        bands, light = self._lighting(overhead.bgr)
        evened = overhead.bgr * cv2.merge([cv2.exp(bands / -100)] * 3)
        relit = evened * cv2.exp(light / -100)
        slope = cv2.merge([slope_of(light[..., 1])] * 3)
        exposure = typical(light - slope)
        exposed = evened * cv2.exp(cv2.add(slope, (*exposure.tolist(), 0)) / -100)
        unseen = (~(overhead.in_frame & self._in_frame)).view(np.uint8)
        level, exposed = (to_level(cv2.copyTo(self.rest, unseen, p)) for p in (relit, exposed))

        expected = self._expected_of(level)
        from_rest = strongest_channel(level - expected.rest)
        differences = exposed - expected.rest, exposed - expected.empty
        novelty = cv2.min(*map(strongest_channel, differences)) - expected.blur_tolerance
        tinted = cv2.min(*map(tint, differences))
        return Change(
            bgr=relit,
            level=level,
            from_rest=cv2.max(from_rest - expected.tolerance, 0),
            from_empty=strongest_channel(level - expected.empty),
            noise=float(typical(from_rest)[0]),
            hand=find_hands(novelty, tinted),
            relighting=float(typical(np.abs(light[..., 1]))[0]),
            defocus_mm=expected.defocus_mm,
            surface=self._surface,
            tinted=tinted,
        )
