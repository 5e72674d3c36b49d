"""Whose turn it is, and whether a shot came from the right seat."""

from collections import Counter
from collections.abc import Sequence

Taken = tuple[str, int | None]  # a shot's colour and quadrant


def next_to_shoot(shots: Sequence[Taken], colors: Sequence[str]) -> str | None:
    """The side that has waited longest; None before the first shot, or if that is not one side."""
    last_shot = dict.fromkeys(colors, -1) | {color: n for n, (color, _) in enumerate(shots)}
    waiting = [color for color, n in last_shot.items() if n == min(last_shot.values())]
    return waiting[0] if shots and len(last_shot) > 1 and len(waiting) == 1 else None


def conduct_notes(
    shot: Taken, earlier: Sequence[Taken], colors: Sequence[str], *, doubles: bool
) -> tuple[str, ...]:
    """A side's seat is where most of its earlier shots came from; a partner sits opposite."""
    color, quadrant = shot
    notes = []
    due = next_to_shoot(earlier, colors)
    if (due and due != color) or (earlier and len(colors) > 1 and earlier[-1][0] == color):
        notes.append("out of turn")
    seats = 2 if doubles else 4
    usual = Counter(q % seats for c, q in earlier if c == color and q is not None).most_common(1)
    if usual and quadrant is not None and quadrant % seats != usual[0][0]:
        notes.append("from the wrong quadrant")
    return tuple(notes)
