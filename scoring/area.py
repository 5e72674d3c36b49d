"""A part of the board, coarsely: how the camera says where the picture has changed."""

from dataclasses import dataclass

from scoring.values import Point

CELL_MM = 10  # a third of a disc
_HALF_WIDTH_CELLS = 35  # from the hole to past the edge of any surface
_STEPS = range(-_HALF_WIDTH_CELLS, _HALF_WIDTH_CELLS + 1)
CELL_CENTRES_MM = tuple((x * CELL_MM, y * CELL_MM) for y in _STEPS for x in _STEPS)


@dataclass(frozen=True)
class Area:
    """A byte for each of `CELL_CENTRES_MM`, which is not zero if that cell is inside."""

    cells: bytes

    def __contains__(self, xy_mm: Point) -> bool:
        x_mm, y_mm = xy_mm
        return bool(self.cells[_nearest_index(y_mm) * len(_STEPS) + _nearest_index(x_mm)])


def _nearest_index(coordinate_mm: float) -> int:
    """Of the row or the column that holds it."""
    index = round(coordinate_mm / CELL_MM) + _HALF_WIDTH_CELLS
    return min(max(index, 0), len(_STEPS) - 1)


NOWHERE = Area(bytes(len(CELL_CENTRES_MM)))
EVERYWHERE = Area(b"\x01" * len(CELL_CENTRES_MM))
