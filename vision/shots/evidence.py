"""The evidence about one shot."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from scoring.position import Disc, Position
from scoring.values import Point
from vision.shots.tracks import Frames, Waypoint

SAME_BLOB_MM = 25.0  # a blob this near to a disc at rest may be that disc


def bases_of(discs: Iterable[Disc]) -> np.ndarray:
    """(n, 2), even of none."""
    return np.array([disc.xy_mm for disc in discs], float).reshape(-1, 2)


def recorded_point(xy_mm: np.ndarray) -> Point:
    """To a tenth of a millimetre, as a shot's record keeps it."""
    return round(float(xy_mm[0]), 1), round(float(xy_mm[1]), 1)


@dataclass(frozen=True, eq=False)
class ShotEvidence:
    """All that was seen of one shot."""

    frames: Frames
    frame_s: float
    flick: Sequence[Waypoint]  # empty if the shot is known only by what it changed
    before: Position
    after: Position  # a disc that did not move has the id it had before
    pegs_mm: np.ndarray
    left_at_s: Mapping[int, float] = field(default_factory=dict)  # when a place first changed
    set_up_mm: np.ndarray | None = None  # where the disc stood on the shooting line, if seen
    is_partly_hidden: bool = False  # so `before` and `after` may not show all that it did

    @property
    def observations(self) -> list[Waypoint]:
        return [observation for frame in self.frames for observation in frame]

    def frames_after(self, time_s: float) -> Frames:
        return [frame for frame in self.frames if frame and frame[0].time_s > time_s]

    def left_s(self, disc: Disc) -> float:
        """When it left its place; never, if that was not seen."""
        return self.left_at_s.get(disc.id, np.inf)

    @property
    def first_left_s(self) -> float:
        return min(map(self.left_s, self.moved), default=np.inf)

    @property
    def shot_discs_run(self) -> Sequence[Waypoint]:
        """The flick, unless a disc had been struck by then: it may be that disc's run."""
        return self.flick if self.flick and self.flick[0].time_s < self.first_left_s else []

    @property
    def moved(self) -> list[Disc]:
        stayed = {disc.id for disc in self.after.discs}
        return [disc for disc in self.before.discs if disc.id not in stayed]

    @property
    def arrived(self) -> list[Disc]:
        were_there = {disc.id for disc in self.before.discs}
        return [disc for disc in self.after.discs if disc.id not in were_there]

    @property
    def unmoved(self) -> list[Disc]:
        stayed = {disc.id for disc in self.after.discs}
        return [disc for disc in self.before.discs if disc.id in stayed]
