"""Disc-sized changes in an overhead picture."""

import cv2
import numpy as np

from vision.live.overhead import MM_PER_PX, POINTS_MM, values_at

FAINTEST_DISC = 2.3  # per cent over the noise: bare maple, blurred, on maple
PLAIN_DISC = 5.0  # fainter blobs come and go with shadows and noise
USUAL_NOISE = 1.1  # per cent, in good light; more than this makes blobs of its own
MAX_BLOBS = 12
APART_MM, APART_FROM_SHADOW_MM = 22.0, 45.0

_OVER_A_DISC_MM = 1.5 * np.array(
    [[0, 0], [9, 0], [-9, 0], [0, 9], [0, -9], [6, 6], [-6, 6], [6, -6], [-6, -6]]
)


def contrast_at(contrast: np.ndarray, xy_mm: np.ndarray) -> np.ndarray:
    """The mean over a disc at each of (n, 2) points."""
    spots = np.reshape(xy_mm, (-1, 1, 2)) + _OVER_A_DISC_MM
    return values_at(contrast, spots).reshape(-1, len(_OVER_A_DISC_MM)).mean(1)


def find_blobs(contrast: np.ndarray, noise: float) -> np.ndarray:
    """(n, 3): x, y (mm) and contrast of each, the strongest first."""
    energy = cv2.GaussianBlur(contrast, (7, 7), 1.8) - 1.5 * max(noise - USUAL_NOISE, 0)
    is_peak = energy >= cv2.dilate(energy, np.ones((7, 7), np.uint8))
    peaks = np.argwhere(is_peak & (energy > FAINTEST_DISC + noise)).tolist()
    found: list[tuple[float, ...]] = []
    for row, column in sorted(peaks, key=lambda at: -energy[*at])[:MAX_BLOBS]:
        peak = float(energy[row, column])
        xy_mm = _centre_mm(contrast, row, column, peak)
        # A faint spot beside a strong one is its shadow or its reflection.
        if all(
            np.hypot(*(xy_mm - other[:2]))
            > (APART_FROM_SHADOW_MM if other[2] > 4 * peak else APART_MM)
            for other in found
        ):
            found.append((*xy_mm.tolist(), peak))
    return np.array(found).reshape(-1, 3)


def _centre_mm(contrast: np.ndarray, row: int, column: int, peak: float) -> np.ndarray:
    """By mean shift, on a contrast that is capped, or a line under the disc would pull."""
    window = np.s_[max(row - 6, 0) : row + 7, max(column - 6, 0) : column + 7]
    weights = np.clip(contrast[window] - 0.15 * peak, 0, 0.2 * peak).ravel() + 1e-6
    points_mm, xy_mm = POINTS_MM[window].reshape(-1, 2), POINTS_MM[row, column]
    for _ in range(3):
        near = weights * (np.hypot(*(points_mm - xy_mm).T) < 4.4 * MM_PER_PX)
        xy_mm = near @ points_mm / near.sum()
    return xy_mm
