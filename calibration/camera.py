"""A pinhole camera with one lens term, looking at the board.

Board points are in mm: the origin is the middle of the hole at surface level, and z is up.
x runs to the picture's right and y towards its top.
Pixels run right and down, and the first pixel's centre is (0, 0).
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from crokinole_imaging.geometry import quarter_turned, unit_circle


@dataclass(frozen=True, eq=False)
class Camera:
    """`q = rotation @ (p - eye)`, `u = q.xy / q.z`, then the division model bends `u`."""

    focal_px: float
    principal_px: np.ndarray
    division_k1: float
    rotation: np.ndarray
    eye_mm: np.ndarray

    @property
    def tilt_deg(self) -> float:
        """How far from overhead the middle of the board is seen."""
        return float(np.degrees(np.arctan2(np.hypot(*self.eye_mm[:2]), self.eye_mm[2])))

    @property
    def hole_px_per_mm(self) -> float:
        """The scale at the hole, in the direction that is not foreshortened."""
        return float(-self.focal_px / (self.rotation[2] @ self.eye_mm))

    def homography(self, radius_mm: float) -> np.ndarray:
        """From board mm to pixels, as near as can be without the lens term, within that radius."""
        ring_mm = np.vstack([unit_circle(12) * radius_mm, np.zeros(2)])
        return np.asarray(cv2.findHomography(ring_mm, self.to_pixels(ring_mm))[0])

    def turned(self, angle_rad: float) -> "Camera":
        """The same view with the board's axes turned: what was at `angle_rad` is on the x axis."""
        cos, sin = np.cos(angle_rad), np.sin(angle_rad)
        turn = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
        return replace(self, rotation=self.rotation @ turn, eye_mm=self.eye_mm @ turn)

    def to_pixels(self, xy_mm: np.ndarray, z_mm: float = 0.0) -> np.ndarray:
        """(..., 2) board points at one height to (..., 2) pixels."""
        shift = self.rotation @ (np.array([0, 0, z_mm]) - self.eye_mm)
        x, y = xy_mm[..., 0], xy_mm[..., 1]
        u, v, depth = (a * x + b * y + c for a, b, c in np.c_[self.rotation[:, :2], shift].tolist())
        depth = np.maximum(depth, 1.0)
        u, v = u / depth, v / depth
        bend = np.sqrt(np.maximum(1 - 4 * float(self.division_k1) * (u * u + v * v), 0))
        scale = 2 * float(self.focal_px) / (1 + bend)
        left, top = self.principal_px.tolist()
        return np.stack([u * scale + left, v * scale + top], -1)

    def to_board(self, pixels: np.ndarray, z_mm: float = 0.0) -> np.ndarray:
        """(..., 2) pixels to where their rays are at height `z_mm`."""
        bent = (pixels - self.principal_px) / self.focal_px
        forward = 1 + self.division_k1 * (bent * bent).sum(-1, keepdims=True)
        rays = bent @ self.rotation[:2] + forward * self.rotation[2]
        descent = np.minimum(rays[..., 2:], -1e-6)
        return self.eye_mm[:2] + rays[..., :2] * ((z_mm - self.eye_mm[2]) / descent)

    def lean(self, xy_mm: np.ndarray) -> np.ndarray:
        """How far a point seems to move along the board for each mm that it is raised."""
        return (xy_mm - self.eye_mm[:2]) / self.eye_mm[2]

    def px_per_mm(self, xy_mm: np.ndarray, direction: np.ndarray) -> np.ndarray:
        """Pixels that an edge moves across itself when it moves 1 mm along its unit normal."""
        here = self.to_pixels(xy_mm)
        across = self.to_pixels(xy_mm + direction) - here
        along = self.to_pixels(xy_mm + quarter_turned(direction)) - here
        area = across[..., 0] * along[..., 1] - across[..., 1] * along[..., 0]
        return np.abs(area) / (np.linalg.norm(along, axis=-1) + 1e-9) + 1e-9
