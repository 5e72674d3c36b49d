"""Whose each disc is, and whose each shot."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from crokinole_imaging.geometry import lengths
from scoring.colors import MAX_SIDES
from vision.color import ColorSample, color_distance
from vision.live.observations import Measurement
from vision.live.track import parameters
from vision.mixture import sort_into_sides
from vision.palette import USUAL_SIDES, Palette

TRACKED_DISC_LOG_ODDS = 5.0  # that what has a track is a disc
GLIMPSED_COVARIANCE = np.eye(3) * 8**2  # Lab: the observer's colours are rough
SEAT_MEMORY_SHOTS = 6


class Sides:
    """Unless the sides are named, a third is believed only when it is seen to play."""

    def __init__(self, colors: Sequence[str] | None) -> None:
        self.palette = Palette.of(colors)
        self.shooters: Counter[str] = Counter()
        self._last_shooter: str | None = None
        self._origins: dict[str, deque[np.ndarray]] = defaultdict(
            lambda: deque(maxlen=SEAT_MEMORY_SHOTS)
        )

    def learn(self, discs: Sequence[Measurement], *, were_shot: bool) -> None:
        most_sides = max(len(self.palette.colors) + were_shot, USUAL_SIDES)
        if not self.palette.colors:  # a board in play may show many, if each has several discs
            palette = self._sorted(discs, MAX_SIDES)
            counts = Counter(palette.side_of(disc.color) for disc in discs)
            most_sides = MAX_SIDES if min(counts.values(), default=0) > 1 else USUAL_SIDES
        self.palette = self._sorted(discs, min(most_sides, MAX_SIDES))

    def of(self, color: ColorSample) -> dict[str, float]:
        """The probability of each, the likeliest first. That one is a side from now on."""
        probabilities = self.palette.probabilities(color)
        self.palette = self.palette.with_side(next(iter(probabilities)))
        return probabilities

    def log_odds_with_color(self, disc: Measurement) -> float:
        return disc.log_odds + self.palette.log_odds_by_color(disc.color)

    def glimpsed(self, lab: np.ndarray) -> str | None:
        """The side whose colour is plainly the nearest to a rough one."""
        distances = {side: color_distance(lab, own) for side, own in self.palette.seen.items()}
        near = [side for side in distances if distances[side] < parameters.SAME_DISC_DISTANCE]
        return near[0] if len(near) == 1 else None

    def forget(self, side: str) -> None:
        """It was made for a mark on the board."""
        labs = {color: lab for color, lab in self.palette.labs.items() if color != side}
        if not (self.palette.named_by_user or self.shooters[side]):
            self.palette = replace(self.palette, labs=labs)

    def shooter(
        self, gained: Counter[str], labs: Sequence[np.ndarray], origin_mm: np.ndarray | None
    ) -> str | None:
        """The side that has a disc more. Or else by the disc's glimpses, the seat and the turn."""
        if gained:
            side = gained.most_common(1)[0][0]
        elif labs:
            color = ColorSample(np.median(labs, 0), GLIMPSED_COVARIANCE)
            by_color = self.palette.probabilities(color)
            side = max(by_color, key=lambda one: self._log_odds(one, by_color[one], origin_mm))
        elif self.palette.colors:
            side = max(self.palette.colors, key=lambda one: self._log_odds(one, 1, origin_mm))
        else:
            return None
        self.palette, self._last_shooter = self.palette.with_side(side), side
        self.shooters[side] += 1
        if origin_mm is not None:
            self._origins[side].append(origin_mm / lengths(origin_mm))
        return side

    def _log_odds(self, side: str, by_color: float, origin_mm: np.ndarray | None) -> float:
        log_odds = max(float(np.log(by_color + 1e-9)), -parameters.MOST_SAID_BY_COLOR)
        if side == self._last_shooter:
            log_odds += parameters.TWICE_RUNNING_LOG_ODDS
        if origin_mm is not None and self._seat_of(origin_mm) not in (side, None):
            log_odds += parameters.OTHER_SEAT_LOG_ODDS
        return log_odds

    def _seat_of(self, origin_mm: np.ndarray) -> str | None:
        """The side that has shot from nearest to there, if that is within a quadrant's half."""
        cosines = {
            side: max(way @ origin_mm for way in ways) / lengths(origin_mm)
            for side, ways in self._origins.items()
        }
        side = max(cosines, key=cosines.__getitem__, default=None)
        return side if side and cosines[side] > np.cos(np.pi / 4) else None

    def _sorted(self, discs: Sequence[Measurement], most_sides: int) -> Palette:
        colors, log_odds = [disc.color for disc in discs], [TRACKED_DISC_LOG_ODDS] * len(discs)
        return sort_into_sides(colors, log_odds, self.palette, most_sides)
