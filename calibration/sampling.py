"""Reading a picture between its pixels."""

import cv2
import numpy as np

LEVEL_OFFSET = 14  # added before the logarithm, to tame noise in the blacks
_LOG_LEVEL = np.log(np.arange(256, dtype=np.float32) + LEVEL_OFFSET)


def log_level(picture: np.ndarray) -> np.ndarray:
    """8-bit levels as logarithms, in which an edge is as strong in shade as in light."""
    return cv2.LUT(picture, _LOG_LEVEL)


def from_log_level(level: np.ndarray) -> np.ndarray:
    return np.clip(np.exp(level) - LEVEL_OFFSET, 0, 255)


def sample(picture: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """The picture at (..., n, 2) pixels, bilinear; its border is continued outwards."""
    grid = pixels.reshape(-1, pixels.shape[-2], 2).astype(np.float32, copy=False)
    values = cv2.remap(picture, grid, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return values.reshape(pixels.shape[:-1] + picture.shape[2:])


def in_frame(pixels: np.ndarray, picture: np.ndarray) -> np.ndarray:
    height, width = picture.shape[:2]
    x, y = pixels[..., 0], pixels[..., 1]
    return (x >= 0) & (x <= width - 1) & (y >= 0) & (y <= height - 1)


def shrink(picture: np.ndarray, factor: float) -> np.ndarray:
    """Scale down by exactly `factor`, so pixel `p` becomes `(p + 0.5) * factor - 0.5`."""
    if factor >= 1:
        return picture
    return cv2.resize(picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)


def peak_offset(before: np.ndarray, peak: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Where a parabola through three samples peaks, relative to the middle one."""
    return np.clip((after - before) / (2 * np.maximum(2 * peak - before - after, 1e-9)), -0.5, 0.5)


def transform(homography: np.ndarray, points: np.ndarray) -> np.ndarray:
    """(..., 2) points through a homography."""
    return cv2.perspectiveTransform(points.reshape(1, -1, 2), homography).reshape(points.shape)


class Pyramid:
    """A picture and its halvings, each made when it is first wanted."""

    def __init__(self, bgr: np.ndarray) -> None:
        self._levels = [bgr]

    @property
    def full(self) -> np.ndarray:
        return self._levels[0]

    def at_most(self, factor: float) -> tuple[np.ndarray, np.ndarray]:
        """The largest halving within `factor`, and the homography from its pixels to the full's."""
        wanted = max(int(np.ceil(-np.log2(factor))), 0)
        while len(self._levels) <= wanted and min(self._levels[-1].shape[:2]) > 1:
            self._levels.append(shrink(self._levels[-1], 0.5))
        halvings = min(wanted, len(self._levels) - 1)
        zoom = 2.0**halvings
        shift = (zoom - 1) / 2
        return self._levels[halvings], np.array([[zoom, 0, shift], [0, zoom, shift], [0, 0, 1]])
