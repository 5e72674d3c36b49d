"""A close look at one place in the original picture: what is there, and what colour is it?

A rectified view smears whatever stands up, most of all from a seat. A close-up is cut from the
picture itself, upright and at a disc's scale, so a small network can judge size and height.
"""

from enum import IntEnum
from pathlib import Path

import numpy as np

from calibration.network import contrast_planes
from calibration.sampling import log_level

WEIGHTS = Path(__file__).with_name("closeup.onnx")
CLOSEUP_PX = 56
CLOSEUP_MM_PER_PX = 1.15  # for tournament discs, and in proportion for others
CLOSEUP_PLANES = 8
SHIFT_UNIT_PX = 4.0
_HOLE_CUE_PX = 20.0
_STEPS = np.arange(CLOSEUP_PX, dtype=np.float32) - (CLOSEUP_PX - 1) / 2


class Thing(IntEnum):
    """The network's first outputs: logits of what is in the middle."""

    NOTHING = 0  # bare or printed wood, a peg, an empty hole, or a thing too small to hide a disc
    DISC = 1
    SUNK_DISC = 2
    DISC_IN_DITCH = 3
    OBSTACLE = 4  # a hand, or a cup with whatever is in it


SHIFT = slice(5, 7)  # right and down to the disc's middle, in SHIFT_UNIT_PX
COLOR = slice(7, 10)  # the disc's BGR without highlights, as log intensity less MID_LEVEL
COLOR_LOG_ERROR = slice(10, 13)  # of its lightness and its two hues
CLOSEUP_OUTPUTS = 13
MID_LEVEL = 4.8


def view_axes(towards_eye: np.ndarray) -> np.ndarray:
    """(..., 2, 3) unit vectors that run right and down across a line of sight."""
    right = np.cross([0, 1e-9, 1], towards_eye)
    right /= np.linalg.norm(right, axis=-1, keepdims=True)
    return np.stack([right, np.cross(right, towards_eye)], -2)


def closeup_planes(crops: np.ndarray, tilts_deg: np.ndarray, holes_px: np.ndarray) -> np.ndarray:
    """(n, 8, size, size) from (n, size, size, 3) BGR, and the hole's (n, 2) offsets in them."""
    level = log_level(crops.reshape(len(crops), -1, 3))
    usual = np.median(level[:, ::13], 1)
    planes = np.empty((CLOSEUP_PLANES, *crops.shape[:3]), np.float32)
    planes[:3] = contrast_planes((level - usual[:, None]).reshape(crops.shape))
    planes[3:6] = np.moveaxis(level.reshape(crops.shape), -1, 0) - MID_LEVEL
    planes[6] = (tilts_deg / 30 - 1.5)[:, None, None]
    right, down = (_STEPS - holes_px.astype(np.float32).T[..., None]) ** 2
    planes[7] = 2 * np.maximum(1 - np.sqrt(right[:, None] + down[..., None]) / _HOLE_CUE_PX, 0)
    return np.ascontiguousarray(planes.swapaxes(0, 1))
