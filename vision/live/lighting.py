"""Takes a change of light out of an overhead picture: exposure, lamps, soft shadows and flicker."""

import cv2
import numpy as np

from calibration.camera import Camera
from crokinole_imaging.sampling import sample
from vision.live.overhead import MM_PER_PX, POINTS_MM, RADIUS_MM, SIZE_PX, to_px

BAND_LINES, SAMPLES_A_HALF = 56, 15
NEAREST = 70  # points of the board, to find where a line enters and leaves it
BAND_AGREEMENT = 3.0  # per cent, between the two halves of a line
LEAST_WAVINESS = 0.3  # less than this is noise, or too broad to matter
LAMP_EVENNESS = 3.0  # per cent: how far a lamp's light strays from a plane

_SPARSE = 8
_ON_SURFACE = (RADIUS_MM[::_SPARSE, ::_SPARSE] < 320).ravel().astype(float)
_PLANE_TERMS = np.c_[POINTS_MM[::_SPARSE, ::_SPARSE].reshape(-1, 2), np.ones(len(_ON_SURFACE))]
_VIEW_RADIUS_MM = MM_PER_PX * (SIZE_PX / 2 - 2)


def broad_part(difference: np.ndarray) -> np.ndarray:
    """The part of a difference that is broader than a disc."""
    small = cv2.resize(difference, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    return cv2.resize(cv2.medianBlur(small, 5), (SIZE_PX, SIZE_PX))


def slope_of(light: np.ndarray) -> np.ndarray:
    """The plane through a picture of one channel, less its mean. An arm does not tilt it."""
    samples = light[::_SPARSE, ::_SPARSE].ravel()
    weights = _ON_SURFACE
    if np.ptp(samples[weights > 0]) < LAMP_EVENNESS:
        return np.zeros_like(light)
    for _ in range(3):
        weighted = _PLANE_TERMS.T * weights
        plane = np.linalg.solve(weighted @ _PLANE_TERMS, weighted @ samples)
        weights = _ON_SURFACE / (1 + ((samples - _PLANE_TERMS @ plane) / LAMP_EVENNESS) ** 2)
    return np.asarray(POINTS_MM[..., 0] * plane[0] + POINTS_MM[..., 1] * plane[1], np.float32)


class Flicker:
    """A rolling shutter under mains light gives each of the sensor's lines a brightness of its own.

    Those lines are the picture's rows or, from a camera on its side, its columns.
    """

    def __init__(self, camera: Camera, size_wh: tuple[int, int]) -> None:
        self._either_way = [_Lines(camera, size_wh, along) for along in (0, 1)]

    def bands(self, difference: np.ndarray) -> np.ndarray:
        """Their part in a difference of log intensities, which has one channel."""
        profiles = [(lines.profile(difference), lines) for lines in self._either_way]
        profile, lines = max(profiles, key=lambda pair: _waviness(pair[0]))
        if _waviness(profile) < LEAST_WAVINESS:
            return np.zeros_like(difference)
        return lines.spread(profile)


def _waviness(profile: np.ndarray) -> float:
    """Per cent from line to line, less the even slope that a lamp to one side gives."""
    steps = np.diff(profile)
    return float(np.abs(steps - steps.mean()).mean())


class _Lines:
    """The picture's rows or its columns, where they cross the overhead picture."""

    def __init__(self, camera: Camera, size_wh: tuple[int, int], along: int) -> None:
        across = 1 - along
        pixels = camera.to_pixels(POINTS_MM)
        inside = pixels[::2, ::2][RADIUS_MM[::2, ::2] < _VIEW_RADIUS_MM]
        first, last = np.clip(np.percentile(inside[:, across], [1, 99]), 0, size_wh[across] - 1)
        self._line_of_pixel = np.clip(
            (pixels[..., across] - first) / (last - first + 1e-6) * (BAND_LINES - 1),
            0,
            BAND_LINES - 1,
        ).astype(np.float32)
        samples_px = np.zeros((BAND_LINES, 2 * SAMPLES_A_HALF, 2))
        for line, place in enumerate(np.linspace(first, last, BAND_LINES)):
            nearest = np.argpartition(np.abs(inside[:, across] - place), NEAREST)[:NEAREST]
            ends = np.clip([inside[nearest, along].min(), inside[nearest, along].max()], 0, None)
            samples_px[line, :, along] = np.linspace(
                ends[0], min(ends[1], size_wh[along] - 1), 2 * SAMPLES_A_HALF
            )
            samples_px[line, :, across] = place
        self._samples = to_px(camera.to_board(samples_px))

    def profile(self, difference: np.ndarray) -> np.ndarray:
        """What each line has in common from end to end."""
        halves = sample(difference, self._samples).reshape(BAND_LINES, 2, SAMPLES_A_HALF)
        halves = np.sort(halves)[..., SAMPLES_A_HALF // 2]
        halves[:, 0] -= np.sort(halves[:, 0] - halves[:, 1])[BAND_LINES // 2]  # a lamp to one side
        halves -= np.sort(halves[:, 1])[BAND_LINES // 2]
        # An arm or a shadow spoils one half of a line. The other is then nearer to its neighbours.
        agree = np.flatnonzero(np.abs(halves[:, 0] - halves[:, 1]) < BAND_AGREEMENT)
        if len(agree) < BAND_LINES / 3:
            return np.zeros(BAND_LINES, np.float32)
        lines = np.arange(BAND_LINES)
        expected = np.interp(lines, agree, halves[agree].mean(1))
        profile = halves[lines, np.abs(halves - expected[:, None]).argmin(1)]
        profile[agree] = expected[agree]
        return cv2.GaussianBlur(profile[None], (5, 1), 0.8, borderType=cv2.BORDER_REPLICATE)[0]

    def spread(self, profile: np.ndarray) -> np.ndarray:
        """As an overhead picture."""
        first_row = np.zeros_like(self._line_of_pixel)
        return cv2.remap(profile[None], self._line_of_pixel, first_row, cv2.INTER_LINEAR)
