"""Robust least squares for the camera, the lens and the ring sizes, from points on the rings."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.optimize import least_squares

from calibration.board import OUTER_RING_MM
from calibration.camera import Camera, unit_circle
from calibration.lines import LinePoints

Radii = tuple[float, float, float]

TYPICAL_FOCAL = 0.66  # of the diagonal: a phone's main camera, 28 mm equivalent
SENSOR_ASPECTS = (4 / 3, 3 / 2, 16 / 9)
# Neighbouring points share their errors, so each counts for less than its own scatter suggests.
POINTS_PER_ERROR = 6


@dataclass(frozen=True, eq=False)
class Fit:
    camera: Camera
    radii_mm: Radii
    residuals_mm: np.ndarray  # how far outside its ring each point lies
    alternatives: tuple[tuple[Camera, Radii], ...]


@dataclass(frozen=True)
class Priors:
    """What is believed of the camera before the rings are seen."""

    size_wh: tuple[int, int]
    stated_focal_px: float | None = None

    @property
    def diagonal_px(self) -> float:
        return float(np.hypot(*self.size_wh))

    @property
    def middle_px(self) -> np.ndarray:
        return (np.array(self.size_wh) - 1) / 2

    @property
    def focal_px(self) -> float:
        return self.stated_focal_px or TYPICAL_FOCAL * self.diagonal_px

    @property
    def spreads(self) -> np.ndarray:
        """Of log focal length, principal point (in diagonals), lens term and ring ratios."""
        aspect = max(self.size_wh) / min(self.size_wh)
        uncropped = any(abs(aspect / sensor - 1) < 0.004 for sensor in SENSOR_ASPECTS)
        focal = (0.15 if self.stated_focal_px else 0.22) if uncropped else 0.35
        principal = 0.012 if uncropped else 0.06
        return np.array([focal, principal, principal, 0.04, 0.03, 0.03])


def camera_from_plane(homography: np.ndarray, priors: Priors) -> Camera:
    """A first camera from a homography of board mm, with the focal length that is expected."""
    ring_mm = np.vstack([unit_circle(8) * OUTER_RING_MM, [0, 0]])
    pixels = cv2.perspectiveTransform(ring_mm[None], homography)[0]
    # Seen from above with z up, board axes have the opposite handedness to pixel axes.
    ring_mm[:, 1] *= -np.sign(np.linalg.det(homography) * homography[2, 2])
    intrinsics = np.c_[np.diag([priors.focal_px] * 3)[:, :2], np.r_[priors.middle_px, 1]]
    _, turn, shift = cv2.solvePnP(
        np.c_[ring_mm, np.zeros(len(ring_mm))], pixels, intrinsics, None, flags=cv2.SOLVEPNP_SQPNP
    )
    rotation = cv2.Rodrigues(turn)[0]
    # The rings look the same however they are turned, so let +x run to the picture's right.
    rightward = np.arctan2(rotation[0, 1], rotation[0, 0])
    rotation = rotation @ cv2.Rodrigues(np.array([0, 0, rightward]))[0]
    return Camera(priors.focal_px, priors.middle_px, 0.0, rotation, -rotation.T @ shift.ravel())


def fit_camera(
    points: LinePoints, start: Camera, radii_mm: Radii, priors: Priors, reweightings: int = 2
) -> Fit:
    """Refine `start` and the two inner radii. Turning about the board's axis stays as it is."""
    spreads = priors.spreads

    def unpack(values: np.ndarray) -> tuple[Camera, Radii]:
        """The pose is the hole's pixel and the scale there, which a change of lens leaves alone."""
        focal, left, top, k1, inner, middle = values[5:] * spreads
        focal_px = priors.focal_px * np.exp(np.clip(focal, -3, 3))
        principal_px = priors.middle_px + np.array([left, top]) * priors.diagonal_px
        rotation = start.rotation @ cv2.Rodrigues(np.array([values[0], values[1], 0]))[0]
        hole = np.append(values[2:4] * priors.diagonal_px - principal_px, focal_px) / values[4]
        return (
            Camera(focal_px, principal_px, k1, rotation, -rotation.T @ hole),
            ((1 / 3 + inner) * OUTER_RING_MM, (2 / 3 + middle) * OUTER_RING_MM, OUTER_RING_MM),
        )

    def misses_mm(values: np.ndarray) -> np.ndarray:
        camera, radii = unpack(values)
        return np.hypot(*camera.to_board(points.pixels).T) - np.take(radii, points.ring)

    hole = -start.rotation @ start.eye_mm
    known = np.r_[
        np.log(start.focal_px / priors.focal_px),
        (start.principal_px - priors.middle_px) / priors.diagonal_px,
        start.division_k1,
        np.array(radii_mm[:2]) / OUTER_RING_MM - [1 / 3, 2 / 3],
    ]
    hole_px = hole[:2] / hole[2] * start.focal_px + start.principal_px
    values = np.r_[0, 0, hole_px / priors.diagonal_px, start.focal_px / hole[2], known / spreads]
    for _ in range(reweightings):
        misses_px = misses_mm(values) * points.px_per_mm
        scatter_px = max(1.48 * float(np.median(np.abs(misses_px))), 0.1)
        cauchy = points.weight / np.sqrt(1 + (misses_px / (2 * scatter_px)) ** 2)
        scale = points.px_per_mm * cauchy / (scatter_px * np.sqrt(POINTS_PER_ERROR))
        solved = least_squares(
            lambda change, at=values, scale=scale: np.append(
                misses_mm(at + change) * scale, (at + change)[5:]
            ),
            np.zeros(len(values)),
            method="lm",
            x_scale="jac",
            ftol=1e-2,
            max_nfev=60,
        )
        values = values + solved.x
    strengths, axes = np.linalg.eigh(solved.jac.T @ solved.jac)
    steps = (axes / np.sqrt(np.maximum(strengths, 1e-2))).T
    return Fit(*unpack(values), misses_mm(values), tuple(unpack(values + step) for step in steps))
