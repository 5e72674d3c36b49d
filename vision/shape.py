"""A disc as a solid, and the outline that it shows on the board's plane.

A cylinder of radius R and height h, with edges rounded by e, is seen along a lean s (see
`Camera.lean`). Its outline is centred where the disc's middle is seen, and reaches

    (R - e) + (h/2 - e) |n·s| + e sqrt(1 + (n·s)²)

from there in the direction n, enlarged a little because the middle is nearer to the camera.
"""

from dataclasses import dataclass

import numpy as np

from calibration.camera import Camera
from crokinole_imaging.geometry import unit_circle
from scoring.values import DISC_RADIUS_MM

HEIGHT_IN_RADII = 0.62  # discs are 9.5 to 10.3 mm tall
HEIGHT_ERROR_MM = 0.4
ROUNDING_IN_RADII = 0.2
HOLE_DEPTH_MM = 6.0


@dataclass(frozen=True)
class DiscShape:
    radius_mm: float = DISC_RADIUS_MM
    height_in_radii: float = HEIGHT_IN_RADII
    rounding_in_radii: float = ROUNDING_IN_RADII

    @property
    def height_mm(self) -> float:
        return self.height_in_radii * self.radius_mm

    def enlargement(self, camera: Camera) -> float:
        return float(camera.eye_mm[2] / (camera.eye_mm[2] - self.height_mm / 2))

    def base(self, camera: Camera, middle_mm: np.ndarray) -> np.ndarray:
        """Where discs stand whose outlines are centred on `middle_mm`."""
        return middle_mm - camera.lean(middle_mm) * self.height_mm / 2

    def middle(self, camera: Camera, base_mm: np.ndarray) -> np.ndarray:
        return base_mm + camera.lean(base_mm) * self.height_mm / 2 * self.enlargement(camera)

    def outline(self, camera: Camera, middle_mm: np.ndarray, normals: np.ndarray) -> np.ndarray:
        """(..., k, 2) points of the outlines about (..., 2) middles, facing (k, 2) `normals`."""
        lean = camera.lean(middle_mm)[..., None, :]
        along = (normals * lean).sum(-1, keepdims=True)
        rounding_mm = self.rounding_in_radii * self.radius_mm
        rim = rounding_mm * (normals + along * lean) / np.sqrt(1 + along**2)
        wall = (self.height_mm / 2 - rounding_mm) * np.sign(along) * lean
        reach = (self.radius_mm - rounding_mm) * normals + wall + rim
        return middle_mm[..., None, :] + reach * self.enlargement(camera)

    def outline_px(self, camera: Camera, base_mm: np.ndarray, *, in_hole: bool) -> np.ndarray:
        """(40, 2) pixels around one disc as the picture shows it."""
        if in_hole:
            top_mm = self.height_mm - HOLE_DEPTH_MM
            return camera.to_pixels(base_mm + unit_circle(40) * self.radius_mm, top_mm / 2)
        return camera.to_pixels(self.outline(camera, self.middle(camera, base_mm), unit_circle(40)))
