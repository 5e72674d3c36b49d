"""The result of calibration."""

from dataclasses import dataclass, replace

import numpy as np

from calibration.camera import Camera
from scoring.errors import CrokinoleError
from scoring.values import Rings

OUTER_RING_MM = Rings().radii_mm[2]  # a photo has no scale of its own, so this sets it
MIN_SUPPORT = 0.5  # grain and clutter alone reach about 0.35


class NoBoardError(CrokinoleError):
    """No board could be fitted; the message says why."""


@dataclass(frozen=True, eq=False)
class Calibration:
    """Where the board is in one picture, and how well that is known."""

    camera: Camera
    rings: Rings
    size_wh: tuple[int, int]
    polarity: int  # 1 for lines darker than the board, -1 for paler
    residual_px: float
    support: tuple[float, ...]  # for each ring, the share of its visible length where it was found
    line_width_error_mm: float
    wobble_mm: np.ndarray  # (3, n): how far outside its circle each ring is seen, by angle
    wobble_error_mm: np.ndarray  # (3, n)
    alternatives: tuple[
        tuple[Camera, Rings], ...
    ]  # the fit moved one standard error along each axis

    @property
    def mean_support(self) -> float:
        return float(np.mean(self.support))

    @property
    def is_a_board(self) -> bool:
        return self.mean_support >= MIN_SUPPORT and min(self.support) >= MIN_SUPPORT / 2

    def wobble_at(self, ring: int, xy_mm: np.ndarray) -> tuple[float, float]:
        """The offset of a ring from its circle beside a point, and that offset's standard error."""
        count = self.wobble_mm.shape[1]
        sector = round(np.arctan2(xy_mm[1], xy_mm[0]) / (2 * np.pi) * count) % count
        return float(self.wobble_mm[ring, sector]), float(self.wobble_error_mm[ring, sector])

    def turned(self, angle_rad: float) -> "Calibration":
        """The same fit with its axes turned: what was at `angle_rad` is now on the x axis."""
        cos, sin = np.cos(angle_rad), np.sin(angle_rad)
        turn = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
        sectors = -round(angle_rad / (2 * np.pi) * self.wobble_mm.shape[1])

        def spun(camera: Camera) -> Camera:
            return replace(camera, rotation=camera.rotation @ turn, eye_mm=camera.eye_mm @ turn)

        return replace(
            self,
            camera=spun(self.camera),
            wobble_mm=np.roll(self.wobble_mm, sectors, 1),
            wobble_error_mm=np.roll(self.wobble_error_mm, sectors, 1),
            alternatives=tuple((spun(camera), rings) for camera, rings in self.alternatives),
        )

    def rescaled(self, factor: float) -> "Calibration":
        """The same picture of a board `factor` times the size."""

        def grow(camera: Camera, rings: Rings) -> tuple[Camera, Rings]:
            inner, middle, outer = (radius * factor for radius in rings.radii_mm)
            return (
                replace(camera, eye_mm=camera.eye_mm * factor),
                Rings((inner, middle, outer), rings.line_width_mm * factor),
            )

        camera, rings = grow(self.camera, self.rings)
        return replace(
            self,
            camera=camera,
            rings=rings,
            wobble_mm=self.wobble_mm * factor,
            alternatives=tuple(grow(*pair) for pair in self.alternatives),
        )
