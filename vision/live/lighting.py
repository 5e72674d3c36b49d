"""The broad part of a change of light: exposure, lamps and soft shadows."""

import cv2
import numpy as np

from crokinole_imaging.robust import cauchy_weights
from vision.live.rectified import GRID, GRID_RADII_MM, GRID_SIZE_WH

BROAD_CELL_PX, BROAD_WINDOW_CELLS = 4, 5  # a median over 100 mm, which no disc sways
LAMP_EVENNESS = 3.0  # per cent: how far a lamp's light strays from a plane
PLANE_REWEIGHTINGS = 3

_PLANE_PROBES = np.s_[::8, ::8]
_ON_SURFACE = (GRID_RADII_MM[_PLANE_PROBES] < 320).ravel()
_PLANE_TERMS = np.insert(GRID.points_mm[_PLANE_PROBES].reshape(-1, 2).astype(float), 2, 1, axis=1)


def broad_part(difference: np.ndarray) -> np.ndarray:
    """The part of a difference that is broader than a disc."""
    factor = 1 / BROAD_CELL_PX
    small = cv2.resize(difference, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    return cv2.resize(cv2.medianBlur(small, BROAD_WINDOW_CELLS), GRID_SIZE_WH)


def lamp_slope(light: np.ndarray) -> np.ndarray:
    """A robust plane through a picture of one channel, less its mean. An arm does not tilt it."""
    samples, terms = light[_PLANE_PROBES].ravel()[_ON_SURFACE], _PLANE_TERMS[_ON_SURFACE]
    if np.ptp(samples) < LAMP_EVENNESS:
        return np.zeros_like(light)
    weights = np.ones(len(samples))
    for _ in range(PLANE_REWEIGHTINGS):
        weighted = terms.T * weights
        plane = np.linalg.solve(weighted @ terms, weighted @ samples)
        weights = cauchy_weights(samples - terms @ plane, LAMP_EVENNESS)
    by_x, by_y, _ = plane
    return (GRID.axis_mm * by_x + GRID.axis_mm[:, None] * by_y).astype(np.float32)
