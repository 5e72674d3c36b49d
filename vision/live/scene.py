"""The scene between two rests: background, hands, hole and motion, and the cues that they give."""

import numpy as np

from calibration.board import Calibration
from crokinole_imaging.geometry import lengths
from crokinole_imaging.pyramid import Pyramid
from scoring.events import KnockedOut, Sunk
from scoring.position import Position
from vision.hole import HoleAppearance, inspect_hole
from vision.light import Light
from vision.live.background import BackgroundModel, Change
from vision.live.blobs import PLAIN_CONTRAST
from vision.live.frames import FrameTime
from vision.live.hands import reaches_in
from vision.live.hole import HoleWatch
from vision.live.keyframe import TrackedFrame
from vision.live.masks import AROUND_THE_HOLE, IN_PLAY, empty_mask, grown
from vision.live.phase import Cues
from vision.live.rectified import GRID_SIZE_WH, surface_median, values_at
from vision.live.segment import MotionSegment
from vision.live.stillness import STILL_S, Snapshot, Stillness

READ_AROUND_AFTER_S = 8.0  # what has not moved off the board by now is scored around
OBSTRUCTION_SWAY_MM = 40.0
SET_UP_ZONE_MM = 20.0  # inside the outer ring: a disc there is being set up for a shot
NEW_LIGHT_CONTRAST = 25.0  # shadows and glare have moved too, so the background is renewed
COVERED_SHARE = 0.35
HOLE_HIDDEN_S = 1.5  # longer than it takes to lift a 20 out


class SceneModel:
    def __init__(
        self,
        background: BackgroundModel,
        hole: HoleWatch,
        light: Light,
        position: Position,
        board: Calibration,
    ) -> None:
        self.background, self.hole, self._light = background, hole, light
        self.hand_for_s = np.zeros(GRID_SIZE_WH, np.float32)  # how long each pixel has had one
        self._change: Change | None = None
        self._has_a_hand_in_play = False
        self.start_from_rest(position, board, empty_mask(), is_obstructed=False)

    def start_from_rest(
        self, position: Position, board: Calibration, covered: np.ndarray, *, is_obstructed: bool
    ) -> None:
        """`covered` was scored around. While it stays, it is no new hand."""
        self.segment = MotionSegment(position, board.camera, self.background, self._light, covered)
        self.hole.start_from_rest()
        self._obstruction = covered
        self._may_hide_a_disc = covered & IN_PLAY if is_obstructed else empty_mask()
        self._change = None

    def compare(self, frame: TrackedFrame) -> Change:
        if self._change is None or not frame.is_repeat:
            self._change = self.background.compare(frame.rectified)
            self._has_a_hand_in_play = bool((self._change.hand & IN_PLAY).any())
        return self._change

    @property
    def is_idle(self) -> bool:
        """Whether a frame that is like the last one needs no work."""
        return not (self._change is None or self.hole.is_unsettled or self._has_a_hand_in_play)

    @property
    def is_covered(self) -> bool:
        """So much, or most of the hole for so long, that play could go on unseen."""
        return self._has_a_hand_in_play and bool(
            (self.hand_for_s[IN_PLAY] > 0).mean() > COVERED_SHARE
            or (self.hand_for_s[AROUND_THE_HOLE] > HOLE_HIDDEN_S).mean() > 0.5
        )

    @property
    def shows_a_shot_past_an_arm(self) -> bool:
        """Whether there was a flick, and the hand is clear of the hole and the known discs."""
        if self._change is None or self._change.hand[AROUND_THE_HOLE].any():
            return False
        hides_a_disc = values_at(self._change.hand, self.segment.centres_mm).any()
        return not hides_a_disc and bool(self.segment.flick())

    def note_blind(self, time_s: float) -> None:
        self.segment.is_interrupted = True
        self.hole.note_hidden(time_s)
        self._change = None

    def cues(self, change: Change, stillness: Stillness, now: FrameTime) -> Cues:
        """Note where hands are in this frame, and say what it shows."""
        hand, segment = change.hand, self.segment
        self.hand_for_s = np.where(hand, self.hand_for_s + np.float32(now.frame_s), 0)
        self._obstruction = self._obstruction & grown(hand, OBSTRUCTION_SWAY_MM)
        new_hand = hand & ~grown(self._obstruction, OBSTRUCTION_SWAY_MM)
        reached_in = reaches_in(new_hand)
        segment.hands.note(hand, now, reached_in=reached_in)
        return Cues(
            hand=reached_in or bool(values_at(new_hand, segment.centres_mm).any()),
            change=bool(
                self._is_in_play(change.blobs.centres_mm, stillness).any()
                or segment.left_at_s
                or self.hole.since_rest.sunk
                or self._is_uncovered(hand)
                or self._shadow_is_due_a_look(now)
                or (change.relighting > NEW_LIGHT_CONTRAST and not hand.any())
            ),
        )

    def record(
        self,
        frame: TrackedFrame,
        change: Change,
        board: Calibration,
        stillness: Stillness,
        now: FrameTime,
    ) -> list[Sunk | KnockedOut]:
        """Note what moves in this frame, and what the hole does."""
        snapshot = Snapshot(change.log_bgr, change.hand, self._plain_blobs_mm(change, stillness))
        stillness.see(frame.registered, snapshot, now, is_repeat=frame.is_repeat)
        if now.time_s - stillness.since_s < STILL_S:
            self.segment.add(frame, change, board.camera, now.time_s)

        def inspect() -> HoleAppearance:
            light = self._light.on(surface_median(frame.rectified.bgr))
            pyramid = Pyramid(frame.registered.steadied())
            return inspect_hole(pyramid, board.camera, self.segment.shape, light)

        return self.hole.see(change, now.time_s, inspect, self.segment)

    def _is_uncovered(self, hand: np.ndarray) -> bool:
        """Whether all that may have hidden a disc has now gone from there."""
        return bool(self._may_hide_a_disc.any() and not (self._may_hide_a_disc & hand).any())

    def _shadow_is_due_a_look(self, now: FrameTime) -> bool:
        """What stays is looked at now and then: a hard shadow must not hide discs for good."""
        stayed_s = (self.hand_for_s * IN_PLAY).max()
        has_just_passed_a_period = 0 < stayed_s % READ_AROUND_AFTER_S <= now.frame_s
        return bool(stayed_s > READ_AROUND_AFTER_S and has_just_passed_a_period)

    def _is_in_play(self, centres_mm: np.ndarray, stillness: Stillness) -> np.ndarray:
        limit_mm = self.segment.before.rings.radii_mm[2] - SET_UP_ZONE_MM
        return (lengths(centres_mm) < limit_mm) & ~stillness.is_fidgeting(centres_mm)

    def _plain_blobs_mm(self, change: Change, stillness: Stillness) -> np.ndarray:
        """Those that are surely discs in play."""
        plain_mm = change.blobs.centres_mm[change.blobs.contrasts > PLAIN_CONTRAST]
        return plain_mm[self._is_in_play(plain_mm, stillness)]
