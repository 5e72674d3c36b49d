"""Points and directions in a plane, as (..., 2) arrays, and homographies between planes."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

FULL_TURN_RAD = 2 * np.pi
QUARTER_TURN_RAD = np.pi / 2


def as_point(xy: np.ndarray) -> tuple[float, float]:
    return float(xy[0]), float(xy[1])


def lengths(vectors: np.ndarray) -> np.ndarray:
    """(...,) for (..., 2) vectors. Of a board point, this is its distance from the hole."""
    return np.hypot(vectors[..., 0], vectors[..., 1])


def angles_of(vectors: np.ndarray) -> np.ndarray:
    """(...,) radians from the x axis towards the y axis."""
    return np.arctan2(vectors[..., 1], vectors[..., 0])


def directions(angles_rad: np.ndarray | float) -> np.ndarray:
    """(..., 2) unit vectors: the inverse of `angles_of`."""
    return np.stack([np.cos(angles_rad), np.sin(angles_rad)], -1)


def unit_circle(count: int) -> np.ndarray:
    """(count, 2) evenly spaced directions, the first along the x axis."""
    return directions(np.arange(count) * FULL_TURN_RAD / count)


def quarter_turned(vectors: np.ndarray) -> np.ndarray:
    """Turned as the x axis turns onto the y axis."""
    return vectors[..., ::-1] * [-1, 1]


def normals_to(tangents: np.ndarray) -> np.ndarray:
    """(..., 2) unit vectors at right angles to these."""
    return quarter_turned(tangents) / (lengths(tangents)[..., None] + 1e-12)


def scaling(factor: float, shift_xy: ArrayLike = (0, 0)) -> np.ndarray:
    """The homography of `factor * point + shift_xy`."""
    homography = np.diag([factor, factor, 1.0])
    homography[:2, 2] = shift_xy
    return homography


def transform(homography: np.ndarray, points: np.ndarray) -> np.ndarray:
    """(..., 2) points through a homography."""
    return cv2.perspectiveTransform(points.reshape(1, -1, 2), homography).reshape(points.shape)
