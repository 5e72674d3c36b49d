"""A motion segment: what is kept of the frames between two rests."""

from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from calibration.board import Calibration
from calibration.camera import Camera
from scoring.position import Position
from vision.light import Light
from vision.live.background import BackgroundModel, Change
from vision.live.blobs import PLAIN_DISC, contrast_at
from vision.live.hands import FINGER_LENGTH_MM, HandTrail
from vision.live.overhead import grown, typical, values_at
from vision.live.tracker import BoardView
from vision.outline import fit_outlines
from vision.shape import DiscShape
from vision.shots.evidence import Hands, ShotEvidence
from vision.shots.tracks import CREEPING_MM_S, Observation, find_flick, velocity
from vision.sides import Palette

MAX_FRAMES = 900
REPLAY_FRAMES = 150
BLOB_ERROR_MM = 2.5  # a blob's middle is pulled towards the disc's shadow
SHARP_ERROR_MM = 0.6
SHARPENED = 10  # observations of a flick
MISCOLORED = 14.0  # CIELAB
GONE_SHARE = 0.3  # of a disc's contrast: its place has changed by this much once it has left
HOLE_ZONE_MM, BY_THE_HOLE_MM, EDGE_ZONE_MM = 25.0, 150.0, 235.0
EXIT_AFTER_S = 0.12  # sooner than this, a disc near the edge is on its way in
REBOUNDING_MM_S = 500.0  # a slower disc stays in the ditch
STANDING_OUT = 1.6
HAND_AT_FLICK_S = (-0.25, 0.5)

_CROP_CORNERS_MM = 50 * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])


@dataclass(frozen=True, eq=False)
class Spot:
    """One blob in one frame."""

    observation: Observation
    middle_mm: np.ndarray
    contrast: float
    is_by_a_hand: bool
    bgr: np.ndarray  # (2, 3): of the blob, and of the board under it
    crop: np.ndarray
    camera: Camera  # of `crop`

    @property
    def time_s(self) -> float:
        return self.observation.time_s


def _speed_mm_s(first: Spot, second: Spot) -> float:
    return float(np.hypot(*velocity(first.observation, second.observation)))


def _stands_out(spot: Spot, frame: list[Spot]) -> bool:
    """The edge of a moving shadow makes a row of faint blobs, all alike."""
    faint = [other.contrast for other in frame if other.contrast < 2 * PLAIN_DISC]
    return len(faint) < 3 or spot.contrast > STANDING_OUT * sorted(faint)[-3]


class MotionSegment:
    def __init__(
        self,
        before: Position,
        camera: Camera,
        background: BackgroundModel,
        light: Light,
        covered: np.ndarray,
    ) -> None:
        self.before, self.shape = before, DiscShape(before.disc_radius_mm)
        self.hands = HandTrail(covered)
        self.left_at_s: dict[int, float] = {}  # when each disc's place first changed
        self.is_interrupted = False  # some of its frames could not be used
        self.exit_at_s = -np.inf  # when a disc was last seen at the edge, whence it may come back
        self.replay: deque[tuple[float, np.ndarray]] = deque(maxlen=REPLAY_FRAMES)
        bases_mm = np.array([disc.xy_mm for disc in before.discs]).reshape(-1, 2)
        self.middles_mm = self.shape.middle(camera, bases_mm)
        self._contrast = contrast_at(background.discs_contrast, self.middles_mm)
        self._empty, self._light = background.empty, light.on(typical(background.empty))
        self._frames: deque[list[Spot]] = deque(maxlen=MAX_FRAMES)
        self._left_under_a_hand: set[int] = set()
        self._entered_at_s: float | None = None
        self._has_shown_a_disc = False  # plainly, and well inside the board

    @property
    def discs_moved(self) -> bool:
        return bool(self.left_at_s) or self._entered_at_s is not None

    def passed_the_hole_since(self, time_s: float) -> bool:
        """Whether a disc was near it that was elsewhere a frame before, and a frame after."""
        frames = [frame for frame in self._frames if not frame or frame[0].time_s > time_s]
        return any(
            HOLE_ZONE_MM < np.hypot(*spot.middle_mm) < BY_THE_HOLE_MM
            and all(_speed_mm_s(other, spot) > CREEPING_MM_S for other in before)
            and all(_speed_mm_s(spot, other) > CREEPING_MM_S for other in after)
            for before, frame, after in zip(frames, frames[1:], frames[2:])
            for spot in frame
        )

    def interrupt(self) -> None:
        self.is_interrupted = True

    def remeasure(self, before: Position) -> None:
        """The same discs, placed more exactly."""
        self.before = before

    def add(self, view: BoardView, change: Change, camera: Camera, time_s: float) -> None:
        by_a_hand = values_at(grown(change.hand, FINGER_LENGTH_MM), change.blobs[:, :2])
        spots = [
            self._spot(view, change, camera, time_s, blob, bool(is_by_a_hand))
            for blob, is_by_a_hand in zip(change.blobs, by_a_hand)
        ]
        if spots or (self._frames and self._frames[-1]):
            self._frames.append(spots)
        if spots:
            self.replay.append((time_s, view.overhead.detail))
        for spot in spots:
            self._note_travel(spot, time_s)
        limit = GONE_SHARE * self._contrast + change.noise
        gone = contrast_at(change.from_rest, self.middles_mm) > limit
        for disc, has_gone, middle_mm in zip(self.before.discs, gone, self.middles_mm):
            if has_gone and disc.id not in self.left_at_s:
                self.left_at_s[disc.id] = time_s
                if values_at(grown(change.hand, 15), middle_mm)[0]:
                    self._left_under_a_hand.add(disc.id)
            elif not (has_gone or self._has_shown_a_disc):  # it was only a shadow that passed
                self.left_at_s.pop(disc.id, None)
                self._left_under_a_hand.discard(disc.id)

    def _spot(
        self,
        view: BoardView,
        change: Change,
        camera: Camera,
        time_s: float,
        blob: np.ndarray,
        is_by_a_hand: bool,
    ) -> Spot:
        middle_mm, contrast = blob[:2], float(blob[2])
        error_mm = BLOB_ERROR_MM * (1.5 if contrast < 3 * PLAIN_DISC else 1)
        return Spot(
            Observation(time_s, self.shape.base(camera, middle_mm), error_mm),
            middle_mm,
            contrast,
            is_by_a_hand,
            np.vstack([values_at(picture, middle_mm) for picture in (change.bgr, self._empty)]),
            *view.frame.crop(camera, middle_mm + _CROP_CORNERS_MM),
        )

    def _note_travel(self, spot: Spot, time_s: float) -> None:
        radius_mm = np.hypot(*spot.middle_mm)
        if spot.is_by_a_hand or radius_mm < HOLE_ZONE_MM:
            return
        if radius_mm < EDGE_ZONE_MM:
            self._entered_at_s = self._entered_at_s or time_s
            self._has_shown_a_disc |= spot.contrast > 2 * PLAIN_DISC
        elif spot.contrast > PLAIN_DISC and time_s > (self._entered_at_s or np.inf) + EXIT_AFTER_S:
            earlier = self._frames[-2] if len(self._frames) > 1 else []
            if all(_speed_mm_s(old, spot) > REBOUNDING_MM_S for old in earlier):
                self.exit_at_s = time_s

    def flick(self) -> list[Spot]:
        """The run that came in from the shooting line, if there was one."""
        spots = {spot.observation: spot for frame in self._frames for spot in frame}
        frames = [[spot.observation for spot in frame] for frame in self._frames]
        run = [spots[observation] for observation in find_flick(frames, self.before)]
        # Bits of a hand that reaches in, or of its shadow, move inwards too.
        is_hand_near = bool(run) and self._hand_was_in_play(run)
        clear = {spot for frame in self._frames for spot in frame if _stands_out(spot, frame)}
        telling = [s for s in run if s in clear and not (is_hand_near and s.is_by_a_hand)]
        plain = sum(spot.contrast > PLAIN_DISC for spot in telling)
        return run if plain >= 2 or len(telling) >= 4 else []

    def _hand_was_in_play(self, flick: list[Spot]) -> bool:
        start_s = flick[0].time_s
        return self.hands.reached_in_between(*(start_s + lag_s for lag_s in HAND_AT_FLICK_S))

    def flick_tone(self, flick: list[Spot]) -> np.ndarray:
        return self._light.tones(max(flick, key=lambda spot: spot.contrast).bgr[0])

    def evidence(
        self,
        flick: list[Spot],
        after: Position,
        board: Calibration,
        palette: Palette,
        frame_s: float,
    ) -> ShotEvidence:
        discs = (*self.before.discs, *after.discs)
        bases_mm = np.array([disc.xy_mm for disc in discs]).reshape(-1, 2)
        touched = self.hands.came_near(self.shape.middle(board.camera, bases_mm))
        chosen = np.linspace(0, len(flick) - 2, SHARPENED - 1).round().astype(int).tolist()
        measured = [flick[index] for index in sorted({*chosen, len(flick) - 1})] if flick else []
        return ShotEvidence(
            frames=[[self._colored(spot, palette) for spot in frame] for frame in self._frames],
            frame_s=frame_s,
            flick=[self._sharpened(self._colored(spot, palette), spot) for spot in measured],
            before=replace(self.before, colors=after.colors),
            after=after,
            pegs_mm=board.pegs_mm,
            left_at_s=self.left_at_s,
            hands=Hands(
                were_seen=not self.hands.is_empty,
                reached_in=self.hands.reached_in,
                in_play_at_flick=bool(flick) and self._hand_was_in_play(flick),
                followed_flick=bool(flick and self.hands.came_near(flick[-1].middle_mm)[0]),
                touched=frozenset(disc.id for disc, near in zip(discs, touched) if near),
                swept=frozenset(self._left_under_a_hand),
            ),
            is_interrupted=self.is_interrupted,
        )

    def _colored(self, spot: Spot, palette: Palette) -> Observation:
        """A blurred disc's tone lies between its side's and the board's."""
        tone, ground = self._light.tones(spot.bgr)
        misfits = {}
        for color, side in palette.seen.items():
            share = (tone - ground) @ (side - ground) / ((side - ground) @ (side - ground) + 1e-6)
            mixed = ground + np.clip(share, 0.35, 1.2) * (side - ground)
            misfits[color] = np.linalg.norm(tone - mixed)
        best = min(misfits, key=misfits.__getitem__, default=None)
        fits = best is not None and misfits[best] < MISCOLORED
        return replace(spot.observation, color=best if fits else None)

    def _sharpened(self, observation: Observation, spot: Spot) -> Observation:
        outline = fit_outlines(
            spot.crop, spot.camera, spot.middle_mm[None], self.shape, np.zeros(1)
        )
        error_mm = float(np.sqrt(np.trace(outline.covariances[0]) + SHARP_ERROR_MM**2))
        if error_mm > BLOB_ERROR_MM:
            return observation
        base_mm = self.shape.base(spot.camera, outline.middles_mm[0])
        return replace(observation, xy_mm=base_mm, error_mm=error_mm)
