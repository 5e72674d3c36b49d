"""A coarse view of the board from straight above, cheap enough to make of every frame."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.board import Calibration
from crokinole_imaging.geometry import transform, unit_circle
from crokinole_imaging.intensity import BLACK_OFFSET
from crokinole_imaging.sampling import peak_offset, sample
from vision.detect import VIEW_CELLS, grid_mm
from vision.live.frames import UNMOVED, RegisteredFrame

SIZE_PX = 2 * VIEW_CELLS
MM_PER_PX = 5.0
POINTS_MM = grid_mm(SIZE_PX, MM_PER_PX)
RADIUS_MM = np.hypot(POINTS_MM[..., 0], POINTS_MM[..., 1])

_PROBES = np.flatnonzero((RADIUS_MM < 270).ravel())[::17]


def to_level(bgr: np.ndarray, offset: float = BLACK_OFFSET) -> np.ndarray:
    """Log intensities, scaled so that a difference of 1 is one per cent."""
    return cv2.log(bgr + np.float32(offset)) * np.float32(100)


def strongest_channel(difference: np.ndarray) -> np.ndarray:
    blue, green, red = cv2.split(np.abs(difference))
    return cv2.max(cv2.max(blue, green), red)


def typical(picture: np.ndarray) -> np.ndarray:
    """The median over the playing surface, for each channel."""
    probes = picture.reshape(SIZE_PX**2, -1)[_PROBES]
    return np.partition(probes, len(probes) // 2, 0)[len(probes) // 2]


def to_px(xy_mm: np.ndarray) -> np.ndarray:
    return xy_mm / MM_PER_PX + (SIZE_PX - 1) / 2


def values_at(picture: np.ndarray, xy_mm: np.ndarray) -> np.ndarray:
    """An overhead picture's nearest pixels to (n, 2) points."""
    x, y = (to_px(xy_mm.reshape(-1, 2)) + 0.5).astype(int).clip(0, SIZE_PX - 1).T
    return picture[y, x]


def around(points_mm: np.ndarray, radius_mm: float) -> np.ndarray:
    """The mask of pixels near any of (n, 2) points."""
    mask = np.zeros((SIZE_PX, SIZE_PX), np.uint8)
    for centre in np.rint(to_px(points_mm.reshape(-1, 2))).astype(int).tolist():
        cv2.circle(mask, centre, round(radius_mm / MM_PER_PX), 1, -1)
    return mask > 0


def grown(mask: np.ndarray, by_mm: float) -> np.ndarray:
    side = 2 * round(by_mm / MM_PER_PX) + 1
    return cv2.dilate(mask.view(np.uint8), np.ones((side, side), np.uint8)) > 0


def parts_touching(mask: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The connected parts of `mask` that share a fingertip's worth of pixels with `other`."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    return mask & (np.bincount(labels[other], minlength=count) > 12)[labels]


@dataclass(frozen=True, eq=False)
class Overhead:
    """One frame, rectified."""

    detail: np.ndarray  # 8-bit BGR, at twice the size
    in_frame: np.ndarray  # the mask of what the frame shows

    @cached_property
    def bgr(self) -> np.ndarray:
        soft = cv2.blur(self.detail, (3, 3))
        return cv2.resize(soft, (SIZE_PX, SIZE_PX), interpolation=cv2.INTER_AREA).astype(np.float32)


class Rectifier:
    def __init__(self, board: Calibration) -> None:
        points_mm = grid_mm(2 * SIZE_PX, MM_PER_PX / 2)
        self._pixels = board.camera.to_pixels(points_mm).astype(np.float32)
        self._size_wh = board.size_wh
        self._map_through(UNMOVED)

    def _map_through(self, homography: np.ndarray) -> None:
        self._homography, pixels = homography, transform(homography, self._pixels)
        self._maps = cv2.split(pixels)
        width, height = self._size_wh
        inside = cv2.inRange(pixels[::2, ::2], (0, 0), (width - 1, height - 1))
        self._in_frame = cv2.erode(inside, np.ones((3, 3), np.uint8)) > 0

    def overhead(self, frame: RegisteredFrame) -> Overhead:
        if not np.array_equal(frame.homography, self._homography):
            self._map_through(frame.homography)
        detail = cv2.remap(
            frame.bgr, *self._maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
        return Overhead(detail, self._in_frame)


def turn_between(old: np.ndarray, new: np.ndarray) -> float:
    """The angle by which the board in one overhead picture is turned from that in another."""
    count = 720
    rings = to_px(np.arange(60, 290, 5)[:, None, None] * unit_circle(count))
    spectra = []
    for bgr in (old, new):
        circles = sample(to_level(bgr), rings).mean(-1)
        # Fine marks only, and none for much: lighting does not turn, and discs may have moved.
        marks = np.clip(circles - cv2.blur(circles, (21, 1)), -4, 4)
        spectra.append(np.fft.rfft(marks, axis=1))
    match = np.fft.irfft((spectra[1] * spectra[0].conj()).sum(0), count)
    # A board looks much the same a quarter turn on, so small turns are preferred.
    best = int((match * (2 + unit_circle(count)[:, 0])).argmax())
    step = best + peak_offset(match[best - 1], match[best], match[(best + 1) % count])
    return float(step * 2 * np.pi / count)
