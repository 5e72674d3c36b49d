"""Kill a writer at random moments; every round that it acknowledged must be there, whole.

Every fourth writer starts on a file of the first format, and is killed about when it migrates it.
"""

import multiprocessing
import random
import shutil
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path

import typer

from benchmarks.history import write_version_1
from benchmarks.measure import timed
from crokinole.games import booking, seating
from crokinole.games.records import Evidence, Place
from crokinole.games.store import Store
from scoring.game import Round, set_up

PICTURE = bytes(range(256)) * 80  # several pages, so that a write can be torn
ROUNDS_A_GAME = 20
OLD_GAMES, OLD_ROUNDS_A_GAME = 100, 5


def _write_until_killed(path: Path, acknowledge: Connection) -> None:
    store = Store(path)
    acknowledge.send(0)
    while True:
        game = store.find(Place())
        if not game or len(game.rounds) >= ROUNDS_A_GAME:
            game = seating.start(store, set_up(["Ann", "Bob"], first=0))
        game = booking.book(store, game.id, Round((40, 40), (1, 0)), Evidence([], PICTURE))
        acknowledge.send(game.rounds[-1].id)


def _kill_writer(path: Path, after_s: float) -> tuple[set[int], bool]:
    """The rounds that it acknowledged, and whether it died inside a write."""
    context, acknowledged = multiprocessing.get_context("spawn"), set()
    ours, theirs = context.Pipe(duplex=False)
    writer = context.Process(target=_write_until_killed, args=(path, theirs))
    writer.start()
    theirs.close()
    ours.recv()
    time.sleep(after_s)
    writer.kill()
    writer.join()
    with suppress(EOFError), ours:
        while True:
            acknowledged.add(ours.recv())
    return acknowledged, path.with_name(f"{path.name}-journal").exists()


def kill_repeatedly(folder: Path, kills: int) -> Counter[str]:
    rng, counts = random.Random(0), Counter[str]()
    growing, old, copy = (folder / f"{name}.sqlite" for name in ("growing", "old", "copy"))
    write_version_1(old, OLD_GAMES, OLD_ROUNDS_A_GAME, PICTURE)
    shutil.copy(old, copy)
    migration_s, _ = timed(Store(copy).game)
    old_games = list(Store(copy).games())
    expected: set[int] = set()
    for kill in range(kills):
        if kill % 4:
            acknowledged, torn = _kill_writer(growing, rng.uniform(0, 0.03))
            expected |= acknowledged
            _check(growing, expected)
        else:
            shutil.copy(old, copy)
            acknowledged, torn = _kill_writer(copy, rng.uniform(0, migration_s))
            with closing(sqlite3.connect(copy)) as db:  # opening it rolls a torn write back
                unmigrated = db.execute("PRAGMA user_version").fetchone() == (1,)
            counts["inside the migration"] += torn and unmigrated
            _check(copy, acknowledged | set(range(1, OLD_GAMES * OLD_ROUNDS_A_GAME + 1)))
            # The writer has played on in the newest.
            if list(Store(copy).games())[1 - OLD_GAMES :] != old_games[1:]:
                raise SystemExit("FAILED: the migration changed a game")
        counts["inside a write"] += torn
        counts["rounds acknowledged"] += len(acknowledged)
    return counts


def _check(path: Path, expected: set[int]) -> None:
    Store(path).find(Place())
    if not expected:
        return
    with closing(sqlite3.connect(path)) as db:
        sound = db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        rounds = dict(
            db.execute(
                "SELECT id, picture = ? FROM rounds LEFT JOIN evidence ON round = id", [PICTURE]
            )
        )
    if not sound or expected - rounds.keys() or not all(rounds.values()):
        raise SystemExit(f"FAILED: sound {sound}, lost {expected - rounds.keys()}")


def main(kills: int = 1000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        counts = kill_repeatedly(Path(folder), kills)
    print(f"{kills} kills: {', '.join(f'{n} {what}' for what, n in counts.items())}; none lost")


if __name__ == "__main__":
    typer.run(main)
