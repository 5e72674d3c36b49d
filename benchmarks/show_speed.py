"""`game show` with 10,000 stored rounds against 10."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.measure import run_command
from crokinole.games.database import FILE_NAME
from crokinole.games.records import Evidence
from crokinole.games.store import Store
from scoring.game import Round, set_up


def fill(home: Path, games: int) -> None:
    """Games of ten rounds with pictures: one through the store, the rest copied from it."""
    store = Store(home / FILE_NAME)
    store.start(set_up(["Ann", "Bob"], first=0))
    for _ in range(10):
        store.book(None, Round((40, 40), (0, 0)), Evidence([], bytes(20_000)))
    terms = "started_at, players, colors, rules, target, discs, first"
    with closing(sqlite3.connect(store.path)) as db, db:
        for game in range(2, games + 1):
            db.execute(f"INSERT INTO games ({terms}) SELECT {terms} FROM games WHERE id = 1")
            db.execute(
                "INSERT INTO rounds (game, played_at, totals, twenties)"
                " SELECT ?, played_at, totals, twenties FROM rounds WHERE game = 1",
                [game],
            )
        db.execute(
            "INSERT INTO evidence SELECT id, NULL, '[]', zeroblob(20000) FROM rounds WHERE game > 1"
        )


def main() -> None:
    times_s = []
    for games in (1, 1000):
        with tempfile.TemporaryDirectory() as home:
            fill(Path(home), games)
            times_s.append(min(run_command("game", "show", home=Path(home))[0] for _ in range(9)))
    few_s, many_s = times_s
    print(f"10 rounds {few_s:.3f} s, 10,000 rounds {many_s:.3f} s: {many_s / few_s:.2f}x")


if __name__ == "__main__":
    main()
