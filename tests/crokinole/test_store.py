import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.kill_writer import kill_repeatedly
from crokinole.games import database
from crokinole.games.database import StorageError
from crokinole.games.records import Evidence
from crokinole.games.store import ConflictError, Store
from scoring.game import Round, set_up

VERSION_1 = Path(__file__).parent.parent / "data" / "games-v1.sqlite"
ROUND = Round((60, 45), (1, 0))


@pytest.fixture
def store(tmp_path):
    (tmp_path / "games.sqlite").write_bytes(VERSION_1.read_bytes())
    return Store(tmp_path / "games.sqlite")


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def assert_holds_the_version_1_game(store):
    game = store.game(1)
    assert game.setup.players == ("Zo\u00eb", "O'Neil")
    assert [stored.played for stored in game.rounds] == [ROUND, Round((30, 65), (0, 0))]
    assert [stored.held_for for stored in game.held] == ["Was this practice?"]
    assert game.standing.points == (15, 35)
    evidence = store.evidence(game.rounds[1].id)
    assert (len(evidence.discs), evidence.picture[:2]) == (9, b"\xff\xd8")


def test_a_version_1_file_opens_whole(store):
    assert_holds_the_version_1_game(store)


def test_a_migration_runs_once_and_all_or_nothing(store, monkeypatch):
    steps = ("CREATE TABLE notes (text)", "INSERT INTO notes VALUES ('migrated')")
    released = database.MIGRATIONS
    monkeypatch.setattr(database, "MIGRATIONS", [*released, (*steps, "not SQL")])
    with pytest.raises(StorageError):
        store.game()
    assert store.path.read_bytes() == VERSION_1.read_bytes()
    monkeypatch.setattr(database, "MIGRATIONS", [*released, steps])
    assert_holds_the_version_1_game(store)
    assert sql(store.path, "SELECT * FROM notes") == [("migrated",)]


def opened_with(monkeypatch, pragma):
    """A full disk or a read-only file, as SQLite reports them; chmod cannot stop root."""
    connect = sqlite3.connect

    def restricted(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute(pragma)
        return db

    monkeypatch.setattr(sqlite3, "connect", restricted)


def overwritten(path, start, content):
    data = bytearray(path.read_bytes())
    data[start : start + len(content)] = content
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path, _: sql(path, "PRAGMA user_version = 99"), "newer"),
        (lambda path, _: path.write_text("Ann 60, Bob 45"), "damaged"),
        (lambda path, _: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path, _: overwritten(path, 4096, b"\xff" * 9000), "damaged"),
        (lambda path, _: sql(path, "UPDATE rounds SET totals = '[60,'"), "damaged"),
        (lambda path, _: sql(path, "PRAGMA application_id = 7"), "no games file"),
        (lambda _, patch: opened_with(patch, "PRAGMA query_only = ON"), "read-only"),
        (lambda _, patch: opened_with(patch, "PRAGMA max_page_count = 1"), "disk is full"),
    ],
)
def test_a_file_that_cannot_take_a_round_is_explained_and_left_alone(
    store, monkeypatch, harm, cause
):
    harm(store.path, monkeypatch)
    before = store.path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        store.book(None, ROUND, Evidence([], bytes(200_000)))
    assert store.path.read_bytes() == before


def test_a_request_happens_once_and_a_stale_one_not_at_all(store):
    seen = store.game()
    for _ in range(2):
        game = store.book(seen.id, ROUND, revision=seen.revision, request="tap")
    assert len(game.rounds) == len(seen.rounds) + 1
    for change in (
        lambda: store.book(seen.id, ROUND, revision=seen.revision, request="other phone"),
        lambda: store.undo(seen.id, revision=seen.revision),
        lambda: store.rewrite(seen, seen.rounds[0], ROUND),
    ):
        with pytest.raises(ConflictError):
            change()


def test_reading_makes_no_file_and_the_first_write_does(home):
    assert Store().games() == []
    assert not home.exists()
    assert Store().start(set_up("AB", first=0)).id == 1


def test_a_killed_writer_loses_nothing_that_it_acknowledged(tmp_path):
    acknowledged, _ = kill_repeatedly(tmp_path / "games.sqlite", kills=12)
    assert acknowledged > 0
