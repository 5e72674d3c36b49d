import numpy as np
import pytest

from vision.hole import HoleLook
from vision.reading import SURE_LOG_ODDS
from vision.shape import DiscShape
from vision.sides import ColorSample
from vision.sightings import Sighting, in_or_over_the_hole, without_overlaps

COLOR = ColorSample(np.zeros(3))


def disc(y_mm, log_odds=5.0):
    return Sighting(np.array([0.0, y_mm]), 0.3, log_odds, COLOR)


def test_of_two_in_one_place_the_weaker_is_not_counted_and_touching_discs_both_are():
    judged = without_overlaps((disc(100), disc(120, 4), disc(68.3, 4)), DiscShape())
    assert [one.log_odds > 0 for one in judged] == [True, False, True]


@pytest.mark.parametrize(
    ("by_shape", "sure", "is_sunk"),
    [(4, [True], True), (0.5, [False, True], False), (-4, [True, True], False)],
)
def test_a_disc_is_in_the_hole_or_over_it_and_never_both(by_shape, sure, is_sunk):
    kept, hole = in_or_over_the_hole((disc(10), disc(60)), HoleLook(by_shape, COLOR), DiscShape())
    assert [one.log_odds > SURE_LOG_ODDS for one in kept] == sure
    assert (hole is not None) == is_sunk
