"""A new camera's first look at a board in play, which a hand may spoil."""

from collections.abc import Sequence

from scoring.events import CameraEvent, Rest, Shot, Sunk, Tick


class FirstLook:
    """It waits until the hands have left, or else until the next shot."""

    def __init__(self) -> None:
        self._rest: Rest | None = None

    def take(self, events: Sequence[CameraEvent]) -> tuple[Rest, Sequence[CameraEvent]] | None:
        """One frame's events. Once it is settled: the look, and the events that follow it."""
        if self._rest and any(isinstance(event, Shot | Sunk) for event in events):
            return self._rest, events
        # What comes with the very first rest is of discs that were there already.
        self._rest = next((event for event in events if isinstance(event, Rest)), self._rest)
        return (self._rest, ()) if self._rest and Tick(busy=True) not in events else None
