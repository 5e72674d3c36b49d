"""Watches the hole in every frame, since a 20 may be lifted out before the board is at rest."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from scoring.events import KnockedOut, Sunk
from scoring.values import HOLE_RADIUS_MM
from vision.hole import HoleAppearance, twenty_log_odds
from vision.live.background import Change
from vision.live.blobs import NOISE_MARGIN
from vision.live.hands import reaches_in
from vision.live.inventory import Inventory
from vision.live.masks import AROUND_THE_HOLE
from vision.live.rectified import GRID, GRID_RADII_MM, PER_CENT, strongest_channel, surface_median
from vision.live.segment import MotionSegment
from vision.reading import PLAIN_LOG_ODDS, SURE_LOG_ODDS

HOLE_SETTLE_S = 0.05
HAND_MEMORY_S = 0.5  # a change this soon after the hole was hidden may have happened then
KNOCK_OUT_S = 1.0  # a disc must have passed this lately, to have knocked a 20 out
NEW_LOOK_CONTRAST = 1.5  # over the noise
# From frame to frame, the hole is still if it changes by less than these shares: of that contrast,
# or of how new it looks.
JITTER_SHARE_OF_LIMIT, JITTER_SHARE_OF_CHANGE = 0.7, 0.22

# What a change against the empty board says, at one unit of log odds for each per cent.
EMPTY_DRIFT = 3.0  # per cent: how far an empty hole's look wanders with the light
EVEN_SHARE = 0.25  # of the most changed side: a sunk disc changes every side by more
MAX_LOG_ODDS_BY_CHANGE = 3.0

_IN_THE_HOLE = GRID_RADII_MM < HOLE_RADIUS_MM
_X_MM, _Y_MM = GRID.points_mm[_IN_THE_HOLE].T
_SIDE_MEANS = np.array([_X_MM > 5, _X_MM < -5, _Y_MM > 5, _Y_MM < -5], np.float32)
_SIDE_MEANS /= _SIDE_MEANS.sum(1, keepdims=True)


def _mean_contrast(one: np.ndarray, other: np.ndarray) -> float:
    return float(strongest_channel((one - other)[None]).mean())


def _log_odds_by_change(change: Change) -> float:
    """A sunk disc changes the hole on every side; one that hangs over it, on one."""
    brightness = change.log_bgr[_IN_THE_HOLE].max(1).mean() - surface_median(change.log_bgr).max()
    # The look of a dark floor wanders by more per cent than that of a pale one.
    sides = _SIDE_MEANS @ change.from_empty[_IN_THE_HOLE] * np.exp(min(brightness, 0) / PER_CENT)
    evenly = float(sides.min() - max(EMPTY_DRIFT, EVEN_SHARE * sides.max()))
    return float(np.clip(evenly, -MAX_LOG_ODDS_BY_CHANGE, MAX_LOG_ODDS_BY_CHANGE))


def _is_emptier(hole: HoleAppearance, earlier: HoleAppearance) -> bool:
    return hole.log_odds_by_shape < earlier.log_odds_by_shape - PLAIN_LOG_ODDS


@dataclass
class HoleSinceRest:
    """What the hole has done since the last rest."""

    sunk: str | None = None  # the side of a disc seen to fall in, even if it was snatched since
    filled_unseen: bool = False  # one came to lie there while the hole was hidden

    @property
    def has_a_new_disc(self) -> bool:
        return bool(self.sunk or self.filled_unseen)


class _ChangeDetector:
    """Whether the hole's pixels differ from when it was last judged, and have stopped changing."""

    def __init__(self) -> None:
        self.looks_new = False
        self._judged: np.ndarray | None = None
        self._anchor: np.ndarray | None = None  # from when they stopped
        self._still_since_s = 0.0

    def has_settled(self, change: Change, time_s: float) -> bool:
        pixels = change.log_bgr[_IN_THE_HOLE]
        if self._judged is None:
            self._judged = pixels
        contrast = _mean_contrast(pixels, self._judged)
        limit = NEW_LOOK_CONTRAST + NOISE_MARGIN * change.noise
        jitter = max(JITTER_SHARE_OF_LIMIT * limit, JITTER_SHARE_OF_CHANGE * contrast)
        if self._anchor is None or _mean_contrast(pixels, self._anchor) > jitter:
            self._anchor, self._still_since_s = pixels, time_s
        self.looks_new = contrast >= limit
        return self.looks_new and time_s - self._still_since_s >= HOLE_SETTLE_S

    def interrupt(self) -> None:
        self._anchor = None

    def mark_judged(self, change: Change) -> None:
        self._judged, self.looks_new = change.log_bgr[_IN_THE_HOLE], False


class HoleWatch:
    """Says when to inspect the hole. `vision.hole` judges it then, and the change adds to that."""

    def __init__(self, first: HoleAppearance | None, inventory: Inventory) -> None:
        self.color: str | None = None  # the side of the disc that is in it
        self.unclear: HoleAppearance | None = None  # its first look, while that may be a disc's
        self.since_rest = HoleSinceRest()
        self._inventory, self._changes = inventory, _ChangeDetector()
        self._latest = self._empty = first
        self._hidden_at_s: float | None = None  # until the hole has been seen to be as it was
        if first is None:
            return
        log_odds = twenty_log_odds(first, inventory.palette)
        if log_odds > PLAIN_LOG_ODDS:
            self.color, self._empty = inventory.side_in_hole(first), None
        elif log_odds > -SURE_LOG_ODDS:
            self.unclear = first  # a black disc and a black floor look alike, until one is lifted

    @property
    def is_unsettled(self) -> bool:
        return self._changes.looks_new or self._hidden_at_s is not None

    @property
    def awaits_judgement(self) -> bool:
        """Whether it has changed in plain view, and has not been inspected since."""
        return self._changes.looks_new and self._hidden_at_s is None

    def note_hidden(self, time_s: float) -> None:
        self._hidden_at_s = time_s
        self._changes.interrupt()

    def see(
        self,
        change: Change,
        time_s: float,
        inspect: Callable[[], HoleAppearance],
        segment: MotionSegment,
    ) -> list[Sunk | KnockedOut]:
        """`inspect` runs the networks, and is called only when the hole has come to look new."""
        if not self._is_worth_inspecting(change, time_s):
            return []
        self._changes.mark_judged(change)
        hole = self._latest = inspect()
        by_change, was_hidden = _log_odds_by_change(change), self._hidden_at_s is not None
        if self.unclear and was_hidden and _is_emptier(hole, self.unclear) and by_change > 0:
            return [self._was_a_disc(self.unclear, hole)]
        log_odds = twenty_log_odds(hole, self._inventory.palette, self._empty)
        if self._empty:
            log_odds += by_change
        if not (segment.discs_moved or was_hidden) and (self.color or log_odds < PLAIN_LOG_ODDS):
            return []  # only the light has changed
        color = self._inventory.side_in_hole(hole) if log_odds > 0 else None
        if self.color and not segment.passed_the_hole_since(time_s - KNOCK_OUT_S):
            was_hidden = True  # nothing struck it, so it was lifted unseen, and still counts
        return self._now_holding(color, was_hidden=was_hidden)

    def start_from_rest(self) -> None:
        """The background has just been renewed: if the hole is empty, it now shows it so."""
        self.since_rest = HoleSinceRest()
        if self.color is None and self._empty is None:
            self._empty = self._latest

    def _is_worth_inspecting(self, change: Change, time_s: float) -> bool:
        if change.hand[AROUND_THE_HOLE].any():
            self.note_hidden(time_s)
            return False
        if self._changes.has_settled(change, time_s):
            return not change.is_blurred or self._may_be_snatched(change)
        was_hidden_long_ago = (
            self._hidden_at_s is not None and time_s - self._hidden_at_s > HAND_MEMORY_S
        )
        if was_hidden_long_ago and not self._changes.looks_new:
            self._hidden_at_s = None
        return False

    def _may_be_snatched(self, change: Change) -> bool:
        """A blurred hole is left until it is sharp, unless a hand will be there first."""
        return not self.color and reaches_in(change.hand) and _log_odds_by_change(change) > 0

    def _was_a_disc(self, first: HoleAppearance, emptier: HoleAppearance) -> Sunk:
        self.unclear, self._empty = None, emptier
        return Sunk(self._inventory.side_in_hole(first))

    def _now_holding(self, color: str | None, *, was_hidden: bool) -> list[Sunk | KnockedOut]:
        held, self.color = self.color, color
        if held == color:
            return []
        self.unclear = None
        if was_hidden:
            self.since_rest.filled_unseen = bool(color) and not (held or self.since_rest.sunk)
            return []
        self.since_rest.sunk = color
        events: list[Sunk | KnockedOut] = [KnockedOut(held)] if held else []
        if color:
            events.append(Sunk(color))
        return events
