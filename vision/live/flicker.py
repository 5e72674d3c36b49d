"""A rolling shutter under mains light gives each of the sensor's lines a brightness of its own."""

import cv2
import numpy as np

from calibration.camera import Camera
from crokinole_imaging.robust import quick_median
from crokinole_imaging.sampling import sample
from vision.live.rectified import GRID, GRID_RADII_MM

BAND_LINES, SAMPLES_A_HALF = 56, 15
NEAREST_POINTS = 70  # of the board, to find where a line enters and leaves it
SPAN_PERCENTILES = (1, 99)  # of those points, from the first line to the last
BAND_AGREEMENT = 3.0  # per cent, between the two halves of a line
MIN_AGREEING_SHARE = 1 / 3
BAND_SMOOTHING_LINES = 0.8
MIN_WAVINESS = 0.3  # per cent: less than this is noise, or too broad to matter
_WITHIN_THE_GRID = (GRID.size_px / 2 - 2) * GRID.mm_per_px > GRID_RADII_MM


class Flicker:
    """The sensor's lines are the frame's rows or, from a camera on its side, its columns."""

    def __init__(self, camera: Camera, size_wh: tuple[int, int]) -> None:
        self._either_way = [_SensorLines(camera, size_wh, along) for along in (0, 1)]

    def bands(self, difference: np.ndarray) -> np.ndarray:
        """Their part in a difference of log intensities, which has one channel."""
        profiles = [(lines.profile(difference), lines) for lines in self._either_way]
        profile, lines = max(profiles, key=lambda pair: _waviness(pair[0]))
        if _waviness(profile) < MIN_WAVINESS:
            return np.zeros_like(difference)
        return lines.on_the_grid(profile)


def _waviness(profile: np.ndarray) -> float:
    """Per cent from line to line, less the even slope that a lamp to one side gives."""
    steps = np.diff(profile)
    return float(np.abs(steps - steps.mean()).mean())


class _SensorLines:
    """Evenly spaced rows or columns of the frame, where they cross the grid."""

    def __init__(self, camera: Camera, size_wh: tuple[int, int], along: int) -> None:
        across = 1 - along
        pixels = camera.to_pixels(GRID.points_mm)
        inside = pixels[::2, ::2][_WITHIN_THE_GRID[::2, ::2]]
        span_px = np.percentile(inside[:, across], SPAN_PERCENTILES)
        first, last = np.clip(span_px, 0, size_wh[across] - 1)
        share = np.clip((pixels[..., across] - first) / (last - first + 1e-6), 0, 1)
        self._line_of_pixel = (share * (BAND_LINES - 1)).astype(np.float32)

        samples_px = np.zeros((BAND_LINES, 2 * SAMPLES_A_HALF, 2))
        for line_px, place in zip(samples_px, np.linspace(first, last, BAND_LINES)):
            by_distance = np.argpartition(np.abs(inside[:, across] - place), NEAREST_POINTS)
            nearest = inside[by_distance[:NEAREST_POINTS], along]
            start, end = max(nearest.min(), 0), np.clip(nearest.max(), 0, size_wh[along] - 1)
            line_px[:, along] = np.linspace(start, end, len(line_px))
            line_px[:, across] = place
        self._samples = GRID.to_pixels(camera.to_board(samples_px))

    def profile(self, difference: np.ndarray) -> np.ndarray:
        """What each line has in common from end to end."""
        samples = sample(difference, self._samples).reshape(BAND_LINES, 2, SAMPLES_A_HALF)
        halves = quick_median(samples, 2)
        halves[:, 0] -= quick_median(halves[:, 0] - halves[:, 1])  # a lamp to one side
        halves -= quick_median(halves[:, 1])
        # An arm or a shadow spoils one half of a line. The other is then nearer to its neighbours.
        agreeing = np.flatnonzero(np.abs(halves[:, 0] - halves[:, 1]) < BAND_AGREEMENT)
        if len(agreeing) < MIN_AGREEING_SHARE * BAND_LINES:
            return np.zeros(BAND_LINES, np.float32)
        lines = np.arange(BAND_LINES)
        expected = np.interp(lines, agreeing, halves[agreeing].mean(1))
        profile = halves[lines, np.abs(halves - expected[:, None]).argmin(1)]
        profile[agreeing] = expected[agreeing]
        return cv2.GaussianBlur(
            profile[None], (5, 1), BAND_SMOOTHING_LINES, borderType=cv2.BORDER_REPLICATE
        )[0]

    def on_the_grid(self, profile: np.ndarray) -> np.ndarray:
        first_row = np.zeros_like(self._line_of_pixel)
        return cv2.remap(profile[None], self._line_of_pixel, first_row, cv2.INTER_LINEAR)
