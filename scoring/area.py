"""A part of the board: how the camera says where discs have slid."""

import math
from dataclasses import dataclass

from scoring.values import DISC_RADIUS_MM, Point


@dataclass(frozen=True)
class Area:
    """All that discs touched whose centres were at these points."""

    centres_mm: tuple[Point, ...] = ()

    def __contains__(self, xy_mm: Point) -> bool:
        return any(math.dist(xy_mm, centre) < 2 * DISC_RADIUS_MM for centre in self.centres_mm)


NOWHERE = Area()
