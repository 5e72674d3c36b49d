"""How long the discs have been still, and the frames since they last moved."""

from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from vision.live.background import tremor
from vision.live.frames import RegisteredFrame, mean_of
from vision.live.hands import INNER
from vision.live.lighting import broad_part
from vision.live.overhead import RADIUS_MM, grown, strongest_channel, typical, values_at

STILL_S = 0.25
LEAST_MOTION = 4.5  # per cent over the noise: video compression alone makes patches of 3
BLOB_JITTER_MM = 6.0
KEPT_FRAMES = 24
FIDGET_S = 0.5  # a disc does not move this long in one place; an arm on the rail does
FIDGET_MEMORY_S = 2.0
HAND_MARGIN_MM = 25.0

_WATCHED = RADIUS_MM < 300


@dataclass(frozen=True, eq=False)
class Pose:
    """How the board looked in one frame."""

    level: np.ndarray
    hand: np.ndarray  # what happens under this mask is no motion
    blobs_mm: np.ndarray  # but a blob counts even beside it, as a flick begins


class Stillness:
    def __init__(self) -> None:
        self.since_s = 0.0
        self._anchor: Pose | None = None  # when the stillness began
        self._busy_s = np.zeros(RADIUS_MM.shape, np.float32)
        self._frames: deque[RegisteredFrame] = deque(maxlen=KEPT_FRAMES)

    def restart(self) -> None:
        self._anchor = None

    def is_fidgeting(self, xy_mm: np.ndarray) -> np.ndarray:
        return values_at(self._busy_s, xy_mm) > FIDGET_S

    def see(
        self, frame: RegisteredFrame, pose: Pose, time_s: float, frame_s: float, *, is_repeat: bool
    ) -> None:
        frame_s = min(frame_s, 0.2)
        self._busy_s *= 1 - frame_s / FIDGET_MEMORY_S
        if self._anchor is None or (not is_repeat and self._has_moved(self._anchor, pose, frame_s)):
            self._anchor, self.since_s = pose, time_s
            self._frames.clear()
        self._frames.append(frame)

    def _has_moved(self, anchor: Pose, pose: Pose, frame_s: float) -> bool:
        motion = _motion(pose.level, anchor.level) & _WATCHED
        if motion.any():
            self._busy_s += np.float32(frame_s) * (grown(motion, HAND_MARGIN_MM) & ~INNER)
            excused = grown(pose.hand | anchor.hand, HAND_MARGIN_MM) | (self._busy_s > FIDGET_S)
            if (motion & ~excused).any():
                return True
        apart_mm = np.linalg.norm(pose.blobs_mm[:, None] - anchor.blobs_mm, axis=-1)
        return bool(apart_mm.min(1, initial=np.inf).max(initial=0) > BLOB_JITTER_MM)

    def mean_frame(self, most: int = KEPT_FRAMES) -> RegisteredFrame:
        return mean_of(list(self._frames)[-most:])


def _motion(level: np.ndarray, anchor: np.ndarray) -> np.ndarray:
    difference = level - anchor
    # Noise is a larger share of a dark pixel.
    darkness = cv2.min(cv2.max(level, anchor) - float(typical(level).min()), (0, 0, 0, 0))
    motion = strongest_channel((difference - broad_part(difference)) * cv2.exp(darkness / 100))
    return cv2.blur(motion - tremor(anchor) / 2, (3, 3)) > LEAST_MOTION + 3 * typical(motion)[0]
