"""Every change to a stored game, each in one transaction."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from crokinole.files import home
from crokinole.games.database import FILE_NAME, damaged, transaction
from crokinole.games.records import Evidence, Game, StoredRound
from scoring.errors import CrokinoleError, InputError
from scoring.game import Round, Rules, Setup, check_round, standing

MAX_ID = 2**63 - 1


class NoGameError(CrokinoleError):
    """There is no such game, or none yet."""


class ConflictError(CrokinoleError):
    """The game has changed since the caller last saw it."""


class RepeatedPhotoError(CrokinoleError):
    """The last round was booked from this very photo."""


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _columns(played: Round) -> tuple[str, str]:
    return json.dumps(played.totals), json.dumps(played.twenties)


@dataclass(frozen=True)
class Store:
    """A `game_id` of None means the newest game.

    A change that names the `revision` it saw is refused if the game has moved on. One that names a
    `request` happens once, however often it is sent.
    """

    path: Path = field(default_factory=lambda: home() / FILE_NAME)

    def game(self, game_id: int | None = None) -> Game:
        with transaction(self.path, write=False) as db:
            return self._load(db, game_id)

    def games(self, limit: int = -1) -> list[Game]:
        """The newest first."""
        with transaction(self.path, write=False) as db:
            rows = db.execute("SELECT id FROM games ORDER BY id DESC LIMIT ?", [limit]).fetchall()
            return [self._load(db, row["id"]) for row in rows]

    def evidence(self, round_id: int) -> Evidence | None:
        with transaction(self.path, write=False) as db:
            row = db.execute("SELECT * FROM evidence WHERE round = ?", [round_id]).fetchone()
        return Evidence(json.loads(row["discs"]), row["picture"], row["digest"]) if row else None

    def start(self, setup: Setup, *, request: str | None = None) -> Game:
        with transaction(self.path, write=True) as db:
            if earlier := db.execute(
                "SELECT id FROM games WHERE request = ?", [request]
            ).fetchone():
                return self._load(db, earlier["id"])
            seats = json.dumps(setup.players), json.dumps(setup.colors)
            terms = setup.rules.value, setup.target, setup.discs, setup.first
            db.execute(
                "INSERT INTO games (started_at, players, colors, rules, target, discs, first,"
                " request) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [_now(), *seats, *terms, request],
            )
            return self._load(db, None)

    def rematch(self, game_id: int | None = None, *, request: str | None = None) -> Game:
        """The same players and rules, started by the left of whoever started the last round."""
        game = self.game(game_id)
        first = (game.setup.first + max(len(game.rounds), 1)) % len(game.setup.players)
        return self.start(replace(game.setup, first=first), request=request)

    def book(
        self,
        game_id: int | None,
        played: Round,
        evidence: Evidence | None = None,
        *,
        held_for: str | None = None,
        again: bool = False,
        revision: int | None = None,
        request: str | None = None,
    ) -> Game:
        """Add a round. `again` allows the last round's photo; `held_for` keeps it from counting."""
        with transaction(self.path, write=True) as db:
            earlier = db.execute("SELECT game FROM rounds WHERE request = ?", [request]).fetchone()
            if earlier:
                return self._load(db, earlier["game"])
            game = self._load(db, game_id, revision)
            check_open(game)
            check_round(game.setup, played)
            if evidence and game.rounds and not again:
                same = "SELECT 1 FROM evidence WHERE round = ? AND digest = ?"
                if db.execute(same, [game.rounds[-1].id, evidence.digest]).fetchone():
                    raise RepeatedPhotoError(f"Round {len(game.rounds)} came from this same photo.")
            round_id = db.execute(
                "INSERT INTO rounds (game, played_at, totals, twenties, held_for, request)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                [game.id, _now(), *_columns(played), held_for, request],
            ).lastrowid
            if evidence:
                db.execute(
                    "INSERT INTO evidence VALUES (?, ?, ?, ?)",
                    [round_id, evidence.digest, json.dumps(evidence.discs), evidence.picture],
                )
            return self._revised(db, game)

    def remove(self, game: Game, stored: StoredRound) -> Game:
        """Take out a round of `game` as it was seen."""
        with self._changing(game) as db:
            db.execute("DELETE FROM rounds WHERE id = ?", [stored.id])
            return self._revised(db, game)

    def undo(self, game_id: int | None, *, revision: int | None = None) -> tuple[Game, Round]:
        """Take back the last booked round, and return it too."""
        with transaction(self.path, write=True) as db:
            game = self._load(db, game_id, revision)
            if not game.rounds:
                raise InputError(f"Game {game.id} has no round to undo.")
            db.execute("DELETE FROM rounds WHERE id = ?", [game.rounds[-1].id])
            return self._revised(db, game), game.rounds[-1].played

    def rewrite(self, game: Game, stored: StoredRound, played: Round) -> Game:
        """Correct a round of `game` as it was seen. A held round counts from then on."""
        check_round(game.setup, played)
        counted = {other.id: other.played for other in game.rounds} | {stored.id: played}
        try:
            standing(game.setup, [counted[key] for key in sorted(counted)])
        except InputError as error:
            raise InputError(f"That cannot be: {error} Undo the later rounds first.") from None
        with self._changing(game) as db:
            db.execute(
                "UPDATE rounds SET totals = ?, twenties = ?, held_for = NULL WHERE id = ?",
                [*_columns(played), stored.id],
            )
            return self._revised(db, game)

    @contextmanager
    def _changing(self, game: Game) -> Iterator[sqlite3.Connection]:
        with transaction(self.path, write=True) as db:
            self._load(db, game.id, game.revision)
            yield db

    def _revised(self, db: sqlite3.Connection, game: Game) -> Game:
        db.execute("UPDATE games SET revision = revision + 1 WHERE id = ?", [game.id])
        return self._load(db, game.id)

    def _load(
        self, db: sqlite3.Connection, game_id: int | None, revision: int | None = None
    ) -> Game:
        if game_id is None:
            row = db.execute("SELECT * FROM games ORDER BY id DESC LIMIT 1").fetchone()
            missing = "There is no game yet. Start one: crokinole game new --players Ann,Bob"
        else:
            key = min(max(game_id, 0), MAX_ID)
            row = db.execute("SELECT * FROM games WHERE id = ?", [key]).fetchone()
            missing = f"There is no game {game_id}. `crokinole game list` shows the games."
        if row is None:
            raise NoGameError(missing)
        rounds = db.execute(
            "SELECT *, id IN (SELECT round FROM evidence) AS has_picture FROM rounds"
            " WHERE game = ? ORDER BY id",
            [row["id"]],
        )
        try:
            game = _game_from(row, [_round_from(stored) for stored in rounds])
        except (ValueError, TypeError):
            raise damaged(self.path) from None
        check_revision(game, revision)
        return game


def check_open(game: Game) -> None:
    if game.standing.finished:
        raise InputError(f"Game {game.id} is over. Start a rematch, or undo its last round.")


def check_revision(game: Game, revision: int | None) -> None:
    if revision is not None and revision != game.revision:
        raise ConflictError("Someone else has just changed this game. Look at it, then try again.")


def _round_from(row: sqlite3.Row) -> StoredRound:
    played = Round(tuple(json.loads(row["totals"])), tuple(json.loads(row["twenties"])))
    return StoredRound(
        row["id"], row["played_at"], played, row["held_for"], bool(row["has_picture"])
    )


def _game_from(row: sqlite3.Row, rounds: list[StoredRound]) -> Game:
    players, colors = (tuple(json.loads(row[column])) for column in ("players", "colors"))
    setup = Setup(players, colors, Rules(row["rules"]), row["target"], row["discs"], row["first"])
    booked = tuple(stored for stored in rounds if stored.held_for is None)
    held = tuple(stored for stored in rounds if stored.held_for is not None)
    return Game(row["id"], row["started_at"], setup, row["revision"], booked, held)
