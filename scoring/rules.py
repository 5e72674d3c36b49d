"""The rule sets, as data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from scoring.colors import MAX_SIDES
from scoring.totals import MAX_DISCS_A_SIDE, lead

ROUND_WON, ROUND_TIED = 2, 1  # match points


class Rules(StrEnum):
    CLASSIC = "classic"
    TOURNAMENT = "tournament"
    SIMPLE = "simple"


class Call(StrEnum):
    MISS = "miss"
    CAROM = "carom"
    COMBINATION = "combination"
    HIDDEN = "hidden"
    BOUNCE_BACK = "bounce_back"
    VALID = "valid"
    UNSURE = "unsure"


def match_points(totals: Sequence[int]) -> tuple[int, ...]:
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


@dataclass(frozen=True)
class RuleSet:
    pays: Callable[[Sequence[int]], tuple[int, ...]]  # a round's totals to each side's points
    target: int | None = 100
    rounds: int = 0  # of a game that has no target
    singles_discs: int = MAX_DISCS_A_SIDE
    most_sides: int = 2
    fouls: frozenset[Call] = frozenset({Call.MISS, Call.CAROM, Call.COMBINATION})
    any_return_is_out: bool = True  # or only a disc that came back off the rail or a dead disc
    hides_score: bool = False  # telling players the score or the hammer is coaching


RULE_SETS = {
    Rules.CLASSIC: RuleSet(_difference),
    Rules.TOURNAMENT: RuleSet(
        match_points,
        target=None,
        rounds=4,
        singles_discs=8,
        fouls=frozenset({Call.MISS, Call.HIDDEN}),
        any_return_is_out=False,
        hides_score=True,
    ),
    Rules.SIMPLE: RuleSet(tuple, most_sides=MAX_SIDES),
}


def usual_discs(rules: Rules, sides: int = 2, players: int = 2) -> int:
    """Discs a side."""
    if sides > 2:
        return 2 * MAX_DISCS_A_SIDE // sides
    return RULE_SETS[rules].singles_discs if players == 2 else MAX_DISCS_A_SIDE
