"""Watches the hole in every frame, since a 20 may be lifted out before the board is at rest."""

from collections.abc import Callable

import numpy as np

from scoring.events import KnockedOut, Sunk
from vision.hole import HoleLook, twenty_log_odds
from vision.live.backdrop import Change, strongest_channel, typical
from vision.live.overhead import POINTS_MM, REACH_MM
from vision.live.table import Table

SETTLE_S = 0.05
HAND_MEMORY_S = 0.5  # a change this soon after a hand was over the hole is the hand's doing
LEAST_CHANGE = 1.5  # per cent over the noise
CENTRED_MM = 6.0  # a disc this near the middle can only have fallen in
DRIFT = 3.0  # per cent: how far an empty hole's look wanders with the light

_INSIDE = REACH_MM < 17.5
_NEARBY = REACH_MM < 30
_X, _Y = POINTS_MM[_INSIDE].T
_SIDES = np.array([_X > 5, _X < -5, _Y > 5, _Y < -5], np.float32)
_SIDES /= _SIDES.sum(1, keepdims=True)


def _apart(one: np.ndarray, other: np.ndarray) -> float:
    return float(strongest_channel((one - other)[None]).mean())


def _log_odds_by_change(change: Change) -> float:
    """A sunk disc changes the hole on every side; one that hangs over it, on one."""
    darkness = change.level[_INSIDE].max(1).mean() - typical(change.level).max()
    # The look of a dark floor wanders by more per cent than that of a pale one.
    sides = _SIDES @ change.from_empty[_INSIDE] * np.exp(min(darkness, 0) / 100)
    evenly = float(sides.min() - max(DRIFT, 0.25 * sides.max()))
    centred = (np.hypot(*change.blobs[:, :2].T) < CENTRED_MM).any()
    return float(np.clip(evenly, -3, 3)) + 2.5 * bool(centred and evenly > 0)


class HoleWatch:
    """Says when to look in the hole. `vision.hole` judges each look, and a change adds to that."""

    def __init__(self, color: str | None, look: HoleLook | None = None) -> None:
        self.color = color  # of the disc that is in it
        self._look = look
        self._empty: HoleLook | None = None  # until it has been seen empty
        self.learn_empty()
        self._judged: np.ndarray | None = None
        self._previous: np.ndarray | None = None
        self._still_since_s = 0.0
        self.is_unsettled = False  # it looks new, and has yet to be judged
        self._hand_at_s = -np.inf

    def see(
        self,
        change: Change,
        time_s: float,
        look_closely: Callable[[], HoleLook],
        table: Table,
    ) -> list[Sunk | KnockedOut]:
        """`look_closely` is called only when the hole has come to look new."""
        if change.hand[_NEARBY].any():
            self._hand_at_s, self._previous = time_s, None
            return []
        look, least = change.level[_INSIDE], LEAST_CHANGE + 1.5 * change.noise
        if self._judged is None:
            self._judged = look
        novelty = _apart(look, self._judged)
        if self._previous is None or _apart(look, self._previous) > max(
            0.7 * least, 0.22 * novelty
        ):
            self._previous, self._still_since_s = look, time_s
        self.is_unsettled = novelty >= least
        if novelty < least or time_s - self._still_since_s < SETTLE_S:
            return []
        self._judged = look
        close = self._look = look_closely()
        log_odds = twenty_log_odds(close, table.palette, self._empty)
        if self._empty:
            log_odds += _log_odds_by_change(change)
        was, self.color = self.color, table.side_in_hole(close) if log_odds > 0 else None
        if was == self.color or time_s - self._hand_at_s < HAND_MEMORY_S:
            return []
        return [*([KnockedOut(was)] if was else []), *([Sunk(self.color)] if self.color else [])]

    def distrust(self, time_s: float) -> None:
        """The view has jumped, so a change now is no shot's doing."""
        self._hand_at_s = time_s - HAND_MEMORY_S / 2

    def learn_empty(self) -> None:
        """The backdrop has just been renewed: if the hole is empty, it now shows it so."""
        if self.color is None and self._empty is None:
            self._empty = self._look
