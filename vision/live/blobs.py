"""Blobs: disc-sized changes in the picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from crokinole_imaging.geometry import lengths
from vision.live.rectified import GRID, values_at

FAINTEST_DISC_CONTRAST = 2.3  # over the noise: bare maple, blurred, on maple
PLAIN_CONTRAST = 5.0  # fainter blobs come and go with shadows and noise
USUAL_NOISE = 1.1  # per cent, in good light; more than this makes blobs of its own
NOISE_MARGIN = 1.5  # noise is a median, so a real change must clear it by this factor
MAX_BLOBS = 12
DISC_WINDOW_PX, DISC_SIGMA_PX = 7, 1.8  # a matched filter for a disc
MIN_BLOB_SPACING_MM = 22.0
# A blob that is so many times fainter than another, and so near, is its shadow or its reflection.
ECHO_FACTOR, ECHO_WITHIN_MM = 4, 45.0
# The centre is found on a slice of the contrast, or a line under the disc would pull it aside.
SLICE_FROM, SLICE_THICKNESS = 0.15, 0.2  # of the peak
MEAN_SHIFT_RADIUS_MM, MEAN_SHIFT_STEPS, MEAN_SHIFT_WINDOW_PX = 22.0, 3, 6

_OVER_A_DISC_MM = np.array(
    [[0, 0], [13.5, 0], [-13.5, 0], [0, 13.5], [0, -13.5], [9, 9], [-9, 9], [9, -9], [-9, -9]]
)
_DISC_WINDOW = np.ones((DISC_WINDOW_PX, DISC_WINDOW_PX), np.uint8)


@dataclass(frozen=True, eq=False)
class Blobs:
    """The strongest first."""

    centres_mm: np.ndarray  # (n, 2)
    contrasts: np.ndarray  # (n,)


def contrast_at(contrast: np.ndarray, centres_mm: np.ndarray) -> np.ndarray:
    """The mean over a disc at each of (n, 2) points."""
    points_mm = np.reshape(centres_mm, (-1, 1, 2)) + _OVER_A_DISC_MM
    return values_at(contrast, points_mm).reshape(-1, len(_OVER_A_DISC_MM)).mean(1)


def find_blobs(contrast: np.ndarray, noise: float) -> Blobs:
    response = cv2.GaussianBlur(contrast, _DISC_WINDOW.shape, DISC_SIGMA_PX)
    response -= NOISE_MARGIN * max(noise - USUAL_NOISE, 0)
    # scikit-image's `peak_local_max` takes ten times as long, and this runs on every frame.
    is_peak = response >= cv2.dilate(response, _DISC_WINDOW)
    peaks = np.argwhere(is_peak & (response > FAINTEST_DISC_CONTRAST + noise)).tolist()
    centres_mm: list[np.ndarray] = []
    contrasts: list[float] = []
    for row, column in sorted(peaks, key=lambda at: -response[*at])[:MAX_BLOBS]:
        peak = float(response[row, column])
        centre_mm = _centre_mm(contrast, row, column, peak)
        if all(
            lengths(centre_mm - other_mm) > _needed_spacing_mm(peak, stronger)
            for other_mm, stronger in zip(centres_mm, contrasts)
        ):
            centres_mm.append(centre_mm)
            contrasts.append(peak)
    return Blobs(np.array(centres_mm, float).reshape(-1, 2), np.array(contrasts))


def _needed_spacing_mm(contrast: float, stronger: float) -> float:
    return ECHO_WITHIN_MM if stronger > ECHO_FACTOR * contrast else MIN_BLOB_SPACING_MM


def _centre_mm(contrast: np.ndarray, row: int, column: int, peak: float) -> np.ndarray:
    """By mean shift."""
    half = MEAN_SHIFT_WINDOW_PX
    window = np.s_[max(row - half, 0) : row + half + 1, max(column - half, 0) : column + half + 1]
    weights = (
        np.clip(contrast[window] - SLICE_FROM * peak, 0, SLICE_THICKNESS * peak).ravel() + 1e-6
    )
    points_mm, centre_mm = GRID.points_mm[window].reshape(-1, 2), GRID.points_mm[row, column]
    for _ in range(MEAN_SHIFT_STEPS):
        near = weights * (lengths(points_mm - centre_mm) < MEAN_SHIFT_RADIUS_MM)
        centre_mm = near @ points_mm / near.sum()
    return centre_mm
