"""A game as the commands print it in JSON, and as the routes answer."""

from dataclasses import dataclass
from typing import Any

from crokinole.games.records import Game, GameStatus, StoredRound
from crokinole.paints import paint_of
from scoring.rules import RULE_SETS, Rules


@dataclass(frozen=True)
class SideReport:
    name: str
    color: str
    points: int


@dataclass(frozen=True)
class RoundReport:
    id: int
    played_at: str
    totals: tuple[int, ...]
    twenties: tuple[int, ...]
    has_picture: bool
    from_discs: bool
    has_shots: bool


@dataclass(frozen=True)
class BookedReport(RoundReport):
    points: tuple[int, ...]


@dataclass(frozen=True)
class HeldReport(RoundReport):
    message: str
    after_the_end: bool


@dataclass(frozen=True)
class GameReport:
    id: int
    rules: Rules
    finished: bool
    winner: str | None
    next_starter: str | None
    hammer: str | None
    sides: list[SideReport]
    rounds: list[BookedReport]
    held: list[HeldReport]
    players: tuple[str, ...]
    to: int | None
    discs: int
    started_at: str
    revision: int
    teams: tuple[tuple[str, ...], ...]  # each side's players
    head_start: tuple[int, ...]
    table: str
    status: GameStatus
    redo: str | None  # the round that redo would bring back, in words
    round_in_play: int | None  # its number, while the game goes on
    rounds_to_play: int | None  # of a game that is not played `to` a number of points
    paints: tuple[str, ...]  # how to show each side's colour


def _fields(stored: StoredRound) -> dict[str, Any]:
    kept = stored.id, stored.played_at, stored.played.totals, stored.played.twenties
    return vars(RoundReport(*kept, stored.has_picture, stored.from_discs, stored.has_shots))


def _held(game: Game, stored: StoredRound) -> HeldReport:
    late = stored in game.after_the_end
    return HeldReport(**_fields(stored), message=stored.held_for or "", after_the_end=late)


def report_of(game: Game) -> GameReport:
    setup, now, names = game.setup, game.standing, game.setup.side_names
    return GameReport(
        id=game.id,
        rules=setup.rules,
        finished=now.finished,
        winner=None if now.winner is None else names[now.winner],
        next_starter=None if now.starter is None else setup.players[now.starter],
        hammer=None if now.hammer is None else setup.players[now.hammer],
        sides=[SideReport(*side) for side in zip(names, setup.colors, now.points)],
        rounds=[BookedReport(**_fields(r), points=game.points_of(r)) for r in game.rounds],
        held=[_held(game, stored) for stored in game.held],
        players=setup.players,
        to=setup.target,
        discs=setup.discs,
        started_at=game.started_at,
        revision=game.revision,
        teams=setup.teams,
        head_start=setup.head_start,
        table=game.table,
        status=game.status,
        redo=game.label_of(game.taken_back[-1]) if game.taken_back else None,
        round_in_play=len(game.all_rounds) + 1 if game.status is GameStatus.IN_PLAY else None,
        rounds_to_play=None if setup.target else RULE_SETS[setup.rules].rounds,
        paints=tuple(map(paint_of, setup.colors)),
    )
