"""Whether the camera is being swung about, so that people can be told to prop it up."""

import cv2
import numpy as np

SHAKING_WIDTHS_S = 0.6  # of the board, a second
# Where there is no board to follow: most of the picture changes by so much from frame to frame.
SHAKING_PERCENTILE, SHAKING_INTENSITY = 60, 6.0
SHAKE_THUMBNAIL_WH = (96, 54)
SHAKING_MEMORY_S, SHAKING_SHARE = 1.5, 0.4  # of the last moments
_SPARSE_GREEN = np.s_[::4, ::4, 1]


class ShakeMeter:
    def __init__(self) -> None:
        self._share = 0.0
        self._thumbnail: np.ndarray | None = None

    @property
    def is_shaking(self) -> bool:
        return self._share > SHAKING_SHARE

    def note_shift(self, shift_widths: float, frame_s: float) -> None:
        """The board has moved so far since the last frame."""
        self._note(shift_widths > SHAKING_WIDTHS_S * frame_s, frame_s)

    def note_unregistered(self, bgr: np.ndarray, frame_s: float) -> None:
        before = self._thumbnail
        self._thumbnail = cv2.resize(
            bgr[_SPARSE_GREEN], SHAKE_THUMBNAIL_WH, interpolation=cv2.INTER_AREA
        )
        if before is not None:
            change = np.percentile(cv2.absdiff(self._thumbnail, before), SHAKING_PERCENTILE)
            self._note(bool(change > SHAKING_INTENSITY), frame_s)

    def _note(self, has_swung: bool, frame_s: float) -> None:
        """An exponential moving average, in which no one frame counts more than half."""
        self._share += (float(has_swung) - self._share) * min(frame_s / SHAKING_MEMORY_S, 0.5)
