"""Each player's figures over stored games."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from crokinole.games.records import Game
from crokinole.games.store import GAMES_A_PAGE, Store
from scoring.figures import Figures, round_figures, shots_by
from scoring.names import name_key
from scoring.shot_facts import RoundShots

GAMES_PLOTTED, STOPS_MAPPED = 100, 500  # the latest


@dataclass(frozen=True)
class GameFigures:
    game_id: int
    started_at: str
    figures: Figures


@dataclass(frozen=True)
class PlayerFigures:
    name: str
    figures: Figures
    games: list[GameFigures]  # the oldest first
    stops_mm: list[tuple[float, float]]  # of open shots: to the right of the hole, and beyond it


@dataclass
class _Tally:
    name: str
    figures: Figures = field(default_factory=Figures)
    games: deque[GameFigures] = field(default_factory=lambda: deque(maxlen=GAMES_PLOTTED))
    stops_mm: deque[tuple[float, float]] = field(default_factory=lambda: deque(maxlen=STOPS_MAPPED))

    def add(self, player: str, game: Game, shots: dict[int, RoundShots]) -> None:
        in_game = Figures()
        for index, stored in enumerate(game.all_rounds):
            if stored.held_for is not None:
                continue
            kept = shots.get(stored.id)
            in_game += round_figures(player, game.setup, index, stored.played, kept)
            own = shots_by(player, kept, game.setup, index) if kept else []
            self.stops_mm += [s.stop_mm for s in own if s.open and s.stop_mm and not s.is_unsure]
        self.figures += in_game
        self.games.append(GameFigures(game.id, game.started_at, in_game))


def _with_shots(
    store: Store, games: Iterable[Game]
) -> Iterator[tuple[Game, dict[int, RoundShots]]]:
    counting = (game for game in games if game.rounds and not game.abandoned)
    while page := list(islice(counting, GAMES_A_PAGE)):
        shots = store.shots(page, drawn=False)
        yield from ((game, shots) for game in page)


def player_figures(
    store: Store, games: Iterable[Game], only: str | None = None
) -> list[PlayerFigures]:
    """By name, from the booked rounds of `games`, which come oldest first."""
    tallies: dict[str, _Tally] = {}
    for game, shots in _with_shots(store, games):
        for player in game.setup.players:
            if only is None or name_key(player) == name_key(only):
                tallies.setdefault(name_key(player), _Tally(player)).add(player, game, shots)
    return [
        PlayerFigures(tally.name, tally.figures, list(tally.games), list(tally.stops_mm))
        for _, tally in sorted(tallies.items())
    ]
