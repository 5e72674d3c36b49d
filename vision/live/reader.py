"""Turns each still board into happenings: the shot that led to it, and the rest itself."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scoring.area import EVERYWHERE
from scoring.events import KnockedOut, Outage, OutageCause, Rest, Shot, Sunk, Tick
from scoring.position import DoubtKind, Position
from vision.findings import Finding, Reading
from vision.live.association import remeasured
from vision.live.background import BackgroundModel
from vision.live.frames import RegisteredFrame
from vision.live.hands import FINGERS_PX, INNER
from vision.live.hole import HoleWatch
from vision.live.inventory import Inventory
from vision.live.outages import Outages
from vision.live.overhead import Overhead
from vision.live.rest import StillBoard, footprints, is_obstructed, obstacle_mask, read_afresh
from vision.live.scene import Scene
from vision.live.segment import Spot
from vision.live.stillness import Stillness
from vision.live.tracker import BoardTracker, Fix
from vision.shots.recognise import is_a_shot
from vision.shots.record import record_shot, shooter_color
from vision.survey import survey

QUICK_FRAMES = 5
LONGEST_REBOUND_S = 1.0  # what comes in this soon after a disc left is that disc, off the rail


@dataclass(frozen=True)
class AtRest:
    """A `Rest` whose findings have yet to be put into words."""

    rest: Rest
    findings: tuple[Finding, ...]

    @property
    def reading(self) -> Reading:
        return Reading(self.rest.position, self.findings)


Noticed = Shot | Sunk | KnockedOut | AtRest | Tick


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
        self.wants_a_closer_look = False
        self._tracker, self._outages = tracker, outages
        self._exit_at_s = -np.inf  # of a disc, in the last shot

    @property
    def _fix(self) -> Fix:
        assert self._tracker.fix
        return self._tracker.fix

    def _still_frame(
        self, stillness: Stillness, rest: np.ndarray | None, *, may_refit: bool
    ) -> tuple[RegisteredFrame, Overhead, bool]:
        """The mean of the still frames, and whether the board was calibrated anew on it."""
        still = stillness.mean_frame(QUICK_FRAMES)
        is_refitted = may_refit and self._tracker.refit_if_stale(still, rest)
        if is_refitted:
            still = RegisteredFrame(still.bgr)
            stillness.restart()
        return still, self._fix.rectifier.overhead(still), is_refitted

    def read_first(
        self, stillness: Stillness, *, may_wait: bool
    ) -> tuple[Scene, list[Noticed]] | None:
        """Set up a scene from one picture. None while a hand is in it, if that `may_wait`."""
        inventory, is_first = self.inventory, self.frame is None
        still, _, _ = self._still_frame(stillness, None, may_refit=is_first)
        frame = still.steadied()
        seen = survey(frame, self._fix.board, earlier=inventory.light, may_rescale=is_first)
        obstacle = obstacle_mask(seen)
        if may_wait and np.count_nonzero(obstacle & INNER) > 2 * FINGERS_PX:
            return None
        self._fix.learn(still, seen.calibration, obstacle)
        inventory.take_light(seen.light)
        surface = read_afresh(seen, inventory)
        was_in_hole = [disc.color for disc in inventory.position.discs if disc.in_hole]
        hole = HoleWatch(seen.hole, inventory)
        background = BackgroundModel(
            self._fix.rectifier.overhead(still),
            footprints(seen, hole_is_full=bool(hole.color)),
            seen.calibration,
        )
        position = inventory.with_hole(surface.position, hole.color, is_new=False)
        scene = Scene(background, hole, seen.light, position, seen.calibration)
        outage = self._outages.report() or (None if is_first else Outage(OutageCause.LOST, 0.0))
        rest = Rest(position, changed=EVERYWHERE, outage=outage, is_first=is_first)
        noticed: list[Noticed] = [self._settled(scene, surface, rest, frame)]
        if hole.color and hole.color not in was_in_hole:
            noticed.append(Sunk(hole.color))
        return scene, noticed

    def read(
        self,
        scene: Scene,
        stillness: Stillness,
        time_s: float,
        frame_s: float,
        *,
        only_past_shadows: bool = False,
    ) -> list[Noticed]:
        """Nothing, if what is over the board must be a shadow to be looked past, and is not."""
        inventory, background = self.inventory, scene.background
        still, overhead, is_refitted = self._still_frame(
            stillness, background.rest, may_refit=not only_past_shadows
        )
        if is_refitted:
            background.seen_by(self._fix.board)
        change = background.compare(overhead)
        if only_past_shadows and not change.is_shadow:
            return []
        frame = still.steadied()
        seen = survey(frame, self._fix.board, earlier=inventory.light, may_rescale=False)
        board = StillBoard.of(seen, change, scene)
        if only_past_shadows and board.obstacle.any():
            return []

        flick, outage = scene.segment.flick(), self._outages.report()
        is_refitted |= scene.segment.is_interrupted
        surface = board.read(inventory, after_a_flick=bool(flick), is_refitted=is_refitted)
        may_hide = board.may_hide_a_disc(
            inventory.position,
            surface.position,
            was_shot=bool(flick) or scene.segment.hands.reached_in,
            sank=bool(scene.hole.news.sunk),
        )
        surface = board.doubting_cover(surface, inventory.reading, may_hide=may_hide)
        hides_play = bool(outage) or (may_hide and bool(board.covered[INNER].any()))
        shot = self._shot(scene, flick, surface.position, time_s, frame_s, hides_play=hides_play)
        noticed = self._rest_after(shot, scene, surface, board, frame, outage)

        hole_is_full = bool(scene.hole.color)
        background.update(overhead, footprints(seen, hole_is_full=hole_is_full), board.covered)
        self._fix.learn(still, self._fix.board, board.covered)
        scene.start_from_rest(
            inventory.position, self._fix.board, board.covered, is_obstructed=is_obstructed(surface)
        )
        return noticed

    def _shot(
        self,
        scene: Scene,
        flick: list[Spot],
        surface: Position,
        time_s: float,
        frame_s: float,
        *,
        hides_play: bool,
    ) -> Shot | None:
        """The shot that led to `surface`, if it was a shot that did."""
        inventory, segment, news = self.inventory, scene.segment, scene.hole.news
        after = inventory.with_hole(surface, news.sunk or scene.hole.color, is_new=news.is_new_disc)
        evidence = segment.evidence(flick, after, self._fix.board, inventory.palette, frame_s)
        evidence = replace(evidence, sank=bool(news.sunk), is_partly_hidden=hides_play)
        if not is_a_shot(evidence):
            return None
        color = shooter_color(evidence)
        if color is None and evidence.shot_discs_run:
            color = inventory.side_of_flick(segment.flick_tone(flick))
        if color is None:
            return None
        record = record_shot(evidence, color, min(time_s - 1, evidence.first_left_s))
        return Shot(
            record, self._fix.board.quadrant(record.origin_mm) if record.origin_mm else None
        )

    def _rest_after(
        self,
        shot: Shot | None,
        scene: Scene,
        surface: Reading,
        board: StillBoard,
        frame: np.ndarray,
        outage: Outage | None,
    ) -> list[Noticed]:
        segment, hole, before = scene.segment, scene.hole, self.inventory.position
        is_new = hole.news.is_new_disc
        position = self.inventory.with_hole(surface.position, hole.color, is_new=is_new)
        came_or_went = set(before.discs) ^ set(position.discs)
        places_mm = np.array([disc.xy_mm for disc in came_or_went]).reshape(-1, 2)
        handled = segment.hands.reached_in or (
            not shot and bool(segment.hands.came_near(places_mm).any())
        )
        is_rebound = bool(shot and shot.record.time_s - self._exit_at_s < LONGEST_REBOUND_S)
        rest = Rest(position, handled, board.changed, outage, is_rebound=is_rebound)
        noticed: list[Noticed] = [self._settled(scene, surface, rest, frame)]
        if shot and not is_rebound:
            self._exit_at_s = segment.exit_at_s
            self.replay = [view for at_s, view in segment.replay if at_s >= shot.record.time_s]
            noticed.insert(0, shot)
        if hole.color and hole.news.filled_unseen and (shot or outage):
            # After an outage the 20 may belong to a new round, which the rest has yet to open.
            noticed.insert(len(noticed) if outage else 0, Sunk(hole.color))
        return noticed

    def look_closer(self, scene: Scene, stillness: Stillness) -> AtRest:
        """Measure a close call once more, on many frames."""
        inventory, frame = self.inventory, stillness.mean_frame().steadied()
        seen = survey(frame, self._fix.board, earlier=inventory.light, may_rescale=False)
        position = remeasured(inventory.position, inventory.read(seen).position)
        at_rest = self._settled(scene, inventory.reading, Rest(position), frame)
        self.wants_a_closer_look = False
        scene.segment.remeasure(position)
        return at_rest

    def _settled(self, scene: Scene, surface: Reading, rest: Rest, frame: np.ndarray) -> AtRest:
        self.inventory.settle(surface, rest.position, scene.hole.unclear)
        self.frame = frame
        self.wants_a_closer_look = any(
            doubt.kind is DoubtKind.LINE and not doubt.remark for doubt in rest.position.doubts
        )
        return AtRest(rest, self.inventory.reading.findings)
