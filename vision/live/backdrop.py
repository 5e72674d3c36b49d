"""What a frame shows that the board at its last rest did not: hands, and discs in new places."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.live.overhead import MM_PER_PX, POINTS_MM, REACH_MM, SIZE_PX, grown

HAND_CONTRAST = 16.0  # per cent
HAND_EDGE = 14.0  # per cent across 10 mm: a soft shadow has no such edge
HAND_AT_RAIL_PX = 60  # nearly two discs
HAND_ANYWHERE_PX = 300
RAIL_FROM_MM = 352.0
EDGE_BLUR_MM = 5.0  # this near to the surface's edge, the ditch shows through
FAINTEST_DISC = 2.3  # per cent over the noise: bare maple, blurred, on maple
PLAIN_DISC = 5.0  # fainter blobs come and go with shadows and noise
USUAL_NOISE = 1.1  # per cent, in good light; more than this makes blobs of its own
MAX_BLOBS = 12
SHAKEN_SHARE = 0.35

_PROBES = np.flatnonzero((REACH_MM < 270).ravel())[::17]
_SQUARE = np.ones((3, 3), np.uint8)


def strongest_channel(difference: np.ndarray) -> np.ndarray:
    blue, green, red = cv2.split(np.abs(difference))
    return cv2.max(cv2.max(blue, green), red)


def typical(picture: np.ndarray) -> np.ndarray:
    """The median over the playing surface, for each channel."""
    probes = picture.reshape(SIZE_PX**2, -1)[_PROBES]
    return np.partition(probes, len(probes) // 2, 0)[len(probes) // 2]


def tremor(level: np.ndarray) -> np.ndarray:
    """How much each pixel changes if the camera shivers by about a millimetre."""
    return 0.12 * strongest_channel(cv2.morphologyEx(level, cv2.MORPH_GRADIENT, _SQUARE))


def lighting(difference: np.ndarray) -> np.ndarray:
    """The part of a difference that is broader than a disc: exposure and shadows."""
    small = cv2.resize(difference, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    return cv2.resize(cv2.medianBlur(small, 5), (SIZE_PX, SIZE_PX))


@dataclass(frozen=True, eq=False)
class Change:
    """One frame against the backdrop. Contrasts are in per cent, with the lighting taken out."""

    level: np.ndarray  # the frame, relit as the backdrop was
    from_rest: np.ndarray
    from_empty: np.ndarray
    noise: float
    hand: np.ndarray  # or a hard shadow, which only the network can tell from one
    shaken: bool
    surface: np.ndarray  # the mask of the playing surface
    difference: np.ndarray  # from the rest, with only the exposure taken out

    @cached_property
    def blobs(self) -> np.ndarray:
        """(n, 3): x, y (mm) and contrast of each disc-sized thing that is where none was."""
        return _blobs(self)

    @property
    def is_shadow(self) -> bool:
        """Whether `hand` only darkens what was there, in every channel much alike."""
        darkening = self.difference[self.hand]
        neutral = np.ptp(darkening, axis=1) < 5 - 0.25 * darkening.mean(1)
        return bool(np.count_nonzero(neutral) >= 0.9 * len(neutral))


class Backdrop:
    """The board at its last rest, and as it would look with no discs on it."""

    def __init__(self, level: np.ndarray, discs: np.ndarray, surface_radius_mm: float) -> None:
        self.rest, self._surface = level, surface_radius_mm - EDGE_BLUR_MM > REACH_MM
        painted = [
            cv2.inpaint(c, discs.view(np.uint8), 3, cv2.INPAINT_NS) for c in cv2.split(level)
        ]
        self.empty = cv2.merge(painted)
        self._prepare()

    def update(self, level: np.ndarray, discs: np.ndarray, covered: np.ndarray) -> None:
        """Take `level` as the rest, but for what is `covered`; learn what `discs` leave bare."""
        relight = lighting(level - self.rest)
        relight[grown(covered, 30)] = typical(relight)
        self.rest = np.where(covered[..., None], self.rest + relight, level)
        self.empty = np.where((covered | discs)[..., None], self.empty + relight, level)
        self._prepare()

    def _prepare(self) -> None:
        self._compared: tuple[np.ndarray, Change] | None = None
        self.discs_contrast = strongest_channel(self.rest - self.empty)
        self._tremor = tremor(self.rest)
        self._edges = np.flatnonzero(
            self._surface & (self._tremor > np.percentile(self._tremor[self._surface], 92))
        )

    def compare(self, level: np.ndarray) -> Change:
        if not self._compared or self._compared[0] is not level:
            self._compared = level, self._change(level)
        return self._compared[1]

    def _change(self, level: np.ndarray) -> Change:
        difference = level - self.rest
        light = lighting(difference)
        relit = level - light
        from_rest = strongest_channel(relit - self.rest)
        noise = float(typical(from_rest)[0])
        from_rest = cv2.max(from_rest - self._tremor, 0)
        from_empty = strongest_channel(relit - self.empty)
        exposed = cv2.subtract(level, (*typical(light).tolist(), 0))
        novelty = cv2.min(*(strongest_channel(exposed - old) for old in (self.rest, self.empty)))
        off = from_rest.take(self._edges) > self._tremor.take(self._edges) + min(2 * noise, 3) + 1
        return Change(
            relit,
            from_rest,
            from_empty,
            noise,
            _hands(novelty),
            off.mean() > SHAKEN_SHARE,
            self._surface,
            exposed - self.rest,
        )


def _hands(novelty: np.ndarray) -> np.ndarray:
    if np.count_nonzero(novelty > HAND_CONTRAST) <= HAND_AT_RAIL_PX:
        return np.zeros(novelty.shape, bool)
    sharp = cv2.morphologyEx(novelty, cv2.MORPH_GRADIENT, _SQUARE) > HAND_EDGE
    solid = cv2.morphologyEx(sharp.view(np.uint8), cv2.MORPH_CLOSE, np.ones((23, 23), np.uint8))
    solid &= novelty > HAND_CONTRAST
    solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
    areas = stats[:, cv2.CC_STAT_AREA]
    at_rail = np.bincount(labels[REACH_MM > RAIL_FROM_MM], minlength=count) > 0
    is_hand = areas > np.where(at_rail, HAND_AT_RAIL_PX, HAND_ANYWHERE_PX)
    is_hand[0] = False
    return is_hand[labels]


def _blobs(change: Change) -> np.ndarray:
    new = cv2.min(change.from_rest, change.from_empty)
    new[grown(change.hand, 10) | ~change.surface] = 0
    energy = cv2.GaussianBlur(new, (7, 7), 1.8) - 1.5 * max(change.noise - USUAL_NOISE, 0)
    peaks = (energy >= cv2.dilate(energy, np.ones((7, 7), np.uint8))) & (
        energy > FAINTEST_DISC + change.noise
    )
    found: list[tuple[float, ...]] = []
    for row, column in sorted(np.argwhere(peaks).tolist(), key=lambda at: -energy[*at])[:MAX_BLOBS]:
        peak, xy_mm = float(energy[row, column]), POINTS_MM[row, column]
        window = np.s_[max(row - 6, 0) : row + 7, max(column - 6, 0) : column + 7]
        weights = np.clip(new[window] - 0.15 * peak, 0, 0.2 * peak)  # or a hidden line would pull
        for _ in range(3):
            near = np.linalg.norm(POINTS_MM[window] - xy_mm, axis=-1) < 4.4 * MM_PER_PX
            xy_mm = np.average(POINTS_MM[window][near], 0, weights[near] + 1e-6)
        # A faint spot beside a strong one is its shadow or its reflection.
        if all(np.hypot(*(xy_mm - o[:2])) > (45 if o[2] > 4 * peak else 22) for o in found):
            found.append((*xy_mm.tolist(), peak))
    return np.array(found).reshape(-1, 3)
