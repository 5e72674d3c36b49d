"""How long the discs have been still, and the frames since they last moved."""

from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.spatial.distance import cdist

from vision.live.frames import FrameTime, RegisteredFrame, mean_of
from vision.live.lighting import broad_part
from vision.live.masks import PAST_THE_SHOOTER, grown
from vision.live.rectified import (
    GRID_RADII_MM,
    GRID_SIZE_WH,
    gain_of,
    shift_tolerance,
    strongest_channel,
    surface_median,
    values_at,
)

STILL_S = 0.25  # before the discs are read
MOTION_CONTRAST = 4.5  # video compression alone makes patches of 3
MOTION_NOISE_FACTOR = 3
FRAME_JITTER_MM = 0.6  # of the registration, between frames that are so near in time
BLOB_JITTER_MM = 6.0
KEPT_STILL_FRAMES = 24
FIDGET_S = 0.5  # a disc does not move this long in one place; an arm on the rail does
FIDGET_MEMORY_S = 2.0
MAX_FIDGET_STEP_S = 0.2  # so that one slow frame makes no fidget
HAND_MARGIN_MM = 25.0

_WATCHED = GRID_RADII_MM < 300


@dataclass(frozen=True, eq=False)
class Snapshot:
    """How the board looked in one frame."""

    log_bgr: np.ndarray
    hand: np.ndarray  # what happens under this mask is no motion
    blobs_mm: np.ndarray  # but a blob counts even beside it, as a flick begins


class Stillness:
    def __init__(self) -> None:
        self.since_s = 0.0
        self._anchor: Snapshot | None = None  # from when the stillness began
        self._moving_s = np.zeros(GRID_SIZE_WH, np.float32)  # by pixel, of the last moments
        self._frames: deque[RegisteredFrame] = deque(maxlen=KEPT_STILL_FRAMES)

    def restart(self) -> None:
        self._anchor = None

    def is_fidgeting(self, xy_mm: np.ndarray) -> np.ndarray:
        return values_at(self._moving_s, xy_mm) > FIDGET_S

    def see(
        self, frame: RegisteredFrame, snapshot: Snapshot, now: FrameTime, *, is_repeat: bool
    ) -> None:
        step_s = min(now.frame_s, MAX_FIDGET_STEP_S)
        self._moving_s *= 1 - step_s / FIDGET_MEMORY_S
        anchor = self._anchor
        if anchor is None or (not is_repeat and self._has_moved(anchor, snapshot, step_s)):
            self._anchor, self.since_s = snapshot, now.time_s
            self._frames.clear()
        self._frames.append(frame)

    def mean_frame(self, most: int = KEPT_STILL_FRAMES) -> RegisteredFrame:
        return mean_of(list(self._frames)[-most:])

    def _has_moved(self, anchor: Snapshot, snapshot: Snapshot, step_s: float) -> bool:
        motion = _motion(snapshot.log_bgr, anchor.log_bgr) & _WATCHED
        if motion.any():
            self._moving_s[grown(motion, HAND_MARGIN_MM) & ~PAST_THE_SHOOTER] += step_s
            by_a_hand = grown(snapshot.hand | anchor.hand, HAND_MARGIN_MM)
            if (motion & ~by_a_hand & (self._moving_s <= FIDGET_S)).any():
                return True
        is_new = (cdist(snapshot.blobs_mm, anchor.blobs_mm) > BLOB_JITTER_MM).all(1)
        return bool(is_new.any())


def _motion(log_bgr: np.ndarray, anchor: np.ndarray) -> np.ndarray:
    """The mask of fine changes between two frames."""
    difference = log_bgr - anchor
    # Noise is a larger share of a dark pixel, so its change is scaled down to match.
    brighter = cv2.max(log_bgr, anchor) - float(surface_median(log_bgr).min())
    darkness_gain = gain_of(cv2.min(brighter, (0, 0, 0, 0)))
    contrast = strongest_channel((difference - broad_part(difference)) * darkness_gain)
    limit = MOTION_CONTRAST + MOTION_NOISE_FACTOR * surface_median(contrast)[0]
    return cv2.blur(contrast - shift_tolerance(anchor, FRAME_JITTER_MM), (3, 3)) > limit
