"""The SQLite file: its version, its transactions and what can go wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from crokinole.games.schema import APPLICATION_ID, MIGRATIONS
from scoring.errors import CrokinoleError

GAMES_FILE = "games.sqlite"
LOCK_WAIT_S = 30  # for another writer: far longer than any change or migration takes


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
        with ExitStack() as stack:
            db = stack.enter_context(_connected(target))
            try:
                _begin(db, path, write=write)
            except sqlite3.OperationalError as error:
                if write or _code(error) != sqlite3.SQLITE_READONLY:
                    raise
                # A backup of an older format may be read-only: it is migrated in memory.
                db.rollback()
                copy = stack.enter_context(_connected(":memory:"))
                db.backup(copy)
                db = copy
                _begin(db, path, write=False)
            yield db
            db.execute("COMMIT")
    except sqlite3.Error as error:
        raise _refusal(path, _CAUSES.get(_code(error), _DAMAGED)) from error
    except OSError as error:
        cause = f"cannot be used ({error.strerror}). Set CROKINOLE_HOME to a writable folder"
        raise _refusal(path, cause) from error


def _code(error: sqlite3.Error) -> int:
    """SQLite's primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def _connected(target: Path | str) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(target, timeout=LOCK_WAIT_S, isolation_level=None)) as db:
        db.row_factory = sqlite3.Row
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = EXTRA")  # a booked round outlives a power cut
        yield db


def _begin(db: sqlite3.Connection, path: Path, *, write: bool) -> None:
    # A reader that must migrate takes the write lock first: upgrading a lock cannot wait.
    write = write or _version(db) < len(MIGRATIONS)
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    _migrate(db, path)
    if write and not all(_is_sound(db, table) for table in ("games", "rounds")):
        raise _refusal(path, _DAMAGED)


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
        raise _refusal(path, _DAMAGED)
    for reached, statements in enumerate(MIGRATIONS[version:], version + 1):
        for statement in statements:
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {reached}")
