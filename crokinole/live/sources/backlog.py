"""The few frames that wait between a source's thread and the one that scores them."""

import math
import threading
import time
from collections import deque
from collections.abc import Iterator
from typing import Generic, TypeVar

BACKLOG_S = 0.7  # frames wait at most this long while a rest is measured; older ones are dropped
LIVE_FRAMES_WAITING = 42
FILE_FRAMES_WAITING = 24  # the decoder works ahead while a rest is read
POLL_S = 0.2

Item = TypeVar("Item")


class Backlog(Generic[Item]):
    def __init__(self, size: int) -> None:
        self.dropped = 0
        self._size = size
        self._waiting: deque[tuple[Item, float]] = deque()
        self._changed = threading.Condition()
        self._ended = False
        self._fault: Exception | None = None

    def put(self, item: Item, due_s: float = math.inf) -> None:
        """`due_s` is when the item is live, by `time.monotonic`.

        Until then it waits for room. From then on it pushes the oldest out.
        """
        with self._changed:
            while len(self._waiting) >= self._size and not self._ended:
                early_s = due_s - time.monotonic()
                if early_s > 0:
                    self._changed.wait(min(early_s, POLL_S))
                else:
                    self._waiting.popleft()
                    self.dropped += 1
            self._waiting.append((item, max(due_s, time.monotonic())))
            self._changed.notify_all()

    def end(self, fault: Exception | None = None) -> None:
        """Nothing more will come. A fault is raised to the taker, after what still waits."""
        with self._changed:
            self._ended, self._fault = True, fault
            self._changed.notify_all()

    def items(self) -> Iterator[Item | None]:
        """Each in turn, and None now and then while none comes."""
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._ended, POLL_S)
                while self._waiting and time.monotonic() - self._waiting[0][1] > BACKLOG_S:
                    self._waiting.popleft()
                    self.dropped += 1
                if self._ended and not self._waiting:
                    break
                item = self._waiting.popleft()[0] if self._waiting else None
                self._changed.notify_all()
            yield item
        if self._fault:
            raise self._fault
