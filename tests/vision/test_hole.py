import numpy as np
import pytest

from vision.color import ColorSample
from vision.hole import HoleAppearance, twenty_log_odds
from vision.palette import Palette
from vision.reading import SURE_LOG_ODDS

RED, BLACK, GREEN = np.array([39.0, 55, 37]), np.array([14.0, 0, 0]), np.array([33.0, -28, 16])
SIDES = Palette({"red": RED, "black": BLACK})


def look(by_shape, lab):
    return HoleAppearance(by_shape, ColorSample(lab))


@pytest.mark.parametrize("lab", [RED, BLACK])
def test_a_floor_in_a_sides_colour_is_judged_by_its_shape_alone(lab):
    assert twenty_log_odds(look(-1, lab), SIDES) < -SURE_LOG_ODDS
    assert twenty_log_odds(look(5, lab), SIDES) > SURE_LOG_ODDS


def test_a_floor_of_no_sides_colour_is_no_twenty_though_it_has_the_shape():
    assert twenty_log_odds(look(3, GREEN), SIDES) < -SURE_LOG_ODDS


def test_a_hole_that_is_known_empty_is_not_asked_about_again_yet_a_twenty_in_it_counts():
    empty = look(1.5, BLACK)
    assert abs(twenty_log_odds(empty, SIDES)) < SURE_LOG_ODDS
    assert twenty_log_odds(look(2.5, BLACK + 3), SIDES, empty) < -SURE_LOG_ODDS
    assert twenty_log_odds(look(3, RED), SIDES, empty) > SURE_LOG_ODDS
    assert twenty_log_odds(look(8, BLACK), SIDES, empty) > SURE_LOG_ODDS


@pytest.mark.parametrize(("relief_px", "is_sure"), [(0.9, False), (5, True)])
def test_a_dark_hole_is_surely_empty_only_where_the_picture_shows_its_relief(relief_px, is_sure):
    log_odds = twenty_log_odds(HoleAppearance(-0.6, ColorSample(BLACK), relief_px), SIDES)
    assert (log_odds < -SURE_LOG_ODDS) == is_sure


@pytest.mark.parametrize(("relief_px", "is_sure"), [(1.2, False), (5, True)])
def test_a_dark_twenty_is_sure_only_where_the_picture_shows_its_relief(relief_px, is_sure):
    log_odds = twenty_log_odds(HoleAppearance(8, ColorSample(BLACK), relief_px), SIDES)
    assert log_odds > 0
    assert (log_odds > SURE_LOG_ODDS) == is_sure
