"""Frames in, events out: shots, 20s and rests. It knows nothing of rounds or displays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from calibration.board import Calibration
from scoring.events import OutageCause, Tick
from scoring.position import Position
from vision.live.frames import FrameTime, RegisteredFrame
from vision.live.keyframe import TrackedFrame
from vision.live.masks import PAST_THE_SHOOTER, grown
from vision.live.outages import Outages
from vision.live.phase import Cues, Phase, next_phase
from vision.live.reader import RestReader, WatcherEvent
from vision.live.rectified import log_percent
from vision.live.scene import READ_AROUND_AFTER_S, SceneModel
from vision.live.stillness import STILL_S, Snapshot, Stillness
from vision.live.tracker import BoardTracker

LONG_STILL_S = 1.2  # before reading past what may be a hand, and before measuring again
FIRST_LOOK_PAUSE_S = 0.5  # between tries, while a hand is in the first picture
ARM_PATIENCE_S = 2.0  # before a shot is read around an arm that stays
BLUR_PATIENCE_S = 3.0  # autofocus has found the board again by now, if it is going to
RETURN_S = 0.45  # for a disc that left the surface to come back off the rail
MAX_FRAME_S = 0.9  # a longer step is a gap in the stream
FRAME_RATE_SMOOTHING = 0.1  # rates vary, and frames are dropped, so the rate is followed slowly
NEW_SCENE_SHARE = 0.2  # of the picture that has changed, once the board is found again

_WHERE_SHOOTERS_MOVE = ~grown(PAST_THE_SHOOTER, 10)


@dataclass
class _Clock:
    """When things last happened, by the stream's time."""

    now_s: float | None = None
    usual_frame_s: float = 0.0
    phase_began_s: float = 0.0
    tried_reading_s: float = -np.inf  # with something in the way
    sharp_s: float = 0.0

    def advance(self, time_s: float) -> FrameTime:
        frame_s = 0.0 if self.now_s is None else time_s - self.now_s
        self.now_s = time_s
        if frame_s < MAX_FRAME_S:
            share = FRAME_RATE_SMOOTHING if self.usual_frame_s > 0 else 1.0
            self.usual_frame_s += share * (frame_s - self.usual_frame_s)
        return FrameTime(time_s, frame_s)


class Watcher:
    """Each frame gives cues, the cues give the phase, and the phase says what is waited for."""

    def __init__(
        self, colors: Sequence[str] | None = None, overhang_mm: float | None = None
    ) -> None:
        self.phase = Phase.NO_VIEW
        self.frame: RegisteredFrame | None = None  # the newest, while the board is in view
        self._tracker = BoardTracker()
        self._stillness = Stillness()
        self._outages = Outages()
        self._reader = RestReader(colors, overhang_mm, self._tracker, self._outages)
        self._scene: SceneModel | None = None
        self._clock = _Clock()

    @property
    def calibration(self) -> Calibration | None:
        """Of a steadied frame."""
        return self._tracker.keyframe.board if self._tracker.keyframe else None

    @property
    def position(self) -> Position:
        return self._reader.inventory.position

    @property
    def rest_frame(self) -> np.ndarray | None:
        return self._reader.frame

    @property
    def replay(self) -> list[np.ndarray]:
        """Rectified pictures of the last shot."""
        return self._reader.replay

    @property
    def lasting_outage_cause(self) -> OutageCause | None:
        """What has kept the board from being watched for a while, and still does."""
        return self._outages.lasting

    @property
    def main_outage_cause(self) -> OutageCause | None:
        """What kept it from being watched for longest since the last rest."""
        return self._outages.main_cause

    def see(self, bgr: np.ndarray, time_s: float) -> list[WatcherEvent]:
        now = self._clock.advance(time_s)
        if now.frame_s > MAX_FRAME_S:
            self._note_gap(now)
            now = self._at_the_usual_rate(now)
        rest = self._scene.background.rest if self._scene else None
        frame = self._tracker.track(bgr, now, rest)
        if isinstance(frame, OutageCause):
            self._lose_sight(frame, now)
            return [Tick(busy=True)]
        self.frame = frame.registered
        if frame.is_recalibrated and self._scene:
            self._take_up_again(self._scene, frame, now)
        if self._scene is None:
            return self._first_look(frame, now)
        return self._follow(self._scene, frame, now)

    def _at_the_usual_rate(self, now: FrameTime) -> FrameTime:
        return replace(now, frame_s=self._clock.usual_frame_s)

    def _enter(self, phase: Phase, now: FrameTime) -> None:
        if phase is self.phase:
            return
        if phase is not Phase.AT_REST and (self.phase, phase) != (Phase.MOVING, Phase.HAND):
            self._stillness.restart()  # the frames so far show a hand, or the board as it was
        self.phase, self._clock.phase_began_s = phase, now.time_s

    def _lose_sight(self, cause: OutageCause, now: FrameTime) -> None:
        self.frame = None
        self._outages.note_blind(cause, now.frame_s)
        self._enter(next_phase(self.phase, Cues(in_view=False)), now)
        if self._scene:
            self._scene.note_blind(now.time_s)

    def _note_gap(self, now: FrameTime) -> None:
        """The board is read again. If it looks as it did, the frames from before count as still."""
        self._outages.note_blind(OutageCause.NO_FRAMES, now.frame_s)
        if self._scene:
            self._scene.note_blind(now.time_s)
        if self.phase is Phase.AT_REST:
            self.phase = next_phase(self.phase, Cues(change=True))

    def _note_in_view(self, now: FrameTime, *, is_covered: bool) -> None:
        if self._tracker.is_shaking and self.phase is not Phase.AT_REST:
            self._outages.note_blind(OutageCause.SHAKING, now.frame_s)
        elif is_covered:
            self._outages.note_blind(OutageCause.COVERED, now.frame_s)
        else:
            self._outages.note_watched(now.frame_s)

    def _take_up_again(self, scene: SceneModel, frame: TrackedFrame, now: FrameTime) -> None:
        """From far away, the light on the board is another, and the old background is no use."""
        assert self.calibration
        self._stillness.restart()
        scene.note_blind(now.time_s)
        scene.background.use_calibration(self.calibration)
        if scene.compare(frame).hand.mean() > NEW_SCENE_SHARE:
            self._scene = None

    def _first_look(self, frame: TrackedFrame, now: FrameTime) -> list[WatcherEvent]:
        self._enter(next_phase(self.phase, Cues(has_background=False)), now)
        stillness, clock = self._stillness, self._clock
        no_blobs = np.zeros((0, 2))
        snapshot = Snapshot(log_percent(frame.rectified.bgr), _WHERE_SHOOTERS_MOVE, no_blobs)
        stillness.see(frame.registered, snapshot, now, is_repeat=frame.is_repeat)
        self._note_in_view(now, is_covered=clock.tried_reading_s >= clock.phase_began_s)
        is_still = now.time_s - stillness.since_s >= STILL_S
        if not is_still or now.time_s - clock.tried_reading_s < FIRST_LOOK_PAUSE_S:
            return [Tick(busy=True)]
        clock.tried_reading_s = now.time_s
        may_wait = now.time_s - clock.phase_began_s < READ_AROUND_AFTER_S
        first = self._reader.read_first(stillness, may_wait=may_wait)
        if first is None:
            return [Tick(busy=True)]
        self._scene, events = first
        self._enter(Phase.AT_REST, now)
        return events

    def _follow(self, scene: SceneModel, frame: TrackedFrame, now: FrameTime) -> list[WatcherEvent]:
        assert self.calibration
        has_nothing_due = self.phase is Phase.AT_REST and not self._reader.has_a_close_call
        if has_nothing_due and frame.is_repeat and scene.is_idle:
            self._outages.note_watched(now.frame_s)
            self._clock.sharp_s = now.time_s
            return [Tick()]
        change = scene.compare(frame)
        self._enter(next_phase(self.phase, scene.cues(change, self._stillness, now)), now)
        self._note_in_view(now, is_covered=scene.is_covered)
        events: list[WatcherEvent] = [
            *scene.record(frame, change, self.calibration, self._stillness, now)
        ]
        if not change.is_blurred:
            self._clock.sharp_s = now.time_s
        if not change.is_blurred or now.time_s - self._clock.sharp_s > BLUR_PATIENCE_S:
            read = self._read_if_due(scene, self._at_the_usual_rate(now))
            if read:
                self._enter(Phase.AT_REST, now)
            events += read
        return [*events, Tick(busy=self.phase is not Phase.AT_REST)]

    def _read_if_due(self, scene: SceneModel, now: FrameTime) -> list[WatcherEvent]:
        reader, stillness = self._reader, self._stillness
        still_s = now.time_s - stillness.since_s
        match self.phase:
            case Phase.AT_REST if reader.has_a_close_call and still_s >= LONG_STILL_S:
                return [reader.remeasure(scene, stillness)]
            case Phase.MOVING if still_s >= STILL_S:
                may_yet_return = now.time_s - scene.segment.exit_at_s < RETURN_S
                # A 20 that has not been judged would be learnt as the look of the empty hole.
                waits_for_the_hole = scene.hole.awaits_judgement and still_s < BLUR_PATIENCE_S
                if not (may_yet_return or waits_for_the_hole):
                    return reader.read(scene, stillness, now)
            case Phase.HAND if still_s >= LONG_STILL_S:
                return self._read_past_a_hand(scene, still_s, now)
        return []

    def _read_past_a_hand(
        self, scene: SceneModel, still_s: float, now: FrameTime
    ) -> list[WatcherEvent]:
        clock = self._clock
        if now.time_s - max(clock.phase_began_s, clock.tried_reading_s) < LONG_STILL_S:
            return []
        clock.tried_reading_s = now.time_s
        has_stayed = now.time_s - clock.phase_began_s > READ_AROUND_AFTER_S
        if has_stayed or (still_s >= ARM_PATIENCE_S and scene.shows_a_shot_past_an_arm):
            return self._reader.read(scene, self._stillness, now)
        return self._reader.read_past_a_shadow(scene, self._stillness, now)
