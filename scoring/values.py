"""What one disc is worth."""

from dataclasses import dataclass

Point = tuple[float, float]  # x and y

TWENTY = 20
RING_VALUES = (15, 10, 5, 0)  # inside the inner, middle and outer ring, then beyond
# Tournament sizes.
DISC_RADIUS_MM = 15.875
HOLE_RADIUS_MM = 17.5
PEG_RADIUS_MM = 4.75
QUADRANTS = 4  # a player shoots from one


@dataclass(frozen=True)
class Rings:
    """The three scoring rings, measured to the middle of the line."""

    radii_mm: tuple[float, float, float] = (101.6, 203.2, 304.8)
    line_width_mm: float = 2.0


@dataclass(frozen=True)
class LineCall:
    """A disc against the line nearest to changing its value."""

    value: int
    ring: int  # that line's: 0 is the inner
    gap_mm: float  # from the disc's outer edge to the line's inner edge; negative when over

    @property
    def either(self) -> tuple[int, int]:
        """The value when clear of that line, and when touching it."""
        return RING_VALUES[self.ring], RING_VALUES[self.ring + 1]


def call_line(distance_mm: float, radius_mm: float, rings: Rings) -> LineCall:
    """Value a disc on the surface whose centre is `distance_mm` from the board's.

    A disc that touches a line takes the lower value.

    >>> call_line(84.0, 15.875, Rings()).value, call_line(85.0, 15.875, Rings()).value
    (15, 10)
    """
    inner_edges_mm = [ring_mm - rings.line_width_mm / 2 for ring_mm in rings.radii_mm]
    gaps_mm = [edge_mm - distance_mm - radius_mm for edge_mm in inner_edges_mm]
    lines_reached = sum(gap_mm <= 0 for gap_mm in gaps_mm)
    nearest = min(range(len(gaps_mm)), key=lambda ring: abs(gaps_mm[ring]))
    return LineCall(RING_VALUES[lines_reached], nearest, gaps_mm[nearest])
