"""Points and directions in a plane, as (..., 2) arrays."""

import cv2
import numpy as np


def directions(angles_rad: np.ndarray | float) -> np.ndarray:
    """(..., 2) unit vectors."""
    return np.stack([np.cos(angles_rad), np.sin(angles_rad)], -1)


def unit_circle(count: int) -> np.ndarray:
    """(count, 2) evenly spaced directions, from the x axis towards the y axis."""
    return directions(np.arange(count) * 2 * np.pi / count)


def quarter_turned(vectors: np.ndarray) -> np.ndarray:
    """Turned as the x axis turns onto the y axis."""
    return vectors[..., ::-1] * [-1, 1]


def normals_to(tangents: np.ndarray) -> np.ndarray:
    """(..., 2) unit vectors at right angles to these."""
    return quarter_turned(tangents) / (np.linalg.norm(tangents, axis=-1, keepdims=True) + 1e-12)


def transform(homography: np.ndarray, points: np.ndarray) -> np.ndarray:
    """(..., 2) points through a homography."""
    return cv2.perspectiveTransform(points.reshape(1, -1, 2), homography).reshape(points.shape)
