import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.kill_writer import kill_repeatedly
from crokinole.games import booking, database, seating
from crokinole.games.database import StorageError
from crokinole.games.errors import ConflictError
from crokinole.games.records import Evidence, Place
from crokinole.games.store import Store
from scoring.game import Round, set_up

VERSION_1 = Path(__file__).parent.parent / "data" / "games-v1.sqlite"
VERSION_2 = VERSION_1.with_name("games-v2.sqlite")
OLD_TABLES = ("games", "rounds", "evidence")
ROUND = Round((60, 45), (1, 0))


@pytest.fixture
def store(tmp_path):
    (tmp_path / "games.sqlite").write_bytes(VERSION_1.read_bytes())
    return Store(tmp_path / "games.sqlite")


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def assert_holds_the_version_1_game(store):
    game = store.game(Place(1))
    assert game.setup.players == ("Zo\u00eb", "O'Neil")
    assert [stored.played for stored in game.rounds] == [ROUND, Round((30, 65), (0, 0))]
    assert [stored.held_for for stored in game.held] == ["Was this practice?"]
    assert game.standing.points == (15, 35)
    evidence = store.evidence(game.rounds[1].id)
    assert (len(evidence.discs), evidence.picture[:2]) == (9, b"\xff\xd8")


def test_a_version_1_file_opens_whole(store):
    before = {table: sql(store.path, f"SELECT * FROM {table}") for table in OLD_TABLES}
    assert_holds_the_version_1_game(store)
    assert sql(store.path, "PRAGMA user_version") == [(len(database.MIGRATIONS),)]
    for table, rows in before.items():
        assert [row[: len(rows[0])] for row in sql(store.path, f"SELECT * FROM {table}")] == rows
    assert store.game().id == 1


@pytest.mark.parametrize(
    ("totals", "twenties", "from_discs"),
    [([30, 65], [0, 0], True), ([50, 65], [1, 0], True), ([30, 70], [0, 0], False)],
)
def test_the_migration_tells_a_photos_totals_from_those_typed_over_it(
    store, totals, twenties, from_discs
):
    sql(store.path, f"UPDATE rounds SET totals = '{totals}', twenties = '{twenties}' WHERE id = 2")
    assert [stored.from_discs for stored in store.game().all_rounds] == [False, from_discs, False]


def test_a_read_only_version_1_file_can_still_be_read(store, monkeypatch):
    connect = sqlite3.connect

    def read_only(target, *arguments, **options):
        address = target if target == ":memory:" else f"{target.as_uri()}?mode=ro"
        return connect(address, *arguments, uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    assert_holds_the_version_1_game(store)
    assert store.path.read_bytes() == VERSION_1.read_bytes()


def test_a_version_2_file_opens_whole(store):
    store.path.write_bytes(VERSION_2.read_bytes())
    assert_holds_the_version_1_game(store)
    game = store.game(Place(table="porch"))
    assert (game.id, game.table, game.title, game.abandoned) == (2, "Porch", "Ann v Bob & Cy", True)
    assert (game.standing.points, game.taken_back[0].played.totals) == ((35, 0), (5, 10))
    assert seating.start(store, set_up("AB", first=0)).id == 4  # game 3 was deleted


def test_a_version_3_file_opens_whole(store):
    store.path.write_bytes(VERSION_1.with_name("games-v3.sqlite").read_bytes())
    assert_holds_the_version_1_game(store)
    game = store.game(Place(4))
    (shots,) = store.shots([game], drawn=True).values()
    assert [(shot.color, shot.twenty, shot.foul) for shot in shots.facts[:4]] == [
        ("red", True, False),
        ("black", False, False),
        ("red", False, False),
        ("black", False, True),
    ]
    assert (len(shots.drawings), len(shots.board.pegs_mm)) == (8, 8)
    assert shots.facts[-1].totals == dict(zip(game.setup.colors, game.rounds[0].played.totals))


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
        booking.book(store, 1, ROUND, Evidence([], bytes(200_000)))
    assert store.path.read_bytes() == before


def test_a_request_happens_once_and_a_stale_one_not_at_all(store):
    seen = store.game()
    for _ in range(2):
        game = booking.book(store, seen.id, ROUND, revision=seen.revision, request="tap")
    assert len(game.rounds) == len(seen.rounds) + 1
    for change in (
        lambda: booking.book(store, seen.id, ROUND, revision=seen.revision, request="other phone"),
        lambda: booking.take_back(store, seen.id, revision=seen.revision),
        lambda: booking.correct(store, seen.id, 1, totals=(0, 0), revision=seen.revision),
        lambda: booking.redo(store, seen.id, revision=seen.revision),
        lambda: seating.abandon(store, seen.id, revision=seen.revision),
        lambda: seating.delete(store, seen.id, revision=seen.revision),
    ):
        with pytest.raises(ConflictError):
            change()


def test_reading_makes_no_file_and_the_first_write_does(home):
    assert list(Store().games()) == []
    assert not home.exists()
    assert seating.start(Store(), set_up("AB", first=0)).id == 1


def test_a_killed_writer_loses_nothing_that_it_acknowledged(tmp_path):
    counts = kill_repeatedly(tmp_path, kills=12)  # which raises if anything is lost
    assert counts["rounds acknowledged"] + counts["inside a write"] > 0
