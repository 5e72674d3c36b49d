import numpy as np
import pytest

from crokinole_imaging.geometry import lengths
from vision.live.blobs import USUAL_NOISE, find_blobs
from vision.live.rectified import GRID


@pytest.mark.parametrize(
    ("discs", "found"),
    [
        ([], 0),
        ([((41, -103), 2)], 0),
        ([((41, -103), 8)], 1),
        ([((41, -103), 60), ((85, -103), 50)], 2),
        ([((41, -103), 60), ((85, -103), 10)], 1),
        ([((41, -103), 60), ((150, -103), 10)], 2),
    ],
    ids=["none", "noise", "pale", "two", "one and its shadow", "a dark one and a pale one"],
)
def test_discs_are_blobs_and_their_shadows_are_not(discs, found):
    contrast = np.zeros(GRID.points_mm.shape[:2], np.float32)
    for centre_mm, value in discs:
        contrast[lengths(GRID.points_mm - centre_mm) < 16] = value
    expected_mm = np.reshape([centre_mm for centre_mm, _ in discs[:found]], (-1, 2))
    assert find_blobs(contrast, USUAL_NOISE).centres_mm == pytest.approx(expected_mm, abs=1.5)
