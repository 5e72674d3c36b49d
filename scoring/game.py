"""A game: who plays, what a round pays, who starts and who has won.

A game's state is derived from its setup and its rounds' totals, and from nothing else.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from scoring.errors import InputError
from scoring.totals import lead
from scoring.values import TWENTY

DEFAULT_TARGET = 100
TOURNAMENT_ROUNDS = 4
MAX_TARGET = 1_000_000
MAX_DISCS = 50
MAX_NAME_LENGTH = 60
DEFAULT_COLORS = ("black", "natural", "red", "blue")


class Rules(StrEnum):
    CLASSIC = "classic"
    TOURNAMENT = "tournament"
    SIMPLE = "simple"


def usual_discs(rules: Rules, sides: int = 2, players: int = 2) -> int:
    """Discs a side."""
    if sides > 2:
        return 24 // sides
    return 8 if rules is Rules.TOURNAMENT and players == 2 else 12


@dataclass(frozen=True)
class Setup:
    """Player `i` sits `i` places clockwise and plays for side `i % len(colors)`."""

    players: tuple[str, ...]
    colors: tuple[str, ...]
    rules: Rules
    target: int | None  # None for the four rounds of a tournament game
    discs: int  # a side
    first: int  # the player who starts round one

    @property
    def side_names(self) -> tuple[str, ...]:
        sides = len(self.colors)
        return tuple(" & ".join(self.players[side::sides]) for side in range(sides))


def name_key(name: str) -> str:
    """Names that differ only in case, spacing or how an accent is encoded are one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _checked_names(players: Sequence[str]) -> tuple[str, ...]:
    names = tuple(unicodedata.normalize("NFC", name).strip() for name in players)
    if not 2 <= len(names) <= 4:
        raise InputError(f"A game has 2, 3 or 4 players, not {len(names)}. For example: Ann,Bob")
    for index, name in enumerate(names):
        if not 0 < len(name) <= MAX_NAME_LENGTH:
            raise InputError(f"Each player needs a name of 1 to {MAX_NAME_LENGTH} characters.")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise InputError(f"The name {name!r} holds a character that cannot be shown.")
        if name_key(name) in map(name_key, names[:index]):
            raise InputError(f"Two players are called {name}. Add an initial to one of them.")
    return names


def set_up(
    players: Sequence[str],
    *,
    first: str | int,
    colors: Sequence[str] | None = None,
    rules: Rules | None = None,
    target: int | None = None,
    discs: int | None = None,
) -> Setup:
    """Check a new game and fill in its defaults. `first` is a name, or a number drawn blind."""
    names = _checked_names(players)
    colors = tuple(colors or DEFAULT_COLORS[: 3 if len(names) == 3 else 2])
    sides = len(colors)
    if sides != len(names) and (sides, len(names)) != (2, 4):
        wanted = "2 or 4" if len(names) == 4 else len(names)
        raise InputError(f"{len(names)} players need {wanted} colours, not {sides}.")
    if len(set(colors)) < sides:
        raise InputError("Each side needs a colour of its own.")
    rules = rules or (Rules.CLASSIC if sides == 2 else Rules.SIMPLE)
    if sides > 2 and rules is not Rules.SIMPLE:
        raise InputError(f"The {rules} rules are for two sides. {sides} sides play simple rules.")
    if target is None and rules is not Rules.TOURNAMENT:
        target = DEFAULT_TARGET
    if target is not None and not 1 <= target <= MAX_TARGET:
        raise InputError(f"A game is played to between 1 and {MAX_TARGET:,} points, not {target}.")
    discs = usual_discs(rules, sides, len(names)) if discs is None else discs
    if not 1 <= discs <= MAX_DISCS:
        raise InputError(f"A side has between 1 and {MAX_DISCS} discs, not {discs}.")
    if isinstance(first, str):
        keys = [name_key(name) for name in names]
        if name_key(first) not in keys:
            raise InputError(f"{first} is not playing. The players are {', '.join(names)}.")
        first = keys.index(name_key(first))
    return Setup(names, colors, rules, target, discs, first % len(names))


@dataclass(frozen=True)
class Round:
    """Each side's total, 20s included, and how many 20s it had."""

    totals: tuple[int, ...]
    twenties: tuple[int, ...]


def check_round(setup: Setup, played: Round) -> None:
    """Raise `InputError` unless the discs could have made `played`."""
    names = setup.side_names
    if not len(played.totals) == len(played.twenties) == len(names):
        raise InputError(
            f"This game has {len(names)} sides, so a round needs {len(names)} totals, "
            f"in the order {', '.join(names)}."
        )
    for name, total, twenties in zip(names, played.totals, played.twenties):
        if total < 0 or twenties < 0:
            raise InputError(f"A count cannot be negative, as it is for {name}.")
        if total % 5:
            raise InputError(f"{total} for {name} is not a multiple of 5, as every total is.")
        if total > TWENTY * setup.discs:
            raise InputError(
                f"{total} for {name} is more than {setup.discs} discs can make "
                f"({TWENTY * setup.discs})."
            )
        if TWENTY * twenties > total:
            raise InputError(
                f"{twenties} x 20 for {name} is more than the total of {total}. "
                "A total includes the 20s."
            )


def round_points(rules: Rules, totals: Sequence[int]) -> tuple[int, ...]:
    """What a round pays each side.

    >>> [round_points(rules, (60, 45)) for rules in Rules]
    [(15, 0), (2, 0), (60, 45)]
    """
    leader, difference = lead(totals)
    if rules is Rules.SIMPLE:
        return tuple(totals)
    if rules is Rules.TOURNAMENT and leader is None:
        return (1,) * len(totals)
    prize = 2 if rules is Rules.TOURNAMENT else difference
    return tuple(prize * (side == leader) for side in range(len(totals)))


@dataclass(frozen=True)
class Standing:
    points: tuple[int, ...]
    finished: bool
    winner: int | None  # a side; None until the end, and for a draw
    starter: int | None  # the player who starts the next round
    hammer: int | None  # the player who shoots last in it


def standing(setup: Setup, rounds: Sequence[Round], unbooked: int = 0) -> Standing:
    """Where the game stands. `unbooked` rounds were played, so they passed the start on.

    Raises `InputError` if a round comes after the game's end.
    """
    points, finished = (0,) * len(setup.colors), False
    for number, played in enumerate(rounds, 1):
        if finished:
            raise InputError(f"The game ends with round {number - 1}, so it has no round {number}.")
        points = tuple(map(sum, zip(points, round_points(setup.rules, played.totals))))
        if setup.target is None:
            finished = number == TOURNAMENT_ROUNDS
        else:
            finished = max(points) >= setup.target and lead(points)[0] is not None
    if finished:
        return Standing(points, True, lead(points)[0], None, None)
    seats = len(setup.players)
    starter = (setup.first + len(rounds) + unbooked) % seats
    last_shot = setup.discs * len(setup.colors) - 1
    return Standing(points, False, None, starter, (starter + last_shot) % seats)
