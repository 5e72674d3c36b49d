"""How long the discs have been still, and the frames since they last moved."""

from collections import deque

import cv2
import numpy as np

from vision.live.backdrop import lighting, strongest_channel, tremor, typical
from vision.live.overhead import REACH_MM, grown, values_at

LEAST_MOTION = 4.5  # per cent over the noise: video compression alone makes patches of 3
BLOB_JITTER_MM = 6.0
KEPT_FRAMES = 24
REACH_IN_MM = 220.0  # a shooter's fingers stay outside this
FIDGET_S = 0.5  # a disc does not move this long in one place; an arm on the rail does
FIDGET_MEMORY_S = 2.0

_WATCHED = REACH_MM < 300
_BY_THE_RAIL = REACH_MM > REACH_IN_MM


class Stillness:
    def __init__(self) -> None:
        self.since_s = self._time_s = 0.0
        self._anchor: np.ndarray | None = None  # the level picture when the stillness began
        self._latest: np.ndarray | None = None
        self._anchor_hand = np.zeros(REACH_MM.shape, bool)
        self._anchor_blobs_mm = np.zeros((0, 2))
        self._busy_s = np.zeros(REACH_MM.shape, np.float32)
        self._frames: deque[np.ndarray] = deque(maxlen=KEPT_FRAMES)

    def restart(self) -> None:
        self._anchor = None

    def is_fidgeting(self, xy_mm: np.ndarray) -> np.ndarray:
        return values_at(self._busy_s, xy_mm) > FIDGET_S

    def see(
        self,
        bgr: np.ndarray,
        level: np.ndarray,
        hand: np.ndarray,
        blobs_mm: np.ndarray,
        time_s: float,
    ) -> None:
        """What hands do is no motion, but a blob counts even beside one, as a flick begins."""
        frame_s, self._time_s = min(time_s - self._time_s, 0.2), time_s
        self._busy_s *= 1 - frame_s / FIDGET_MEMORY_S
        moved = self._anchor is None
        if self._anchor is not None and level is not self._latest:
            motion = _motion(level, self._anchor) & _WATCHED
            if motion.any():
                self._busy_s += np.float32(frame_s) * (grown(motion, 25) & _BY_THE_RAIL)
                excused = grown(hand | self._anchor_hand, 25) | (self._busy_s > FIDGET_S)
                moved = bool((motion & ~excused).any())
            if len(blobs_mm) and not moved:
                apart_mm = np.linalg.norm(blobs_mm[:, None] - self._anchor_blobs_mm, axis=-1)
                moved = apart_mm.min(1, initial=np.inf).max() > BLOB_JITTER_MM
        if moved:
            self._anchor, self._anchor_hand, self._anchor_blobs_mm = level, hand, blobs_mm
            self.since_s = time_s
            self._frames.clear()
        self._latest = level
        self._frames.append(bgr)

    def mean_frame(self, most: int = KEPT_FRAMES) -> np.ndarray:
        """The last still frames averaged, which takes out most of a webcam's noise."""
        frames = list(self._frames)[-most:]
        total = np.zeros(frames[0].shape, np.float32)
        for frame in frames:
            cv2.accumulate(frame, total)
        return cv2.convertScaleAbs(total, alpha=1 / len(frames))


def _motion(level: np.ndarray, anchor: np.ndarray) -> np.ndarray:
    difference = level - anchor
    # Noise is a larger share of a dark pixel.
    darkness = np.minimum(cv2.max(level, anchor) - float(typical(level).min()), 0)
    motion = strongest_channel((difference - lighting(difference)) * cv2.exp(darkness / 100))
    return cv2.blur(motion - tremor(anchor) / 2, (3, 3)) > LEAST_MOTION + 3 * typical(motion)[0]
