"""The one service that books and changes rounds, for the command line, the page and the camera.

Each change is one transaction. One that names the `revision` it saw is refused if the game has
moved on.
"""

import json
import sqlite3
from collections.abc import Mapping, Sequence

from crokinole.games.errors import ConflictError, NoGameError, RepeatedError
from crokinole.games.records import Evidence, Game, GameStatus, Place, StoredRound
from crokinole.games.rows import check_revision, read_game, revised
from crokinole.games.shots import read_shots, write_facts, write_shots
from crokinole.games.store import Store, rounds_from, timestamp
from scoring.errors import InputError
from scoring.game import Round, check_round
from scoring.rules import Call
from scoring.shot_facts import RoundShots

AFTER_THE_END = "The game had ended before this round."
_WHY_CLOSED = {
    GameStatus.WAITING: "has ended, but for a round that is held. Confirm or drop that first.",
    GameStatus.FINISHED: "is over. Start a rematch, or undo its last round.",
    GameStatus.ABANDONED: "was abandoned. Resume it, or start another.",
}


def check_open(game: Game) -> None:
    if game.status in _WHY_CLOSED:
        raise InputError(f"Game {game.id} {_WHY_CLOSED[game.status]}")


def book(
    store: Store,
    game_id: int,
    played: Round,
    evidence: Evidence | None = None,
    *,
    shots: RoundShots | None = None,
    held_for: str | None = None,
    or_hold: bool = False,
    again: bool = False,
    revision: int | None = None,
    request: str | None = None,
) -> Game:
    """Add a round. `held_for` keeps it from counting; `again` allows the last round's photo.

    A `request` names the round: sent again, it is the same round, as its sender now has it.
    With `or_hold`, a round that the game cannot take is held and not refused.
    """
    with store.writing() as db:
        game = read_game(db, Place(game_id))
        sent = _sent_before(db, game, request)
        if sent and sent.edited:
            if sent.played == played:
                return game
            raise ConflictError(
                f"This round was booked, and has since been changed: it is {game.label_of(sent)}. "
                "Correct it there.",
                game,
            )
        check_revision(game, None if sent else revision)
        try:
            if game.abandoned or not sent:
                check_open(game)
            check_round(game.setup, played)
        except InputError as error:
            if not or_hold:
                raise
            ended = not sent and game.standing.decided_after
            held_for = f"{AFTER_THE_END if ended else error} {held_for or ''}".strip()
        if evidence and not (sent or again):
            _refuse_repeat(game, game.rounds[-1:], rounds_from(db, game, evidence.digest), "photo")
        round_id = sent.id if sent else _add_row(db, game, request)
        _write(db, round_id, played, evidence, held_for)
        if shots and shots.turns:
            write_shots(db, round_id, shots)
        return _settled(db, game)


def check_unseen(store: Store, game: Game, digest: str, kind: str) -> None:
    """Raise `RepeatedError` if any round of the game came from this photo or video."""
    _refuse_repeat(game, game.all_rounds, store.rounds_from(game, digest), kind)


def correct(
    store: Store,
    game_id: int,
    round_id: int,
    *,
    totals: Sequence[int] | None = None,
    twenties: Mapping[int, int] | None = None,
    revision: int | None = None,
) -> Game:
    """Change a round's totals, or its 20s by side. A held round counts from then on.

    Without `totals`, those that were added up from discs follow the 20s, and typed ones stay.
    """
    with store.writing() as db:
        game = read_game(db, Place(game_id), revision)
        old = _round_in(game, round_id)
        counts = tuple((dict(enumerate(old.played.twenties)) | dict(twenties or {})).values())
        if totals is None and old.from_discs:
            totals = old.played.with_twenties(counts).totals
        played = Round(old.played.totals if totals is None else tuple(totals), counts)
        check_round(game.setup, played)
        db.execute(
            "UPDATE rounds SET totals = ?, twenties = ?, from_discs = ?, held_for = NULL,"
            " edited = 1 WHERE id = ?",
            [
                *_columns(played),
                old.from_discs and played.on_surface == old.played.on_surface,
                round_id,
            ],
        )
        now = read_game(db, Place(game_id))
        surplus = [stored.id for stored in now.after_the_end if stored.held_for is None]
        if round_id in surplus:
            raise InputError(f"{AFTER_THE_END} Move the round to the next game, or drop it.")
        if surplus and old.held_for is None:
            last = len(now.rounds) - len(surplus)
            raise InputError(
                f"That cannot be: the game would end with round {last}, so it has no round "
                f"{last + 1}. Undo the later rounds first."
            )
        return _settled(db, game)


def correct_call(
    store: Store,
    game_id: int,
    round_id: int,
    number: int,
    call: Call,
    *,
    revision: int | None = None,
) -> Game:
    """Change the call on a round's shot, counted from 1. The totals are what the players left."""
    with store.writing() as db:
        game = read_game(db, Place(game_id), revision)
        _round_in(game, round_id)
        shots = read_shots(db, [round_id], drawn=False).get(round_id, RoundShots())
        if all(shot.turn != number - 1 for shot in shots.facts):
            raise NoGameError(f"No shot {number} was seen in that round.")
        write_facts(db, round_id, shots.with_call(number - 1, call))
        db.execute("UPDATE rounds SET edited = 1 WHERE id = ?", [round_id])
        return revised(db, game.id)


def take_back(
    store: Store, game_id: int, round_id: int | None = None, *, revision: int | None = None
) -> Game:
    """Take out a round, by default the last booked. `redo` brings it back, until the next one."""
    with store.writing() as db:
        game = read_game(db, Place(game_id), revision)
        if round_id is None and not game.rounds:
            raise InputError(f"Game {game.id} has no round to undo.")
        stored = game.rounds[-1] if round_id is None else _round_in(game, round_id)
        db.execute("UPDATE rounds SET taken_back = ? WHERE id = ?", [game.revision, stored.id])
        return _settled(db, game)


def redo(store: Store, game_id: int, *, revision: int | None = None) -> Game:
    """Put the round that was last taken back in its old place."""
    with store.writing() as db:
        game = read_game(db, Place(game_id), revision)
        if not game.taken_back:
            raise InputError(f"Game {game.id} has no round to redo.")
        db.execute("UPDATE rounds SET taken_back = NULL WHERE id = ?", [game.taken_back[-1].id])
        return _settled(db, game)


def move(
    store: Store, game_id: int, round_id: int, target_id: int, *, revision: int | None = None
) -> Game:
    """Book a held round in another game, each total going to the side of the same colour."""
    with store.writing() as db:
        game, target = read_game(db, Place(game_id), revision), read_game(db, Place(target_id))
        stored = _round_in(game, round_id)
        if stored.held_for is None or target.id == game.id:
            raise InputError("Only a held round can be moved, and only to another game.")
        if set(target.setup.colors) != set(game.setup.colors):
            raise InputError(
                f"That round was played with {', '.join(game.setup.colors)}, and game {target.id} "
                f"has {', '.join(target.setup.colors)}. Type its totals there, and drop it here."
            )
        sides = [game.setup.colors.index(color) for color in target.setup.colors]
        old = stored.played
        played = Round(tuple(old.totals[n] for n in sides), tuple(old.twenties[n] for n in sides))
        check_open(target)
        check_round(target.setup, played)
        db.execute(
            "UPDATE rounds SET game = ?, totals = ?, twenties = ?, held_for = NULL, edited = 1"
            " WHERE id = ?",
            [target.id, *_columns(played), round_id],
        )
        revised(db, game.id)
        return _settled(db, target)


def _columns(played: Round) -> tuple[str, str]:
    return json.dumps(played.totals), json.dumps(played.twenties)


def _round_in(game: Game, round_id: int) -> StoredRound:
    for stored in game.all_rounds:
        if stored.id == round_id:
            return stored
    raise NoGameError("That round is no longer in the game.")


def _sent_before(db: sqlite3.Connection, game: Game, request: str | None) -> StoredRound | None:
    row = db.execute("SELECT game FROM rounds WHERE request = ?", [request]).fetchone()
    if row and row["game"] != game.id:
        raise ConflictError(f"This round is already in game {row['game']}.", game)
    return next((r for r in game.all_rounds if row and r.request == request), None)


def _refuse_repeat(
    game: Game, among: Sequence[StoredRound], same_source: Sequence[int], kind: str
) -> None:
    for stored in among:
        if stored.id in same_source:
            label = game.label_of(stored).capitalize()
            raise RepeatedError(f"{label} came from this same {kind}.", game)


def _add_row(db: sqlite3.Connection, game: Game, request: str | None) -> int | None:
    # The new round may stand in for one that was taken back, which must not count as well.
    db.execute("DELETE FROM rounds WHERE game = ? AND taken_back IS NOT NULL", [game.id])
    return db.execute(
        "INSERT INTO rounds (game, played_at, request, totals, twenties) VALUES (?, ?, ?, '', '')",
        [game.id, timestamp(), request],
    ).lastrowid


def _write(
    db: sqlite3.Connection,
    round_id: int | None,
    played: Round,
    evidence: Evidence | None,
    held_for: str | None,
) -> None:
    db.execute(
        "UPDATE rounds SET totals = ?, twenties = ?, held_for = ?, from_discs = ? WHERE id = ?",
        [*_columns(played), held_for, evidence is not None, round_id],
    )
    if evidence:
        db.execute(
            "REPLACE INTO evidence VALUES (?, ?, ?, ?, ?)",
            [
                round_id,
                evidence.digest,
                json.dumps(evidence.discs),
                evidence.picture,
                evidence.board_memory,
            ],
        )


def _settled(db: sqlite3.Connection, game: Game) -> Game:
    """The game after a change to its rounds. Any that now come after its end are held."""
    game = revised(db, game.id)
    surplus = [(AFTER_THE_END, r.id) for r in game.after_the_end if r.held_for is None]
    db.executemany("UPDATE rounds SET held_for = ? WHERE id = ?", surplus)
    return read_game(db, Place(game.id)) if surplus else game
