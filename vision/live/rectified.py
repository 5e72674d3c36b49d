"""A coarse rectified view, cheap enough to make of every frame, and arithmetic on such views."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.board import Calibration
from crokinole_imaging.geometry import lengths, transform
from crokinole_imaging.intensity import BLACK_OFFSET, log_intensity
from crokinole_imaging.robust import quick_median
from vision.live.frames import UNMOVED, RegisteredFrame
from vision.rectify import BoardGrid

GRID = BoardGrid.of_the_view(mm_per_px=5.0)
DETAIL_GRID = BoardGrid.of_the_view(GRID.mm_per_px / 2)
GRID_SIZE_WH = GRID.size_px, GRID.size_px
GRID_RADII_MM = lengths(GRID.points_mm)  # each pixel's distance from the hole
PER_CENT = 100
NEIGHBOURS = np.ones((3, 3), np.uint8)

_SURFACE_PROBES = np.flatnonzero(GRID_RADII_MM < 270)[::17]  # about 500, clear of shooters' hands


def log_percent(bgr: np.ndarray, offset: float = BLACK_OFFSET) -> np.ndarray:
    """Log intensities, scaled so that a difference of 1 is one per cent."""
    return log_intensity(bgr, offset) * np.float32(PER_CENT)


def gain_of(contrast: np.ndarray) -> np.ndarray:
    """The factor by which a picture is brighter, for a contrast in per cent."""
    return cv2.exp(contrast / PER_CENT)


def on_all_channels(picture: np.ndarray) -> np.ndarray:
    """NumPy is slow to broadcast over a last axis of three."""
    return cv2.merge([picture] * 3)


def strongest_channel(difference: np.ndarray) -> np.ndarray:
    blue, green, red = cv2.split(np.abs(difference))
    return cv2.max(cv2.max(blue, green), red)


def surface_median(picture: np.ndarray) -> np.ndarray:
    """(channels,) the median over the playing surface."""
    return quick_median(picture.reshape(GRID.size_px**2, -1)[_SURFACE_PROBES])


def values_at(picture: np.ndarray, xy_mm: np.ndarray) -> np.ndarray:
    """The nearest pixels to (n, 2) points."""
    pixels = GRID.to_pixels(xy_mm.reshape(-1, 2)) + 0.5
    x, y = pixels.astype(int).clip(0, GRID.size_px - 1).T
    return picture[y, x]


def shift_tolerance(log_bgr: np.ndarray, shift_mm: float) -> np.ndarray:
    """The contrast that each pixel would show if the registration were out by `shift_mm`."""
    across_two_pixels = cv2.morphologyEx(log_bgr, cv2.MORPH_GRADIENT, NEIGHBOURS)
    return shift_mm / (2 * GRID.mm_per_px) * strongest_channel(across_two_pixels)


@dataclass(frozen=True, eq=False)
class RectifiedFrame:
    detail: np.ndarray  # 8-bit BGR, on `DETAIL_GRID`
    in_frame: np.ndarray  # the mask of what the frame shows

    @cached_property
    def bgr(self) -> np.ndarray:
        soft = cv2.blur(self.detail, (3, 3))
        return cv2.resize(soft, GRID_SIZE_WH, interpolation=cv2.INTER_AREA).astype(np.float32)


class Rectifier:
    def __init__(self, board: Calibration) -> None:
        self._pixels = board.camera.to_pixels(DETAIL_GRID.points_mm).astype(np.float32)
        self._size_wh = board.size_wh
        self._map_through(UNMOVED)

    def _map_through(self, homography: np.ndarray) -> None:
        self._homography = homography
        pixels = transform(homography, self._pixels)
        self._maps = cv2.split(pixels)
        width, height = self._size_wh
        inside = cv2.inRange(pixels[::2, ::2], (0, 0), (width - 1, height - 1))
        self._in_frame = cv2.erode(inside, NEIGHBOURS) > 0

    def rectify(self, frame: RegisteredFrame) -> RectifiedFrame:
        if not np.array_equal(frame.homography, self._homography):
            self._map_through(frame.homography)
        detail = cv2.remap(
            frame.bgr, *self._maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
        return RectifiedFrame(detail, self._in_frame)
