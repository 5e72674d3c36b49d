"""Whether a motion was a shot, and its record. A false shot is worse than a lost one."""

import logging
from collections.abc import Sequence

import numpy as np

from crokinole_imaging.geometry import lengths
from scoring.position import Position
from scoring.shots import ShotRecord
from vision.live.track import parameters
from vision.live.track.board_state import BoardState
from vision.live.track.motion import Glimpse, Motion
from vision.live.track.tracks import Track
from vision.shots.evidence import ShotEvidence
from vision.shots.flick import find_flick, set_off_from
from vision.shots.record import bare_record, record_shot
from vision.shots.tracks import Waypoint

WAYPOINT_ERROR_MM, ERROR_A_STREAK_MM = 1.2, 0.02
LINKING_ERROR_MM = 1.9  # wider, so that a sighting that a peg or a line has shifted ends no run

_log = logging.getLogger(__name__)


class Flick:
    """The run that came in from the shooting line, as far as it was seen."""

    def __init__(self, motion: Motion, before: Position, left: Sequence[Track]) -> None:
        self._motion, self._left = motion, left
        self._struck_s = min((one.left_s for one in left if not one.left_by_a_hand), default=np.inf)
        points = {
            one: _waypoint(one, LINKING_ERROR_MM)
            for one in [*motion.glimpses, *motion.set_up_discs]
        }
        glimpses = {point: glimpse for glimpse, point in points.items()}
        free = [[points[one] for one in frame if one.is_free] for frame in motion.frames.values()]
        run = [
            glimpses[point]
            for point in find_flick(free, before, is_behind_an_arm=motion.began_by_a_hand)
        ]
        self._run = run if any(one in motion.slides for one in run) else []
        first = self._run[0] if self._early else motion.slides[0]
        on_the_line = [points[one] for one in motion.set_up_discs]
        origin = set_off_from(on_the_line, points[first], motion.frame_s)
        self._set_up, self._time_s = glimpses[origin] if origin else None, first.time_s

    @property
    def _early(self) -> list[Glimpse]:
        """Of the run, what can only be the shot disc, since no other had moved."""
        return [one for one in self._run if one.time_s < self._struck_s]

    @property
    def origin_mm(self) -> np.ndarray | None:
        return next((one.xy_mm for one in [self._set_up, *self._early] if one), None)

    @property
    def labs(self) -> list[np.ndarray]:
        """The shot disc's colours."""
        first = self._motion.slides[0]
        early = self._early or [first] * (first.time_s < self._struck_s)
        return [one.sighting.lab for one in [self._set_up, *early] if one]

    def follows(self, shot_ended_s: float) -> bool:
        """Whether it is only a disc of that shot, coming back."""
        return self._time_s - shot_ended_s < parameters.REBOUND_S and not self._set_up

    def is_a_shot(self, *, has_gained: bool) -> bool:
        """By three signs. A disc that is carried or swept may seem to slide, and show one."""
        motion, is_set_up, has_a_run = self._motion, bool(self._set_up), bool(self._run)
        has_a_result = has_gained or self._struck_s < np.inf
        start_mm = motion.slides[0].xy_mm if self.origin_mm is None else self.origin_mm
        run_mm = max(lengths(one.xy_mm - start_mm) for one in motion.slides)
        is_borne_out = run_mm > parameters.LONG_RUN_MM or (is_set_up and has_a_run)
        if not (has_a_result or (is_borne_out and any(map(motion.is_inside, motion.slides)))):
            return False
        has_slid_freely = len(motion.slides) >= parameters.FREE_SLIDES
        if has_gained and has_slid_freely:  # hands that sweep bring no disc
            return True
        if any(map(self._was_pushed, self._left)):
            return is_set_up and has_a_run
        if has_a_run and has_slid_freely:
            return True
        return is_set_up + has_a_run + has_a_result > motion.began_by_a_hand

    def _was_pushed(self, track: Track) -> bool:
        is_in_play = lengths(track.xy_mm) < self._motion.ring_mm - 2 * parameters.ON_THE_LINE_MM
        is_just_before = 0 <= self._time_s - track.left_s < parameters.REBOUND_S
        return bool(track.left_by_a_hand and is_in_play and is_just_before)

    def record(
        self, color: str, before: Position, board: BoardState, is_partly_hidden: bool
    ) -> ShotRecord:
        assert board.survey
        motion = self._motion
        points = {
            g: _waypoint(g, WAYPOINT_ERROR_MM, board.sides.glimpsed(g.sighting.lab))
            for g in motion.glimpses
        }
        evidence = ShotEvidence(
            frames=[
                [points[one] for one in frame if one.is_sure or one in self._run]
                for frame in motion.frames.values()
            ],
            frame_s=motion.frame_s,
            flick=[points[one] for one in self._run],
            before=before,
            after=board.position,
            pegs_mm=board.survey.pegs_mm,
            left_at_s={track.disc.id: track.left_s for track in self._left},
            set_up_mm=self._set_up.xy_mm if self._set_up else None,
            is_partly_hidden=is_partly_hidden,
        )
        try:
            return record_shot(evidence, color, self._time_s)
        except Exception as error:  # a fault in the referee must never stop the scoring
            _log.warning("The shot at %.1f s could not be judged: %r", self._time_s, error)
            return bare_record(evidence, color, self._time_s)


def _waypoint(glimpse: Glimpse, error_mm: float, color: str | None = None) -> Waypoint:
    error_mm += ERROR_A_STREAK_MM * float(lengths(glimpse.sighting.streak_mm))
    return Waypoint(glimpse.time_s, glimpse.xy_mm, error_mm, color)
