"""Watches the hole in every frame, since a 20 may be lifted out before the board is at rest."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from scoring.events import KnockedOut, Sunk
from vision.hole import HoleLook, twenty_log_odds
from vision.live.background import Change
from vision.live.hands import reaches_in
from vision.live.inventory import Inventory
from vision.live.overhead import POINTS_MM, RADIUS_MM, strongest_channel, typical
from vision.live.segment import MotionSegment
from vision.reading import SURE_LOG_ODDS

SETTLE_S = 0.05
HAND_MEMORY_S = 0.5  # a change this soon after the hole was hidden may have happened then
KNOCK_OUT_S = 1.0
LEAST_CHANGE = 1.5  # per cent over the noise
CENTRED_MM = 6.0  # a disc this near the middle can only have fallen in
DRIFT = 3.0  # per cent: how far an empty hole's look wanders with the light
PLAIN_LOG_ODDS = 2 * SURE_LOG_ODDS  # what is believed of one look, with no disc seen to move

_INSIDE = RADIUS_MM < 17.5
NEARBY = RADIUS_MM < 30
_X, _Y = POINTS_MM[_INSIDE].T
_SIDES = np.array([_X > 5, _X < -5, _Y > 5, _Y < -5], np.float32)
_SIDES /= _SIDES.sum(1, keepdims=True)


def _distance(one: np.ndarray, other: np.ndarray) -> float:
    return float(strongest_channel((one - other)[None]).mean())


def _log_odds_by_change(change: Change) -> float:
    """A sunk disc changes the hole on every side; one that hangs over it, on one."""
    darkness = change.level[_INSIDE].max(1).mean() - typical(change.level).max()
    # The look of a dark floor wanders by more per cent than that of a pale one.
    sides = _SIDES @ change.from_empty[_INSIDE] * np.exp(min(darkness, 0) / 100)
    evenly = float(sides.min() - max(DRIFT, 0.25 * sides.max()))
    centred = (np.hypot(*change.blobs[:, :2].T) < CENTRED_MM).any()
    return float(np.clip(evenly, -3, 3)) + 2.5 * bool(centred and evenly > 0)


def _is_emptier(look: HoleLook, earlier: HoleLook) -> bool:
    return look.log_odds_by_shape < earlier.log_odds_by_shape - PLAIN_LOG_ODDS


@dataclass
class HoleNews:
    """What the hole has done since the last rest."""

    sunk: str | None = None  # a disc was seen to fall in, even if it has been snatched since
    filled_unseen: bool = False  # one came to lie there while the hole was hidden

    @property
    def is_new_disc(self) -> bool:
        return bool(self.sunk or self.filled_unseen)


class _Novelty:
    """Whether the hole has come to look new, and has stopped changing."""

    def __init__(self) -> None:
        self.is_new = False
        self._judged: np.ndarray | None = None
        self._previous: np.ndarray | None = None
        self._still_since_s = 0.0

    def has_settled(self, change: Change, time_s: float) -> bool:
        look, least = change.level[_INSIDE], LEAST_CHANGE + 1.5 * change.noise
        if self._judged is None:
            self._judged = look
        novelty = _distance(look, self._judged)
        jitter = max(0.7 * least, 0.22 * novelty)
        if self._previous is None or _distance(look, self._previous) > jitter:
            self._previous, self._still_since_s = look, time_s
        self.is_new = novelty >= least
        return self.is_new and time_s - self._still_since_s >= SETTLE_S

    def interrupt(self) -> None:
        self._previous = None

    def judged(self, change: Change) -> None:
        self._judged, self.is_new = change.level[_INSIDE], False


class HoleWatch:
    """Says when to look in the hole. `vision.hole` judges each look, and a change adds to that."""

    def __init__(self, first: HoleLook | None, inventory: Inventory) -> None:
        log_odds = twenty_log_odds(first, inventory.palette) if first else -np.inf
        is_full = first and log_odds > PLAIN_LOG_ODDS
        self.color = inventory.side_in_hole(first) if first and is_full else None
        # A black disc and a black floor look alike, until one of them is lifted out.
        self.unclear = first if not is_full and log_odds > -SURE_LOG_ODDS else None
        self.news = HoleNews()
        self._inventory, self._novelty = inventory, _Novelty()
        self._look, self._empty = first, None if is_full else first
        self._hidden_at_s: float | None = None  # until the hole has been seen to be as it was

    @property
    def is_unsettled(self) -> bool:
        return self._novelty.is_new or self._hidden_at_s is not None

    def note_hidden(self, time_s: float) -> None:
        self._hidden_at_s = time_s
        self._novelty.interrupt()

    def see(
        self,
        change: Change,
        time_s: float,
        look_closely: Callable[[], HoleLook],
        segment: MotionSegment,
    ) -> list[Sunk | KnockedOut]:
        """`look_closely` is called only when the hole has come to look new."""
        if change.hand[NEARBY].any():
            self.note_hidden(time_s)
            return []
        if not self._novelty.has_settled(change, time_s):
            if not self._novelty.is_new and time_s - (self._hidden_at_s or 0) > HAND_MEMORY_S:
                self._hidden_at_s = None
            return []
        if change.is_blurred and not self._may_be_snatched(change):
            return []
        self._novelty.judged(change)
        look = self._look = look_closely()
        first, was_hidden = self.unclear, self._hidden_at_s is not None
        if first and was_hidden and _is_emptier(look, first) and _log_odds_by_change(change) > 0:
            return [self._was_a_disc(first, look)]
        log_odds = twenty_log_odds(look, self._inventory.palette, self._empty)
        if self._empty:
            log_odds += _log_odds_by_change(change)
        if not (segment.discs_moved or was_hidden) and (self.color or log_odds < PLAIN_LOG_ODDS):
            return []  # only the light has changed
        color = self._inventory.side_in_hole(look) if log_odds > 0 else None
        if self.color and not segment.passed_the_hole_since(time_s - KNOCK_OUT_S):
            was_hidden = True  # nothing struck it, so it was lifted unseen, and still counts
        return self._now_holding(color, was_hidden=was_hidden)

    def _may_be_snatched(self, change: Change) -> bool:
        """A blurred hole is left until it is sharp, unless a hand will be there first."""
        return not self.color and reaches_in(change.hand) and _log_odds_by_change(change) > 0

    def _was_a_disc(self, first: HoleLook, emptier: HoleLook) -> Sunk:
        self.unclear, self._empty = None, emptier
        return Sunk(self._inventory.side_in_hole(first))

    def _now_holding(self, color: str | None, *, was_hidden: bool) -> list[Sunk | KnockedOut]:
        was, self.color = self.color, color
        if was == color:
            return []
        self.unclear = None
        if was_hidden:
            self.news.filled_unseen = bool(color) and not (was or self.news.sunk)
            return []
        self.news.sunk = color
        return [*([KnockedOut(was)] if was else []), *([Sunk(color)] if color else [])]

    def start_from_rest(self) -> None:
        """The background has just been renewed: if the hole is empty, it now shows it so."""
        self.news = HoleNews()
        if self.color is None and self._empty is None:
            self._empty = self._look
