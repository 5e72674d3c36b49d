"""Whose each disc is."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scoring.colors import MAX_SIDES
from vision.color import ColorSample, color_distance
from vision.live.observations import Measurement
from vision.live.track import parameters
from vision.mixture import sort_into_sides
from vision.palette import USUAL_SIDES, Palette

TRACKED_DISC_LOG_ODDS = 5.0  # that what has a track is a disc
GLIMPSED_COVARIANCE = np.eye(3) * 8**2  # Lab: the observer's colours are rough


class Sides:
    """Unless the sides are named, a third is believed only when it is seen to play."""

    def __init__(self, colors: Sequence[str] | None) -> None:
        self.palette = Palette.of(colors)
        self.shooters: Counter[str] = Counter()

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

    def of_glimpses(self, labs: Sequence[np.ndarray]) -> dict[str, float]:
        """The probability of each, by rough colours of one disc. With none, any is as likely."""
        if not labs:
            return dict.fromkeys(self.palette.colors, 1.0)
        return self.palette.probabilities(ColorSample(np.median(labs, 0), GLIMPSED_COVARIANCE))

    def note_a_shot(self, side: str) -> None:
        self.palette = self.palette.with_side(side)
        self.shooters[side] += 1

    def _sorted(self, discs: Sequence[Measurement], most_sides: int) -> Palette:
        colors, log_odds = [disc.color for disc in discs], [TRACKED_DISC_LOG_ODDS] * len(discs)
        return sort_into_sides(colors, log_odds, self.palette, most_sides)
