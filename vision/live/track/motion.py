"""What moves on the board by itself, as against in a hand."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from crokinole_imaging.geometry import lengths
from vision.color import color_distance
from vision.live.observations import Cover, Observation, Sighting
from vision.live.track import parameters
from vision.shots.tracks import FASTEST_MM_S

LEAD_IN_S = 0.3  # before a disc is known to slide, its first sightings are kept so long
SET_UP_MEMORY_S = 3.0  # the shooter's own hand may hide the disc for as long as the aim takes
ON_THE_LINE_MM = 24.0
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

    @property
    def is_sure(self) -> bool:
        return self.sighting.probability > parameters.SURE_PROBABILITY


class Motion:
    """From the first disc that slides to the next rest."""

    def __init__(self, ring_mm: float) -> None:
        self.ring_mm = ring_mm
        self.frames: deque[list[Glimpse]] = deque()
        self.began_s: float | None = None
        self.slid_s = -np.inf  # when a disc last slid
        self.exit_s = -np.inf  # when one last slid by the edge, whence it may come back
        self.has_hidden_the_hole = False
        self.began_by_a_hand = False  # one was over the discs in play
        self._cover, self._still_mm = Cover(), list[np.ndarray]()
        self.snatched: list[Sighting] = []  # discs that stopped, and that a hand came to
        self._stopped: list[Sighting] = []
        self._last_glimpses: list[Glimpse] = []
        self._slid_mm: list[np.ndarray] = []
        self._times_s: deque[float] = deque()
        self._on_the_line: deque[Glimpse] = deque()

    @property
    def glimpses(self) -> list[Glimpse]:
        return [glimpse for frame in self.frames for glimpse in frame]

    @property
    def is_being_aimed(self) -> bool:
        """Whether a disc stands on the shooting line, with a hand at it."""
        return any(self._is_set_up(one) and not one.is_free for one in self._last_glimpses)

    @property
    def has_slid_inside(self) -> bool:
        """Further in than a hand moves discs while it tidies the ditch or sets one up."""
        return any(lengths(xy_mm) < self.ring_mm - EDGE_ZONE_MM for xy_mm in self._slid_mm)

    @property
    def frame_s(self) -> float:
        """The usual time from one frame to the next."""
        return float(np.median(np.diff(self._times_s))) if len(self._times_s) > 1 else 0.0

    def add(self, sightings: list[Sighting], seen: Observation, *, had_a_hand: bool) -> None:
        time_s = seen.time_s
        covers, self._cover = (self._cover, seen.cover), seen.cover
        glimpses = [
            Glimpse(
                time_s, one, all(c.distance_mm(one.xy_mm) > parameters.REACH_MM for c in covers)
            )
            for one in sightings
        ]
        # A faint one may carry a run on, unless it is a knuckle or stays where it is.
        glimpses = [
            one for one in glimpses if one.is_sure or (one.is_free and not one.sighting.is_still)
        ]
        if self.began_s is None:
            self._forget_before(time_s)
            self.began_by_a_hand = had_a_hand
            self._on_the_line += filter(self._is_set_up, glimpses)
        self._still_mm = [one.xy_mm for one in seen.sightings if one.is_still]
        self._note_snatches(sightings, seen)
        if seen.is_repeat:
            return
        moving = [glimpse for glimpse in glimpses if not glimpse.sighting.is_still]
        for glimpse in (one for one in moving if self._slides(one, glimpses)):
            self._slid_mm.append(glimpse.xy_mm)
            self.began_s, self.slid_s = self.began_s or time_s, time_s
            if lengths(glimpse.xy_mm) > self.ring_mm - EDGE_ZONE_MM:
                self.exit_s = time_s
        self.frames.append(moving)
        self._last_glimpses = glimpses
        self._times_s.append(time_s)
        if time_s - self.slid_s < parameters.GONE_S:
            self.has_hidden_the_hole |= hides_the_hole(seen)

    def set_up_discs(self) -> list[Glimpse]:
        """Where discs stood on the shooting line before anything slid, and stand no more."""
        return [
            disc
            for disc in reversed(self._on_the_line)
            if all(lengths(disc.xy_mm - at) > parameters.SAME_PLACE_MM for at in self._still_mm)
        ]

    def led_to(self, xy_mm: np.ndarray) -> bool:
        """Whether a disc came there with no hand on it."""
        return any(lengths(at_mm - xy_mm) < SLID_UNSEEN_MM for at_mm in self._slid_mm)

    def _note_snatches(self, sightings: list[Sighting], seen: Observation) -> None:
        """A 20 may be plucked before the other discs have stopped."""

        def is_unsighted(disc: Sighting) -> bool:
            steps_mm = (lengths(disc.xy_mm - one.xy_mm) for one in sightings)
            return all(step_mm > parameters.SAME_PLACE_MM for step_mm in steps_mm)

        reached = [
            d for d in self._stopped if seen.cover.distance_mm(d.xy_mm) < parameters.REACH_MM
        ]
        self.snatched = list(filter(is_unsighted, [*self.snatched, *reached]))
        self._stopped = [one for one in sightings if one.measurement and self.led_to(one.xy_mm)]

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
            for last in self._last_glimpses
            if last.is_sure
        )


def hides_the_hole(seen: Observation) -> bool:
    return seen.cover.distance_mm(np.zeros(2)) < parameters.UNDER_COVER_MM
