"""Turns each still board into events: the shot that led to it, and the rest itself."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scoring.area import EVERYWHERE
from scoring.doubts import DoubtKind
from scoring.events import KnockedOut, Outage, OutageCause, Rest, Shot, Sunk, Tick
from scoring.position import Position
from vision.detect import Detections, detect
from vision.findings import Finding, Reading
from vision.live.association import remeasured
from vision.live.background import BackgroundModel
from vision.live.frames import FrameTime, RegisteredFrame
from vision.live.hands import FINGERS_AREA_PX
from vision.live.hole import HoleWatch
from vision.live.inventory import Inventory
from vision.live.keyframe import Keyframe
from vision.live.masks import PAST_THE_SHOOTER
from vision.live.moving_blob import MovingBlob
from vision.live.outages import Outages
from vision.live.rest import StillBoard, footprints, is_obstructed, obstacle_mask, read_afresh
from vision.live.scene import SceneModel
from vision.live.stillness import Stillness
from vision.live.tracker import BoardTracker
from vision.shots.evidence import bases_of
from vision.shots.recognise import is_a_shot
from vision.shots.record import record_shot, shooter_color

QUICK_FRAMES = 5  # averaged for a rest; a close call gets more
USUAL_SHOT_S = 1.0  # from a flick that was not seen to the rest that shows it
MAX_REBOUND_S = 1.0  # what comes in this soon after a disc left is that disc, off the rail


@dataclass(frozen=True)
class UnwordedRest:
    """A `Rest` whose findings have yet to be put into words."""

    rest: Rest
    findings: tuple[Finding, ...]

    @property
    def reading(self) -> Reading:
        return Reading(self.rest.position, self.findings)


WatcherEvent = Shot | Sunk | KnockedOut | UnwordedRest | Tick


class RestReader:
    def __init__(
        self,
        colors: Sequence[str] | None,
        overhang_mm: float | None,
        tracker: BoardTracker,
        outages: Outages,
    ) -> None:
        self.inventory = Inventory(colors, overhang_mm)
        self.frame: np.ndarray | None = None  # of the last rest, steadied
        self.replay: list[np.ndarray] = []
        self.has_a_close_call = False  # that has not been measured again
        self._tracker, self._outages = tracker, outages
        self._exit_at_s = -np.inf  # of a disc, in the last shot

    def read_first(
        self, stillness: Stillness, *, may_wait: bool
    ) -> tuple[SceneModel, list[WatcherEvent]] | None:
        """Set up a scene from one picture. None while a hand is in it, if that `may_wait`."""
        inventory, is_first = self.inventory, self.frame is None
        still = stillness.mean_frame(QUICK_FRAMES)
        if is_first and self._recalibrated_on(still, stillness, rest=None):
            still = RegisteredFrame(still.bgr)
        frame = still.steadied()
        detections = self._detect(frame, may_rescale=is_first)
        board, obstacle = detections.calibration, obstacle_mask(detections)
        if may_wait and np.count_nonzero(obstacle & PAST_THE_SHOOTER) > 2 * FINGERS_AREA_PX:
            return None
        self._keyframe.renew(still, board, obstacle)
        inventory.light = detections.light
        surface = read_afresh(detections, inventory)
        was_in_hole = [disc.color for disc in inventory.position.discs if disc.in_hole]
        hole = HoleWatch(detections.hole, inventory)
        discs = footprints(detections, hole_is_full=bool(hole.color))
        background = BackgroundModel(self._keyframe.rectifier.rectify(still), discs, board)
        position = inventory.with_hole(surface.position, hole.color, is_new=False)
        scene = SceneModel(background, hole, detections.light, position, board)

        outage = self._outages.report()
        if outage is None and not is_first:  # however briefly, nothing joins this view to the last
            outage = Outage(OutageCause.LOST, 0.0)
        rest = Rest(position, changed=EVERYWHERE, outage=outage, is_first=is_first)
        events: list[WatcherEvent] = [self._settled(scene, surface, rest, frame)]
        if hole.color and hole.color not in was_in_hole:
            events.append(Sunk(hole.color))
        return scene, events

    def read(self, scene: SceneModel, stillness: Stillness, now: FrameTime) -> list[WatcherEvent]:
        """Read the still board, around whatever is over it."""
        still = stillness.mean_frame(QUICK_FRAMES)
        is_recalibrated = self._recalibrated_on(still, stillness, scene.background.rest)
        if is_recalibrated:
            still = RegisteredFrame(still.bgr)
            scene.background.use_calibration(self._keyframe.board)
        change = scene.background.compare(self._keyframe.rectifier.rectify(still))
        board = StillBoard.of(self._detect(still.steadied()), change, scene)
        return self._come_to_rest(scene, still, board, now, is_recalibrated=is_recalibrated)

    def read_past_a_shadow(
        self, scene: SceneModel, stillness: Stillness, now: FrameTime
    ) -> list[WatcherEvent]:
        """As `read`, if what passes for a hand is only a hard shadow. Otherwise nothing."""
        still = stillness.mean_frame(QUICK_FRAMES)
        change = scene.background.compare(self._keyframe.rectifier.rectify(still))
        if not change.is_shadow:
            return []
        board = StillBoard.of(self._detect(still.steadied()), change, scene)
        if board.obstacle.any():
            return []
        return self._come_to_rest(scene, still, board, now, is_recalibrated=False)

    def remeasure(self, scene: SceneModel, stillness: Stillness) -> UnwordedRest:
        """Measure a close call once more, on many frames."""
        inventory, frame = self.inventory, stillness.mean_frame().steadied()
        position = remeasured(inventory.position, inventory.read(self._detect(frame)).position)
        at_rest = self._settled(scene, inventory.reading, Rest(position), frame)
        self.has_a_close_call = False
        scene.segment.before = position
        return at_rest

    @property
    def _keyframe(self) -> Keyframe:
        assert self._tracker.keyframe
        return self._tracker.keyframe

    def _detect(self, frame: np.ndarray, *, may_rescale: bool = False) -> Detections:
        board, light = self._keyframe.board, self.inventory.light
        return detect(frame, board, earlier=light, may_rescale=may_rescale)

    def _recalibrated_on(
        self, still: RegisteredFrame, stillness: Stillness, rest: np.ndarray | None
    ) -> bool:
        is_recalibrated = self._tracker.recalibrate_if_stale(still, rest)
        if is_recalibrated:  # the frames so far were registered to the old calibration
            stillness.restart()
        return is_recalibrated

    def _come_to_rest(
        self,
        scene: SceneModel,
        still: RegisteredFrame,
        board: StillBoard,
        now: FrameTime,
        *,
        is_recalibrated: bool,
    ) -> list[WatcherEvent]:
        inventory, segment, keyframe = self.inventory, scene.segment, self._keyframe
        flick, outage = segment.flick(), self._outages.report()
        surface = board.read(
            inventory,
            after_a_flick=bool(flick),
            may_have_shifted=is_recalibrated or segment.is_interrupted,
        )
        may_hide = board.may_hide_a_disc(
            inventory.position,
            surface.position,
            was_shot=bool(flick) or segment.hands.reached_in,
            sank=bool(scene.hole.since_rest.sunk),
        )
        surface = board.doubting_cover(surface, inventory.reading, may_hide=may_hide)
        hides_play = bool(outage) or (may_hide and bool(board.covered[PAST_THE_SHOOTER].any()))
        shot = self._shot(scene, flick, surface.position, now, hides_play=hides_play)
        events = self._events(shot, scene, surface, board, still.steadied(), outage)

        discs = footprints(board.detections, hole_is_full=bool(scene.hole.color))
        scene.background.update(keyframe.rectifier.rectify(still), discs, board.covered)
        keyframe.renew(still, keyframe.board, board.covered)
        scene.start_from_rest(
            inventory.position, keyframe.board, board.covered, is_obstructed=is_obstructed(surface)
        )
        return events

    def _shot(
        self,
        scene: SceneModel,
        flick: list[MovingBlob],
        surface: Position,
        now: FrameTime,
        *,
        hides_play: bool,
    ) -> Shot | None:
        """The shot that led to `surface`, if it was a shot that did."""
        inventory, segment, board = self.inventory, scene.segment, self._keyframe.board
        sunk, is_new = scene.hole.since_rest.sunk, scene.hole.since_rest.has_a_new_disc
        after = inventory.with_hole(surface, sunk or scene.hole.color, is_new=is_new)
        evidence = segment.evidence(flick, after, board, inventory.palette, now.frame_s)
        evidence = replace(evidence, sank=bool(sunk), is_partly_hidden=hides_play)
        if not is_a_shot(evidence):
            return None
        color = shooter_color(evidence)
        if color is None and evidence.shot_discs_run:
            color = inventory.side_of_flick(segment.flick_lab(flick))
        if color is None:
            return None
        record = record_shot(evidence, color, min(now.time_s - USUAL_SHOT_S, evidence.first_left_s))
        return Shot(record, board.quadrant(record.origin_mm) if record.origin_mm else None)

    def _events(
        self,
        shot: Shot | None,
        scene: SceneModel,
        surface: Reading,
        board: StillBoard,
        frame: np.ndarray,
        outage: Outage | None,
    ) -> list[WatcherEvent]:
        segment, hole, before = scene.segment, scene.hole, self.inventory.position
        is_new = hole.since_rest.has_a_new_disc
        position = self.inventory.with_hole(surface.position, hole.color, is_new=is_new)
        came_or_went_mm = bases_of(set(before.discs) ^ set(position.discs))
        handled = segment.hands.reached_in or (
            shot is None and bool(segment.hands.came_near(came_or_went_mm).any())
        )
        is_rebound = shot is not None and shot.record.time_s - self._exit_at_s < MAX_REBOUND_S
        rest = Rest(position, handled, board.changed, outage, is_rebound=is_rebound)

        events: list[WatcherEvent] = []
        if shot and not is_rebound:
            self._exit_at_s = segment.exit_at_s
            self.replay = [view for at_s, view in segment.replay if at_s >= shot.record.time_s]
            events.append(shot)
        events.append(self._settled(scene, surface, rest, frame))
        if hole.color and hole.since_rest.filled_unseen:
            if outage:  # the 20 may belong to a new round, which the rest has just opened
                events.append(Sunk(hole.color))
            elif shot:
                events.insert(0, Sunk(hole.color))
        return events

    def _settled(
        self, scene: SceneModel, surface: Reading, rest: Rest, frame: np.ndarray
    ) -> UnwordedRest:
        self.inventory.settle(surface, rest.position, scene.hole.unclear)
        self.frame = frame
        self.has_a_close_call = any(
            doubt.kind is DoubtKind.LINE and not doubt.remark for doubt in rest.position.doubts
        )
        return UnwordedRest(rest, self.inventory.reading.findings)
