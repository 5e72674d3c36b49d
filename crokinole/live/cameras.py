"""The cameras of one server: each has a session and a thread, so that a fault stays with it."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from operator import call
from typing import Any

from crokinole.games.database import StorageError
from crokinole.games.records import Place
from crokinole.games.reserve import give_up_the_reserve, set_room_aside
from crokinole.games.store import Store
from crokinole.live.claims import Claims, TableWatchedError
from crokinole.live.commands import Target
from crokinole.live.load import SAMPLE_S, Count, Load, Sample, usable_cores
from crokinole.live.options import DEFAULT_OPTIONS, WatchOptions
from crokinole.live.rounds import LiveRounds
from crokinole.live.session import Session
from crokinole.live.sources import Source, SourceError
from crokinole.live.sources.browser import BrowserCamera
from crokinole.live.table_log import log_key, log_keys, read_log
from crokinole.live.view import View
from crokinole.live.watch import Watch
from scoring.errors import CrokinoleError

MAX_CAMERAS = 16  # bounds memory; the measured load is what refuses as a rule
STOPS_REMEMBERED = 64  # so that a page that comes back late is still told why
FEWER_CAMERAS = "Stop another table's camera, or score this table from photos."
STOPPED = "This camera was stopped. A round that it left unfinished is held in its game."
REPLACED = "Another camera has taken over this table."
OVERLOADED = (
    "This computer could not keep up with all its cameras, so the newest was stopped. "
    f"A round that it left unfinished is held. {FEWER_CAMERAS}"
)
FAILED = "Scoring has failed ({!r}). A round that was unfinished is held. Start the camera again."

log = logging.getLogger(__name__)


class NoRoomError(CrokinoleError):
    """This computer cannot take on any more."""


@dataclass(frozen=True)
class Stopped:
    """A camera that is gone, and why."""

    place: Place | None
    sender: str | None  # the page that sent its frames, if one did
    why: str


class Cameras:
    """`options` are those of every camera that the page starts.

    macOS asks for a camera of its own only from the main thread, hence `on_main_thread`.
    """

    def __init__(
        self, options: WatchOptions = DEFAULT_OPTIONS, on_main_thread: Callable[..., Any] = call
    ) -> None:
        self.options, self.on_main_thread = options, on_main_thread
        self.sessions: list[Session] = []  # what the screens follow
        self.watches: tuple[Watch, ...] = ()  # the oldest first
        self.changing = threading.RLock()  # held while a camera is started or stopped
        self.load = Load(0, usable_cores())
        self._stopped: tuple[Stopped, ...] = ()  # the newest first
        self._unsaved: list[Session] = []  # stopped, with what could not be written
        self._claims = Claims()
        self._closed = threading.Event()
        threading.Thread(target=self._look_after, daemon=True).start()

    def watch_of(self, session: Session | None) -> Watch | None:
        return next((watch for watch in self.watches if watch.session is session), None)

    def watch_fed_by(self, sender: str | None) -> Watch | None:
        if sender is None:
            return None
        return next((watch for watch in self.watches if _sender_of(watch.source) == sender), None)

    def was_stopped(self, watch: Watch) -> bool:
        with self.changing:
            return watch not in self.watches

    def why_stopped(self, sender: str) -> str | None:
        return next((gone.why for gone in self._stopped if gone.sender == sender), None)

    def why_stopped_at(self, place: Place) -> str:
        """A notice about the last camera there. Empty if there was none."""
        there = (gone for gone in self._stopped if gone.place and gone.place.is_same(place))
        return next((gone.why for gone in there), "")

    def start(self, open_source: Callable[[], Source], place: Place, old: Watch | None) -> None:
        """If the new source does not open, the `old` camera at that place goes on.

        Otherwise its round does, under the new one.
        """
        with self.changing:
            if not old and (len(self.watches) >= MAX_CAMERAS or not self.load.has_room):
                raise NoRoomError(
                    "This computer cannot keep up with another camera beside the "
                    f"{len(self.watches)} that it has. {FEWER_CAMERAS}"
                )
            key = self.claim(place)
            try:
                source = open_source()
                if old:
                    self._stop(old, REPLACED, finishes=old.session.rounds.key != key)
                rounds = self._left_at(key, old)
                if rounds:
                    rounds.keeper.move_to(place)
                self.add(Watch(source, Session(self.options, place=place, rounds=rounds)))
            finally:
                self._release_claims()

    def claim(self, place: Place) -> str:
        """Before a session is made for it. Gives the key of its log."""
        with self.changing:
            key = log_key(Store(), place)
            self._claims.claim(key)
            set_room_aside()
            return key

    def book_at(self, session: Session, place: Place, target: Target) -> None:
        """Give a camera a place, unless another has it."""
        with self.changing:
            try:
                key = self.claim(place)
                if key != session.rounds.key:
                    if any(other.rounds.key == key for other in self._claimants):
                        raise TableWatchedError(f"Another camera is watching {key}. Stop it first.")
                    self._hold_stored_round(key)
                session.book_at(place, target)
            finally:
                self._release_claims()

    def hold_stored_rounds(self) -> None:
        """Those that a scorer which was killed has left unfinished. A camera may yet go on."""
        with self.changing, suppress(StorageError):  # the screens say so
            for key in log_keys(Store()):
                with suppress(TableWatchedError):
                    self._claims.claim(key, waits=False)
                    self._hold_stored_round(key)
        self._release_claims()

    def add(self, watch: Watch) -> None:
        with self.changing:
            log.info("Watching %s", _named(watch))
            self.sessions.append(watch.session)
            self._set_watches((*self.watches, watch))

    def stop(self, watch: Watch, why: str = STOPPED) -> None:
        """Its unfinished round is held."""
        with self.changing:
            self._stop(watch, why, finishes=True)
            self._release_claims()

    def close(self) -> None:
        self._closed.set()
        for watch in self.watches:
            self.stop(watch)
        if self._unsaved:
            give_up_the_reserve()
        self.retry()

    def retry(self) -> None:
        """To save what cameras that have ended have left."""
        with self.changing:
            for session in self._claimants:
                if session.has_ended and session.view.unsaved:
                    session.retry()
            if not all(session.view.unsaved for session in self._unsaved):
                self._unsaved = [session for session in self._unsaved if session.view.unsaved]
                self._release_claims()

    @property
    def unsaved_views(self) -> list[View]:
        """Of each camera, running or stopped, whose play could not be saved."""
        return [view for session in self._claimants if (view := session.view).unsaved]

    @property
    def _claimants(self) -> list[Session]:
        return [*self.sessions, *self._unsaved]

    def _release_claims(self) -> None:
        self._claims.keep_only({session.rounds.key for session in self._claimants})

    def _stop(self, watch: Watch, why: str, *, finishes: bool) -> None:
        if self.was_stopped(watch):
            return
        session = watch.session
        stopped = Stopped(session.view.place, _sender_of(watch.source), why)
        self._stopped = stopped, *self._stopped[:STOPS_REMEMBERED]
        watch.close(finishes=finishes)
        counts = f"{watch.seen} frames were seen, and {watch.source.dropped} dropped"
        log.info("Stopped %s: %s. %s", _named(watch), counts, why, exc_info=watch.fault)
        self.sessions.remove(session)
        self._set_watches(tuple(other for other in self.watches if other is not watch))
        if session.view.unsaved:
            self._unsaved.append(session)

    def _left_at(self, key: str, old: Watch | None) -> LiveRounds | None:
        """The rounds of the camera before, which may be ahead of the games file."""
        for session in [*self._unsaved, *([old.session] if old else [])]:
            if session.rounds.key == key:
                self._unsaved = [other for other in self._unsaved if other is not session]
                return session.hand_over()
        return None

    def _hold_stored_round(self, key: str) -> None:
        stored = read_log(Store(), key)
        if stored and not stored.round_log.state.is_over:
            rounds = LiveRounds(self.options, stored.heading.place, stored)
            rounds.hold(rounds.state.calm_since_s)
            rounds.save()

    def _set_watches(self, watches: tuple[Watch, ...]) -> None:
        """The load is measured anew."""
        self.watches, self.load = watches, Load(len(watches), usable_cores())

    def _look_after(self) -> None:
        """Stops a camera that has failed, or that is one too many, and saves what was left."""
        while not self._closed.wait(SAMPLE_S):
            with self.changing:
                for watch in self.watches:
                    if watch.fault and not isinstance(watch.fault, SourceError):  # not a file's end
                        self.stop(watch, FAILED.format(watch.fault))
                self.load.add(self._sample())
                if len(self.watches) > 1 and self.load.is_overloaded:
                    self.stop(self.watches[-1], OVERLOADED)
            self.retry()

    def _sample(self) -> Sample:
        """The search for a board skips frames, which says nothing of the load."""
        following = (watch for watch in self.watches if watch.session.watcher.frame)
        counts: dict[object, Count] = {
            watch: Count(watch.seen, watch.source.dropped) for watch in following
        }
        return Sample(time.monotonic(), time.process_time(), counts)


def _named(watch: Watch) -> str:
    return f"{watch.source.name} at {watch.session.view.place or 'no table'}"


def _sender_of(source: Source) -> str | None:
    return source.sender if isinstance(source, BrowserCamera) else None
