"""A camera's rounds: keeps the log of the present one in step with the games file."""

import time
from collections.abc import Callable

from crokinole.games import booking
from crokinole.games.records import Game, Place, StoredRound
from crokinole.live.options import WatchOptions
from crokinole.live.scorekeeper import Scorekeeper
from crokinole.live.view import View
from crokinole.result import Result
from scoring.colors import side_meant
from scoring.errors import CrokinoleError, InputError
from scoring.events import ChangeTwenties, EndRound, Event, HumanEvent, NewSettings
from scoring.live.announcements import Announcement, RoundEnded, Undone
from scoring.live.log import RoundLog, Step
from scoring.live.state import RoundState
from scoring.position import Position

RETRY_S = 10.0  # between tries to save rounds, while the games file cannot be written


class StaleUndoError(CrokinoleError):
    """Undo would now do something other than what was shown."""


class LiveRounds:
    """Only one thread may use it at a time. Each `time_s` is by the source's clock."""

    def __init__(
        self, options: WatchOptions, keeper: Scorekeeper, announce: Callable[[Announcement], None]
    ) -> None:
        self._options, self._keeper, self._announce = options, keeper, announce
        self._log = RoundLog(RoundState())
        self._retried_at_s = time.monotonic()
        self.picture: Result | None = None  # of the rest that the running score was read from
        self.commands = 0  # how many people have given, so that a stale undo can be told

    @property
    def state(self) -> RoundState:
        return self._log.state

    def view(self) -> View:
        return View(
            round_state=self.state,
            last_human_entry=self._log.undoable,
            place=self._keeper.place,
            game=self._keeper.game,
            last=self._keeper.last,
            commands=self.commands,
        )

    def take(self, event: Event, time_s: float) -> None:
        self._go_on_with(self._log.after(event, time_s))

    def start_afresh(self, board: Position) -> None:
        """Between rounds, or when one is over."""
        number = self.state.number + 1 if self.state.is_over else self.state.number
        settings = self._options.settings_for(self._keeper.game)
        self._log = self._log.restarted(RoundState.opening(settings, board, number))

    def catch_up(self, time_s: float) -> None:
        """With what others have done in the games file."""
        keeper = self._keeper
        if time.monotonic() - self._retried_at_s > RETRY_S:
            keeper.retry()
            self._retried_at_s = time.monotonic()
        keeper.refresh()
        settings = self._options.settings_for(keeper.game)
        if settings != self.state.next_settings:
            self.take(NewSettings(settings), time_s)
        if keeper.last and keeper.last.stored and self.view().is_last_round_reopened:
            self.take(EndRound(), time_s)  # it has been redone

    def book_at(self, place: Place, time_s: float) -> None:
        self._keeper.place = place
        self._keeper.refresh()
        ended = self.view().on_the_board
        is_in_a_game = ended is not None and ended.game is not None
        settings = self._options.settings_for(self._keeper.game)
        self.take(NewSettings(settings, at_once=not is_in_a_game), time_s)

    def say(self, event: HumanEvent, time_s: float) -> None:
        """Take a person's event, unless the round has since been changed in its game."""
        ended = self.view().on_the_board
        if ended and not ended.follows_the_camera:
            advice = "Correct it in the game." if ended.stored else "Redo it, or clear the board."
            raise InputError(f"This round no longer follows the camera. {ended.notice} {advice}")
        self.take(event, time_s)

    def change_twenties(self, typed_color: str, by: int, time_s: float) -> None:
        view = self.view()
        color = side_meant(typed_color, [side.color for side in view.sides])
        ended = view.on_the_board
        if ended and ended.game and ended.stored and not ended.follows_the_camera:
            self._change_stored_twenties(ended.game, ended.stored, color, by)
        else:
            self.say(ChangeTwenties(color, by), time_s)

    def undo(self, step: str | None, time_s: float) -> None:
        view = self.view()
        offer, last = view.undo, view.last
        if step is not None and (offer is None or offer.step != step):
            raise StaleUndoError("Nothing was undone, for things have moved on. Look again.")
        if offer is None:
            raise InputError("There is nothing to undo.")
        if view.undoable_entry:
            self._announce(Undone(time_s, offer.label))
            self._go_on_with(self._log.without(view.undoable_entry, time_s))
            return
        if last and last.game and last.stored:
            booking.take_back(self._keeper.store, last.game.id, last.stored.id)
        self._announce(Undone(time_s, offer.label))
        if view.can_reopen:
            self._keeper.unsaved.pop(self.state.number, None)
            self._go_on_with(self._log.reopened(time_s))

    def redo(self) -> None:
        last = self._keeper.last
        if not (last and last.game and last.redoable):
            raise InputError("There is nothing to redo.")
        booking.redo(self._keeper.store, last.game.id, revision=last.game.revision)

    def _change_stored_twenties(self, game: Game, stored: StoredRound, color: str, by: int) -> None:
        side, counts = game.setup.colors.index(color), list(stored.played.twenties)
        counts[side] = max(counts[side] + by, 0)
        booking.correct(
            self._keeper.store,
            game.id,
            stored.id,
            totals=stored.played.with_twenties(counts).totals,
            twenties={side: counts[side]},
            revision=game.revision,
        )

    def _go_on_with(self, step: Step) -> None:
        self._log, announcements = step
        for announcement in announcements:
            if isinstance(announcement, RoundEnded):
                self._keeper.keep(announcement, self.picture)
            self._announce(announcement)
