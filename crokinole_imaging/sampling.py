"""Reading a picture between its pixels."""

import cv2
import numpy as np


def sample(picture: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """The picture at (..., n, 2) pixels, bilinear; its border is continued outwards."""
    grid = pixels.reshape(-1, pixels.shape[-2], 2).astype(np.float32, copy=False)
    values = cv2.remap(picture, grid, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return values.reshape(pixels.shape[:-1] + picture.shape[2:])


def in_frame(pixels: np.ndarray, picture: np.ndarray) -> np.ndarray:
    height, width = picture.shape[:2]
    x, y = pixels[..., 0], pixels[..., 1]
    return (x >= 0) & (x <= width - 1) & (y >= 0) & (y <= height - 1)


def peak_offset(before: np.ndarray, peak: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Where a parabola through three samples peaks, relative to the middle one."""
    return np.clip((after - before) / (2 * np.maximum(2 * peak - before - after, 1e-9)), -0.5, 0.5)
