"""Measure discs: fit the outline of a solid to the edges that are read along it.

Each outline may shift in x and y, swell, and stretch along its parallax. The discs of one set are
alike, so each one's swell and stretch stray only a little from values that they all share. That
is a linear hierarchical model: each disc is solved alone, and the Schur complement of those
solutions gives the shared values.
"""

from dataclasses import dataclass

import numpy as np

from calibration.camera import Camera
from vision.rim import READ_DIRECTIONS, RIM_DIRECTIONS, read_edges
from vision.shape import DiscShape

CORRELATED_RIM_RAYS = 6  # the network reads each ray with its neighbours, so they share errors
SWELL_SIGMA_MM = 0.12  # how much the discs of one set seem to differ in radius
STRETCH_SIGMA_MM = 0.3  # and in elongation, for each unit of parallax
SHARED_SIGMA_MM = 1.0  # how far the shared values may be from the guessed shape
RADIUS_FLOOR_PX = 0.14  # blur and sharpening move every edge of a picture alike

_SHIFT, _SIZE = slice(0, 2), slice(2, 4)  # of a disc's parameters: x and y, then swell and stretch
_PRIOR_PRECISION = np.diag([0, 0, SWELL_SIGMA_MM**-2, STRETCH_SIGMA_MM**-2])


@dataclass(frozen=True, eq=False)
class Outlines:
    shape: DiscShape
    radius_error_mm: float
    centres_mm: np.ndarray  # (n, 2)
    covariances: np.ndarray  # (n, 2, 2) of the centres, in mm²


def fit_outlines(
    bgr: np.ndarray, camera: Camera, centres_mm: np.ndarray, shape: DiscShape, weights: np.ndarray
) -> Outlines:
    """Refine (n, 2) outline centres, and one radius, in which each has its (n,) weight."""
    if not len(centres_mm):
        return Outlines(shape, SHARED_SIGMA_MM, centres_mm, np.zeros((0, 2, 2)))
    # A reading is drawn towards its guess, so it is read again from nearer.
    first = _fit_once(bgr, camera, centres_mm, shape, weights)
    return _fit_once(bgr, camera, first.centres_mm, first.shape, weights)


def radius_floor_mm(camera: Camera) -> float:
    """The error of the discs' radius that no number of discs takes away."""
    return float(RADIUS_FLOOR_PX / camera.hole_px_per_mm_xy.max())


def _fit_once(
    bgr: np.ndarray, camera: Camera, centres_mm: np.ndarray, shape: DiscShape, weights: np.ndarray
) -> Outlines:
    guessed_mm = shape.outline(camera, centres_mm, RIM_DIRECTIONS)
    offsets_mm, variances = read_edges(bgr, camera, guessed_mm)

    # Each disc alone, as if the shared swell and stretch were zero.
    by_x, by_y = READ_DIRECTIONS.T
    by_stretch = np.abs(camera.parallax(centres_mm) @ READ_DIRECTIONS.T)
    design = np.stack(np.broadcast_arrays(by_x, by_y, 1.0, by_stretch), -1)  # (n, rays, 4)
    weighted = design.swapaxes(1, 2) / (variances * CORRELATED_RIM_RAYS)[:, None]
    covariances = np.linalg.inv(weighted @ design + _PRIOR_PRECISION)
    alone = (covariances @ weighted @ offsets_mm[..., None])[..., 0]

    # What they share, with each disc's own parameters eliminated.
    schur = (_PRIOR_PRECISION - _PRIOR_PRECISION @ covariances @ _PRIOR_PRECISION)[:, _SIZE, _SIZE]
    shared_precision = np.tensordot(weights, schur, 1) + np.eye(2) / SHARED_SIGMA_MM**2
    shared_covariance = np.linalg.inv(shared_precision)
    shared = shared_covariance @ (weights @ (alone @ _PRIOR_PRECISION)[:, _SIZE])

    # Back-substitution: each disc again, about the shared values.
    solutions = alone + covariances @ _PRIOR_PRECISION[:, _SIZE] @ shared
    swell_mm, swell_variance = float(shared[0]), shared_covariance[0, 0]
    return Outlines(
        shape=DiscShape(shape.radius_mm + swell_mm),
        radius_error_mm=float(np.sqrt(swell_variance + radius_floor_mm(camera) ** 2)),
        centres_mm=centres_mm + solutions[:, _SHIFT],
        covariances=covariances[:, _SHIFT, _SHIFT],
    )
