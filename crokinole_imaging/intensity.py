"""Log intensity, in which light is a sum: an edge is as strong in shade as in the sun."""

import cv2
import numpy as np

BLACK_OFFSET = 14  # added before the logarithm, to tame noise in the blacks
_LOG_INTENSITY = np.log(np.arange(256, dtype=np.float32) + BLACK_OFFSET)


def log_intensity(picture: np.ndarray) -> np.ndarray:
    return cv2.LUT(picture, _LOG_INTENSITY)


def from_log_intensity(level: np.ndarray) -> np.ndarray:
    return np.clip(np.exp(level) - BLACK_OFFSET, 0, 255)
