"""What is kept of the frames between two rests, and whether they held a shot."""

from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from calibration.camera import Camera
from scoring.position import Position
from vision.light import Light
from vision.live.backdrop import PLAIN_DISC, Backdrop, Change, typical
from vision.live.overhead import REACH_MM, grown, to_bgr, values_at
from vision.live.paths import Glimpse, find_flick
from vision.outline import fit_outlines
from vision.shape import DiscShape
from vision.sides import Palette

MAX_FRAMES = 900
REPLAY_FRAMES = 150
BLOB_ERROR_MM = 2.5  # a blob's middle is pulled towards the disc's shadow
SHARP_ERROR_MM = 0.6
SHARPENED = 10  # glimpses of a flick
CROP_MM = 50
MISCOLORED = 14.0  # CIELAB
_PLUS = np.array([[0, 0], [9, 0], [-9, 0], [0, 9], [0, -9], [6, 6], [-6, 6], [6, -6], [-6, -6]])


def contrast_at(contrast: np.ndarray, xy_mm: np.ndarray) -> np.ndarray:
    """The mean over a disc at each of (n, 2) points."""
    spots = np.reshape(xy_mm, (-1, 1, 2)) + 1.5 * _PLUS
    return values_at(contrast, spots).reshape(-1, len(_PLUS)).mean(1)


@dataclass(frozen=True, eq=False)
class _Spot:
    time_s: float
    middle_mm: np.ndarray
    contrast: float
    levels: np.ndarray  # (2, 3): of the blob, and of the board under it
    crop: np.ndarray
    camera: Camera  # of `crop`


class Episode:
    def __init__(self, before: Position, camera: Camera, backdrop: Backdrop, light: Light) -> None:
        self.before, self.shape = before, DiscShape(before.disc_radius_mm)
        self.sank = False  # a disc came to lie in the hole
        self.last_in_hole: str | None = None  # that disc's colour, even if it has been snatched
        self.frame_s = self._time_s = 0.0
        self._reached = np.zeros(REACH_MM.shape, bool)  # where hands have been
        self._reach_times_s: deque[float] = deque(maxlen=MAX_FRAMES)
        self.left_at_s: dict[int, float] = {}
        self.left_under_a_hand: set[int] = set()
        self.jolted = False
        self.views: deque[tuple[float, np.ndarray]] = deque(maxlen=REPLAY_FRAMES)
        self._frames: deque[list[_Spot]] = deque(maxlen=MAX_FRAMES)
        self.light = light.on(to_bgr(typical(backdrop.empty)))
        bases_mm = np.array([disc.xy_mm for disc in before.discs]).reshape(-1, 2)
        self.middles_mm = self.shape.middle(camera, bases_mm)
        self._contrast = contrast_at(backdrop.discs_contrast, self.middles_mm)

    def note_hand(
        self, hand: np.ndarray, time_s: float, frame_s: float, *, reached_in: bool
    ) -> None:
        self._reached |= hand
        self._time_s = time_s
        self._reach_times_s.extend([time_s] * reached_in)
        # Rates vary, and a live source drops frames, so the step is followed slowly.
        self.frame_s += (frame_s - self.frame_s) * (0.1 if self.frame_s else 1)

    @property
    def was_reached_into(self) -> bool:
        return len(self._reach_times_s) * self.frame_s > 0.1

    @property
    def first_motion_s(self) -> float:
        """About when the discs began to move, for a flick that was not seen."""
        return min([self._time_s - 1, *self.left_at_s.values()])

    def add(
        self,
        time_s: float,
        pictures: tuple[np.ndarray, np.ndarray],
        camera: Camera,
        change: Change,
        empty: np.ndarray,
        blobs: np.ndarray,
    ) -> None:
        """Keep one frame's blobs. `pictures` are the frame and its overhead view."""
        bgr, view = pictures
        spots = []
        for middle_mm, contrast in zip(blobs[:, :2], blobs[:, 2]):
            levels = np.vstack([values_at(level, middle_mm) for level in (change.level, empty)])
            corners = camera.to_pixels(middle_mm + CROP_MM * np.sign(_PLUS[5:]))
            left, top = np.clip(corners.min(0), 0, np.subtract(bgr.shape[1::-1], 2)).astype(int)
            right, bottom = np.maximum(corners.max(0), [left + 2, top + 2]).astype(int)
            shifted = replace(camera, principal_px=camera.principal_px - [left, top])
            spots.append(
                _Spot(
                    time_s, middle_mm, contrast, levels, bgr[top:bottom, left:right].copy(), shifted
                )
            )
        if spots or (self._frames and self._frames[-1]):
            self._frames.append(spots)
        if spots:
            self.views.append((time_s, view))
        gone = contrast_at(change.from_rest, self.middles_mm) > 0.3 * self._contrast + change.noise
        for disc, has_gone, middle_mm in zip(self.before.discs, gone, self.middles_mm):
            if has_gone and disc.id not in self.left_at_s:
                self.left_at_s[disc.id] = time_s
                if values_at(grown(change.hand, 15), middle_mm)[0]:
                    self.left_under_a_hand.add(disc.id)

    def was_touched(self, xy_mm: tuple[float, float]) -> bool:
        return bool(values_at(grown(self._reached, 20), np.array(xy_mm))[0])

    def glimpses(self, palette: Palette) -> tuple[list[list[Glimpse]], list[Glimpse], np.ndarray]:
        """All the glimpses by frame, the flick among them, and the flick's clearest tone."""
        spots: dict[Glimpse, _Spot] = {}
        frames = []
        for frame in self._frames:
            frames.append([self._glimpse(spot, palette) for spot in frame])
            spots |= dict(zip(frames[-1], frame))
        run = find_flick(frames, self.before)
        plain = sum(spots[glimpse].contrast > PLAIN_DISC for glimpse in run)
        # Bits of a hand that reaches in, or of its shadow, move inwards too.
        if (plain < 2 and len(run) < 4) or any(
            abs(at_s - run[0].time_s) < 0.25 for at_s in self._reach_times_s
        ):
            return frames, [], np.zeros(3)
        clearest = max((spots[glimpse] for glimpse in run), key=lambda spot: spot.contrast)
        chosen = np.unique(np.r_[np.linspace(0, len(run) - 2, SHARPENED - 1).round(), len(run) - 1])
        flick = [self._sharpened(run[i], spots[run[i]]) for i in chosen.astype(int)]
        return frames, flick, self.tone_of(clearest.levels[0])

    def tone_of(self, level: np.ndarray) -> np.ndarray:
        return self.light.tones(to_bgr(level))

    def _glimpse(self, spot: _Spot, palette: Palette) -> Glimpse:
        """A blurred disc's tone lies between its side's and the board's."""
        tone, ground = map(self.tone_of, spot.levels)
        misfits = {}
        for color, side in palette.seen.items():
            share = (tone - ground) @ (side - ground) / ((side - ground) @ (side - ground) + 1e-6)
            misfits[color] = np.linalg.norm(
                tone - ground - np.clip(share, 0.35, 1.2) * (side - ground)
            )
        best = min(misfits, key=misfits.__getitem__, default=None)
        base_mm = self.shape.base(spot.camera, spot.middle_mm)
        faint = spot.contrast < 3 * PLAIN_DISC
        fits = best is not None and misfits[best] < MISCOLORED
        return Glimpse(
            spot.time_s, base_mm, BLOB_ERROR_MM * (1 + 0.5 * faint), best if fits else None
        )

    def _sharpened(self, glimpse: Glimpse, spot: _Spot) -> Glimpse:
        outline = fit_outlines(
            spot.crop, spot.camera, spot.middle_mm[None], self.shape, np.zeros(1)
        )
        error_mm = float(np.sqrt(np.trace(outline.covariances[0]) + SHARP_ERROR_MM**2))
        if error_mm > BLOB_ERROR_MM:
            return glimpse
        base_mm = self.shape.base(spot.camera, outline.middles_mm[0])
        return replace(glimpse, xy_mm=base_mm, error_mm=error_mm)
