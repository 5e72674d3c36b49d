import cv2
import numpy as np
import pytest

from crokinole_imaging.sampling import sample
from tests.vision.live.film import camera
from vision.live.flicker import Flicker
from vision.live.rectified import GRID, GRID_RADII_MM


@pytest.mark.parametrize("across", [0, 1])
@pytest.mark.parametrize("has_an_arm", [False, True])
def test_bands_are_found_at_any_phase_beside_a_lamps_slope(across, has_an_arm):
    flicker, pixels = Flicker(camera(), (1280, 720)), camera().to_pixels(GRID.points_mm)
    place = np.mgrid[:720, :1280][::-1].astype(np.float32)
    for phase in np.linspace(0, 2 * np.pi, 12):
        bands = 20 * np.sin(place[across] / 45 + np.float32(phase))
        picture = bands + place[1 - across] / 100
        if has_an_arm:
            cv2.line(picture, (0, 700), (520, 400), -60, 60)
        error = (flicker.bands(sample(picture, pixels)) - sample(bands, pixels))[
            GRID_RADII_MM < 280
        ]
        assert np.percentile(np.abs(error - np.median(error)), 90) < 4
