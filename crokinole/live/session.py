"""One run of `watch`: the engine, the game it books into, and what people tell it."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from crokinole.games.photo_round import evidence_of, round_of
from crokinole.games.records import Game
from crokinole.games.store import Store
from crokinole.live.engine import Engine, event_json, sides_json
from crokinole.live.sources import Frame
from crokinole.photo import Photo
from crokinole.result import Result
from scoring.colors import side_meant
from scoring.errors import CrokinoleError, InputError
from scoring.events import ChangeTwenties, EndRound, Event, Overrule, RoundEvent
from scoring.play import to_lift
from scoring.position import Correction, Status
from scoring.turns import next_to_shoot

UNDO_DEPTH = 50
AIMING = ("cropped", "glare", "fit")  # the doubts that moving the camera would settle


class Session:
    """Safe to use from the frame loop and from the page's threads at once."""

    def __init__(
        self,
        engine: Engine,
        announce: Callable[[Event], None],
        game: Game | None = None,
        *,
        follow_newest: bool = False,
    ) -> None:
        self.engine, self.game, self._announce = engine, game, announce
        self.frame: Frame | None = None
        self.interruption: str | None = None  # what is waited for while no frames come
        self.last_round: RoundEvent | None = None
        self.notice = ""  # what became of the last round
        self.unbooked = 0
        self.pinned_game_id = game.id if game and not follow_newest else None
        self._store = Store()
        self._counted_in: Result | None = None  # the rest that the running score was read from
        self._undo: deque[Callable[[], None]] = deque(maxlen=UNDO_DEPTH)
        self._lock = threading.RLock()

    def see(self, frame: Frame) -> None:
        with self._lock:
            self.frame, self.interruption = frame, None
            self._handle(self.engine.see(frame.bgr, frame.time_s))
            play, watcher = self.engine.play, self.engine.watcher
            if play.final is None and play.counted is watcher.position:
                self._counted_in = self._result(watcher.rest_frame)

    def finish(self) -> None:
        with self._lock:
            self._handle(self.engine.finish())

    def change_twenties(self, color: str, by: int) -> None:
        with self._lock:
            color = side_meant(color, self.engine.play.position.colors)
            if by > 0 or color in self.engine.play.twenties:
                self._handle(self.engine.apply([ChangeTwenties(color, by)]))
                self._undo.append(
                    lambda: self._handle(self.engine.apply([ChangeTwenties(color, -by)]))
                )

    def correct(self, correction: Correction) -> None:
        with self._lock:
            before = self.engine.watcher.position
            self._handle(self.engine.correct(before.corrected(correction)))
            after = self.engine.watcher.position

            def take_back() -> None:
                if self.engine.watcher.position is after:
                    self._handle(self.engine.correct(before))

            self._undo.append(take_back)

    def overrule(self, *, foul: bool) -> None:
        with self._lock:
            self._handle(self.engine.apply([Overrule(foul)]))

    def end_round(self) -> None:
        with self._lock:
            self._handle(self.engine.apply([EndRound()]))

    def undo(self) -> None:
        """Take back the last thing that a person did, or the last round."""
        with self._lock:
            if not self._undo:
                raise InputError("There is nothing to undo.")
            self._undo.pop()()

    def _handle(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, RoundEvent):
                self._close_round(event)
            self._announce(event)

    def _close_round(self, event: RoundEvent) -> None:
        self.last_round, self.notice = event, ""
        round_id = self._book(event, self.game) if self.game else None

        def take_back() -> None:
            if self.game:
                game = self._store.game(self.game.id)
                for stored in (*game.rounds, *game.held):
                    if stored.id == round_id:
                        self.game = self._store.remove(game, stored)
            self.engine.play = replace(self.engine.play, over=False, reopened=self.engine.play.over)
            self.last_round, self.notice = None, "The last round was taken back."

        self._undo.clear()
        self._undo.append(take_back)

    def _book(self, event: RoundEvent, game: Game) -> int | None:
        result = replace(self._counted_in or Result(""), position=event.position)
        held_for = event.position.message if event.status is Status.REVIEW else None
        try:
            newest = self._store.game(self.pinned_game_id)
            game = newest if newest.setup.colors == game.setup.colors else game
            evidence = evidence_of(result) if result.scored else None
            self.game = self._store.book(
                game.id, round_of(result), evidence, held_for=held_for, again=True
            )
        except CrokinoleError as error:
            self.notice, self.unbooked = f"The round was not booked. {error}", self.unbooked + 1
            return None
        self.notice = (
            "The round is held until you confirm it, on the page or with `crokinole game confirm`."
            if held_for
            else f"Booked as round {len(self.game.rounds)} of game {game.id}."
        )
        return max(stored.id for stored in (*self.game.rounds, *self.game.held))

    def _result(self, bgr: np.ndarray | None) -> Result | None:
        watcher = self.engine.watcher
        if bgr is None or watcher.calibration is None:
            return None
        return Result(
            "", watcher.position, Photo(bgr, (bgr.shape[1], bgr.shape[0])), watcher.calibration
        )

    def result(self) -> Result | None:
        """The newest frame, with the discs as they last stood still."""
        with self._lock:
            return self._result(self.frame.bgr if self.frame else None)

    def state(self) -> dict[str, Any]:
        """All that a scoreboard shows."""
        with self._lock:
            play, watcher = self.engine.play, self.engine.watcher
            referee, sides = play.terms.referee, play.position.sides
            shot = play.last_shot if referee else None
            return {
                "time_s": self.engine.time_s,
                "waiting_for": self.interruption or watcher.waiting_for,
                "aiming": [d.message for d in watcher.position.doubts if d.kind in AIMING],
                "sides": [
                    side | {"discs_left": play.discs_left(side["color"]) if referee else None}
                    for side in sides_json(sides)
                ],
                "turn": next_to_shoot(play.shots, [side.color for side in sides])
                if referee and not (play.used_up or play.over)
                else None,
                "over": play.over,
                "shot": shot and event_json(shot),
                "to_lift": [disc.id for disc in to_lift(play, play.board)] if referee else [],
                "fouled_twenties": list(play.fouled_twenties),
                "round": self.last_round and event_json(self.last_round),
                "notice": self.notice,
                "can_undo": bool(self._undo),
                "tournament": not play.terms.house.any_return_is_out,
            }
