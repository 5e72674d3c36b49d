"""The part of a frame around the board, as band-passed log intensities: light does not matter."""

import cv2
import numpy as np

from crokinole_imaging.geometry import scaling
from crokinole_imaging.intensity import log_intensity
from crokinole_imaging.sampling import size_wh_of

SEARCH_MARGIN_WIDTHS = 0.12  # of the board, around where it is expected
MIN_WINDOW_PX = 32
BAND_PX = 7  # what is broader than this is taken out


class BandPyramid:
    """Level 0 is the frame halved `halvings` times. Each level is made when it is first wanted."""

    def __init__(self, bgr: np.ndarray, outline_px: np.ndarray, halvings: int) -> None:
        margin_px = SEARCH_MARGIN_WIDTHS * np.ptp(outline_px, axis=0).max()
        last_corner_px = np.array(size_wh_of(bgr)) - MIN_WINDOW_PX
        self._corner_px = np.clip(outline_px.min(0) - margin_px, 0, last_corner_px).astype(int)
        end_px = np.maximum(outline_px.max(0) + margin_px, self._corner_px + MIN_WINDOW_PX)
        (left, top), (right, bottom) = self._corner_px, end_px.astype(int)
        self._greys = [cv2.cvtColor(bgr[top:bottom, left:right], cv2.COLOR_BGR2GRAY)]
        self._halvings = halvings
        self._bands: dict[int, np.ndarray] = {}

    def band(self, level: int) -> np.ndarray:
        if level not in self._bands:
            halvings = self._halvings + level
            while len(self._greys) <= halvings:
                self._greys.append(cv2.pyrDown(self._greys[-1]))
            grey = self._greys[halvings]
            if halvings == 0:  # halving smooths every other level
                grey = cv2.GaussianBlur(grey, (3, 3), 0)
            logs = log_intensity(grey)
            self._bands[level] = logs - cv2.blur(logs, (BAND_PX, BAND_PX))
        return self._bands[level]

    def from_frame(self, level: int) -> np.ndarray:
        """The homography from the frame's pixels to this level's."""
        scale = 0.5 ** (self._halvings + level)
        return scaling(scale, -scale * self._corner_px)
