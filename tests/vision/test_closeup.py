import numpy as np
import pytest

from crokinole_imaging.geometry import lengths
from crokinole_imaging.pyramid import Pyramid
from tests.support import picture, true_camera, truth
from vision.closeup import Category, classify
from vision.shape import DiscShape


@pytest.mark.parametrize("off_mm", [(3, 0), (-3, 0), (0, 3), (0, -3)])
def test_a_closeup_that_is_off_centre_knows_a_disc_and_where_it_is(off_mm):
    camera, shape = true_camera("angled"), DiscShape()
    bases_mm = [disc["xy_mm"] for disc in truth("angled")["discs"] if 0 < disc["value"] < 20]
    centres_mm = shape.centre(camera, np.array(bases_mm))
    closeups = classify(Pyramid(picture("angled")), camera, shape, centres_mm + off_mm)
    assert (closeups.log_odds(Category.DISC) > 0).all()
    assert np.median(lengths(closeups.centres_mm - centres_mm)) < 1
