"""Things that have been mistaken for discs."""

import cv2
import numpy as np
import pytest

import crokinole
from tests.support import (
    PLAIN_TOTALS,
    picture,
    totals,
    truth,
)
from tests.vision.pictures import SPOT, kinds, with_cylinder


@pytest.mark.parametrize("color", [(70, 100, 160), (170, 170, 175), (35, 35, 35)])
def test_a_coin_is_no_disc_whatever_its_colour(color):
    result = crokinole.score(with_cylinder(picture("overhead"), SPOT, 11.5, (0, 2), color))
    assert totals(result) == PLAIN_TOTALS


def test_a_cap_of_no_sides_colour_is_not_counted():
    result = crokinole.score(with_cylinder(picture("overhead"), SPOT, 15, (0, 12), (40, 150, 30)))
    assert totals(result) == PLAIN_TOTALS


@pytest.mark.parametrize("name", ["overhead", "angled"])
def test_a_pad_in_a_sides_colour_is_never_a_silent_twenty(name):
    bgr = with_cylinder(picture(name), np.zeros(2), 17.3, (0,), (25, 25, 25), name)
    result = crokinole.score(cv2.GaussianBlur(bgr, (0, 0), 0.6))
    assert totals(result) == truth(name)["totals"] or "hole" in kinds(result)
