"""The SQLite file: its schema, its version and what can go wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from scoring.errors import CrokinoleError

FILE_NAME = "games.sqlite"
APPLICATION_ID = int.from_bytes(b"CROK")
LOCK_WAIT_S = 30

# Entry n takes a file from format version n to n + 1. Add to the end; never edit a released one.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            started_at TEXT NOT NULL,
            players TEXT NOT NULL,
            colors TEXT NOT NULL,
            rules TEXT NOT NULL,
            target INTEGER,
            discs INTEGER NOT NULL,
            first INTEGER NOT NULL,
            revision INTEGER NOT NULL DEFAULT 0,
            request TEXT UNIQUE
        )""",
        """CREATE TABLE rounds (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game INTEGER NOT NULL REFERENCES games,
            played_at TEXT NOT NULL,
            totals TEXT NOT NULL,
            twenties TEXT NOT NULL,
            held_for TEXT,
            request TEXT UNIQUE
        )""",
        "CREATE INDEX rounds_by_game ON rounds (game)",
        """CREATE TABLE evidence (
            round INTEGER PRIMARY KEY REFERENCES rounds ON DELETE CASCADE,
            digest TEXT,
            discs TEXT NOT NULL,
            picture BLOB NOT NULL
        )""",
    ),
]


class StorageError(CrokinoleError):
    """The games file cannot be used. It was left as it was."""


_CAUSES = {
    sqlite3.SQLITE_READONLY: "is read-only. Make it and its folder writable",
    sqlite3.SQLITE_FULL: "cannot grow, for the disk is full. Free some space and try again",
    sqlite3.SQLITE_IOERR: "could not be read or written. Check that the disk has space and works",
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that and try again",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check its permissions and those of its folder",
}
_DAMAGED = "is damaged, or is no games file. Restore a backup, or move it away to start afresh"


def _refusal(path: Path, cause: str) -> StorageError:
    return StorageError(f"The games file {path} {cause}. Nothing was changed.")


@contextmanager
def transaction(path: Path, *, write: bool) -> Iterator[sqlite3.Connection]:
    """All or nothing, on a file of the current format. Reading does not create the file."""
    try:
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
        target = path if write or path.exists() else ":memory:"
        with closing(sqlite3.connect(target, LOCK_WAIT_S, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA synchronous = EXTRA")  # a booked round outlives a power cut
            # A reader that must migrate takes the write lock first: upgrading a lock cannot wait.
            db.execute("BEGIN IMMEDIATE" if write or _version(db) < len(MIGRATIONS) else "BEGIN")
            _migrate(db, path)
            if write and not all(_is_sound(db, table) for table in ("games", "rounds")):
                raise _refusal(path, _DAMAGED)
            yield db
            db.execute("COMMIT")
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise _refusal(path, _CAUSES.get(code, _DAMAGED)) from error
    except OSError as error:
        cause = f"cannot be used ({error.strerror}). Set CROKINOLE_HOME to a writable folder"
        raise _refusal(path, cause) from error


def damaged(path: Path) -> StorageError:
    return _refusal(path, _DAMAGED)


def _version(db: sqlite3.Connection) -> int:
    return db.execute("PRAGMA user_version").fetchone()[0]


def _is_sound(db: sqlite3.Connection, table: str) -> bool:
    return db.execute(f"PRAGMA quick_check({table})").fetchone()[0] == "ok"


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    version = _version(db)
    if version > len(MIGRATIONS):
        raise _refusal(
            path, f"is from a newer Crokinole Scorer (format {version}). Upgrade this one"
        )
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise damaged(path)
    for reached, statements in enumerate(MIGRATIONS[version:], version + 1):
        for statement in statements:
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {reached}")
