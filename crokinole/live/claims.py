"""One camera a table, however many scorers share the folder."""

import hashlib
from contextlib import suppress

from filelock import FileLock, Timeout

from crokinole.files import home
from scoring.errors import CrokinoleError

CLAIM_WAIT_S = 1.0  # a scorer that is starting holds each claim for a moment


class TableWatchedError(CrokinoleError):
    """The table has a camera already."""


class Claims:
    """One scorer's, by the keys of the tables' logs. They are locks, so they end with it."""

    def __init__(self) -> None:
        self._locks: dict[str, FileLock] = {}

    def claim(self, key: str, *, waits: bool = True) -> None:
        if key in self._locks:
            return
        name = hashlib.sha256(key.encode()).hexdigest()[:16]
        lock = FileLock(home() / "cameras" / f"{name}.lock", thread_local=False)
        with suppress(OSError):  # a folder that takes no lock takes no round, and that is said
            try:
                lock.acquire(CLAIM_WAIT_S if waits else 0)
            except Timeout:
                raise TableWatchedError(
                    f"Another scorer on this computer is watching {key}. Stop its camera, "
                    "or use another table."
                ) from None
            self._locks[key] = lock

    def keep_only(self, keys: set[str | None]) -> None:
        for key in self._locks.keys() - keys:
            self._locks.pop(key).release()
