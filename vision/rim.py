"""A close look along a guessed outline: where the disc's edge is, and what lies in the hole.

The outline is unrolled into a strip, a row for each ray. A second small network reads the strip,
because the strongest edge on a ray is often a shadow's or the top face's, not the disc's own.
"""

from enum import IntEnum
from pathlib import Path

import numpy as np

from crokinole_imaging.geometry import unit_circle
from crokinole_imaging.intensity import log_intensity
from crokinole_imaging.network import contrast_planes

WEIGHTS = Path(__file__).with_name("rim.onnx")
RAYS = unit_circle(48)
READ_RAYS = RAYS[::2]  # the network answers for every second ray
STEP_MM = 0.45
OFFSETS_MM = (np.arange(40) - 24) * STEP_MM  # from 11 mm inside the outline to 7 mm outside
HOLE_IN_RADII = 1.1
RIM_PLANES = 7


class RimOutput(IntEnum):
    OFFSET = 0  # mm from the guessed outline out to the edge
    LOG_ERROR = 1  # log of that offset's mean absolute error
    SUNK = 2  # logit, on a strip around the hole: a disc lies flat in it


def strip_points(outlines_mm: np.ndarray, offsets_mm: np.ndarray) -> np.ndarray:
    """(2, ..., rays, offsets, 2) for (..., rays, 2) outlines: two readings a ray, to average."""
    sideways = 0.5 * RAYS[:, ::-1] * [-1, 1]
    starts = np.stack([outlines_mm - sideways, outlines_mm + sideways]).astype(np.float32)
    return starts[..., None, :] + (RAYS[:, None] * offsets_mm[:, None]).astype(np.float32)


def rim_planes(strips: np.ndarray, leans: np.ndarray, of_hole: np.ndarray) -> np.ndarray:
    """(n, 7, rays, offsets) from (n, rays, offsets, 3) BGR strips, (n, 2) leans and (n,) flags."""
    level = log_intensity(strips.reshape(len(strips), -1, 3))
    typical = np.full(level.shape[1], 1 / level.shape[1], np.float32) @ level
    planes = np.empty((RIM_PLANES, *strips.shape[:3]), np.float32)
    planes[:3] = contrast_planes((level - typical[:, None]).reshape(strips.shape))
    planes[3] = typical[:, 1, None, None] - 4.8
    planes[4] = (leans @ RAYS.T)[..., None]
    planes[5] = np.hypot(*leans.T)[:, None, None]
    planes[6] = of_hole[:, None, None]
    return np.ascontiguousarray(planes.swapaxes(0, 1))
