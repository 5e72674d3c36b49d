"""Practice with a camera: it takes the camera's events in place of the rounds."""

from collections.abc import Callable
from dataclasses import replace

from crokinole.live.view import View
from scoring.events import CameraEvent, Rest
from scoring.live.announcements import Announcement, PracticeShot
from scoring.live.practice import Practice
from scoring.live.state import RoundState
from scoring.position import Position


class LivePractice:
    def __init__(self, announce: Callable[[Announcement], None]) -> None:
        self._announce = announce
        self._practice = Practice()
        self._board: Position | None = None  # at the last rest

    def take(self, event: CameraEvent, time_s: float) -> None:
        tried_before = self._practice.tried
        self._practice = self._practice.after(event)
        if self._practice.tried > tried_before:
            self._announce(PracticeShot(time_s, self._practice))
        if isinstance(event, Rest):
            self._board = event.position

    def shown_in(self, view: View) -> View:
        """The view of the rounds, with the tally and the discs, which count for nothing."""
        state = view.round_state
        if self._board:
            state = RoundState.opening(state.next_settings, self._board, state.number)
        return replace(view, round_state=state, practice=self._practice)
