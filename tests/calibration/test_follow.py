import numpy as np
import pytest

from calibration.find import calibrate
from calibration.follow import has_drifted, recalibrate
from tests.support import (
    picture,
)


@pytest.mark.parametrize("shift_px", [2, 40])
def test_a_knock_is_noticed_and_followed(shift_px):
    bgr = picture("angled")
    old, knocked = calibrate(bgr), np.roll(bgr, shift_px, 1)
    assert not has_drifted(bgr, old)
    assert has_drifted(knocked, old)
    before, after = (b.camera.to_pixels(np.zeros(2)) for b in (old, recalibrate(knocked, old)))
    assert after - before == pytest.approx([shift_px, 0], abs=0.3)
