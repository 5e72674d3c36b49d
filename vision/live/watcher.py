"""Frames in, happenings out: shots, 20s and rests. It knows nothing of rounds or displays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from calibration.board import Calibration
from scoring.events import OutageCause, Tick
from scoring.position import Position
from vision.live.frames import RegisteredFrame
from vision.live.hands import INNER
from vision.live.outages import Outages
from vision.live.overhead import grown, to_level
from vision.live.phase import Phase, Signs, next_phase
from vision.live.reader import Noticed, RestReader
from vision.live.scene import GIVE_UP_S, Moment, Scene
from vision.live.stillness import STILL_S, Pose, Stillness
from vision.live.tracker import BoardTracker, BoardView

LONG_STILL_S = 1.2  # before looking past what may be a hand, and before a closer look
ARM_PATIENCE_S = 2.0  # before a shot is read around an arm that stays
BLUR_PATIENCE_S = 3.0  # autofocus has found the board again by now, if it is going to
RETURN_S = 0.45  # for a disc that left the surface to come back off the rail
MAX_FRAME_S = 0.9  # a longer step is a gap in the stream
NEW_SCENE_SHARE = 0.2  # of the picture that has changed, once the board is found again

_OUTSIDE_PLAY = ~grown(INNER, 10)


@dataclass
class _Times:
    """When things last happened, by the stream's clock."""

    now_s: float | None = None
    usual_frame_s: float = 0.0
    phase_began_s: float = 0.0
    looked_s: float = -np.inf
    sharp_s: float = 0.0

    def advance(self, time_s: float) -> Moment:
        frame_s, self.now_s = time_s - (time_s if self.now_s is None else self.now_s), time_s
        if frame_s < MAX_FRAME_S:  # rates vary, and frames are dropped, so it is followed slowly
            self.usual_frame_s += (frame_s - self.usual_frame_s) * (
                0.1 if self.usual_frame_s else 1
            )
        return Moment(time_s, frame_s)


class Watcher:
    """Each frame gives signs, the signs give the phase, and the phase says what is waited for."""

    def __init__(
        self, colors: Sequence[str] | None = None, overhang_mm: float | None = None
    ) -> None:
        self.phase = Phase.NO_VIEW
        self.frame: RegisteredFrame | None = None  # the newest, while the board is in view
        self._tracker, self._stillness, self._outages = BoardTracker(), Stillness(), Outages()
        self._reader = RestReader(colors, overhang_mm, self._tracker, self._outages)
        self._scene: Scene | None = None
        self._times = _Times()

    @property
    def calibration(self) -> Calibration | None:
        """Of a steadied frame."""
        return self._tracker.fix.board if self._tracker.fix else None

    @property
    def position(self) -> Position:
        return self._reader.inventory.position

    @property
    def rest_frame(self) -> np.ndarray | None:
        return self._reader.frame

    @property
    def replay(self) -> list[np.ndarray]:
        """Overhead pictures of the last shot."""
        return self._reader.replay

    @property
    def trouble(self) -> OutageCause | None:
        """What has kept the board from being watched for a while, and still does."""
        return self._outages.trouble

    @property
    def worst_trouble(self) -> OutageCause | None:
        """What kept it from being watched for longest since the last rest."""
        return self._outages.main_cause

    def see(self, bgr: np.ndarray, time_s: float) -> list[Noticed]:
        now = self._times.advance(time_s)
        if now.frame_s > MAX_FRAME_S:
            self._note_gap(now)
            now = replace(now, frame_s=self._times.usual_frame_s)
        rest = self._scene.background.rest if self._scene else None
        view = self._tracker.follow(bgr, time_s, now.frame_s, rest)
        if isinstance(view, OutageCause):
            self._lose_sight(view, now)
            return [Tick(busy=True)]
        self.frame = view.frame
        if view.is_refitted and self._scene:
            self._take_up_again(self._scene, view, now)
        if self._scene is None:
            return self._first_look(view, now)
        return self._follow(self._scene, view, now)

    def _enter(self, phase: Phase, now: Moment) -> None:
        if phase is self.phase:
            return
        if phase is not Phase.AT_REST and (self.phase, phase) != (Phase.MOVING, Phase.HAND):
            self._stillness.restart()  # the frames so far show a hand, or the board as it was
        self.phase, self._times.phase_began_s = phase, now.time_s

    def _lose_sight(self, cause: OutageCause, now: Moment) -> None:
        self.frame = None
        self._outages.note(cause, now.frame_s)
        self._enter(next_phase(self.phase, Signs(in_view=False)), now)
        if self._scene:
            self._scene.note_blind(now.time_s)

    def _note_gap(self, now: Moment) -> None:
        """The board is read again. If it looks as it did, the frames from before count as still."""
        self._outages.note(OutageCause.NO_FRAMES, now.frame_s)
        if self._scene:
            self._scene.note_blind(now.time_s)
        if self.phase is Phase.AT_REST:
            self.phase = next_phase(self.phase, Signs(change=True))

    def _take_up_again(self, scene: Scene, view: BoardView, now: Moment) -> None:
        """From far away, the light on the board is another, and the old background is no use."""
        assert self.calibration
        self._stillness.restart()
        scene.note_blind(now.time_s)
        scene.background.seen_by(self.calibration)
        if scene.compare(view).hand.mean() > NEW_SCENE_SHARE:
            self._scene = None

    def _first_look(self, view: BoardView, now: Moment) -> list[Noticed]:
        self._enter(next_phase(self.phase, Signs(has_background=False)), now)
        stillness, times = self._stillness, self._times
        pose = Pose(to_level(view.overhead.bgr), _OUTSIDE_PLAY, np.zeros((0, 2)))
        stillness.see(view.frame, pose, now.time_s, now.frame_s, is_repeat=view.is_repeat)
        is_obstructed = times.looked_s >= times.phase_began_s
        self._note_watched(now, is_covered=is_obstructed)
        waited_s = now.time_s - times.phase_began_s
        is_still = now.time_s - stillness.since_s >= STILL_S
        if not is_still or now.time_s - times.looked_s < 2 * STILL_S:
            return [Tick(busy=True)]
        times.looked_s = now.time_s
        if not (first := self._reader.read_first(stillness, may_wait=waited_s < GIVE_UP_S)):
            return [Tick(busy=True)]
        self._scene, noticed = first
        self._enter(Phase.AT_REST, now)
        return noticed

    def _note_watched(self, now: Moment, *, is_covered: bool) -> None:
        is_shaken = self._tracker.is_shaking and self.phase is not Phase.AT_REST
        cause = OutageCause.SHAKING if is_shaken else OutageCause.COVERED if is_covered else None
        self._outages.note(cause, now.frame_s)

    def _follow(self, scene: Scene, view: BoardView, now: Moment) -> list[Noticed]:
        assert self.calibration
        noticed: list[Noticed] = []
        is_at_rest = self.phase is Phase.AT_REST and not self._reader.wants_a_closer_look
        if is_at_rest and view.is_repeat and scene.is_idle:
            self._outages.note(None, now.frame_s)
            self._times.sharp_s = now.time_s
            return [Tick()]
        change = scene.compare(view)
        self._enter(next_phase(self.phase, scene.signs(change, self._stillness, now)), now)
        self._note_watched(now, is_covered=scene.is_covered)
        noticed += scene.record(view, change, self.calibration, self._stillness, now)
        if not change.is_blurred:
            self._times.sharp_s = now.time_s
        if not change.is_blurred or now.time_s - self._times.sharp_s > BLUR_PATIENCE_S:
            noticed += self._read_if_due(scene, now)
        return [*noticed, Tick(busy=self.phase is not Phase.AT_REST)]

    def _read_if_due(self, scene: Scene, now: Moment) -> list[Noticed]:
        reader, stillness, times = self._reader, self._stillness, self._times
        still_s = now.time_s - stillness.since_s
        noticed: list[Noticed] = []
        if self.phase is Phase.AT_REST:
            if reader.wants_a_closer_look and still_s >= LONG_STILL_S:
                return [reader.look_closer(scene, stillness)]
        elif self.phase is Phase.MOVING:
            if still_s >= STILL_S and now.time_s - scene.segment.exit_at_s >= RETURN_S:
                noticed = reader.read(scene, stillness, now.time_s, times.usual_frame_s)
        elif min(still_s, now.time_s - max(times.phase_began_s, times.looked_s)) >= LONG_STILL_S:
            times.looked_s = now.time_s
            is_overdue = now.time_s - times.phase_began_s > GIVE_UP_S or (
                still_s >= ARM_PATIENCE_S and scene.shows_a_shot_past_an_arm
            )
            noticed = reader.read(
                scene, stillness, now.time_s, times.usual_frame_s, only_past_shadows=not is_overdue
            )
        if noticed:
            self._enter(Phase.AT_REST, now)
        return noticed
