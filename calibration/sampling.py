"""Reading a picture between its pixels."""

import cv2
import numpy as np

_LOG_LEVEL = np.log(np.arange(256, dtype=np.float32) + 14)  # the offset tames noise in the blacks


def log_level(picture: np.ndarray) -> np.ndarray:
    """8-bit levels as logarithms, in which an edge is as strong in shade as in light."""
    return cv2.LUT(picture, _LOG_LEVEL)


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
