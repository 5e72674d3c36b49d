"""Whether a motion was a shot, and its record. A false shot is worse than a lost one."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from crokinole_imaging.geometry import lengths
from scoring.position import Position
from scoring.shots import ShotRecord
from vision.color import ColorSample
from vision.live.observations import Survey
from vision.live.track import parameters
from vision.live.track.motion import ON_THE_LINE_MM, Glimpse, Motion
from vision.live.track.sides import GLIMPSED_COVARIANCE, Sides
from vision.live.track.tracks import Track
from vision.shots.evidence import ShotEvidence
from vision.shots.flick import find_flick, set_off_from
from vision.shots.record import bare_record, record_shot
from vision.shots.tracks import Waypoint

WAYPOINT_ERROR_MM, ERROR_A_STREAK_MM = 1.2, 0.02
SURE_OF_A_GLIMPSED_SIDE = 0.9

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Outcome:
    """What a motion did to the board."""

    before: Position
    after: Position
    left: Sequence[Track]
    arrived: Sequence[Track]
    is_partly_hidden: bool

    @property
    def gained(self) -> Counter[str]:
        gained = Counter(track.disc.color for track in self.arrived)
        return gained - Counter(track.disc.color for track in self.left)


class Flick:
    """The run that came in from the shooting line, as far as it was seen."""

    def __init__(self, motion: Motion, before: Position, left: Sequence[Track]) -> None:
        self._motion = motion
        self._struck_s = min((one.left_s for one in left if not one.left_by_a_hand), default=np.inf)
        self._glimpses = {_waypoint(one): one for one in motion.glimpses}
        self._waypoints = {glimpse: point for point, glimpse in self._glimpses.items()}
        frames = [[self._waypoints[one] for one in frame] for frame in motion.frames]
        run = find_flick(frames, before)
        self.run = run if any(self._glimpses[point].is_free for point in run) else []
        free = [point for point, one in self._glimpses.items() if one.is_free and one.is_sure]
        first = self.run[0] if self.run and self.run[0].time_s <= self._struck_s else free[0]
        set_up = {_waypoint(one): one for one in motion.set_up_discs()}
        origin = set_off_from(list(set_up), first, motion.frame_s)
        self.set_up = set_up[origin] if origin else None
        self.time_s = first.time_s
        if not self.run and origin and first.time_s < self._struck_s:
            self.run = [first]

    @property
    def origin_mm(self) -> np.ndarray | None:
        if self.set_up:
            return self.set_up.xy_mm
        return self.run[0].xy_mm if self.run else None

    @property
    def labs(self) -> list[np.ndarray]:
        """The colours of what can only be the shot disc."""
        early = [self._glimpses[point] for point in self.run if point.time_s < self._struck_s]
        return [one.sighting.lab for one in [*early[:4], self.set_up] if one]

    def is_a_shot(self, left: Sequence[Track], has_gained: bool) -> bool:
        """Not if a hand had taken hold of a disc in play: what slid then was pushed."""
        in_play_mm = self._motion.ring_mm - 2 * ON_THE_LINE_MM
        was_pushed = any(
            one.left_by_a_hand
            and lengths(one.xy_mm) < in_play_mm
            and self.time_s - parameters.REBOUND_S < one.left_s <= self.time_s
            for one in left
        )
        has_a_result = has_gained or self._struck_s < np.inf
        is_set_up, has_a_run = self.set_up is not None, len(self.run) > 1
        if not (has_a_result or self._motion.has_slid_inside):
            return False
        if was_pushed:
            return is_set_up and has_a_run
        signs = is_set_up + has_a_run + has_a_result
        if self._motion.began_by_a_hand:  # a disc that is carried may seem to slide
            return signs > 1
        return has_a_run or has_a_result or (is_set_up and bool(self.run))

    def record(self, color: str, outcome: Outcome, sides: Sides, survey: Survey) -> ShotRecord:
        colored = {one: _waypoint(one, sides) for one in self._waypoints}
        evidence = ShotEvidence(
            frames=[[colored[one] for one in frame] for frame in self._motion.frames],
            frame_s=self._motion.frame_s,
            flick=[colored[self._glimpses[point]] for point in self.run],
            before=outcome.before,
            after=outcome.after,
            pegs_mm=survey.pegs_mm,
            left_at_s={track.disc.id: track.left_s for track in outcome.left},
            set_up_mm=self.set_up.xy_mm if self.set_up else None,
            is_partly_hidden=outcome.is_partly_hidden,
        )
        try:
            return record_shot(evidence, color, self.time_s)
        except Exception:  # a fault in the referee must never stop the scoring
            _log.exception("The shot at %.1f s could not be judged.", self.time_s)
            return bare_record(evidence, color, self.time_s)


def _waypoint(glimpse: Glimpse, sides: Sides | None = None) -> Waypoint:
    sighting, color = glimpse.sighting, None
    if sides:
        by_color = sides.palette.probabilities(ColorSample(sighting.lab, GLIMPSED_COVARIANCE))
        color = next((side for side, p in by_color.items() if p > SURE_OF_A_GLIMPSED_SIDE), None)
    error_mm = WAYPOINT_ERROR_MM + ERROR_A_STREAK_MM * float(lengths(sighting.streak_mm))
    return Waypoint(glimpse.time_s, sighting.xy_mm, error_mm, color, sighting.streak_mm)
