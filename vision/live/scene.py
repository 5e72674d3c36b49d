"""Follows the board from one rest to the next, and says when its discs are worth reading."""

from dataclasses import dataclass

import numpy as np

from calibration.board import Calibration
from crokinole_imaging.pyramid import Pyramid
from scoring.events import KnockedOut, Sunk
from scoring.position import Position
from vision.hole import HoleLook, look_in_hole
from vision.light import Light
from vision.live.background import BackgroundModel, Change
from vision.live.blobs import PLAIN_DISC
from vision.live.hands import SCORING, reaches_in
from vision.live.hole import NEARBY, HoleWatch
from vision.live.overhead import RADIUS_MM, grown, typical, values_at
from vision.live.phase import Signs
from vision.live.segment import MotionSegment
from vision.live.stillness import STILL_S, Pose, Stillness
from vision.live.tracker import BoardView

GIVE_UP_S = 8.0  # what has not moved off the board by now is scored around
OBSTRUCTION_SWAY_MM = 40.0
SHADOW_REACH_MM = 60.0  # around a hand, where its shadow makes blobs
DEAD_ZONE_MM = 20.0  # inside the outer ring: a disc there is being set up for a shot
NEW_LIGHT = 25.0  # per cent: shadows and glare have moved too, so the background is renewed
COVERED_SHARE = 0.35
HOLE_HIDDEN_S = 1.5  # longer than it takes to lift a 20 out


@dataclass(frozen=True)
class Moment:
    time_s: float
    frame_s: float  # since the frame before


class Scene:
    def __init__(
        self,
        background: BackgroundModel,
        hole: HoleWatch,
        light: Light,
        position: Position,
        board: Calibration,
    ) -> None:
        self.background, self.hole, self._light = background, hole, light
        self.hand_for_s = np.zeros(RADIUS_MM.shape, np.float32)  # how long each pixel has had one
        self._change: Change | None = None
        self._has_a_hand = False  # over the scoring zones
        self.start_from_rest(position, board, np.zeros(RADIUS_MM.shape, bool), is_obstructed=False)

    def start_from_rest(
        self, position: Position, board: Calibration, covered: np.ndarray, *, is_obstructed: bool
    ) -> None:
        """`covered` was scored around. While it stays, it is no news."""
        self.segment = MotionSegment(position, board.camera, self.background, self._light, covered)
        self.hole.start_from_rest()
        self._obstruction = covered
        self._doubted = covered & SCORING & is_obstructed
        self._change = None

    def compare(self, view: BoardView) -> Change:
        if self._change is None or not view.is_repeat:
            self._change = self.background.compare(view.overhead)
            self._has_a_hand = bool((self._change.hand & SCORING).any())
        return self._change

    @property
    def is_idle(self) -> bool:
        """Whether a frame that is like the last one needs no work."""
        return not (self._change is None or self.hole.is_unsettled or self._has_a_hand)

    @property
    def is_covered(self) -> bool:
        """So much, or the hole for so long, that play could go on unseen."""
        return self._has_a_hand and bool(
            (self.hand_for_s[SCORING] > 0).mean() > COVERED_SHARE
            or (self.hand_for_s[NEARBY] > HOLE_HIDDEN_S).mean() > 0.5
        )

    @property
    def shows_a_shot_past_an_arm(self) -> bool:
        """Whether there was a flick, and the hand is clear of the hole and the known discs."""
        if self._change is None or self._change.hand[NEARBY].any():
            return False
        hides_a_disc = values_at(self._change.hand, self.segment.middles_mm).any()
        return not hides_a_disc and bool(self.segment.flick())

    def note_blind(self, time_s: float) -> None:
        self.segment.interrupt()
        self.hole.note_hidden(time_s)
        self._change = None

    def signs(self, change: Change, stillness: Stillness, now: Moment) -> Signs:
        hand, segment = change.hand, self.segment
        self.hand_for_s = (self.hand_for_s + np.float32(now.frame_s)) * hand
        self._obstruction = self._obstruction & grown(hand, OBSTRUCTION_SWAY_MM)
        new_hand = hand & ~grown(self._obstruction, OBSTRUCTION_SWAY_MM)
        reached_in = reaches_in(new_hand)
        segment.hands.note(hand, now.time_s, now.frame_s, reached_in=reached_in)
        return Signs(
            hand=reached_in or bool(values_at(new_hand, segment.middles_mm).any()),
            change=bool(
                self._blobs_in_play(change, stillness).any()
                or segment.left_at_s
                or self.hole.news.sunk
                or self._is_uncovered(hand)
                or self._shadow_has_stayed(now)
                or (change.relighting > NEW_LIGHT and not hand.any())
            ),
        )

    def _is_uncovered(self, hand: np.ndarray) -> bool:
        """Whether all that may have hidden a disc has now gone from there."""
        return bool(self._doubted.any() and not (self._doubted & hand).any())

    def _shadow_has_stayed(self, now: Moment) -> bool:
        """What stays is looked at now and then: a hard shadow must not hide discs for good."""
        stayed_s = (self.hand_for_s * SCORING).max()
        return bool(stayed_s > GIVE_UP_S and 0 < stayed_s % GIVE_UP_S <= now.frame_s)

    def _blobs_in_play(self, change: Change, stillness: Stillness) -> np.ndarray:
        places_mm = change.blobs[:, :2]
        if not len(places_mm):
            return np.zeros(0, bool)
        limit_mm = self.segment.before.rings.radii_mm[2] - DEAD_ZONE_MM
        return (np.hypot(*places_mm.T) < limit_mm) & ~stillness.is_fidgeting(places_mm)

    def record(
        self, view: BoardView, change: Change, board: Calibration, stillness: Stillness, now: Moment
    ) -> list[Sunk | KnockedOut]:
        """Note what moves in this frame, and what the hole does."""
        places_mm, contrast = change.blobs[:, :2], change.blobs[:, 2]
        in_shadow = values_at(grown(change.hand, SHADOW_REACH_MM), places_mm)
        is_plain = contrast > PLAIN_DISC * np.where(in_shadow, 4, 1)
        if reaches_in(change.hand):
            is_plain &= ~in_shadow
        pose = Pose(
            change.level, change.hand, places_mm[is_plain & self._blobs_in_play(change, stillness)]
        )
        stillness.see(view.frame, pose, now.time_s, now.frame_s, is_repeat=view.is_repeat)
        if now.time_s - stillness.since_s < STILL_S:
            self.segment.add(view, change, board.camera, now.time_s)

        def look_closely() -> HoleLook:
            light = self._light.on(typical(view.overhead.bgr))
            pyramid = Pyramid(view.frame.steadied())
            return look_in_hole(pyramid, board.camera, self.segment.shape, light)

        return self.hole.see(change, now.time_s, look_closely, self.segment)
