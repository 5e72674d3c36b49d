import numpy as np
import pytest

from crokinole_imaging.sampling import circular_peak, in_frame, sample

PICTURE = np.array([[0, 10, 20], [100, 110, 120]], np.float32)


@pytest.mark.parametrize(
    ("pixel", "value", "is_in_frame"),
    [((0, 0), 0, True), ((2, 1), 120, True), ((0.5, 0.5), 55, True), ((2.5, 0), 20, False)],
)
def test_the_first_pixels_centre_is_the_origin(pixel, value, is_in_frame):
    pixels = np.array([pixel], float)
    assert (sample(PICTURE, pixels), in_frame(pixels, PICTURE)) == (value, is_in_frame)


@pytest.mark.parametrize("peak", [-0.3, 17.4, 35.2])
def test_a_peak_is_placed_between_samples_even_at_the_join(peak):
    values = np.cos((np.arange(36) - peak) * 2 * np.pi / 36)
    assert circular_peak(values, int(values.argmax())) == pytest.approx(peak, abs=0.01)
