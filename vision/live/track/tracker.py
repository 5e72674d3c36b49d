"""Observations in, events out: shots, 20s and rests. It knows nothing of rounds or displays.

Stillness belongs to discs, not to the board: there is a rest whenever no disc slides and those
that count have changed, wherever the hands are.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from calibration.board import quadrant_of
from crokinole_imaging.geometry import as_point, lengths
from scoring.area import Area
from scoring.events import KnockedOut, Outage, OutageCause, Rest, Shot, Sunk, Tick
from vision.findings import Finding, Reading
from vision.live.observations import (
    COVER_CELLS,
    NO_DISC_LOG_ODDS,
    Measurement,
    Observation,
    Sighting,
    Survey,
)
from vision.live.track import parameters
from vision.live.track.board_state import BoardState
from vision.live.track.motion import EDGE_ZONE_MM, Motion, hides_the_hole
from vision.live.track.outages import Outages
from vision.live.track.shots import Flick, Outcome
from vision.live.track.tracks import Presence, Track, associate

DEAD_OVER_THE_LINE_MM = 2.0  # a disc that is less far over it is shown, as a close call
FIRST_LOOK_S = 0.45  # for the discs that are there to be found still, and measured

_CELLS_FROM_HOLE_MM = lengths(COVER_CELLS.points_mm)


class Phase(Enum):
    NO_VIEW = auto()  # the board is not found, or the frame cannot be registered to it
    FIRST_LOOK = auto()
    AT_REST = auto()
    MOVING = auto()
    HAND = auto()  # one hides a disc, or the hole


@dataclass(frozen=True)
class UnwordedRest:
    """A `Rest` whose findings have yet to be put into words."""

    rest: Rest
    findings: tuple[Finding, ...]

    @property
    def reading(self) -> Reading:
        return Reading(self.rest.position, self.findings)


TrackerEvent = Shot | Sunk | KnockedOut | UnwordedRest | Tick


@dataclass
class _LastShot:
    """What a shot may still turn out to have done, out of sight."""

    ended_s: float = -np.inf
    hidden: frozenset[Track] = frozenset()  # discs that it may have struck
    lost_discs: int = 0  # that may have stopped under a cover


class Tracker:
    def __init__(
        self, colors: Sequence[str] | None, overhang_mm: float | None, survey: Survey | None = None
    ) -> None:
        self.board = BoardState(colors, overhang_mm)
        self.outages = Outages()
        self.phase = Phase.NO_VIEW
        self._motion = Motion(self.board.position.rings.radii_mm[2])
        self._last_shot = _LastShot()
        self._time_s: float | None = None
        self._first_look_s = np.inf
        self._has_read = self._has_news = False
        self._hole_seen_s = self._hand_in_play_s = -np.inf
        self._lifted_since_a_shot = 0
        if survey:
            self._take_survey(survey)

    def take(self, seen: Observation) -> list[TrackerEvent]:
        self._note_time(seen)
        if seen.survey:
            self._take_survey(seen.survey)
        if self.board.survey is None or seen.outage not in (None, OutageCause.SHAKING):
            self.phase = Phase.NO_VIEW
            return [Tick(busy=True)]

        motion, time_s = self._motion, seen.time_s
        unknown = associate(self.board.tracks, seen, is_in_a_shot=motion.began_s is not None)
        others = [one for one in unknown if one.probability > parameters.SURE_PROBABILITY]
        self.board.note_marks(seen)
        has_a_hand = bool(seen.cover.cells[self._in_play(margin_mm=EDGE_ZONE_MM)].any())
        if has_a_hand:
            self._hand_in_play_s = time_s
        motion.add(unknown, seen, had_a_hand=time_s - self._hand_in_play_s < parameters.HOLDING_S)
        if not self._is_still(others, seen):
            self.phase = Phase.MOVING if self._has_read else Phase.FIRST_LOOK
            return [Tick(busy=True)]
        events = self._come_to_rest(others, seen)
        is_hidden = any(track.presence is Presence.HIDDEN for track in self.board.tracks)
        self.phase = Phase.HAND if is_hidden or hides_the_hole(seen) else Phase.AT_REST
        return [*events, Tick(busy=has_a_hand or motion.is_being_aimed)]

    def _in_play(self, margin_mm: float = 0.0) -> np.ndarray:
        return self._motion.ring_mm - margin_mm > _CELLS_FROM_HOLE_MM

    def _note_time(self, seen: Observation) -> None:
        """Keep account of the time in which play could have gone on unseen."""
        step_s = 0.0 if self._time_s is None else seen.time_s - self._time_s
        self._time_s = seen.time_s
        if seen.outage or not hides_the_hole(seen):
            self._hole_seen_s = seen.time_s
        is_covered = (
            seen.cover.cells[self._in_play()].mean() > parameters.COVERED_SHARE
            or seen.time_s - self._hole_seen_s > parameters.HOLE_HIDDEN_S
        )
        if step_s > parameters.MAX_FRAME_S:
            self.outages.note_blind(OutageCause.NO_FRAMES, step_s)
        elif seen.outage or is_covered:
            self.outages.note_blind(seen.outage or OutageCause.COVERED, step_s)
        else:
            self.outages.note_watched(step_s)

    def _take_survey(self, survey: Survey) -> None:
        self.board.take_survey(survey)
        self._has_news = True
        if not self._has_read:
            self._motion = Motion(survey.rings.radii_mm[2])

    def _is_still(self, others: list[Sighting], seen: Observation) -> bool:
        motion, time_s = self._motion, seen.time_s
        if motion.began_s is not None and time_s - motion.began_s > parameters.LONGEST_SHOT_S:
            return True
        if not self._has_read and motion.began_s is None:
            self._first_look_s = min(self._first_look_s, time_s)
            has_waited = time_s - self._first_look_s > FIRST_LOOK_S
            return has_waited or all(one.is_still for one in others)
        if (
            time_s - motion.slid_s < parameters.REST_S
            or time_s - motion.exit_s < parameters.RETURN_S
        ):
            return False
        is_settling = motion.began_s is not None and any(
            not one.is_still and seen.cover.distance_mm(one.xy_mm) > parameters.REACH_MM
            for one in others
            if lengths(one.xy_mm) < motion.ring_mm
        )
        is_leaving = any(
            track.presence is Presence.MISSING and not track.has_gone(time_s)
            for track in self.board.tracks
        )
        return not (is_settling or is_leaving)

    def _come_to_rest(self, others: list[Sighting], seen: Observation) -> list[TrackerEvent]:
        board, motion, time_s = self.board, self._motion, seen.time_s
        has_slid = motion.began_s is not None
        found = [disc for one in [*others, *motion.snatched] if (disc := self._arrival(one, seen))]
        left = [track for track in board.tracks if self._has_left(track, time_s, bool(found))]
        if has_slid:
            nudged = [t for t in board.tracks if t.presence is Presence.SEEN and self._is_nudged(t)]
            left, found = left + nudged, found + [track.measurement for track in nudged]
        is_news = board.measure_again() if not (has_slid or left or found) else True
        if not (is_news or self._has_news or self.outages.has_one_to_report):
            return []

        before = board.position
        flick = Flick(motion, before, left) if has_slid else None
        is_rebound = has_slid and self._is_rebound(flick)
        if flick and (is_rebound or not flick.is_a_shot(left, len(found) > len(left))):
            flick = None
        board.remove(left)
        board.sides.learn(found, were_shot=flick is not None and len(found) > len(left))
        outage = self.outages.report()
        was_brought = self._has_read and (has_slid or bool(outage) or self._had_a_hand)
        arrived = [
            board.add(
                disc, time_s, has_arrived=was_brought or self._slid_to(disc), has_slid=has_slid
            )
            for disc in found
        ]
        for track in arrived:
            if any(one.measurement is track.measurement for one in motion.snatched):
                track.hand_s = time_s
        if flick:
            events, rest = self._after_a_shot(
                flick, Outcome(before, before, left, arrived, bool(outage)), seen
            )
        else:
            events, rest = self._after_no_shot(left, arrived, is_rebound=is_rebound, outage=outage)
        rest = replace(
            rest,
            outage=outage or rest.outage,
            changed=Area(tuple(as_point(one.xy_mm) for one in motion.glimpses if has_slid)),
            is_first=not self._has_read,
        )
        self._has_read, self._has_news = True, False
        if has_slid:
            self._motion = Motion(motion.ring_mm)
        reading = board.reading
        return [*events, UnwordedRest(replace(rest, position=reading.position), reading.findings)]

    @property
    def _had_a_hand(self) -> bool:
        """Lately, over the discs in play."""
        return self._hand_in_play_s > (self._time_s or 0) - parameters.VANISHED_S

    def _slid_to(self, disc: Measurement) -> bool:
        return self._motion.led_to(disc.xy_mm)

    def _is_rebound(self, flick: Flick | None) -> bool:
        assert flick
        return flick.time_s - self._last_shot.ended_s < parameters.REBOUND_S and not flick.set_up

    def _has_left(self, track: Track, time_s: float, others_came: bool) -> bool:
        has_a_cause = (
            others_came
            or track.left_by_a_hand
            or self._motion.began_s is not None
            or track.left_s - track.seen_s > parameters.MAX_FRAME_S
        )
        return track.has_gone(time_s) and (
            has_a_cause or time_s - track.missing_s > parameters.VANISHED_S
        )

    def _is_nudged(self, track: Track) -> bool:
        touching_mm = 2 * track.measurement.disc_radius_mm + parameters.REACH_MM
        passed = (lengths(one.xy_mm - track.xy_mm) < touching_mm for one in self._motion.glimpses)
        return track.has_shifted and any(passed)

    def _arrival(self, sighting: Sighting, seen: Observation) -> Measurement | None:
        """Its measurement, if it is a disc that has come to lie in play."""
        disc = sighting.measurement
        if disc is None or disc.log_odds < NO_DISC_LOG_ODDS or self.board.is_a_mark(disc):
            return None
        gap_mm = self.board.gap_to_the_shooting_line_mm(disc)
        if self._slid_to(disc):
            return disc if gap_mm > -DEAD_OVER_THE_LINE_MM else None
        is_held = seen.cover.distance_mm(disc.xy_mm) < parameters.REACH_MM
        is_plain = disc.log_odds > 0 and sighting.probability > parameters.PLAIN_PROBABILITY
        is_plain &= gap_mm > parameters.SET_UP_ZONE_MM
        return disc if is_plain and not is_held else None

    def _after_a_shot(
        self, flick: Flick, outcome: Outcome, seen: Observation
    ) -> tuple[list[TrackerEvent], Rest]:
        board, motion = self.board, self._motion
        assert board.survey
        left = [*outcome.left, *self._struck_under_cover(outcome)]
        hidden = frozenset(track for track in board.tracks if track.presence is Presence.HIDDEN)
        outcome = replace(outcome, left=left)
        color = board.sides.shooter(outcome.gained, flick.labs, flick.origin_mm)
        marks = board.take_for_marks(board.of_no_side_that_plays())
        lost_discs = len(left) + 1 - len(outcome.arrived)
        self._last_shot = _LastShot(motion.slid_s, hidden, lost_discs)
        self._lifted_since_a_shot = 0

        events: list[TrackerEvent] = [
            KnockedOut(track.disc.color)
            for track in left
            if track.disc.in_hole and not track.left_by_a_hand
        ]
        events += (Sunk(track.disc.color) for track in outcome.arrived if track.disc.in_hole)
        after = board.position
        if color:
            kept = tuple(disc for disc in outcome.before.discs if disc.id not in marks)
            is_unclear = outcome.is_partly_hidden or bool(hidden) or not seen.has_color
            before = replace(outcome.before, colors=after.colors, discs=kept)
            outcome = replace(outcome, before=before, after=after, is_partly_hidden=is_unclear)
            record = flick.record(color, outcome, board.sides, board.survey)
            origin_mm = record.origin_mm
            events.append(
                Shot(record, origin_mm and quadrant_of(origin_mm, board.survey.quadrant_rad))
            )
        handled = any(track.left_by_a_hand and track.left_s > motion.slid_s for track in left)
        may_have_sunk = (
            motion.has_hidden_the_hole
            and lost_discs > 0
            and not any(disc.in_hole for disc in after.discs)
        )
        outage = (
            Outage(OutageCause.COVERED, motion.slid_s - flick.time_s) if may_have_sunk else None
        )
        return events, Rest(after, handled, outage=outage, marks=marks)

    def _struck_under_cover(self, outcome: Outcome) -> list[Track]:
        """A shot brings one disc. If more have come, they are discs that were hidden."""
        hidden = [track for track in self.board.tracks if track.presence is Presence.HIDDEN]
        gained, struck = outcome.gained, []
        for track in hidden:
            if gained.total() > 1 and gained[track.disc.color]:
                gained -= Counter([track.disc.color])
                struck.append(track)
        self.board.remove(struck)
        return struck

    def _after_no_shot(
        self, left: list[Track], arrived: list[Track], *, is_rebound: bool, outage: Outage | None
    ) -> tuple[list[TrackerEvent], Rest]:
        last, board = self._last_shot, self.board
        comes_to_light = bool(left or arrived) and (
            all(track in last.hidden for track in left)
            and len(arrived) <= last.lost_discs + len(left)
        )
        is_of_the_shot = is_rebound or (comes_to_light and not outage)
        if is_of_the_shot:
            last.lost_discs += len(left) - len(arrived)
        elif left:
            last.lost_discs = 0
        last.hidden = frozenset(t for t in last.hidden if t.presence is Presence.HIDDEN)
        handled = not is_of_the_shot and (
            any(track.left_by_a_hand for track in left)
            or (bool(left or arrived) and self._had_a_hand)
        )
        self._lifted_since_a_shot += len(left) * handled
        if self._lifted_since_a_shot > 1 and not any(one.has_arrived for one in board.tracks):
            board.take_for_marks(list(board.tracks))  # they have outlasted a clearing
        may_count = is_of_the_shot or outage or not handled
        sunk: list[TrackerEvent] = [
            Sunk(track.disc.color) for track in arrived if track.disc.in_hole and may_count
        ]
        return sunk, Rest(self.board.position, handled, is_rebound=is_of_the_shot)
