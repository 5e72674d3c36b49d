"""Practice with a camera: it takes the camera's events in place of the rounds."""

from dataclasses import replace

from crokinole.live.view import View
from scoring.events import CameraEvent, Rest
from scoring.live.announcements import Announcement, PracticeShot
from scoring.live.practice import Practice
from scoring.live.state import RoundState
from scoring.position import Position


class LivePractice:
    def __init__(self, tally: Practice) -> None:
        self.tally = tally
        self.board = Position()  # at the last rest

    def take(self, event: CameraEvent, time_s: float) -> list[Announcement]:
        tried_before = self.tally.tried
        self.tally = self.tally.after(event)
        if isinstance(event, Rest):
            self.board = event.position
        return [PracticeShot(time_s, self.tally)] if self.tally.tried > tried_before else []

    def shown_in(self, view: View) -> View:
        """The view of the rounds, with the tally and the discs, which count for nothing."""
        state = view.round_state
        state = RoundState.opening(state.next_settings, self.board, state.number)
        return replace(view, round_state=state, practice=self.tally)
