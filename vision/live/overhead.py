"""A coarse view of the board from straight above, cheap enough to make of every frame."""

import cv2
import numpy as np

from calibration.board import Calibration
from calibration.camera import unit_circle
from calibration.sampling import from_log_level, log_level, peak_offset, sample
from vision.detect import VIEW_CELLS, grid_mm

SIZE_PX = 2 * VIEW_CELLS
MM_PER_PX = 5.0
POINTS_MM = grid_mm(SIZE_PX, MM_PER_PX)
REACH_MM = np.hypot(POINTS_MM[..., 0], POINTS_MM[..., 1])

UNCHANGED = 4  # levels of 255 in any square centimetre: less than the faintest disc makes

_PERCENT = 100 * log_level(np.arange(256, dtype=np.uint8)[None])[0]


def to_bgr(level: np.ndarray) -> np.ndarray:
    return from_log_level(level / 100)


def to_px(xy_mm: np.ndarray) -> np.ndarray:
    return xy_mm / MM_PER_PX + (SIZE_PX - 1) / 2


def values_at(picture: np.ndarray, xy_mm: np.ndarray) -> np.ndarray:
    """An overhead picture's nearest pixels to (n, 2) points."""
    x, y = np.clip(np.rint(to_px(xy_mm.reshape(-1, 2))).astype(int), 0, SIZE_PX - 1).T
    return picture[y, x]


def around(points_mm: np.ndarray, reach_mm: float) -> np.ndarray:
    """The mask of pixels near any of (n, 2) points."""
    mask = np.zeros((SIZE_PX, SIZE_PX), np.uint8)
    for centre in np.rint(to_px(points_mm.reshape(-1, 2))).astype(int).tolist():
        cv2.circle(mask, centre, round(reach_mm / MM_PER_PX), 1, -1)
    return mask > 0


def grown(mask: np.ndarray, by_mm: float) -> np.ndarray:
    side = 2 * round(by_mm / MM_PER_PX) + 1
    return cv2.dilate(mask.view(np.uint8), np.ones((side, side), np.uint8)) > 0


def parts_touching(mask: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The connected parts of `mask` that share a fingertip's worth of pixels with `other`."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    return mask & (np.bincount(labels[other], minlength=count) > 12)[labels]


class Overhead:
    """Rectifies frames from one camera."""

    def __init__(self, board: Calibration) -> None:
        self._on_board = (REACH_MM[::2, ::2] < board.surface_radius_mm + MM_PER_PX).view(np.uint8)
        pixels = board.camera.to_pixels(grid_mm(2 * SIZE_PX, MM_PER_PX / 2))
        self._maps = cv2.split(pixels.astype(np.float32))
        self._last: tuple[np.ndarray, np.ndarray] | None = None

    def _view(self, bgr: np.ndarray) -> np.ndarray:
        """BGR, at twice the size of a level picture."""
        return cv2.remap(bgr, *self._maps, cv2.INTER_LINEAR)

    def look(self, bgr: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A frame's view and level. While nothing changes, the level is the very same array."""
        view = self._view(bgr)
        thumbnail = cv2.resize(view, (VIEW_CELLS,) * 2, interpolation=cv2.INTER_AREA)
        if (
            not self._last
            or cv2.norm(thumbnail, self._last[0], cv2.NORM_INF, self._on_board) > UNCHANGED
        ):
            self._last = thumbnail, self._level(view)
        return view, self._last[1]

    def level_of(self, bgr: np.ndarray) -> np.ndarray:
        return self._level(self._view(bgr))

    @staticmethod
    def _level(view: np.ndarray) -> np.ndarray:
        """Log levels, scaled so that a difference of 1 is one per cent."""
        soft = cv2.blur(view, (3, 3))
        return cv2.resize(cv2.LUT(soft, _PERCENT), (SIZE_PX, SIZE_PX), interpolation=cv2.INTER_AREA)


def turn_between(old: np.ndarray, new: np.ndarray) -> float:
    """The angle by which the board in one level picture is turned from that in another."""
    count = 720
    rings = to_px(np.arange(60, 290, 5)[:, None, None] * unit_circle(count))
    spectra = []
    for level in (old, new):
        circles = sample(level, rings).mean(-1)
        # Fine marks only, and none for much: lighting does not turn, and discs may have moved.
        marks = np.clip(circles - cv2.blur(circles, (21, 1)), -4, 4)
        spectra.append(np.fft.rfft(marks, axis=1))
    match = np.fft.irfft((spectra[1] * spectra[0].conj()).sum(0), count)
    # A board looks much the same a quarter turn on, so small turns are preferred.
    best = int((match * (2 + unit_circle(count)[:, 0])).argmax())
    step = best + peak_offset(match[best - 1], match[best], match[(best + 1) % count])
    return float(step * 2 * np.pi / count)
