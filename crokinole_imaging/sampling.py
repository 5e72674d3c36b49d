"""Reading a picture between its pixels. The first pixel's centre is (0, 0)."""

import cv2
import numpy as np


def size_wh_of(picture: np.ndarray) -> tuple[int, int]:
    return picture.shape[1], picture.shape[0]


def sample(picture: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """The picture at (..., n, 2) pixels, bilinear; its border is continued outwards."""
    grid = pixels.reshape(-1, pixels.shape[-2], 2).astype(np.float32, copy=False)
    values = cv2.remap(picture, grid, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return values.reshape(pixels.shape[:-1] + picture.shape[2:])


def in_frame(pixels: np.ndarray, picture: np.ndarray) -> np.ndarray:
    width, height = size_wh_of(picture)
    x, y = pixels[..., 0], pixels[..., 1]
    return (x >= 0) & (x <= width - 1) & (y >= 0) & (y <= height - 1)


def circular_peak(values: np.ndarray, index: int) -> float:
    """Where a parabola through `values[index]` and its neighbours peaks. The ends are joined."""
    before, peak, after = values.take([index - 1, index, index + 1], mode="wrap")
    curvature = max(2 * peak - before - after, 1e-9)
    return index + float(np.clip((after - before) / (2 * curvature), -0.5, 0.5))
