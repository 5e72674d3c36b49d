"""One camera at one board: where its frames, and the commands of the people at it, come together.

Frames come from one thread, and commands from any. Both take the lock. Screens read only the
`view` that was last published, and so wait for neither.
"""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from crokinole.doubts import worded_for_live_play
from crokinole.games.records import Game, Place
from crokinole.games.store import Store
from crokinole.live.advice import OUTAGE_ADVICE, WAITING_FOR
from crokinole.live.options import DEFAULT_OPTIONS, WatchOptions
from crokinole.live.practice import LivePractice
from crokinole.live.reports import LiveState
from crokinole.live.rounds import LiveRounds
from crokinole.live.scorekeeper import Scorekeeper
from crokinole.live.sources import Frame
from crokinole.live.view import View
from crokinole.photo import Photo
from crokinole.result import Result
from crokinole_imaging.sampling import size_wh_of
from scoring.doubts import Correction
from scoring.errors import InputError
from scoring.events import CameraEvent, Corrected, EndRound, Overrule, Tick
from scoring.live.announcements import Announcement
from scoring.position import Position
from vision.live.track.tracker import TrackerEvent, UnwordedRest
from vision.live.watcher import Recorder, Watcher

REFRESH_S = 0.5  # between looks at the games file while nothing happens on the board
TICK_S = 0.2  # while nothing changes, the round's timers need no finer clock


class Session:
    """Rounds go to the game at `place`; with none, they are only announced."""

    def __init__(
        self,
        options: WatchOptions = DEFAULT_OPTIONS,
        announce: Callable[[Announcement], None] = lambda announcement: None,
        place: Place | None = None,
        video_digest: str | None = None,
        record: Recorder | None = None,
    ) -> None:
        self.options, self._announce = options, announce
        self.time_s = 0.0  # by the source's clock
        self.has_ended = False  # no more frames will come
        self.lost_source: str | None = None  # its name, while no frames come from it
        self._frame: Frame | None = None
        self._last_events: list[CameraEvent] = []
        self._last_events_at_s = 0.0
        self._refreshed_at_s = time.monotonic()
        self._lock = threading.Lock()

        self.keeper = Scorekeeper(Store(), place, video_digest)
        self.keeper.refresh()
        # The camera's events go to one of these two: to practice while there is any.
        self._rounds = LiveRounds(options, self.keeper, announce)
        self._practice: LivePractice | None = None
        self.watcher = Watcher(overhang_mm=options.overhang_mm, record=record)
        self._has_read_a_board = False
        self._start_watcher()
        self.view = self._current_view()

    # What the camera sees.

    def see(self, frame: Frame) -> None:
        self._frame, self.lost_source, self.has_ended = frame, None, False
        watcher, recorded = self.watcher, frame.recorded
        seen = watcher.take(*recorded) if recorded else watcher.see(frame.bgr, frame.time_s)
        events = list(map(_as_event, seen))
        is_same_tick = events == self._last_events and all(isinstance(e, Tick) for e in events)
        if is_same_tick and frame.time_s - self._last_events_at_s < TICK_S:
            self.time_s = frame.time_s
        else:
            self._last_events, self._last_events_at_s = events, frame.time_s
            self.tell(events, frame.time_s)

    def tell(self, events: Sequence[CameraEvent], time_s: float) -> None:
        """Take in what the camera saw. With nothing, only catch up with the games file."""
        with self._lock:
            self.time_s = time_s
            is_news = not all(isinstance(event, Tick) for event in events)
            self._has_read_a_board |= is_news
            if is_news or time.monotonic() - self._refreshed_at_s > REFRESH_S:
                self._catch_up()
            consumer = self._practice or self._rounds
            for event in events:
                consumer.take(event, time_s)
            state = self._current_view().round_state
            if state.counts_the_board and is_news and (at_rest := self.watcher.rest_frame):
                self._rounds.picture = self._result(at_rest.steadied(), state.counted)
            if self._colors != self.options.colors_for(self.keeper.game) and not state.has_begun:
                self._start_watcher()
            self.view = self._current_view()

    def finish(self) -> None:
        """The frames have ended, and the round with them. An unfinished one is held."""
        with self._command():
            self.has_ended = True
            self._end_any_round(cut_short=True)
            self.keeper.retry()

    # What people ask for.

    def practise(self, wanted: bool) -> None:
        """Start to practise, from nothing, or go back to rounds. One that is under way is held."""
        with self._command():
            if wanted or self._practice:
                self._end_any_round(cut_short=True)
                self._start_watcher()
                self._practice = LivePractice(self._announce) if wanted else None

    def book_at(self, place: Place) -> None:
        """Book rounds there, starting with the one on the board unless a game has it already."""
        with self._command():
            self._rounds.book_at(place, self.time_s)

    def change_twenties(self, color: str, by: int) -> None:
        with self._command(needs_a_round=True):
            self._rounds.change_twenties(color, by, self.time_s)

    def correct(self, correction: Correction) -> None:
        with self._command(needs_a_round=True):
            self._rounds.say(Corrected(correction), self.time_s)

    def overrule(self, *, foul: bool) -> None:
        with self._command(needs_a_round=True):
            self._rounds.say(Overrule(foul), self.time_s)

    def end_round(self) -> None:
        with self._command():
            self._end_any_round(cut_short=False)

    def undo(self, step: str | None = None) -> None:
        """Do what the state's `undo` says. Given its `step`, do that or nothing."""
        with self._command():
            self._rounds.undo(step, self.time_s)

    def redo(self) -> None:
        """Bring back the last round that was watched, after it was taken back."""
        with self._command():
            self._rounds.redo()

    # What screens read, without the lock.

    @property
    def frame(self) -> Frame | None:
        """The newest. While the board is in view it is steadied, so that marks stay on it."""
        frame, registered = self._frame, self.watcher.frame
        return replace(frame, bgr=registered.steadied()) if frame and registered else frame

    def result(self) -> Result | None:
        """The newest frame, with the discs as they count."""
        frame = self.frame
        return self._result(frame.bgr if frame else None, self.view.round_state.shown)

    def state(self, game: Game | None = None) -> LiveState:
        """`game` has just been read to be shown beside it. The state is then as fresh as that."""
        view = self.view
        ended = view.on_the_board
        if game and ended and ended.game and ended.game.id != game.id:
            game = self.keeper.store.find(Place(ended.game.id))
        if game:
            view = view.knowing(game)
        return view.state(self.time_s, self._waiting_for, self.trouble, ended=self.has_ended)

    @property
    def trouble(self) -> str:
        """Why play cannot be followed at present, and what to try. Empty while it can."""
        if self.has_ended:
            return "The video has ended, or the camera was stopped."
        if self.lost_source:
            return f"Waiting for {self._waiting_for}."
        cause = self.watcher.lasting_outage_cause
        return OUTAGE_ADVICE[cause] if cause else ""

    @property
    def why_never_scored(self) -> str | None:
        """None once a frame has given a score."""
        if self._has_read_a_board:
            return None
        if cause := self.watcher.main_outage_cause:
            return OUTAGE_ADVICE[cause]
        return "The board was never still for long enough to be read."

    @property
    def _waiting_for(self) -> str | None:
        if self.has_ended:
            return None
        if self.lost_source:
            return f"{self.lost_source} to come back; the round is kept"
        return WAITING_FOR.get(self.watcher.phase)

    @contextmanager
    def _command(self, *, needs_a_round: bool = False) -> Iterator[None]:
        with self._lock:
            if needs_a_round and self._practice:
                raise InputError("No round is being played. Stop practising first.")
            self._catch_up()
            try:
                yield
                self._rounds.commands += 1
                self._catch_up()
            finally:
                self.view = self._current_view()

    def _end_any_round(self, *, cut_short: bool) -> None:
        if self._practice is None:
            self._rounds.take(EndRound(cut_short), self.time_s)

    def _catch_up(self) -> None:
        self._refreshed_at_s = time.monotonic()
        self._rounds.catch_up(self.time_s)

    def _start_watcher(self) -> None:
        """Between rounds, look at the board afresh, for the sides that now play."""
        self._colors = self.options.colors_for(self.keeper.game)
        self.watcher.start_afresh(self._colors)
        self._rounds.start_afresh(self.watcher.position)

    def _current_view(self) -> View:
        view = self._rounds.view()
        return self._practice.shown_in(view) if self._practice else view

    def _result(self, bgr: np.ndarray | None, position: Position) -> Result | None:
        calibration = self.watcher.calibration
        if bgr is None or calibration is None:
            return None
        return Result("", position, Photo(bgr, size_wh_of(bgr)), calibration)


def _as_event(event: TrackerEvent) -> CameraEvent:
    """`vision` words nothing, so a rest's findings become doubts here."""
    if isinstance(event, UnwordedRest):
        return replace(event.rest, position=worded_for_live_play(event.reading))
    return event
