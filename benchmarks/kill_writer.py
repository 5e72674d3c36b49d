"""Kill a writer at random moments; every round that it acknowledged must be there, whole."""

import multiprocessing
import random
import sqlite3
import tempfile
import time
from contextlib import closing
from multiprocessing.connection import Connection
from pathlib import Path

import typer

from crokinole.games.records import Evidence
from crokinole.games.store import Store
from scoring.game import Round, set_up

PICTURE = bytes(range(256)) * 80  # several pages, so that a write can be torn
ROUNDS_A_GAME = 20


def _write_until_killed(path: Path, acknowledge: Connection) -> None:
    store = Store(path)
    acknowledge.send(0)
    while True:
        games = store.games(1)
        if not games or len(games[0].rounds) >= ROUNDS_A_GAME:
            store.start(set_up(["Ann", "Bob"], first=0))
        game = store.book(None, Round((40, 40), (1, 0)), Evidence([], PICTURE))
        acknowledge.send(game.rounds[-1].id)


def kill_repeatedly(path: Path, kills: int) -> tuple[int, int]:
    """Returns the rounds acknowledged and the kills that fell inside a write."""
    rng, acknowledged, torn = random.Random(0), set(), 0
    context = multiprocessing.get_context("spawn")
    for _ in range(kills):
        ours, theirs = context.Pipe(duplex=False)
        writer = context.Process(target=_write_until_killed, args=(path, theirs))
        writer.start()
        theirs.close()
        ours.recv()
        time.sleep(rng.uniform(0, 0.03))
        writer.kill()
        writer.join()
        try:
            while True:
                acknowledged.add(ours.recv())
        except EOFError:
            ours.close()
        torn += path.with_name(f"{path.name}-journal").exists()
        Store(path).games(1)
        if acknowledged:
            _check(path, acknowledged)
    return len(acknowledged), torn


def _check(path: Path, acknowledged: set[int]) -> None:
    with closing(sqlite3.connect(path)) as db:
        sound = db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        rounds = dict(
            db.execute("SELECT id, length(picture) FROM rounds LEFT JOIN evidence ON round = id")
        )
    if not sound or acknowledged - rounds.keys() or set(rounds.values()) != {len(PICTURE)}:
        raise SystemExit(f"FAILED: sound {sound}, lost {acknowledged - rounds.keys()}")


def main(kills: int = 1000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        rounds, torn = kill_repeatedly(Path(folder, "games.sqlite"), kills)
    print(f"{kills} kills, {torn} inside a write: {rounds} rounds acknowledged, none lost")


if __name__ == "__main__":
    typer.run(main)
