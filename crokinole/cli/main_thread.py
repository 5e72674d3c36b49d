"""Calls that other threads need made on the main thread, as macOS asks for opening a camera."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from scoring.errors import CrokinoleError

QUEUE_POLL_S = 0.2  # how soon a waiting thread notices that the queue has closed


class MainThreadQueue:
    def __init__(self) -> None:
        self._waiting: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._closed = threading.Event()

    def call(self, function: Callable[[], Any]) -> Any:
        """From any other thread. Returns what the function returns, or raises what it raises."""
        outcome: Future[Any] = Future()
        self._waiting.put((function, outcome))
        while not wait([outcome], QUEUE_POLL_S).done:
            if self._closed.is_set():
                raise CrokinoleError("The scorer is stopping.")
        return outcome.result()

    def run_one(self, wait_s: float) -> None:
        """On the main thread: make one call, if it comes within that time."""
        with suppress(Empty):
            function, outcome = self._waiting.get(timeout=wait_s)
            try:
                outcome.set_result(function())
            except Exception as error:
                outcome.set_exception(error)

    def close(self) -> None:
        self._closed.set()
