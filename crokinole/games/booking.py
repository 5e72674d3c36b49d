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
    """Raise `InputError` unless the game can take another round."""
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
            _check_same_as_edited(game, sent, played)
            return game
        if sent is None:
            check_revision(game, revision)
        try:
            if sent is None or game.abandoned:  # a round that is sent again may have ended the game
                check_open(game)
            check_round(game.setup, played)
        except InputError as error:
            if not or_hold:
                raise
            is_too_late = sent is None and game.standing.decided_after is not None
            reason = AFTER_THE_END if is_too_late else str(error)
            held_for = f"{reason} {held_for}" if held_for else reason
        if evidence and sent is None and not again:
            _refuse_repeat(game, game.rounds[-1:], rounds_from(db, game, evidence.digest), "photo")

        from_discs = evidence is not None
        if sent:
            round_id = sent.id
            _update_round(db, round_id, played, held_for, from_discs=from_discs, edited=False)
        else:
            round_id = _insert_round(db, game, played, held_for, request, from_discs=from_discs)
        if evidence:
            _write_evidence(db, round_id, evidence)
        if shots and shots.turns:
            write_shots(db, round_id, shots)
        return _settled(db, game)


def check_not_booked(store: Store, game: Game, digest: str, kind: str) -> None:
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
        counts_by_side = dict(enumerate(old.played.twenties))
        counts_by_side.update(twenties or {})
        counts = tuple(counts_by_side.values())
        if totals is not None:
            played = Round(tuple(totals), counts)
        elif old.from_discs:
            played = old.played.with_twenties(counts)
        else:
            played = Round(old.played.totals, counts)
        check_round(game.setup, played)
        from_discs = old.from_discs and played.on_surface == old.played.on_surface
        _update_round(db, round_id, played, held_for=None, from_discs=from_discs, edited=True)
        _check_the_end(read_game(db, Place(game_id)), old)
        return _settled(db, game)


def _check_the_end(game: Game, corrected: StoredRound) -> None:
    """Confirming a held round may leave later ones after the game's end. No other change may."""
    too_late = [stored.id for stored in game.after_the_end if not stored.is_held]
    if corrected.id in too_late:
        raise InputError(f"{AFTER_THE_END} Move the round to the next game, or drop it.")
    if too_late and not corrected.is_held:
        last = len(game.rounds) - len(too_late)
        raise InputError(
            f"That cannot be: the game would end with round {last}, so it has no round "
            f"{last + 1}. Undo the later rounds first."
        )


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
        # The revision says in which order rounds were taken back.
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
        if not stored.is_held or target.id == game.id:
            raise InputError("Only a held round can be moved, and only to another game.")
        if set(target.setup.colors) != set(game.setup.colors):
            raise InputError(
                f"That round was played with {', '.join(game.setup.colors)}, and game {target.id} "
                f"has {', '.join(target.setup.colors)}. Type its totals there, and drop it here."
            )
        sides = [game.setup.colors.index(color) for color in target.setup.colors]
        old = stored.played
        played = Round(
            totals=tuple(old.totals[side] for side in sides),
            twenties=tuple(old.twenties[side] for side in sides),
        )
        check_open(target)
        check_round(target.setup, played)
        db.execute("UPDATE rounds SET game = ? WHERE id = ?", [target.id, round_id])
        _update_round(db, round_id, played, None, from_discs=stored.from_discs, edited=True)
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
    if row is None:
        return None
    if row["game"] != game.id:
        raise ConflictError(f"This round is already in game {row['game']}.", game)
    return next((stored for stored in game.all_rounds if stored.request == request), None)


def _check_same_as_edited(game: Game, edited: StoredRound, played: Round) -> None:
    if edited.played != played:
        raise ConflictError(
            f"This round was booked, and has since been changed: it is {game.label_of(edited)}. "
            "Correct it there.",
            game,
        )


def _refuse_repeat(
    game: Game, among: Sequence[StoredRound], same_source: Sequence[int], kind: str
) -> None:
    for stored in among:
        if stored.id in same_source:
            label = game.label_of(stored).capitalize()
            raise RepeatedError(f"{label} came from this same {kind}.", game)


def _insert_round(
    db: sqlite3.Connection,
    game: Game,
    played: Round,
    held_for: str | None,
    request: str | None,
    *,
    from_discs: bool,
) -> int:
    # The new round may stand in for one that was taken back, which must not count as well.
    db.execute("DELETE FROM rounds WHERE game = ? AND taken_back IS NOT NULL", [game.id])
    round_id = db.execute(
        "INSERT INTO rounds (game, played_at, request, totals, twenties, held_for, from_discs)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        [game.id, timestamp(), request, *_columns(played), held_for, from_discs],
    ).lastrowid
    assert round_id is not None
    return round_id


def _update_round(
    db: sqlite3.Connection,
    round_id: int,
    played: Round,
    held_for: str | None,
    *,
    from_discs: bool,
    edited: bool,
) -> None:
    db.execute(
        "UPDATE rounds SET totals = ?, twenties = ?, held_for = ?, from_discs = ?, edited = ?"
        " WHERE id = ?",
        [*_columns(played), held_for, from_discs, edited, round_id],
    )


def _write_evidence(db: sqlite3.Connection, round_id: int, evidence: Evidence) -> None:
    discs = json.dumps(evidence.discs)
    db.execute(
        "REPLACE INTO evidence (round, digest, discs, picture, board_memory)"
        " VALUES (?, ?, ?, ?, ?)",
        [round_id, evidence.digest, discs, evidence.picture, evidence.board_memory],
    )


def _settled(db: sqlite3.Connection, game: Game) -> Game:
    """The game after a change to its rounds. Any that now come after its end are held."""
    game = revised(db, game.id)
    too_late = [stored for stored in game.after_the_end if not stored.is_held]
    for stored in too_late:
        db.execute("UPDATE rounds SET held_for = ? WHERE id = ?", [AFTER_THE_END, stored.id])
    return read_game(db, Place(game.id)) if too_late else game
