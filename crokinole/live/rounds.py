"""A table's rounds. The log of the one in play is stored as it grows, and outlasts its camera.

A camera that stops leaves an unfinished round held. If another comes soon, or finds the board much
as it was, the round is taken out of its game again and goes on.
"""

import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from crokinole.games.database import StorageError
from crokinole.games.records import Game, Place
from crokinole.games.store import Store
from crokinole.games.video_progress import VideoRun
from crokinole.live.ended_round import EndedRound
from crokinole.live.first_look import FirstLook
from crokinole.live.options import WatchOptions
from crokinole.live.practice import LivePractice
from crokinole.live.scorekeeper import Scorekeeper
from crokinole.live.table_log import Heading, TableLog, log_key, read_log
from crokinole.live.view import View
from crokinole.result import Result
from scoring.events import (
    CameraEvent,
    EndRound,
    Event,
    NewCamera,
    NewSettings,
    Outage,
    OutageCause,
    Rest,
    Tick,
)
from scoring.live.announcements import Announcement, RoundEnded
from scoring.live.ending import after_practice
from scoring.live.log import RoundLog, Step
from scoring.live.new_camera import is_much_as_it_was, is_only_being_cleared
from scoring.live.practice import Practice
from scoring.live.state import RoundState
from scoring.position import Position

RETRY_S = 3.0  # between tries to save, while the games file cannot be written
LONGEST_BREAK_S = 30 * 60  # after so long with no camera, only the board can show the same round
SHORTEST_BREAK_S = 1.0
REQUESTS_REMEMBERED = 20  # more changes than are made while one reply is awaited


class LiveRounds:
    """Only one thread may use it at a time. Each `time_s` is by the present camera's clock.

    With no `place` nothing is stored. Nothing is announced that `save` has not tried to store.
    """

    def __init__(
        self, options: WatchOptions, place: Place | None, stored: TableLog | None = None
    ) -> None:
        self._options, store = options, Store()
        self.key = stored.key if stored else None
        if place and not stored:
            self.key = log_key(store, place)
            with suppress(StorageError):  # saving will say so
                stored = read_log(store, self.key)
        self.keeper = Scorekeeper(store, place, stored)
        self.log = stored.round_log if stored else RoundLog(RoundState())
        self.practice: LivePractice | None = None
        self.picture: Result | None = None  # of the rest that the running score was read from
        self.commands = 0  # how many people have given, so that a stale undo can be told
        self.requests: tuple[str, ...] = ()  # of the last few of those
        self._name, self._seen_at_s = secrets.token_hex(8), time.time()
        self._first_look: FirstLook | None = None  # of a camera that has come to a round
        self._has_news = False
        self._outbox: list[Announcement] = []
        self._tried_at_s = time.monotonic()
        if stored:
            self._take_up(stored.heading)
        self.keeper.refresh()

    @property
    def state(self) -> RoundState:
        return self.log.state

    @property
    def round_name(self) -> str:
        """Of the round on the board: its request in the games file."""
        return self.name_of(self.state.number)

    @property
    def colors(self) -> tuple[str, ...] | None:
        """That a camera is to look for. A round that may go on keeps its own."""
        state, wanted = self.state, self._options.colors_for(self.keeper.game)
        keeps_its_own = state.has_begun and (wanted is None or not state.is_over)
        return state.seen.colors if keeps_its_own and len(state.seen.colors) > 1 else wanted

    def name_of(self, number: int) -> str:
        return f"watch-{self._name}-{number}"

    def view(self) -> View:
        view = View(
            round_state=self.state,
            round_name=self.round_name,
            last_human_entry=self.log.undoable,
            place=self.keeper.place,
            game=self.keeper.game,
            last=self.keeper.last,
            commands=self.commands,
            unsaved=self.keeper.unsaved,
            unsaved_rounds=self.keeper.unsaved_round_count,
        )
        return self.practice.shown_in(view) if self.practice else view

    # Cameras.

    def take_camera(self, video_digest: str | None) -> None:
        """A new one, which may be a video file.

        A file goes on from no round of another game, nor from an earlier run of the same file.
        """
        keeper, old_digest = self.keeper, self.keeper.video and self.keeper.video.digest
        keeper.refresh()
        is_soon = time.time() - self._seen_at_s < LONGEST_BREAK_S
        if is_soon and not (video_digest or old_digest or self._has_play_moved_on):
            self._play_on(self.state.calm_since_s)
        else:
            self.hold(self.state.calm_since_s)
            self.stop_practice()
        keeper.video = VideoRun(video_digest) if video_digest else None
        if video_digest or old_digest:  # the calendar says nothing of what lies between two files
            self._seen_at_s = time.time()
        is_unrelated = video_digest and (video_digest == old_digest or self._has_another_game)
        if is_unrelated:
            keeper.last = None
        if self.state.has_begun and not is_unrelated:
            self._first_look = FirstLook()
        else:
            self.start_afresh(forgets_practice=bool(video_digest))
        self.log, self._outbox = replace(self.log, announced_sides=()), []

    def see(self, events: Sequence[CameraEvent], time_s: float) -> None:
        """All that one frame gave."""
        if self._first_look:
            if not (settled := self._first_look.take(events)):
                return
            look, later = settled
            events = [self._after_the_break(look.position, time_s), *later]
        elif self.state.follows_practice:  # a disc that practice has left in the hole is no 20
            events = [e for e in events if isinstance(e, Rest) and e.is_first] or events
        for event in events:
            if event != Tick(busy=True):
                self._seen_at_s = time.time()
            if self.practice:
                self._announce(self.practice.take(event, time_s))
            else:
                self.take(event, time_s)

    def hold(self, time_s: float) -> None:
        """The camera has stopped, or is wanted for practice."""
        if not self.state.is_over:
            self.take(EndRound(cut_short=True), time_s)

    def start_afresh(self, *, forgets_practice: bool = False) -> None:
        """Between rounds, or when one is over. The camera's next look is its first."""
        state, game = self.state, self.keeper.game
        number = state.number + 1 if state.is_over else state.number
        board = Position(colors=self._options.colors_for(game) or ())
        opening = RoundState.opening(self._options.settings_for(game), board, number)
        follows_practice = state.follows_practice and not forgets_practice
        self._restart(replace(opening, follows_practice=follows_practice))

    def start_practice(self, time_s: float) -> None:
        self.hold(time_s)
        self.start_afresh()
        self._restart(after_practice(self.state, self.state.board))
        self.practice = LivePractice(Practice())

    def stop_practice(self) -> None:
        if self.practice:
            self._restart(after_practice(self.state, self.practice.board))
            self.practice = None

    # The log, and the games file.

    def take(self, event: Event, time_s: float) -> None:
        if self.practice and isinstance(event, EndRound):
            return
        log, announcements = self.log.after(event, time_s)
        if isinstance(event, Tick) and not announcements:  # it is stored with the next news
            self.log = log
        else:
            self.go_on_with((log, announcements))

    def go_on_with(self, step: Step, *, first: Sequence[Announcement] = ()) -> None:
        self.log, announcements = step
        self._has_news = True
        for ended in announcements:
            if isinstance(ended, RoundEnded):
                self.keeper.keep(ended, self.name_of(ended.number), self.picture)
        self._announce([*first, *announcements])

    def note_command(self, request: str | None) -> None:
        self.commands += 1
        if request:
            self.requests = (*self.requests, request)[-REQUESTS_REMEMBERED:]

    def catch_up(self, time_s: float) -> None:
        """With what others have done in the games file. A game that begins ends practice."""
        keeper, game_before = self.keeper, self.keeper.game
        keeper.refresh()
        if keeper.game and (self._has_another_game or _is_resumed(game_before, keeper.game)):
            self.stop_practice()
        settings = self._options.settings_for(keeper.game)
        if settings != self.state.next_settings:
            self.take(NewSettings(settings), time_s)
        if keeper.last and keeper.last.stored and self.view().is_last_round_reopened:
            self.take(EndRound(), time_s)  # it has been redone

    def book_at(self, place: Place, time_s: float) -> None:
        self.keeper.move_to(place)
        self.key = log_key(self.keeper.store, place)
        if self.keeper.game:
            self.stop_practice()
        ended = self.view().on_the_board
        is_in_a_game = ended is not None and ended.game is not None
        settings = self._options.settings_for(self.keeper.game)
        self.take(NewSettings(settings, at_once=not is_in_a_game), time_s)

    def save(self, *, at_once: bool = False) -> list[Announcement]:
        """Store what is new, and give what is to be announced. After a failure it waits to try."""
        if self.keeper.unsaved:
            is_due = at_once or time.monotonic() - self._tried_at_s > RETRY_S
        else:
            is_due = at_once or self._has_news
        if is_due:
            self.keeper.save(self._table_log())
            self._has_news, self._tried_at_s = False, time.monotonic()
        announcements, self._outbox = self._outbox, []
        return announcements

    def _table_log(self) -> TableLog | None:
        """None between rounds."""
        state, keeper = self.state, self.keeper
        has_anything = state.has_begun or self.log.entries or state.follows_practice
        if not (has_anything and self.key and keeper.place):
            return None
        tally = self.practice.tally if self.practice else None
        heading = Heading(
            self._name, keeper.place, keeper.video, self._seen_at_s, tally, self.requests
        )
        return TableLog(self.key, heading, self.log)

    def _take_up(self, heading: Heading) -> None:
        self._name, self._seen_at_s = heading.name, heading.seen_at_s
        self.requests = heading.requests
        if heading.practice:
            self.practice = LivePractice(heading.practice)
        if self.log.announced_round:
            self.keeper.last = EndedRound(self.log.announced_round, self.round_name)

    def _after_the_break(self, board: Position, time_s: float) -> Rest:
        """A new camera's first look, as it bears on the round that the camera has come to."""
        self._first_look = None
        if is_much_as_it_was(self.state.seen, board):
            self._play_on(time_s)
        if self.state.is_over and not is_only_being_cleared(self.state.seen, board):
            self.start_afresh()
            return Rest(board, is_first=True)
        self.take(NewCamera(board), time_s)
        break_s = max(time.time() - self._seen_at_s, SHORTEST_BREAK_S)
        return Rest(board, outage=Outage(OutageCause.NO_FRAMES, break_s))

    def _play_on(self, time_s: float) -> None:
        """In a round that was cut short, unless a person has settled it."""
        ended = self.keeper.last
        if self.state.is_cut_short and ended and ended.follows_the_camera:
            self.keeper.withdraw(self.round_name)
            self.go_on_with(self.log.reopened(time_s))

    @property
    def _has_play_moved_on(self) -> bool:
        """To another game, or past the round that was cut short, as by typing the next."""
        ended = self.keeper.last if self.state.is_cut_short else None
        is_followed = ended and ended.game and ended.stored not in ended.game.all_rounds[-1:]
        return bool(is_followed) or self._has_another_game

    @property
    def _has_another_game(self) -> bool:
        game = self.keeper.game
        return (game.id if game else None) != self.state.next_settings.game_id

    def _restart(self, opening: RoundState) -> None:
        self.log, self._has_news, self._first_look = self.log.restarted(opening), True, None

    def _announce(self, announcements: Sequence[Announcement]) -> None:
        self._outbox += announcements
        self._has_news |= bool(announcements)


def _is_resumed(before: Game | None, now: Game) -> bool:
    return before is not None and before.abandoned and not now.abandoned
