"""The result of calibration."""

from dataclasses import dataclass, field, replace
from enum import IntEnum, auto

import numpy as np

from calibration.camera import Camera
from calibration.lines import Marking
from crokinole_imaging.geometry import directions
from scoring.errors import CrokinoleError
from scoring.values import HOLE_RADIUS_MM, Rings

OUTER_RING_MM = Rings().radii_mm[2]  # a photo has no scale of its own, so this sets it
MIN_SUPPORT = 0.3  # grain and artwork alone reach about 0.15
LEAST_ROOM_MM = 32.0  # a disc's width
USUAL_BORDER_MM = 25.0  # from the outer ring to the surface's edge
QUADRANT_BORDER_RAD = 0.07  # a disc on a quadrant line belongs to both quadrants


class Cause(IntEnum):
    """Why no board was found. The later, the more of one was seen."""

    TOO_FEW_PIXELS = auto()
    TOO_DARK = auto()
    NOTHING_ROUND = auto()
    NO_RINGS = auto()
    NO_HOLE_OR_PEGS = auto()
    CUT_OFF = auto()
    TOO_LOW = auto()


class NoBoardError(CrokinoleError):
    """No board could be fitted; the message says why."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause = cause


@dataclass(frozen=True, eq=False)
class Calibration:
    """Where the board and its parts are in one picture, and how well that is known."""

    camera: Camera
    rings: Rings
    size_wh: tuple[int, int]
    markings: tuple[Marking, ...]  # how each ring is drawn
    residual_px: float
    support: tuple[float, ...]  # for each ring, the share of its visible length where it was found
    line_width_error_mm: float
    radial_residual_mm: np.ndarray  # (3, n): how far outside its circle each ring is, by angle
    radial_error_mm: np.ndarray  # (3, n): wider where the ring could not be seen
    sigma_points: tuple[tuple[Camera, Rings], ...]  # the fit moved one standard error each way
    hole_radius_mm: float = HOLE_RADIUS_MM
    edge_radius_mm: float | None = None  # None if the surface runs to the rail, or is not round
    pegs_mm: np.ndarray = field(default_factory=lambda: np.zeros((0, 2)))
    quadrant_rad: float | None = None  # the angle of one quadrant line
    broken_arc_mm: np.ndarray | None = None  # the middle of a long arc that is not where it belongs
    other_boards_px: tuple[np.ndarray, ...] = ()  # the holes of others of like size in view

    @property
    def is_possible(self) -> bool:
        """A fit to nonsense can put the camera on the board, or the rings on each other."""
        zones_mm = np.diff(self.rings.radii_mm, prepend=0)
        return bool(self.camera.eye_mm[2] > LEAST_ROOM_MM and zones_mm.min() > LEAST_ROOM_MM)

    @property
    def is_a_board(self) -> bool:
        """Whether the picture itself shows the rings. A ring of pegs stands for the inner one."""
        inner, middle, outer = self.support
        inner = max(inner, 0.5) if len(self.pegs_mm) else inner
        return self.is_possible and (inner + middle + outer) / 3 >= MIN_SUPPORT

    @property
    def surface_radius_mm(self) -> float:
        return self.edge_radius_mm or self.rings.radii_mm[2] + USUAL_BORDER_MM

    @property
    def tracer_homography(self) -> np.ndarray:
        """To pixels from the tracer's millimetres, in which any board has tournament size."""
        scale = OUTER_RING_MM / self.rings.radii_mm[2]
        return replace(self.camera, eye_mm=self.camera.eye_mm * scale).homography(OUTER_RING_MM)

    def radial_residual_at(self, ring: int, xy_mm: np.ndarray) -> tuple[float, float]:
        """The offset of a ring from its circle beside a point, and that offset's standard error."""
        count = self.radial_residual_mm.shape[1]
        place = ring, round(np.arctan2(xy_mm[1], xy_mm[0]) / (2 * np.pi) * count) % count
        return float(self.radial_residual_mm[place]), float(self.radial_error_mm[place])

    def quadrant(self, xy_mm: tuple[float, float]) -> int | None:
        """Which quadrant a point is in; None on a line, or on a board that has no such lines."""
        if self.quadrant_rad is None:
            return None
        angle_rad = np.arctan2(xy_mm[1], xy_mm[0]) - self.quadrant_rad
        sides_rad = angle_rad - QUADRANT_BORDER_RAD, angle_rad + QUADRANT_BORDER_RAD
        either = {int(side // (np.pi / 2)) % 4 for side in sides_rad}
        return either.pop() if len(either) == 1 else None

    def turned(self, angle_rad: float) -> "Calibration":
        """The same fit with its axes turned: what was at `angle_rad` is now on the x axis."""
        turn = directions(np.array([angle_rad, angle_rad + np.pi / 2])).T
        places = -round(angle_rad / (2 * np.pi) * self.radial_residual_mm.shape[1])
        return replace(
            self,
            camera=self.camera.turned(angle_rad),
            radial_residual_mm=np.roll(self.radial_residual_mm, places, 1),
            radial_error_mm=np.roll(self.radial_error_mm, places, 1),
            sigma_points=tuple((one.turned(angle_rad), rings) for one, rings in self.sigma_points),
            pegs_mm=self.pegs_mm @ turn,
            quadrant_rad=None if self.quadrant_rad is None else self.quadrant_rad - angle_rad,
            broken_arc_mm=None if self.broken_arc_mm is None else self.broken_arc_mm @ turn,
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
            radial_residual_mm=self.radial_residual_mm * factor,
            sigma_points=tuple(grow(*pair) for pair in self.sigma_points),
            hole_radius_mm=self.hole_radius_mm * factor,
            edge_radius_mm=self.edge_radius_mm and self.edge_radius_mm * factor,
            pegs_mm=self.pegs_mm * factor,
            broken_arc_mm=None if self.broken_arc_mm is None else self.broken_arc_mm * factor,
        )
