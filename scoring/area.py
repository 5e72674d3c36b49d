"""A part of the board, coarsely."""

from dataclasses import dataclass

from scoring.position import Point

CELL_MM = 10
_REACH = 35  # cells from the hole to past the edge of any surface
_STEPS = range(-_REACH, _REACH + 1)
CELL_CENTRES_MM = tuple((x * CELL_MM, y * CELL_MM) for y in _STEPS for x in _STEPS)


@dataclass(frozen=True)
class Area:
    """A byte for each of `CELL_CENTRES_MM`, which is not zero if that cell is inside."""

    cells: bytes

    def __contains__(self, xy_mm: Point) -> bool:
        column, row = (min(max(round(mm / CELL_MM), -_REACH), _REACH) + _REACH for mm in xy_mm)
        return bool(self.cells[row * len(_STEPS) + column])


NOWHERE = Area(bytes(len(CELL_CENTRES_MM)))
EVERYWHERE = Area(b"\x01" * len(CELL_CENTRES_MM))
