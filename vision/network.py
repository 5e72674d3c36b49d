"""The small network that answers "is this a disc?" on the rectified board.

It is fully convolutional: each 10 mm cell gives the channels of `Output`. `training/` rebuilds it.
"""

from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from crokinole_imaging.intensity import log_intensity
from crokinole_imaging.network import contrast_planes

WEIGHTS = Path(__file__).with_name("discs.onnx")
VIEW_MM_PER_PX = 1.25
CELL_PX = 8
CELL_MM = CELL_PX * VIEW_MM_PER_PX
RADIUS_UNIT_MM = 16.0
INPUT_PLANES = 7

_SURROUND_PX = 63  # two and a half discs
_HOLE_CUE_MM = 45.0


class Output(IntEnum):
    DISC = 0  # logit: the middle of a disc's outline is in or beside this cell
    IN_HOLE = 1  # logit, given a disc
    IN_DITCH = 2  # logit, given a disc
    HIDDEN = 3  # logit: a hand or an object covers this cell
    X = 4  # from the cell's centre to the outline's middle, in cells
    Y = 5
    RADIUS = 6  # log of the radius over RADIUS_UNIT_MM


def input_planes(bgr: np.ndarray, centre_mm: np.ndarray, eye_mm: np.ndarray) -> np.ndarray:
    """(7, n, n) from a square rectified view: local contrast, level, lean, nearness to the hole."""
    size_px = len(bgr)
    level = log_intensity(bgr)
    steps = (np.arange(size_px) - (size_px - 1) / 2) * VIEW_MM_PER_PX
    x, y = (centre_mm[:, None] + steps).astype(np.float32)
    planes = np.empty((INPUT_PLANES, size_px, size_px), np.float32)
    planes[:3] = contrast_planes(level - cv2.blur(level, (_SURROUND_PX,) * 2))
    planes[3] = level[..., 1] - 4.8
    planes[4] = (x - eye_mm[0]) / eye_mm[2]
    planes[5] = ((y - eye_mm[1]) / eye_mm[2])[:, None]
    planes[6] = 3 * np.maximum(1 - np.sqrt(x * x + (y * y)[:, None]) / _HOLE_CUE_MM, 0)
    return planes
