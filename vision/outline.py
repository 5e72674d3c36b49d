"""Measure discs: fit the outline of a solid to the edges read along it, and look in the hole."""

from dataclasses import dataclass

import numpy as np

from calibration.camera import Camera
from crokinole_imaging.network import run_network
from crokinole_imaging.sampling import sample
from vision.rim import (
    HOLE_IN_RADII,
    OFFSETS_MM,
    RAYS,
    READ_RAYS,
    WEIGHTS,
    RimOutput,
    rim_planes,
    strip_points,
)
from vision.shape import DiscShape

RAYS_PER_ERROR = 6  # the network reads each ray with its neighbours, so they share their errors
SWELL_SPREAD_MM = 0.12  # how much the discs of one set seem to differ in radius
STRETCH_SPREAD_MM = 0.3  # and in elongation, for each unit of lean
RADIUS_FLOOR_PX = 0.14  # blur and sharpening move every edge of a picture alike


@dataclass(frozen=True, eq=False)
class Outlines:
    shape: DiscShape
    radius_error_mm: float
    middles_mm: np.ndarray  # (n, 2)
    covariances: np.ndarray  # (n, 2, 2), in mm²


def _read(bgr: np.ndarray, camera: Camera, outlines_mm: np.ndarray, *, hole: bool) -> np.ndarray:
    """(n, len(RimOutput), len(READ_RAYS)) for (n, len(RAYS), 2) outlines."""
    pixels = camera.to_pixels(strip_points(outlines_mm, OFFSETS_MM))
    strips = np.rint(sample(bgr, pixels).mean(0, dtype=np.float32)).astype(np.uint8)
    planes = rim_planes(strips, camera.lean(outlines_mm.mean(1)), np.full(len(strips), hole))
    return run_network(WEIGHTS, planes)[..., 0]


def sunk_logit(bgr: np.ndarray, camera: Camera, shape: DiscShape) -> float:
    """The log odds, by shape alone, that a disc lies flat in the hole."""
    mouth_mm = RAYS[None] * shape.radius_mm * HOLE_IN_RADII
    return float(_read(bgr, camera, mouth_mm, hole=True)[0, RimOutput.SUNK].mean())


def fit_outlines(
    bgr: np.ndarray, camera: Camera, guesses_mm: np.ndarray, shape: DiscShape, trust: np.ndarray
) -> Outlines:
    """Refine (n, 2) outline middles, and the one radius that they share, weighted by `trust`."""
    if not len(guesses_mm):
        return Outlines(shape, 0.5, guesses_mm, np.zeros((0, 2, 2)))
    for _ in range(2):  # a reading leans towards its guess, so it is read again from nearer
        outlines = _fit_once(bgr, camera, guesses_mm, shape, trust)
        guesses_mm, shape = outlines.middles_mm, outlines.shape
    return outlines


def _fit_once(
    bgr: np.ndarray, camera: Camera, middles_mm: np.ndarray, shape: DiscShape, trust: np.ndarray
) -> Outlines:
    read = _read(bgr, camera, shape.outline(camera, middles_mm, RAYS), hole=False)
    offsets_mm = read[:, RimOutput.OFFSET, :, None]
    variances = 2 * np.exp(2 * read[:, RimOutput.LOG_ERROR]) * RAYS_PER_ERROR
    # Each outline may shift in x and y, swell, and stretch along its lean.
    leaning = np.abs(camera.lean(middles_mm) @ READ_RAYS.T)
    design = np.stack(np.broadcast_arrays(*READ_RAYS.T, 1.0, leaning), -1)
    weighted = design.swapaxes(1, 2) / variances[:, None]
    prior = np.diag([0, 0, SWELL_SPREAD_MM**-2, STRETCH_SPREAD_MM**-2])
    covariances = np.linalg.inv(weighted @ design + prior)
    pulls = covariances @ weighted @ offsets_mm
    # Swell and stretch are nearly the same for all discs: solve for what they share.
    firmness = np.tensordot(trust, prior - prior @ covariances @ prior, 1)[2:, 2:] + np.eye(2)
    shared_covariance = np.linalg.inv(firmness)
    shared = shared_covariance @ (trust @ (prior @ pulls)[:, 2:, 0])
    solutions = pulls[..., 0] + covariances @ prior @ np.r_[0, 0, shared]
    px_per_mm = camera.px_per_mm(np.zeros(2), np.eye(2)).max()
    return Outlines(
        DiscShape(shape.radius_mm + float(shared[0])),
        float(np.sqrt(shared_covariance[0, 0] + (RADIUS_FLOOR_PX / px_per_mm) ** 2)),
        middles_mm + solutions[:, :2],
        covariances[:, :2, :2],
    )
