"""Work that other threads need done on the main thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from scoring.errors import CrokinoleError

LOOK_S = 0.2


class Errands:
    def __init__(self) -> None:
        self._waiting: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._closed = threading.Event()

    def call(self, errand: Callable[[], Any]) -> Any:
        """From any other thread. Gives what the errand gives, or raises what it raises."""
        outcome: Future[Any] = Future()
        self._waiting.put((errand, outcome))
        while not wait([outcome], LOOK_S).done:
            if self._closed.is_set():
                raise CrokinoleError("The scorer is stopping.")
        return outcome.result()

    def run(self, wait_s: float) -> None:
        """On the main thread: do one, if it comes within that time."""
        with suppress(Empty):
            errand, outcome = self._waiting.get(timeout=wait_s)
            try:
                outcome.set_result(errand())
            except Exception as error:
                outcome.set_exception(error)

    def close(self) -> None:
        self._closed.set()
