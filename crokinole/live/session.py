"""One camera at one board: what it sees and what people say go into the log of a round."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from crokinole.doubts import worded
from crokinole.games import booking
from crokinole.games.records import Game, Place
from crokinole.games.store import Store
from crokinole.live.practice import Practising
from crokinole.live.reports import LiveState
from crokinole.live.scorekeeper import Scorekeeper
from crokinole.live.sources import Frame
from crokinole.live.troubles import TROUBLES, WAITING_FOR
from crokinole.live.view import View
from crokinole.photo import Photo
from crokinole.result import Result
from scoring.colors import side_meant
from scoring.errors import CrokinoleError, InputError
from scoring.events import (
    ChangeTwenties,
    Corrected,
    EndRound,
    Event,
    Happening,
    NewSettings,
    Overrule,
    PracticeEvent,
    Rest,
    RoundEvent,
    RoundSettings,
    Said,
    Seen,
    Tick,
    UndoEvent,
)
from scoring.position import Correction, Position
from scoring.round_log import RoundLog
from scoring.round_state import Play
from scoring.rules import Call, Rules, usual_discs
from scoring.shots import FoulRules
from vision.live.reader import AtRest, Noticed
from vision.live.watcher import Watcher

REFRESH_S = 0.5  # between looks at the games file while nothing happens on the board
RETRY_S = 10.0
TICK_S = 0.2  # while nothing changes, the round's timers need no finer clock


class StaleUndoError(CrokinoleError):
    """Undo would now do something other than what was shown."""


@dataclass(frozen=True)
class WatchOptions:
    """A game brings its own rules, discs and colours; these are for play without one."""

    rules: Rules = Rules.CLASSIC
    discs: int | None = None
    colors: tuple[str, ...] | None = None
    overhang_mm: float | None = None
    foul: frozenset[Call] = frozenset()
    allow: frozenset[Call] = frozenset()
    referee: bool = True

    def settings(self, game: Game | None) -> RoundSettings:
        rules = game.setup.rules if game else self.rules
        discs = game.setup.discs if game else self.discs
        return RoundSettings(
            rules=rules,
            foul_rules=FoulRules.of(rules, foul=self.foul, allow=self.allow),
            discs=discs or usual_discs(rules, len(self.colors or ())),
            doubles=bool(game and len(game.setup.players) > len(game.setup.colors)),
            referee=self.referee,
            game_id=game.id if game else None,
        )


def _worded(noticed: Noticed) -> Seen:
    if isinstance(noticed, AtRest):
        return replace(noticed.rest, position=worded(noticed.reading))
    return noticed


class Session:
    """Frames come from one thread, and people from any. Reading the state waits for neither.

    Rounds go to the game at `place`; with none, they are only announced.
    """

    def __init__(
        self,
        options: WatchOptions = WatchOptions(),
        announce: Callable[[Event], None] = lambda event: None,
        place: Place | None = None,
        video_digest: str | None = None,
    ) -> None:
        self.options, self._announce = options, announce
        self.keeper = Scorekeeper(Store(), place, video_digest)
        self._frame: Frame | None = None
        self.has_ended = False  # no more frames will come
        self.time_s = 0.0
        self.interruption: str | None = None  # what is waited for while no frames come
        self._counted_in: Result | None = None  # the rest that the running score was read from
        self._commands = 0
        self._last_told: tuple[list[Seen], float] = [], 0.0
        self._practising: Practising | None = None
        self._refreshed_at_s = self._retried_at_s = time.monotonic()
        self._lock = threading.Lock()
        self.keeper.refresh()
        self._log = RoundLog(Play())
        self._watch_for(self._colors_wanted())
        self._publish()

    @property
    def frame(self) -> Frame | None:
        """The newest. While the board is in view it is steadied, so that marks stay on it."""
        frame, registered = self._frame, self.watcher.frame
        return replace(frame, bgr=registered.steadied()) if frame and registered else frame

    def see(self, frame: Frame) -> None:
        self._frame, self.interruption, self.has_ended = frame, None, False
        seen = list(map(_worded, self.watcher.see(frame.bgr, frame.time_s)))
        told, told_at_s = self._last_told
        if seen == told and isinstance(seen[0], Tick) and frame.time_s - told_at_s < TICK_S:
            self.time_s = frame.time_s
        else:
            self._last_told = seen, frame.time_s
            self.tell(seen, frame.time_s)

    def tell(self, happenings: Sequence[Seen], time_s: float) -> None:
        """Take in what the camera saw. With nothing, only catch up with the games file."""
        with self._lock:
            self.time_s = time_s
            is_news = not all(isinstance(happening, Tick) for happening in happenings)
            if is_news or time.monotonic() - self._refreshed_at_s > REFRESH_S:
                self._refresh()
            self._apply(happenings)
            play = self._log.play
            if not (play.over or play.final) and play.counted.discs == play.board.discs:
                self._counted_in = self._result(self.watcher.rest_frame, play.counted)
            if not play.begun and self._colors != self._colors_wanted():
                self._watch_for(self._colors_wanted())
            self._publish()

    def finish(self) -> None:
        """The frames have ended, and the round with them. An unfinished one is held."""
        with self._command():
            self.has_ended = True
            self._apply([EndRound(cut_short=True)])
            self.keeper.retry()

    def practise(self, wanted: bool) -> None:
        """Start to practise, from nothing, or go back to rounds. One that is under way is held."""
        with self._command():
            if not (wanted or self._practising):
                return
            self._apply([EndRound(cut_short=True)])
            self._practising = Practising() if wanted else None
            play = self._log.play
            self._log = replace(self._log, play=replace(play, number=play.number + play.over))
            self._watch_for(self._colors_wanted())

    def book_at(self, place: Place) -> None:
        """Book rounds there, starting with the one on the board unless a game has it already."""
        with self._command():
            self.keeper.place = place
            self.keeper.refresh()
            ended = self._view().on_the_board
            at_once = not (ended and ended.game)
            self._apply([NewSettings(self.options.settings(self.keeper.game), at_once)])

    def change_twenties(self, color: str, by: int) -> None:
        with self._command():
            view = self._view()
            color = side_meant(color, [side.color for side in view.sides])
            ended = view.on_the_board
            if ended and ended.game and ended.stored and not ended.follows_the_camera:
                game, stored = ended.game, ended.stored
                counts = list(stored.played.twenties)
                side = game.setup.colors.index(color)
                counts[side] = max(counts[side] + by, 0)
                booking.correct(
                    self.keeper.store,
                    game.id,
                    stored.id,
                    totals=stored.played.with_twenties(counts).totals,
                    twenties={side: counts[side]},
                    revision=game.revision,
                )
            else:
                self._say(ChangeTwenties(color, by))

    def correct(self, correction: Correction) -> None:
        with self._command():
            self._say(Corrected(correction))

    def overrule(self, *, foul: bool) -> None:
        with self._command():
            self._say(Overrule(foul))

    def end_round(self) -> None:
        with self._command():
            self._apply([EndRound()])

    def undo(self, step: str | None = None) -> None:
        """Do what the state's `undo` says. Given its `step`, do that or nothing."""
        with self._command():
            view = self._view()
            offer, said, last = view.undo, view.droppable, view.last
            if step is not None and (offer is None or offer.step != step):
                raise StaleUndoError("Nothing was undone, for things have moved on. Look again.")
            if offer is None:
                raise InputError("There is nothing to undo.")
            if not said and last and last.game and last.stored:
                booking.take_back(self.keeper.store, last.game.id, last.stored.id)
            self._announce(UndoEvent(self.time_s, offer.label))
            if said:
                self._take(*self._log.without(said, self.time_s))
            elif view.reopens:
                self.keeper.unsaved.pop(self._log.play.number, None)
                self._take(*self._log.reopened(self.time_s))

    def redo(self) -> None:
        """Bring back the last round that was watched, after it was taken back."""
        with self._command():
            last = self.keeper.last
            if not (last and last.game and last.redoable):
                raise InputError("There is nothing to redo.")
            booking.redo(self.keeper.store, last.game.id, revision=last.game.revision)

    def state(self, game: Game | None = None) -> LiveState:
        """`game` has just been read to be shown beside it. The state is then as fresh as that."""
        view = self.view
        ended = view.on_the_board
        if game and ended and ended.game and ended.game.id != game.id:
            game = self.keeper.store.find(Place(ended.game.id))
        view = view.knowing(game) if game else view
        waiting_for = self.interruption or WAITING_FOR.get(self.watcher.phase)
        if self.has_ended:
            return view.state(self.time_s, None, self.trouble, ended=True)
        return view.state(self.time_s, waiting_for, self.trouble)

    @property
    def trouble(self) -> str:
        """Why play cannot be followed at present, and what to try. Empty while it can."""
        if self.has_ended:
            return "The video has ended, or the camera was stopped."
        if self.interruption:
            return f"Waiting for {self.interruption}."
        return TROUBLES[cause] if (cause := self.watcher.trouble) else ""

    @property
    def never_scored(self) -> str:
        """Why no frame so far has given a score. Empty once one has."""
        if self._counted_in:
            return ""
        cause = self.watcher.worst_trouble
        return TROUBLES[cause] if cause else "The board was never still for long enough to be read."

    def result(self) -> Result | None:
        """The newest frame, with the discs as they count."""
        frame = self.frame
        return self._result(frame.bgr if frame else None, self.view.log.play.shown)

    @contextmanager
    def _command(self) -> Iterator[None]:
        with self._lock:
            self._refresh()
            try:
                yield
                self._commands += 1
                self._refresh()
            finally:
                self._publish()

    def _say(self, said: Said) -> None:
        if self._practising:
            raise InputError("No round is being played. Stop practising first.")
        ended = self._view().on_the_board
        if ended and not ended.follows_the_camera:
            advice = "Correct it in the game." if ended.stored else "Redo it, or clear the board."
            raise InputError(f"This round no longer follows the camera. {ended.notice} {advice}")
        self._apply([said])

    def _apply(self, happenings: Iterable[Happening]) -> None:
        for happening in happenings:
            if not self._practising or isinstance(happening, NewSettings):
                self._take(*self._log.after(happening, self.time_s))
            elif isinstance(happening, Seen):
                self._practise_with(self._practising, happening)

    def _practise_with(self, practising: Practising, seen: Seen) -> None:
        if practising.take(seen):
            self._announce(PracticeEvent(self.time_s, practising.practice))
        if isinstance(seen, Rest):  # the discs are shown, and count for nothing
            play = self._log.play
            opening = Play.opening(play.next_settings, seen.position, play.number)
            self._log = replace(self._log, play=opening, entries=())

    def _take(self, log: RoundLog, events: list[Event]) -> None:
        self._log = log
        for event in events:
            if isinstance(event, RoundEvent):
                self.keeper.keep(event, self._counted_in)
            self._announce(event)

    def _refresh(self) -> None:
        keeper, self._refreshed_at_s = self.keeper, time.monotonic()
        if self._refreshed_at_s - self._retried_at_s > RETRY_S:
            keeper.retry()
            self._retried_at_s = time.monotonic()
        keeper.refresh()
        if (settings := self.options.settings(keeper.game)) != self._log.play.next_settings:
            self._apply([NewSettings(settings)])
        play, last = self._log.play, keeper.last
        if last and last.stored and last.event.number == play.number and not play.over:
            self._apply([EndRound()])  # it was reopened, and has been redone

    def _colors_wanted(self) -> tuple[str, ...] | None:
        return self.keeper.game.setup.colors if self.keeper.game else self.options.colors

    def _watch_for(self, colors: tuple[str, ...] | None) -> None:
        """Between rounds, start afresh with these sides."""
        self._colors, self.watcher = colors, Watcher(colors, self.options.overhang_mm)
        settings, number = self.options.settings(self.keeper.game), self._log.play.number
        opening = Play.opening(settings, self.watcher.position, number)
        self._log = replace(self._log, play=opening, entries=())

    def _view(self) -> View:
        keeper, practice = self.keeper, self._practising.practice if self._practising else None
        return View(self._log, keeper.place, keeper.game, keeper.last, self._commands, practice)

    def _publish(self) -> None:
        self.view = self._view()

    def _result(self, bgr: np.ndarray | None, position: Position) -> Result | None:
        calibration = self.watcher.calibration
        if bgr is None or calibration is None:
            return None
        return Result("", position, Photo(bgr, (bgr.shape[1], bgr.shape[0])), calibration)
