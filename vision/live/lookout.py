"""Keeps the board in view: finds it, finds it again, and tells when it is still."""

from collections import deque

import cv2
import numpy as np

from calibration.board import Calibration, NoBoardError
from calibration.find import calibrate
from calibration.follow import recalibrate, shift_mm
from vision.live.backdrop import SURFACE_TO_MM, lighting, strongest_channel, tremor, typical
from vision.live.overhead import REACH_MM, Overhead, grown, turn_between

RETRY_S = 0.5
LEAST_MOTION = 4.5  # per cent over the noise: video compression alone makes patches of 3
BLOB_JITTER_MM = 6.0
STILL_FRAMES = 24


class Lookout:
    """Holds the calibration."""

    def __init__(self) -> None:
        self.board: Calibration | None = None
        self.trouble = ""
        self._tried_at_s = -np.inf

    def use(self, board: Calibration) -> None:
        self.board, self.overhead = board, Overhead(board.camera)

    def find(self, bgr: np.ndarray, time_s: float) -> None:
        if time_s - self._tried_at_s >= RETRY_S:
            self._tried_at_s = time_s
            try:
                self.use(calibrate(bgr))
            except NoBoardError as error:
                self.trouble = str(error)

    def may_retry(self, time_s: float) -> bool:
        return time_s - self._tried_at_s >= RETRY_S

    def find_again(self, bgr: np.ndarray, time_s: float, rest: np.ndarray) -> float | None:
        """How far the board has shifted in mm, or None if it is lost. Its axes follow the wood."""
        assert self.board
        self._tried_at_s, old = time_s, self.board
        new = recalibrate(bgr, old)
        if new is None:
            return None
        overhead = Overhead(new.camera)
        new = new.turned(turn_between(rest, overhead.level(overhead.view(bgr))))
        self.use(new)
        return shift_mm(old, new)


class Stillness:
    """How long the playing surface has been still, hands aside, and its frames since then."""

    def __init__(self) -> None:
        self.since_s = 0.0
        self._anchor: np.ndarray | None = None
        self._latest: np.ndarray | None = None
        self._anchor_hand = np.zeros(REACH_MM.shape, bool)
        self._anchor_blobs_mm = np.zeros((0, 2))
        self._frames: deque[np.ndarray] = deque(maxlen=STILL_FRAMES)

    def restart(self) -> None:
        self._anchor = None

    def see(
        self,
        bgr: np.ndarray,
        level: np.ndarray,
        hand: np.ndarray,
        blobs_mm: np.ndarray,
        time_s: float,
    ) -> bool:
        """Whether something has moved. A blob counts even beside a hand, as a flick begins."""
        is_new, self._latest = level is not self._latest, level
        moved = self._anchor is None or (is_new and self._differs(level, self._anchor, hand))
        if len(blobs_mm) and not moved:
            apart_mm = np.linalg.norm(blobs_mm[:, None] - self._anchor_blobs_mm, axis=-1)
            moved = apart_mm.min(1, initial=np.inf).max() > BLOB_JITTER_MM
        if moved:
            self._anchor, self._anchor_hand, self._anchor_blobs_mm = level, hand, blobs_mm
            self.since_s = time_s
            self._frames.clear()
        self._frames.append(bgr)
        return moved

    def _differs(self, level: np.ndarray, anchor: np.ndarray, hand: np.ndarray) -> bool:
        difference = level - anchor
        # Noise is a larger share of a dark pixel.
        brightness = cv2.exp(
            np.minimum(cv2.max(level, anchor) - float(typical(level).min()), 0) / 100
        )
        motion = strongest_channel((difference - lighting(difference)) * brightness)
        noise = typical(motion)[0]
        motion = cv2.blur(motion - tremor(anchor) / 2, (3, 3))
        watched = (REACH_MM < SURFACE_TO_MM - 25) & ~grown(hand | self._anchor_hand, 25)
        return bool(motion.max(where=watched, initial=0) > LEAST_MOTION + 3 * noise)

    def mean_frame(self, most: int) -> np.ndarray:
        """The last still frames averaged, which takes out most of a webcam's noise."""
        frames = list(self._frames)[-most:]
        total = np.zeros(frames[0].shape, np.float32)
        for frame in frames:
            cv2.accumulate(frame, total)
        return cv2.convertScaleAbs(total, alpha=1 / len(frames))
