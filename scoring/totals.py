"""What a round's discs add up to."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from scoring.values import TWENTY

FEWEST_SIDES = 2
MAX_DISCS_A_SIDE = 12  # in a set; a game may be given more


@dataclass(frozen=True)
class SideTotal:
    """One side's discs, counted by value. `twenties` includes those set aside."""

    color: str
    twenties: int = 0
    fifteens: int = 0
    tens: int = 0
    fives: int = 0

    @property
    def total(self) -> int:
        return TWENTY * self.twenties + 15 * self.fifteens + 10 * self.tens + 5 * self.fives


def add_up(
    colors: Iterable[str], discs: Sequence[tuple[str, int]], set_aside: Mapping[str, int]
) -> tuple[SideTotal, ...]:
    """Total `(color, value)` discs and the 20s set aside, for each of `colors`."""
    return tuple(
        SideTotal(
            color,
            twenties=discs.count((color, TWENTY)) + set_aside.get(color, 0),
            fifteens=discs.count((color, 15)),
            tens=discs.count((color, 10)),
            fives=discs.count((color, 5)),
        )
        for color in colors
    )


def lead(totals: Sequence[int]) -> tuple[int | None, int]:
    """The index of the highest total and its lead over the next; `(None, 0)` for a tie."""
    best, second, *_ = sorted([*totals, 0, 0], reverse=True)  # a side that is absent has 0
    if best == second:
        return None, 0
    return totals.index(best), best - second


def totals_label(totals: Iterable[int]) -> str:
    """
    >>> totals_label((60, 45))
    '60-45'
    """
    return "-".join(str(total) for total in totals)
