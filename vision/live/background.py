"""Background subtraction: what a frame shows that the board at its last rest did not."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.board import Calibration
from crokinole_imaging.robust import quick_median
from vision.live.blobs import Blobs, find_blobs
from vision.live.flicker import Flicker
from vision.live.hands import find_hands, tint_of
from vision.live.lighting import broad_part, lamp_slope
from vision.live.masks import grown
from vision.live.rectified import (
    GRID,
    GRID_RADII_MM,
    NEIGHBOURS,
    RectifiedFrame,
    gain_of,
    log_percent,
    on_all_channels,
    shift_tolerance,
    strongest_channel,
    surface_median,
)

REGISTRATION_ERROR_MM = 1.2
EDGE_BLUR_MM = 5.0  # this near to the surface's edge, the ditch shows through
HAND_FRINGE_MM = 10.0  # this near to a hand, a blob is part of it
COVER_SHADE_MM = 30.0  # and this near to a cover, the light on the board cannot be measured
RATIO_BLACK_OFFSET = 3.0  # small, so that a gain is measured truly, yet black is finite
INPAINT_RADIUS_PX = 3

DEFOCUS_STEPS_MM = (0.0, 1.8, 2.4, 3.2, 4.2, 5.6, 7.5)  # the Gaussian blurs that are tried
MAX_READABLE_DEFOCUS_MM = DEFOCUS_STEPS_MM[1]
DEFOCUS_ERROR_SHARE = 0.8  # a blur must leave less than this of the sharp picture's error
DEFOCUS_TOLERANCE_SHARE = 0.35  # of what the blur changes: it is not the same all over the board
EDGE_PERCENTILE = 94  # of what blur changes: the pixels above this tell the defocus

SHADOW_TINT_NOISE = 5.0  # per cent
SHADOW_NEUTRAL_SHARE = 0.9


@dataclass(frozen=True, eq=False)
class Change:
    """One frame against the background, with the lighting taken out."""

    bgr: np.ndarray  # the frame, relit as the background was
    log_bgr: np.ndarray  # and as log intensities, in per cent
    from_rest: np.ndarray  # each pixel's contrast with the last rest
    from_empty: np.ndarray  # and with the empty board
    noise: float  # the median contrast
    hand: np.ndarray  # or a hard shadow, which only the network can tell from one
    tint: np.ndarray  # how much of the change no shadow could make
    relighting: float  # how far the light on most of the board is from the background's
    defocus_mm: float  # how much more blurred it is than the background
    surface: np.ndarray  # the mask of the playing surface

    @cached_property
    def blobs(self) -> Blobs:
        """Disc-sized things that are where none was. A place that a disc has left is no blob."""
        new = cv2.min(self.from_rest, self.from_empty)
        new[grown(self.hand, HAND_FRINGE_MM) | ~self.surface] = 0
        return find_blobs(new, self.noise)

    @property
    def is_blurred(self) -> bool:
        """Too much so to measure discs, or to look into the hole."""
        return self.defocus_mm > MAX_READABLE_DEFOCUS_MM

    @property
    def is_shadow(self) -> bool:
        """Whether `hand` only darkens what was there, in every channel much alike."""
        is_neutral = self.tint[self.hand] < SHADOW_TINT_NOISE
        return bool(np.count_nonzero(is_neutral) >= SHADOW_NEUTRAL_SHARE * len(is_neutral))


@dataclass(frozen=True, eq=False)
class _Expected:
    """The background as log intensities, at one defocus."""

    defocus_mm: float
    rest: np.ndarray
    empty: np.ndarray
    shift_tolerance: np.ndarray
    blur_tolerance: np.ndarray


class BackgroundModel:
    """The board at its last rest, and as it would look with no discs on it. Both are BGR."""

    def __init__(self, frame: RectifiedFrame, discs: np.ndarray, board: Calibration) -> None:
        self.rest, self._in_frame = frame.bgr, frame.in_frame
        self.empty = cv2.merge(
            [
                cv2.inpaint(channel, discs.view(np.uint8), INPAINT_RADIUS_PX, cv2.INPAINT_NS)
                for channel in cv2.split(self.rest)
            ]
        )
        self.use_calibration(board)
        self._prepare()

    def use_calibration(self, board: Calibration) -> None:
        self._surface = board.surface_radius_mm - EDGE_BLUR_MM > GRID_RADII_MM
        self._flicker = Flicker(board.camera, board.size_wh)
        self._foreshortening_xy = board.camera.hole_px_per_mm / board.camera.hole_px_per_mm_xy

    def update(self, frame: RectifiedFrame, discs: np.ndarray, covered: np.ndarray) -> None:
        """Take this as the rest, but for what is `covered`; learn what `discs` leave bare."""
        bands, light = self._lighting(frame.bgr)
        light[grown(covered, COVER_SHADE_MM)] = surface_median(light)
        gain = gain_of(light + bands[..., None])
        self.rest = np.where(covered[..., None], self.rest * gain, frame.bgr)
        self.empty = np.where((covered | discs)[..., None], self.empty * gain, frame.bgr)
        self._in_frame = frame.in_frame
        self._prepare()

    def compare(self, frame: RectifiedFrame) -> Change:
        # An arm is as broad as a shadow, so the frame is relit twice: with all that is broad taken
        # out, for discs; and with only what a lamp or the exposure could do, for hands.
        bands, light = self._lighting(frame.bgr)
        without_bands = frame.bgr * on_all_channels(gain_of(-bands))
        relit = without_bands * gain_of(-light)
        slope = on_all_channels(lamp_slope(light[..., 1]))
        exposure = surface_median(light - slope)
        lamp = cv2.add(slope, (*exposure.tolist(), 0))
        unseen = (~(frame.in_frame & self._in_frame)).view(np.uint8)
        for_discs = log_percent(cv2.copyTo(self.rest, unseen, relit))
        for_hands = log_percent(cv2.copyTo(self.rest, unseen, without_bands * gain_of(-lamp)))

        expected = self._expected_at(self._defocus_mm(for_discs))
        from_rest = strongest_channel(for_discs - expected.rest)
        off_rest, off_empty = for_hands - expected.rest, for_hands - expected.empty
        foreground = cv2.min(strongest_channel(off_rest), strongest_channel(off_empty))
        tint = cv2.min(tint_of(off_rest), tint_of(off_empty))
        return Change(
            bgr=relit,
            log_bgr=for_discs,
            from_rest=cv2.max(from_rest - expected.shift_tolerance - expected.blur_tolerance, 0),
            from_empty=strongest_channel(for_discs - expected.empty),
            noise=float(surface_median(from_rest)[0]),
            hand=find_hands(foreground - expected.blur_tolerance, tint),
            tint=tint,
            relighting=float(surface_median(np.abs(light[..., 1]))[0]),
            defocus_mm=expected.defocus_mm,
            surface=self._surface,
        )

    def _prepare(self) -> None:
        """Work out, once a rest, all that every frame is compared with."""
        self._for_ratios = log_percent(self.rest, RATIO_BLACK_OFFSET)
        self._sharp_rest = log_percent(self.rest)
        self._expected: dict[float, _Expected] = {}
        self.discs_contrast = strongest_channel(self._sharp_rest - log_percent(self.empty))
        greens = [log_percent(self._blurred(self.rest, mm)[..., 1]) for mm in DEFOCUS_STEPS_MM]
        softening = np.abs(greens[-2] - greens[0]) * (self._surface & self._in_frame)
        self._edges = np.flatnonzero(softening >= np.percentile(softening, EDGE_PERCENTILE))
        self._edges_by_defocus = np.array([green.take(self._edges) for green in greens])

    def _lighting(self, bgr: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """How much brighter than the rest a picture is lit: in bands, and broadly by channel."""
        difference = log_percent(bgr, RATIO_BLACK_OFFSET) - self._for_ratios
        bands = self._flicker.bands(cv2.extractChannel(difference, 1))
        return bands, broad_part(difference - on_all_channels(bands))

    def _defocus_mm(self, log_bgr: np.ndarray) -> float:
        """The blur that makes the background's edges most like this frame's."""
        misfits = np.abs(self._edges_by_defocus - log_bgr[..., 1].take(self._edges))
        errors = quick_median(misfits, 1)
        is_blurred = errors.min() < DEFOCUS_ERROR_SHARE * errors[0]
        return DEFOCUS_STEPS_MM[errors.argmin()] if is_blurred else 0.0

    def _expected_at(self, defocus_mm: float) -> _Expected:
        if defocus_mm not in self._expected:
            rest = log_percent(self._blurred(self.rest, defocus_mm))
            softening = cv2.dilate(strongest_channel(rest - self._sharp_rest), NEIGHBOURS)
            self._expected[defocus_mm] = _Expected(
                defocus_mm,
                rest,
                empty=log_percent(self._blurred(self.empty, defocus_mm)),
                shift_tolerance=shift_tolerance(rest, REGISTRATION_ERROR_MM),
                blur_tolerance=DEFOCUS_TOLERANCE_SHARE * softening,
            )
        return self._expected[defocus_mm]

    def _blurred(self, bgr: np.ndarray, defocus_mm: float) -> np.ndarray:
        if defocus_mm == 0:
            return bgr
        sigma_x, sigma_y = (defocus_mm / GRID.mm_per_px * self._foreshortening_xy).tolist()
        return cv2.GaussianBlur(bgr, (0, 0), sigma_x, sigmaY=sigma_y)
