"""A game: who plays, what a round pays, who starts and who has won.

A game's state is derived from its setup and its rounds' totals, and from nothing else.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from operator import add

from scoring.colors import is_color, side_meant
from scoring.errors import InputError
from scoring.names import checked_name, name_key
from scoring.rules import ROUND_WON, RULE_SETS, Rules, usual_discs
from scoring.totals import lead
from scoring.values import RING_VALUES, TWENTY

MAX_TARGET = 1_000_000
MAX_DISCS = 50
DEFAULT_COLORS = ("black", "natural", "red", "blue")


@dataclass(frozen=True)
class Setup:
    """Player `i` sits `i` places clockwise."""

    players: tuple[str, ...]
    colors: tuple[str, ...]
    rules: Rules
    target: int | None  # None for a game of a fixed number of rounds
    discs: int  # a side
    first: int  # the player who starts round one
    head_start: tuple[int, ...]  # each side's points before round one

    @property
    def shot_order(self) -> tuple[int, ...]:
        """The players as they take turns. One against two has every other shot."""
        one_against_two = (len(self.players), len(self.colors)) == (3, 2)
        return (0, 1, 0, 2) if one_against_two else tuple(range(len(self.players)))

    @property
    def teams(self) -> tuple[tuple[str, ...], ...]:
        """Each side's players."""
        sides = len(self.colors)
        seats = (dict.fromkeys(self.shot_order[side::sides]) for side in range(sides))
        return tuple(tuple(self.players[seat] for seat in team) for team in seats)

    @cached_property
    def side_names(self) -> tuple[str, ...]:
        return tuple(map(" & ".join, self.teams))

    @property
    def names_by_color(self) -> dict[str, str]:
        return dict(zip(self.colors, self.side_names))

    def by_side(self, typed: Mapping[str, int]) -> dict[int, int]:
        """Numbers that were typed for a colour or a player, by side."""
        numbers: dict[int, int] = {}
        for name, number in typed.items():
            side = self._side_called(name)
            if side in numbers:
                raise InputError(
                    f"Two numbers are given for {self.side_names[side]} ({self.colors[side]}). "
                    "Give one a side."
                )
            numbers[side] = number
        return numbers

    def _side_called(self, typed: str) -> int:
        """A side's own colour comes before a player's name, and that before a colour like it."""
        key = name_key(typed)
        names = {name_key(name): side for side, team in enumerate(self.teams) for name in team}
        names |= {name_key(name): side for side, name in enumerate(self.side_names)}
        if key in names and key not in self.colors:
            return names[key]
        sides = ", ".join(map("{} ({})".format, self.side_names, self.colors))
        try:
            return self.colors.index(side_meant(key, self.colors))
        except InputError:
            what = "one side's colour" if is_color(key) else "a player or a colour"
            raise InputError(f'"{typed}" is not {what} here. The sides are: {sides}.') from None


def _checked_names(players: Sequence[str]) -> tuple[str, ...]:
    if not 2 <= len(players) <= 4:
        raise InputError(f"A game has 2, 3 or 4 players, not {len(players)}. For example: Ann,Bob")
    names = tuple(map(checked_name, players))
    for index, name in enumerate(names):
        if name_key(name) in map(name_key, names[:index]):
            raise InputError(f"Two players are called {name}. Add an initial to one of them.")
    return names


def check_discs(discs: int) -> None:
    if not (isinstance(discs, int) and 1 <= discs <= MAX_DISCS):
        raise InputError(f"A side has between 1 and {MAX_DISCS} discs, not {discs}.")


def set_up(
    players: Sequence[str],
    *,
    first: str | int,
    colors: Sequence[str] | None = None,
    rules: Rules | None = None,
    target: int | None = None,
    discs: int | None = None,
    head_start: Mapping[str, int] | None = None,
) -> Setup:
    """Check a new game and fill in its defaults. `first` is a name, or a number drawn blind."""
    names = _checked_names(players)
    colors = tuple(colors or DEFAULT_COLORS[: 3 if len(names) == 3 else 2])
    sides = len(colors)
    if sides not in (2, len(names)):
        wanted = f"2 or {len(names)}" if len(names) > 2 else 2
        raise InputError(f"{len(names)} players need {wanted} colours, not {sides}.")
    if len(set(colors)) < sides:
        raise InputError("Each side needs a colour of its own.")
    rules = rules or (Rules.CLASSIC if sides == 2 else Rules.SIMPLE)
    if sides > RULE_SETS[rules].most_sides:
        raise InputError(f"The {rules} rules are for two sides. {sides} sides play simple rules.")
    target = RULE_SETS[rules].target if target is None else target
    if target is not None and not 1 <= target <= MAX_TARGET:
        raise InputError(f"A game is played to between 1 and {MAX_TARGET:,} points, not {target}.")
    discs = usual_discs(rules, sides, len(names)) if discs is None else discs
    check_discs(discs)
    if isinstance(first, str):
        keys = [name_key(name) for name in names]
        if name_key(first) not in keys:
            raise InputError(f"{first} is not playing. The players are {', '.join(names)}.")
        first = keys.index(name_key(first))
    setup = Setup(names, colors, rules, target, discs, first % len(names), (0,) * sides)
    return _with_head_start(setup, head_start or {})


def _with_head_start(setup: Setup, typed: Mapping[str, int]) -> Setup:
    most = (setup.target or RULE_SETS[setup.rules].rounds * ROUND_WON) - 1
    for name, points in typed.items():
        if not 0 <= points <= most:
            raise InputError(
                f"A head start in this game is from 0 to {most} points, not {points} for {name}."
            )
    given = setup.by_side(typed)
    return replace(setup, head_start=tuple(given.get(n, 0) for n in range(len(setup.colors))))


@dataclass(frozen=True)
class Round:
    """Each side's total, 20s included, and how many 20s it had."""

    totals: tuple[int, ...]
    twenties: tuple[int, ...]

    @property
    def on_surface(self) -> tuple[int, ...]:
        return tuple(total - TWENTY * count for total, count in zip(self.totals, self.twenties))

    def with_twenties(self, twenties: Sequence[int]) -> "Round":
        """The same discs on the surface, with these 20s."""
        totals = (rest + TWENTY * count for rest, count in zip(self.on_surface, twenties))
        return Round(tuple(totals), tuple(twenties))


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


def fewest_twenties(total: int, discs: int) -> int:
    """How many 20s it takes to make a total.

    >>> fewest_twenties(160, 8), fewest_twenties(125, 8), fewest_twenties(120, 8)
    (8, 1, 0)
    """
    best = RING_VALUES[0]
    return max((total - best * discs) // (TWENTY - best), 0)


def missing_twenties(setup: Setup, played: Round) -> str:
    """Which totals need more 20s than they were given, in words."""
    return " ".join(
        f"{name} cannot make {total} from {setup.discs} discs with fewer than {fewest} x 20."
        for name, total, given in zip(setup.side_names, played.totals, played.twenties)
        if (fewest := fewest_twenties(total, setup.discs)) > given
    )


@lru_cache(maxsize=4096)  # a long history is mostly the same few totals
def round_points(rules: Rules, totals: tuple[int, ...]) -> tuple[int, ...]:
    """What a round pays each side.

    >>> [round_points(rules, (60, 45)) for rules in Rules]
    [(15, 0), (2, 0), (60, 45)]
    """
    return RULE_SETS[rules].pays(totals)


@dataclass(frozen=True)
class Standing:
    points: tuple[int, ...]
    # How many of the rounds, held ones included, it took to end the game. None until it has ended.
    decided_after: int | None = None
    finished: bool = False  # it has ended, and no round before its end is held
    winner: int | None = None  # a side; None until it is finished, and for a draw
    starter: int | None = None  # the player who starts the next round
    hammer: int | None = None  # the player who shoots last in it


def standing(setup: Setup, rounds: Sequence[Round | None]) -> Standing:
    """Where the game stands. Rounds after its end count for nothing.

    A held round is None. It passed the start on, and it may yet change who wins.
    """
    points, counted = setup.head_start, 0
    for number, played in enumerate(rounds, 1):
        if played is None:
            continue
        points = tuple(map(add, points, round_points(setup.rules, played.totals)))
        counted += 1
        if setup.target is None:
            ended = counted == RULE_SETS[setup.rules].rounds
        else:
            ended = max(points) >= setup.target and lead(points)[0] is not None
        if ended:
            finished = counted == number
            return Standing(points, number, finished, lead(points)[0] if finished else None)
    starter = (setup.first + len(rounds)) % len(setup.players)
    return Standing(points, starter=starter, hammer=hammer_of(setup, len(rounds)))


def hammer_of(setup: Setup, rounds_before: int) -> int:
    """The player who shoots last in a round."""
    starter, order = (setup.first + rounds_before) % len(setup.players), setup.shot_order
    return order[(order.index(starter) + setup.discs * len(setup.colors) - 1) % len(order)]
