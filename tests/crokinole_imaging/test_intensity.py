import numpy as np
import pytest

from crokinole_imaging.intensity import from_log_intensity, log_hues, log_intensity


@pytest.mark.parametrize("offset", [3.0, 14.0])
@pytest.mark.parametrize("dtype", [np.uint8, np.float32, np.float64])
@pytest.mark.parametrize("shape", [(256,), (16, 16), (1, 1, 256), (2, 4, 8, 4)])
def test_every_intensity_comes_back_from_its_logarithm(offset, dtype, shape):
    intensities = np.arange(256).astype(dtype).reshape(shape)
    back = from_log_intensity(log_intensity(intensities, offset), offset)
    assert back == pytest.approx(intensities, abs=0.001)


def test_nothing_comes_back_darker_than_black():
    assert from_log_intensity(np.array([0.0])) == 0


def test_shade_leaves_hues_as_they_are():
    log_bgr = np.log([130.0, 175, 212])
    assert log_hues(log_bgr - 0.7) == pytest.approx(np.log([130 / 175, 212 / 175]))
