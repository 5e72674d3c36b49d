import numpy as np
import pytest

from crokinole_imaging.geometry import lengths
from vision.candidates import CELLS, DetectorOutput, pool_votes


def votes_for(centres_mm):
    """What a faultless detector would say."""
    cells = np.zeros((len(DetectorOutput), CELLS.size_px, CELLS.size_px), np.float32)
    cells[DetectorOutput.DISC] = -12
    for centre_mm in centres_mm:
        offsets_mm = centre_mm - CELLS.points_mm
        near = lengths(offsets_mm) < 12
        cells[DetectorOutput.DISC, near] = 6
        cells[DetectorOutput.X, near], cells[DetectorOutput.Y, near] = offsets_mm[near].T / 10
    return cells


@pytest.mark.parametrize(
    "centres_mm",
    [[], [(33.0, -71.0)], [(100.0, 0.0), (128.6, 2.0)]],
    ids=["none", "one", "two small ones that touch"],
)
def test_the_votes_for_each_disc_make_one_candidate(centres_mm):
    found = sorted(tuple(one.centre_mm) for one in pool_votes(votes_for(centres_mm)))
    assert np.array(found) == pytest.approx(np.array(centres_mm), abs=0.01)
