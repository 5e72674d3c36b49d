"""The rule sets, as data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from scoring.colors import MAX_SIDES
from scoring.totals import FEWEST_SIDES, MAX_DISCS_A_SIDE, lead

ROUND_WON, ROUND_TIED = 2, 1  # match points


class Rules(StrEnum):
    CLASSIC = "classic"
    TOURNAMENT = "tournament"
    SIMPLE = "simple"


class Call(StrEnum):
    """What the referee says of a shot. Which of them are fouls depends on the rules."""

    MISS = "miss"  # an opposing disc was in play, and none was struck
    CAROM = "carom"  # it struck a peg first
    COMBINATION = "combination"  # it struck its own colour first
    HIDDEN = "hidden"  # no opposing disc was in play, and nothing that it moved touches the 15
    BOUNCE_BACK = "bounce_back"  # a disc reached the shooting line and came back
    VALID = "valid"
    UNSURE = "unsure"  # the frames cannot settle it


@lru_cache(maxsize=4096)  # a long history is mostly the same few totals
def match_points(totals: tuple[int, ...]) -> tuple[int, ...]:
    """What a round is worth to each side in a tournament, and in standings.

    >>> match_points((60, 45)), match_points((30, 10, 30))
    ((2, 0), (1, 0, 1))
    """
    best = max(totals)
    prize = ROUND_WON if totals.count(best) == 1 else ROUND_TIED
    return tuple(prize if total == best else 0 for total in totals)


def _difference(totals: Sequence[int]) -> tuple[int, ...]:
    leader, difference = lead(totals)
    return tuple(difference if side == leader else 0 for side in range(len(totals)))


def _own_totals(totals: Sequence[int]) -> tuple[int, ...]:
    return tuple(totals)


@dataclass(frozen=True)
class RuleSet:
    pays: Callable[[tuple[int, ...]], tuple[int, ...]]  # a round's totals to each side's points
    # A game is played either to so many points, or for so many rounds.
    target: int | None = 100
    rounds: int | None = None
    singles_discs: int = MAX_DISCS_A_SIDE
    most_sides: int = FEWEST_SIDES
    fouls: frozenset[Call] = frozenset({Call.MISS, Call.CAROM, Call.COMBINATION})
    any_return_is_out: bool = True  # or only a disc that came back off the rail or a dead disc
    hides_score: bool = False  # telling players the score or the hammer is coaching


RULE_SETS = {
    Rules.CLASSIC: RuleSet(pays=_difference),
    Rules.TOURNAMENT: RuleSet(
        pays=match_points,
        target=None,
        rounds=4,
        singles_discs=8,
        fouls=frozenset({Call.MISS, Call.HIDDEN}),
        any_return_is_out=False,
        hides_score=True,
    ),
    Rules.SIMPLE: RuleSet(pays=_own_totals, most_sides=MAX_SIDES),
}


def usual_discs(rules: Rules, sides: int = 2, players: int = 2) -> int:
    """Discs a side."""
    if sides > FEWEST_SIDES:  # they share a round of the usual length
        return FEWEST_SIDES * MAX_DISCS_A_SIDE // sides
    return RULE_SETS[rules].singles_discs if players == 2 else MAX_DISCS_A_SIDE
