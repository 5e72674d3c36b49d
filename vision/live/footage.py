"""The evidence about one shot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from scoring.position import Disc, Position
from vision.live.paths import Frames, Glimpse


@dataclass(frozen=True, eq=False)
class Footage:
    """All that was seen of one shot."""

    frames: Frames
    frame_s: float
    flick: Sequence[Glimpse]  # empty if the shot is known only by what it changed
    before: Position
    after: Position  # a disc that did not move has the id it had before
    pegs_mm: np.ndarray
    left_at_s: Mapping[int, float] = field(
        default_factory=dict
    )  # when a disc's place first changed
    unobstructed: bool = True  # no hand or jolt came between the shot and `after`

    @property
    def moved(self) -> list[Disc]:
        stayed = {disc.id for disc in self.after.discs}
        return [disc for disc in self.before.discs if disc.id not in stayed]

    @property
    def arrived(self) -> list[Disc]:
        stayed = {disc.id for disc in self.before.discs}
        return [disc for disc in self.after.discs if disc.id not in stayed]

    @property
    def unmoved(self) -> list[Disc]:
        stayed = {disc.id for disc in self.after.discs}
        return [disc for disc in self.before.discs if disc.id in stayed]
