"""Robust least squares for the camera and the board together.

Every observation is a pixel that should lie on some part of the board, measured along one
direction in the picture. Its residual is `normal · (projected - pixel)`, where `projected` is the
nearest point of that part. Sliding along the part changes the residual only to second order, so
the Jacobian is that of projecting a fixed point.
"""

from dataclasses import dataclass, fields, replace
from enum import IntEnum

import cv2
import numpy as np

from calibration.board import OUTER_RING_MM
from calibration.camera import Camera
from crokinole_imaging.geometry import transform, unit_circle

TYPICAL_FOCAL = 0.66  # of the diagonal: a phone's main camera, 28 mm equivalent
SENSOR_ASPECTS = (4 / 3, 3 / 2, 16 / 9)
MAX_STEPS = 12
SETTLED = 0.05  # a step that lowers chi-squared by less than this ends the fit
CAUCHY_ERRORS = 2.4  # a residual of this many standard errors counts half


class Part(IntEnum):
    """The circles come first, in the tracer's order."""

    HOLE = 0
    INNER = 1
    MIDDLE = 2
    OUTER = 3
    EDGE = 4
    PEG = 5
    QUADRANT = 6


class _Param(IntEnum):
    """Columns of the Jacobian. The pose is held as what a change of lens leaves alone."""

    TILT_X = 0
    TILT_Y = 1
    HOLE_X_PX = 2
    HOLE_Y_PX = 3
    LOG_SCALE = 4  # pixels a millimetre at the hole
    LOG_FOCAL = 5
    PRINCIPAL_X = 6
    PRINCIPAL_Y = 7
    DIVISION_K1 = 8
    RADII = 9  # and on: one for each `Part` up to the pegs
    PEG_ANGLE = 15
    QUADRANT_ANGLE = 16


_PARAM_COUNT = 17
_RADII = slice(_Param.RADII, _Param.PEG_ANGLE)
# Of the hole, the rings and the edge: the tournament size, and how far other boards stray from it.
USUAL_RADII_MM = np.array([17.5, 101.6, 203.2, OUTER_RING_MM, 330.0])
RADIUS_SPREADS_MM = np.array([3.0, 9.0, 9.0, 1e-3, 15.0])
PEG_OFF_RING_MM = 1.0


@dataclass(frozen=True, eq=False)
class Observations:
    pixels: np.ndarray  # (n, 2)
    normals: np.ndarray  # (n, 2) unit directions in the picture, along which each was measured
    part: np.ndarray  # (n,)
    error_px: np.ndarray  # (n,) standard errors
    sharing: np.ndarray  # (n,) neighbours err alike, so this many count as one
    angle_rad: np.ndarray  # (n,) of a peg or a quadrant line, from the first of its kind
    z_mm: np.ndarray  # (n,)

    @classmethod
    def of(
        cls,
        part: int | np.ndarray,
        pixels: np.ndarray,
        normals: np.ndarray,
        error_px: np.ndarray,
        *,
        sharing: float = 1.0,
        angle_rad: float | np.ndarray = 0.0,
        z_mm: float = 0.0,
    ) -> "Observations":
        columns = part, error_px, sharing, angle_rad, z_mm
        return cls(pixels, normals, *(np.broadcast_to(c, len(pixels)) for c in columns))

    def __add__(self, other: "Observations") -> "Observations":
        pairs = ((getattr(self, f.name), getattr(other, f.name)) for f in fields(self))
        return Observations(*map(np.concatenate, pairs))

    def __getitem__(self, chosen: np.ndarray) -> "Observations":
        return Observations(*(getattr(self, f.name)[chosen] for f in fields(self)))

    def __len__(self) -> int:
        return len(self.pixels)


@dataclass(frozen=True, eq=False)
class Model:
    camera: Camera
    radii_mm: np.ndarray  # by `Part`, up to the pegs
    peg_rad: float = 0.0
    quadrant_rad: float = 0.0

    @property
    def rings_mm(self) -> tuple[float, float, float]:
        inner, middle, outer = self.radii_mm[Part.INNER : Part.EDGE].tolist()
        return inner, middle, outer


@dataclass(frozen=True, eq=False)
class Fit:
    model: Model
    covariance: np.ndarray

    def sigma_points(self) -> list[Model]:
        """The model moved one standard error along each independent axis of camera and rings."""
        kept = np.r_[: _Param.RADII, _Param.RADII + Part.INNER, _Param.RADII + Part.MIDDLE]
        steps = np.zeros((len(kept), _PARAM_COUNT))
        variances, axes = np.linalg.eigh(self.covariance[np.ix_(kept, kept)])
        steps[:, kept] = (axes * np.sqrt(np.maximum(variances, 0))).T
        return [stepped(self.model, step) for step in steps]


@dataclass(frozen=True)
class Priors:
    """What is believed of the camera before the board is seen."""

    size_wh: tuple[int, int]
    stated_focal_px: float | None = None

    @property
    def diagonal_px(self) -> float:
        return float(np.hypot(*self.size_wh))

    @property
    def centre_px(self) -> np.ndarray:
        return (np.array(self.size_wh) - 1) / 2

    @property
    def focal_px(self) -> float:
        return self.stated_focal_px or TYPICAL_FOCAL * self.diagonal_px

    @property
    def spreads(self) -> np.ndarray:
        """Of the log focal length, the principal point in pixels, and the lens term."""
        aspect = max(self.size_wh) / min(self.size_wh)
        uncropped = any(abs(aspect / sensor - 1) < 0.004 for sensor in SENSOR_ASPECTS)
        focal = (0.15 if self.stated_focal_px else 0.22) if uncropped else 0.35
        principal_px = (0.012 if uncropped else 0.06) * self.diagonal_px
        return np.array([focal, principal_px, principal_px, 0.04])


def camera_from_plane(homography: np.ndarray, priors: Priors) -> Camera:
    """A first camera from a homography of board mm, with the focal length that is expected."""
    ring_mm = np.vstack([unit_circle(8) * OUTER_RING_MM, [0, 0]])
    pixels = transform(homography, ring_mm)
    # Seen from above with z up, board axes have the opposite handedness to pixel axes.
    ring_mm[:, 1] *= -np.sign(np.linalg.det(homography) * homography[2, 2])
    intrinsics = np.c_[np.eye(3, 2) * priors.focal_px, np.r_[priors.centre_px, 1]]
    _, turn, shift = cv2.solvePnP(
        np.c_[ring_mm, np.zeros(len(ring_mm))], pixels, intrinsics, None, flags=cv2.SOLVEPNP_SQPNP
    )
    rotation = cv2.Rodrigues(turn)[0]
    return Camera(priors.focal_px, priors.centre_px, 0.0, rotation, -rotation.T @ shift.ravel())


def stepped(model: Model, step: np.ndarray) -> Model:
    camera = model.camera
    hole = -camera.rotation @ camera.eye_mm
    scale = camera.focal_px / hole[2]
    hole_px = hole[:2] * scale + camera.principal_px + step[[_Param.HOLE_X_PX, _Param.HOLE_Y_PX]]
    focal_px = camera.focal_px * np.exp(step[_Param.LOG_FOCAL])
    principal_px = camera.principal_px + step[[_Param.PRINCIPAL_X, _Param.PRINCIPAL_Y]]
    rotation = camera.rotation @ cv2.Rodrigues(np.append(step[:2], 0))[0]
    hole = np.append(hole_px - principal_px, focal_px) / (scale * np.exp(step[_Param.LOG_SCALE]))
    division_k1 = camera.division_k1 + step[_Param.DIVISION_K1]
    return Model(
        Camera(float(focal_px), principal_px, float(division_k1), rotation, -rotation.T @ hole),
        model.radii_mm + step[_RADII],
        model.peg_rad + float(step[_Param.PEG_ANGLE]),
        model.quadrant_rad + float(step[_Param.QUADRANT_ANGLE]),
    )


def linearised(model: Model, seen: Observations) -> tuple[np.ndarray, np.ndarray]:
    """(n,) residuals in pixels, and their (n, 17) Jacobian."""
    camera, rotation, focal_px = model.camera, model.camera.rotation, model.camera.focal_px
    is_peg, is_quadrant = seen.part == Part.PEG, seen.part == Part.QUADRANT
    x, y = camera.to_board(seen.pixels).T
    radius = np.where(is_quadrant, np.hypot(x, y), model.radii_mm.take(seen.part, mode="clip"))
    first_rad = np.where(is_peg, model.peg_rad, model.quadrant_rad)
    angle = np.where(is_peg | is_quadrant, first_rad + seen.angle_rad, np.arctan2(y, x))
    cos, sin = np.cos(angle), np.sin(angle)
    points = np.stack([radius * cos, radius * sin, seen.z_mm], -1)

    hole = -rotation @ camera.eye_mm
    rays = points @ rotation.T + hole
    depth = np.maximum(rays[:, 2], 1.0)
    straight = rays[:, :2] / depth[:, None]
    squared = (straight * straight).sum(1)
    root = np.sqrt(np.maximum(1 - 4 * camera.division_k1 * squared, 1e-2))
    bend = 2 / (1 + root)
    along = (seen.normals * straight).sum(1)
    residuals = focal_px * bend * along + ((camera.principal_px - seen.pixels) * seen.normals).sum(
        1
    )

    # The chain rule, from the residual back to the lens, the camera's frame and the board's.
    by_bend = focal_px * along * bend**2 / root
    by_straight = focal_px * bend[:, None] * seen.normals
    by_straight += 2 * camera.division_k1 * by_bend[:, None] * straight
    by_ray = np.column_stack([by_straight, -(by_straight * straight).sum(1)]) / depth[:, None]
    by_point = by_ray @ rotation
    by_turn = np.cross(points, by_point)
    by_hole_px = by_ray[:, :2] * hole[2] / focal_px

    jacobian = np.zeros((len(seen), _PARAM_COUNT))
    jacobian[:, [_Param.TILT_X, _Param.TILT_Y]] = by_turn[:, :2]
    jacobian[:, [_Param.HOLE_X_PX, _Param.HOLE_Y_PX]] = by_hole_px
    jacobian[:, _Param.LOG_SCALE] = -by_ray @ hole
    jacobian[:, _Param.LOG_FOCAL] = focal_px * bend * along + by_ray[:, 2] * hole[2]
    jacobian[:, [_Param.PRINCIPAL_X, _Param.PRINCIPAL_Y]] = seen.normals - by_hole_px
    jacobian[:, _Param.DIVISION_K1] = by_bend * squared
    by_radius = by_point[:, 0] * cos + by_point[:, 1] * sin
    jacobian[:, _RADII] = by_radius[:, None] * (seen.part[:, None] == np.arange(Part.QUADRANT))
    jacobian[:, _Param.PEG_ANGLE] = by_turn[:, 2] * is_peg
    jacobian[:, _Param.QUADRANT_ANGLE] = by_turn[:, 2] * is_quadrant
    return residuals, jacobian


def _prior_rows(model: Model, priors: Priors) -> tuple[np.ndarray, np.ndarray]:
    """What is expected of lens and board, as further residuals in standard errors."""
    camera, radii_mm = model.camera, model.radii_mm
    misses = np.r_[
        np.log(camera.focal_px / priors.focal_px),
        camera.principal_px - priors.centre_px,
        camera.division_k1,
        radii_mm[: Part.PEG] - USUAL_RADII_MM,
        radii_mm[Part.PEG] - radii_mm[Part.INNER],
        0,  # the two angles stay as they are if nothing shows them
        0,
    ]
    # Most pegs stand on the inner ring, but those that plainly do not are let go.
    peg_spread_mm = max(PEG_OFF_RING_MM, abs(misses[-3]))
    spreads = np.r_[priors.spreads, RADIUS_SPREADS_MM, peg_spread_mm, 1, 1]
    jacobian = np.eye(_PARAM_COUNT)[_Param.LOG_FOCAL :]
    jacobian[-3, _Param.RADII + Part.INNER] = -1
    return misses / spreads, jacobian / spreads[:, None]


def fit_model(seen: Observations, start: Model, priors: Priors) -> Fit:
    """Gauss-Newton with a Cauchy loss. Turning about the board's axis stays as it is."""
    model = start
    for count in range(MAX_STEPS):
        residuals_px, jacobian = linearised(model, seen)
        misses = residuals_px / seen.error_px
        # From a poor start everything misses, and nothing is an outlier yet.
        tolerance = CAUCHY_ERRORS * max(1.48 * float(np.median(np.abs(misses))), 1)
        weights = 1 / (seen.error_px * np.sqrt(seen.sharing * (1 + (misses / tolerance) ** 2)))
        prior_misses, prior_jacobian = _prior_rows(model, priors)
        rows = np.vstack([jacobian * weights[:, None], prior_jacobian])
        gradient = rows.T @ np.append(residuals_px * weights, prior_misses)
        covariance = np.linalg.inv(rows.T @ rows + 1e-6 * np.eye(_PARAM_COUNT))
        step = -covariance @ gradient
        # The linearisation holds for a fifth of a radian, or a change of lens by a half.
        stride = max(np.abs(step[:2]).max() / 0.2, np.abs(step[4:6]).max() / 0.4, 1)
        model = stepped(model, step / stride)
        if count and -gradient @ step < SETTLED:
            break
    return Fit(model, covariance)


def facing_right(model: Model) -> Model:
    """The same model, with its x axis running to the picture's right."""
    x, y = model.camera.to_board(model.camera.to_pixels(np.zeros(2)) + np.array([1, 0]))
    angle_rad = float(np.arctan2(y, x))
    return replace(
        model,
        camera=model.camera.turned(angle_rad),
        peg_rad=model.peg_rad - angle_rad,
        quadrant_rad=model.quadrant_rad - angle_rad,
    )
