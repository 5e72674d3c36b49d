import numpy as np
import pytest

from vision.live.observe.observer import Peak
from vision.live.observe.spots import Spots


def stops_at_s(speed_mm_s, fps, repeats):
    """Of a disc that slides for a second, with each frame sent so many times."""
    spots = Spots()
    for count in range(2 * fps * repeats):
        x_mm = speed_mm_s * min(count // repeats / fps, 1)
        peak = Peak(np.array([x_mm, 0]), 1.0, -5.0, np.zeros(2), np.zeros(3))
        time_s = count / fps / repeats
        (spot,) = spots.of([peak], time_s, lambda at: False, is_repeat=count % repeats > 0)
        if spot.is_still:
            return time_s
    return None


@pytest.mark.parametrize(("fps", "repeats"), [(60, 1), (30, 1), (30, 2), (15, 4), (5, 12)])
@pytest.mark.parametrize("speed_mm_s", [60, 400])
def test_a_repeated_frame_is_no_evidence_of_rest(speed_mm_s, fps, repeats):
    assert 1 <= stops_at_s(speed_mm_s, fps, repeats) <= 1.25
