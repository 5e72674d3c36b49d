"""Watches the hole in every frame, since a 20 may be lifted out before the board is at rest."""

from collections.abc import Callable

import numpy as np

from scoring.events import KnockedOut, Sunk
from vision.live.backdrop import Change, strongest_channel, typical
from vision.live.overhead import POINTS_MM, REACH_MM

SETTLE_S = 0.05
HAND_MEMORY_S = 0.5  # a change this soon after a hand was over the hole is the hand's doing
LEAST_CHANGE = 1.5  # per cent over the noise
CENTRED_MM = 6.0  # a disc this near the middle can only have fallen in
DRIFT = 3.0  # per cent: how far an empty hole's look wanders with the light
PRIOR_LOG_ODDS = -2.0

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
    def __init__(self, color: str | None, log_odds_by_shape: float = 0.0) -> None:
        self.color = color  # of the disc that is in it
        self._by_shape = log_odds_by_shape
        # How much this hole, when empty, looks like a disc. None until it has been seen empty.
        self._when_empty: float | None = None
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
        log_odds_by_shape: Callable[[], float],
        color_of: Callable[[np.ndarray], str],
    ) -> list[Sunk | KnockedOut]:
        """The callbacks look closer, and are called only when the hole has come to look new."""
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
        log_odds = self._by_shape = log_odds_by_shape()
        if self._when_empty is not None:
            log_odds += PRIOR_LOG_ODDS - self._when_empty / 2 + _log_odds_by_change(change)
        was, self.color = self.color, color_of(look) if log_odds > 0 else None
        if was == self.color or time_s - self._hand_at_s < HAND_MEMORY_S:
            return []
        return [*([KnockedOut(was)] if was else []), *([Sunk(self.color)] if self.color else [])]

    def distrust(self, time_s: float) -> None:
        """The view has jumped, so a change now is no shot's doing."""
        self._hand_at_s = time_s - HAND_MEMORY_S / 2

    def learn_empty(self) -> None:
        """The backdrop has just been renewed: if the hole is empty, it now shows it so."""
        if self.color is None and self._when_empty is None:
            self._when_empty = max(self._by_shape, -8.0)
