"""What moves on the board by itself, as against in a hand."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from crokinole_imaging.geometry import lengths
from vision.color import color_distance
from vision.live.observations import Observation, Sighting
from vision.live.track import parameters
from vision.shots.tracks import FASTEST_MM_S

LEAD_IN_S = 0.3  # before a disc is known to slide, its first sightings are kept so long
SET_UP_MEMORY_S = 3.0  # the shooter's own hand may hide the disc for as long as the aim takes
ON_THE_LINE_MM = 28.0
SMALLEST_STEP_MM = 3.0
SLID_UNSEEN_MM = 80.0  # between where a disc was last seen to slide and where it stops
EDGE_ZONE_MM = 70.0  # inside the outer ring: a disc that is last seen here may have left


@dataclass(frozen=True, eq=False)
class Glimpse:
    """A sighting of a disc that is not known to lie where it is."""

    time_s: float
    sighting: Sighting
    is_free: bool  # of every hand's reach

    @property
    def xy_mm(self) -> np.ndarray:
        return self.sighting.xy_mm


class Motion:
    """From the first disc that slides to the next rest."""

    def __init__(self, ring_mm: float) -> None:
        self.ring_mm = ring_mm
        self.frames: deque[list[Glimpse]] = deque()
        self.began_s: float | None = None
        self.slid_s = -np.inf  # when a disc last slid
        self.exit_s = -np.inf  # when one last slid by the edge, whence it may come back
        self.has_hidden_the_hole = False
        self._slid_mm: list[np.ndarray] = []
        self._times_s: deque[float] = deque()
        self._on_the_line: deque[Glimpse] = deque()

    @property
    def glimpses(self) -> list[Glimpse]:
        return [glimpse for frame in self.frames for glimpse in frame]

    @property
    def frame_s(self) -> float:
        """The usual time from one frame to the next."""
        return float(np.median(np.diff(self._times_s))) if len(self._times_s) > 1 else 0.0

    def add(self, sightings: list[Sighting], seen: Observation) -> None:
        time_s = seen.time_s
        glimpses = [
            Glimpse(time_s, one, seen.cover.distance_mm(one.xy_mm) > parameters.REACH_MM)
            for one in sightings
            if lengths(one.xy_mm) < self.ring_mm + ON_THE_LINE_MM
        ]
        if self.began_s is None:
            self._forget_before(time_s)
            self._on_the_line += filter(self._is_set_up, glimpses)
        if seen.is_repeat:
            return
        moving = [glimpse for glimpse in glimpses if not glimpse.sighting.is_still]
        for glimpse in (one for one in moving if self._slides(one, glimpses)):
            self._slid_mm.append(glimpse.xy_mm)
            self.began_s, self.slid_s = self.began_s or time_s, time_s
            if lengths(glimpse.xy_mm) > self.ring_mm - EDGE_ZONE_MM:
                self.exit_s = time_s
        self.frames.append(moving)
        self._times_s.append(time_s)
        if time_s - self.slid_s < parameters.GONE_S:
            self.has_hidden_the_hole |= hides_the_hole(seen)

    def set_up_discs(self) -> list[Glimpse]:
        """Where discs stood on the shooting line before anything slid, the latest first."""
        return list(reversed(self._on_the_line))

    def led_to(self, xy_mm: np.ndarray) -> bool:
        """Whether a disc came there with no hand on it."""
        return any(lengths(at_mm - xy_mm) < SLID_UNSEEN_MM for at_mm in self._slid_mm)

    def _forget_before(self, time_s: float) -> None:
        while self._times_s and self._times_s[0] < time_s - LEAD_IN_S and len(self._times_s) > 1:
            self._times_s.popleft()
            self.frames.popleft()
        while self._on_the_line and self._on_the_line[0].time_s < time_s - SET_UP_MEMORY_S:
            self._on_the_line.popleft()

    def _is_set_up(self, glimpse: Glimpse) -> bool:
        is_on_the_line = abs(lengths(glimpse.xy_mm) - self.ring_mm) < ON_THE_LINE_MM
        return bool(is_on_the_line and glimpse.sighting.is_still)

    def _slides(self, glimpse: Glimpse, frame: list[Glimpse]) -> bool:
        """By its streak, or because a disc of its colour has just left a place within reach."""
        sighting = glimpse.sighting
        is_plain = glimpse.is_free and sighting.probability > parameters.PLAIN_PROBABILITY
        if not is_plain or lengths(glimpse.xy_mm) > self.ring_mm:
            return False
        if lengths(sighting.streak_mm) > parameters.SLIDING_STREAK_MM:
            return True
        return any(
            lengths(glimpse.xy_mm - last.xy_mm) < FASTEST_MM_S * (glimpse.time_s - last.time_s)
            and color_distance(sighting.lab, last.sighting.lab) < parameters.SAME_DISC_DISTANCE
            and all(lengths(now.xy_mm - last.xy_mm) > SMALLEST_STEP_MM for now in frame)
            for last in (self.frames[-1] if self.frames else [])
        )


def hides_the_hole(seen: Observation) -> bool:
    return seen.cover.distance_mm(np.zeros(2)) < parameters.UNDER_COVER_MM
