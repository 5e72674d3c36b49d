"""A motion segment: what is kept of the frames between two rests."""

from collections import deque
from dataclasses import replace

import numpy as np

from calibration.board import Calibration
from calibration.camera import Camera
from crokinole_imaging.geometry import lengths
from scoring.position import Position
from vision.light import Light
from vision.live.background import BackgroundModel, Change
from vision.live.blobs import PLAIN_CONTRAST, contrast_at
from vision.live.hands import FINGER_LENGTH_MM, HandTrail
from vision.live.keyframe import TrackedFrame
from vision.live.masks import grown
from vision.live.moving_blob import MovingBlob, blob_error_mm, crop_around
from vision.live.rectified import surface_median, values_at
from vision.palette import Palette
from vision.shape import DiscShape
from vision.shots.evidence import Hands, ShotEvidence, bases_of
from vision.shots.flick import find_flick
from vision.shots.tracks import CREEPING_MM_S, Observation, speed_mm_s

MAX_SEGMENT_FRAMES = 900
REPLAY_FRAMES = 150
MEASURED_BLOBS = 10  # of a flick, by their outlines
CLEAR_CONTRAST = 2 * PLAIN_CONTRAST  # no shadow's edge makes a blob this strong
GONE_SHARE = 0.3  # of a disc's contrast: its place has changed by this much once it has left
UNDER_A_HAND_MM = 15.0

# Zones, by distance from the hole.
HOLE_ZONE_MM = 25.0  # a blob here is the hole's own look, changing
BY_THE_HOLE_MM = 150.0  # a disc that knocks a 20 out is seen within this, at any frame rate
EDGE_ZONE_FROM_MM = 235.0
MIN_CROSSING_S = 0.12  # sooner than this after it came in, a disc near the edge is still coming in
REBOUNDING_MM_S = 500.0  # a slower disc stays in the ditch

# What makes a run a flick. The edge of a moving shadow makes a row of faint blobs, all alike.
SHADOW_ROW_BLOBS, STANDING_OUT_FACTOR = 3, 1.6
MIN_PLAIN_BLOBS, MIN_FAINT_BLOBS = 2, 4
HAND_BEFORE_FLICK_S, HAND_AFTER_FLICK_S = 0.25, 0.5


def _speed_mm_s(first: MovingBlob, second: MovingBlob) -> float:
    return speed_mm_s(first.observation, second.observation)


def _stands_out(blob: MovingBlob, frame: list[MovingBlob]) -> bool:
    faint = sorted(other.contrast for other in frame if other.contrast < CLEAR_CONTRAST)
    if len(faint) < SHADOW_ROW_BLOBS:
        return True
    return blob.contrast > STANDING_OUT_FACTOR * faint[-SHADOW_ROW_BLOBS]


class MotionSegment:
    def __init__(
        self,
        before: Position,
        camera: Camera,
        background: BackgroundModel,
        light: Light,
        covered: np.ndarray,
    ) -> None:
        self.before = before
        self.shape = DiscShape(before.disc_radius_mm)
        self.centres_mm = self.shape.centre(camera, bases_of(before.discs))
        self.hands = HandTrail(covered)
        self.left_at_s: dict[int, float] = {}  # by disc: when its place first changed
        self.is_interrupted = False  # some of its frames could not be used
        self.exit_at_s = -np.inf  # when a disc was last seen at the edge, whence it may come back
        self.replay: deque[tuple[float, np.ndarray]] = deque(maxlen=REPLAY_FRAMES)
        self._contrasts = contrast_at(background.discs_contrast, self.centres_mm)
        self._empty = background.empty
        self._light = light.on(surface_median(background.empty))
        self._frames: deque[list[MovingBlob]] = deque(maxlen=MAX_SEGMENT_FRAMES)
        self._left_under_a_hand: set[int] = set()
        self._entered_at_s: float | None = None  # when a blob first came in from the edge
        self._has_shown_a_disc = False  # clearly, and well inside the board

    @property
    def discs_moved(self) -> bool:
        return bool(self.left_at_s) or self._entered_at_s is not None

    def add(self, frame: TrackedFrame, change: Change, camera: Camera, time_s: float) -> None:
        blobs = self._moving_blobs(frame, change, camera, time_s)
        if blobs or (self._frames and self._frames[-1]):  # one empty frame stands for many
            self._frames.append(blobs)
        if blobs:
            self.replay.append((time_s, frame.rectified.detail))
        for blob in blobs:
            self._note_travel(blob)
        self._note_departures(change, time_s)

    def passed_the_hole_since(self, time_s: float) -> bool:
        """Whether a disc was near it that was elsewhere a frame before, and a frame after."""
        frames = [frame for frame in self._frames if not frame or frame[0].time_s > time_s]
        return any(
            HOLE_ZONE_MM < lengths(blob.centre_mm) < BY_THE_HOLE_MM
            and all(_speed_mm_s(other, blob) > CREEPING_MM_S for other in before)
            and all(_speed_mm_s(blob, other) > CREEPING_MM_S for other in after)
            for before, frame, after in zip(frames, frames[1:], frames[2:])
            for blob in frame
        )

    def flick(self) -> list[MovingBlob]:
        """The run that came in from the shooting line; empty if there was none."""
        blobs = {blob.observation: blob for frame in self._frames for blob in frame}
        frames = [[blob.observation for blob in frame] for frame in self._frames]
        run = [blobs[observation] for observation in find_flick(frames, self.before)]
        distinct = {blob for frame in self._frames for blob in frame if _stands_out(blob, frame)}
        telling = [blob for blob in run if blob in distinct]
        if self._hand_was_in_play(run):  # bits of it, or of its shadow, move inwards too
            telling = [blob for blob in telling if not blob.is_by_a_hand]
        plain = [blob for blob in telling if blob.contrast > PLAIN_CONTRAST]
        return run if len(plain) >= MIN_PLAIN_BLOBS or len(telling) >= MIN_FAINT_BLOBS else []

    def flick_lab(self, flick: list[MovingBlob]) -> np.ndarray:
        return self._light.lab(max(flick, key=lambda blob: blob.contrast).bgr)

    def evidence(
        self,
        flick: list[MovingBlob],
        after: Position,
        board: Calibration,
        palette: Palette,
        frame_s: float,
    ) -> ShotEvidence:
        discs = (*self.before.discs, *after.discs)
        touched = self.hands.came_near(self.shape.centre(board.camera, bases_of(discs)))
        return ShotEvidence(
            frames=[[blob.colored(palette, self._light) for blob in one] for one in self._frames],
            frame_s=frame_s,
            flick=[
                blob.measured(blob.colored(palette, self._light), self.shape)
                for blob in _thinned(flick)
            ],
            before=replace(self.before, colors=after.colors),
            after=after,
            pegs_mm=board.pegs_mm,
            left_at_s=self.left_at_s,
            hands=Hands(
                were_seen=self.hands.were_seen,
                reached_in=self.hands.reached_in,
                in_play_at_flick=self._hand_was_in_play(flick),
                followed_flick=bool(flick and self.hands.came_near(flick[-1].centre_mm)[0]),
                touched=frozenset(disc.id for disc, near in zip(discs, touched) if near),
                swept=frozenset(self._left_under_a_hand),
            ),
            is_interrupted=self.is_interrupted,
        )

    def _moving_blobs(
        self, frame: TrackedFrame, change: Change, camera: Camera, time_s: float
    ) -> list[MovingBlob]:
        by_a_hand = grown(change.hand, FINGER_LENGTH_MM)
        blobs = []
        for centre_mm, contrast in zip(change.blobs.centres_mm, change.blobs.contrasts.tolist()):
            base_mm = self.shape.base(camera, centre_mm)
            crop, crop_camera = crop_around(frame.registered, camera, centre_mm)
            blob = MovingBlob(
                Observation(time_s, base_mm, blob_error_mm(contrast)),
                centre_mm,
                contrast,
                is_by_a_hand=bool(values_at(by_a_hand, centre_mm)[0]),
                bgr=values_at(change.bgr, centre_mm)[0],
                board_bgr=values_at(self._empty, centre_mm)[0],
                crop=crop,
                crop_camera=crop_camera,
            )
            blobs.append(blob)
        return blobs

    def _note_travel(self, blob: MovingBlob) -> None:
        radius_mm = lengths(blob.centre_mm)
        if blob.is_by_a_hand or radius_mm < HOLE_ZONE_MM:
            return
        if radius_mm < EDGE_ZONE_FROM_MM:
            if self._entered_at_s is None:
                self._entered_at_s = blob.time_s
            self._has_shown_a_disc |= blob.contrast > CLEAR_CONTRAST
        elif self._is_on_its_way_out(blob):
            self.exit_at_s = blob.time_s

    def _is_on_its_way_out(self, blob: MovingBlob) -> bool:
        """Whether a blob near the edge is a disc that is fast enough to come back off the rail."""
        if self._entered_at_s is None or blob.time_s <= self._entered_at_s + MIN_CROSSING_S:
            return False
        frame_before = self._frames[-2] if len(self._frames) > 1 else []
        is_fast = all(_speed_mm_s(earlier, blob) > REBOUNDING_MM_S for earlier in frame_before)
        return blob.contrast > PLAIN_CONTRAST and is_fast

    def _note_departures(self, change: Change, time_s: float) -> None:
        limits = GONE_SHARE * self._contrasts + change.noise
        gone = contrast_at(change.from_rest, self.centres_mm) > limits
        for disc, has_gone, centre_mm in zip(self.before.discs, gone, self.centres_mm):
            if has_gone and disc.id not in self.left_at_s:
                self.left_at_s[disc.id] = time_s
                if values_at(grown(change.hand, UNDER_A_HAND_MM), centre_mm)[0]:
                    self._left_under_a_hand.add(disc.id)
            elif not (has_gone or self._has_shown_a_disc):  # it was only a shadow that passed
                self.left_at_s.pop(disc.id, None)
                self._left_under_a_hand.discard(disc.id)

    def _hand_was_in_play(self, flick: list[MovingBlob]) -> bool:
        if not flick:
            return False
        start_s = flick[0].time_s
        return self.hands.reached_in_between(
            start_s - HAND_BEFORE_FLICK_S, start_s + HAND_AFTER_FLICK_S
        )


def _thinned(flick: list[MovingBlob]) -> list[MovingBlob]:
    """Evenly spaced blobs of a long run, with its last two, which show how it ended."""
    if not flick:
        return []
    spaced = np.linspace(0, len(flick) - 2, MEASURED_BLOBS - 1).round().astype(int).tolist()
    return [flick[index] for index in sorted({*spaced, len(flick) - 1})]
