"""Games as one CSV or JSON file, written piece by piece."""

import json
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any

from crokinole.games.records import Game, Selection
from crokinole.games.report import RoundReport, report_of
from crokinole.games.review import review_of
from crokinole.games.store import Store
from crokinole.spreadsheet import START, csv_row

COLUMNS = ("game", "round", "played_at", "side", "color", "total", "twenties", "points", "score")
SHOT_COLUMNS = (
    *("game", "round", "played_at", "shot", "time_s", "player", "color", "call", "foul"),
    *("overruled", "open", "twenty", "takeouts", "stop_right_mm", "stop_beyond_mm"),
)
JSON_VERSION = 1


class Format(StrEnum):
    CSV = "csv"
    JSON = "json"


def export_game(store: Store, game: Game, kind: Format) -> Iterator[bytes]:
    if kind is Format.CSV:
        yield from _csv([game])
    else:
        yield _json({"format_version": JSON_VERSION} | _with_discs(store, game)) + b"\n"


def export_games(store: Store, chosen: Selection, kind: Format) -> Iterator[bytes]:
    """The oldest first."""
    games = store.games(chosen, oldest_first=True)
    if kind is Format.CSV:
        yield from _csv(games)
        return
    yield b'{"format_version": %d, "games": [' % JSON_VERSION
    for index, game in enumerate(games):
        yield (b", " if index else b"") + _json(_with_discs(store, game))
    yield b"]}\n"


def export_shots(store: Store, games: Iterable[Game]) -> Iterator[bytes]:
    """CSV, with a row for each shot of each booked round. Yes and no are 1 and 0."""
    yield START + csv_row(SHOT_COLUMNS)
    for game in games:
        rows = []
        for stored, played in zip(game.all_rounds, review_of(store, game, drawn=False)):
            for shot in played.shots if played.number else ():
                when = game.id, played.number, stored.played_at, shot.number, shot.time_s
                flags = map(int, (shot.foul, shot.overruled, shot.open, shot.twenty))
                what = shot.player, shot.color, shot.call, *flags, shot.takeouts
                rows.append(csv_row([*when, *what, *(shot.stop_mm or (None, None))]))
        yield b"".join(rows)


def _csv(games: Iterable[Game]) -> Iterator[bytes]:
    """A row for each side in each round; `score` is the side's points so far."""
    yield START + csv_row(COLUMNS)
    for game in games:
        rows, scores, names = [], game.setup.head_start, game.setup.side_names
        for number, stored in enumerate(game.rounds, 1):
            played, points = stored.played, game.points_of(stored)
            scores = tuple(score + gain for score, gain in zip(scores, points))
            sides = zip(names, game.setup.colors, played.totals, played.twenties, points, scores)
            rows += [csv_row([game.id, number, stored.played_at, *side]) for side in sides]
        yield b"".join(rows)


def _with_discs(store: Store, game: Game) -> dict[str, Any]:
    report = report_of(game)
    discs = store.discs(game) if any(stored.has_picture for stored in game.all_rounds) else {}
    reviews = {played.id: played for played in review_of(store, game)}

    def whole(played: RoundReport) -> dict[str, Any]:
        review = reviews[played.id]
        kept = {"shots": review.shots, "unseen_stretches": review.unseen_stretches}
        return vars(played) | {"discs": discs.get(played.id), "board": review.board} | kept

    return vars(report) | {
        key: list(map(whole, getattr(report, key))) for key in ("rounds", "held")
    }


def _json(record: dict[str, Any]) -> bytes:
    return json.dumps(record, default=vars).encode()
