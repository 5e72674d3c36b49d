"""Whole pictures, from their pixels to their totals."""

import json

import numpy as np
import pytest

import crokinole
from benchmarks.variants import VARIANTS
from calibration.find import calibrate
from crokinole_imaging.geometry import unit_circle
from tests.support import (
    PLAIN_TOTALS,
    picture,
    totals,
    truth,
)
from tests.vision.pictures import SEAT, kinds, without
from vision.color import ColorSample
from vision.detect import detect, in_or_over_the_hole
from vision.hole import HoleAppearance
from vision.measure import Detection
from vision.reading import SURE_LOG_ODDS
from vision.shape import DiscShape

COLOR = ColorSample(np.zeros(3))


def disc(y_mm, log_odds=5.0):
    return Detection(np.array([0.0, y_mm]), 0.3, log_odds, COLOR)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_changed_photo_keeps_its_score(variant):
    assert totals(crokinole.score(VARIANTS[variant](picture("overhead")))) == PLAIN_TOTALS


def test_from_a_seat_the_score_is_exact_and_the_angle_is_no_doubt():
    result, known = crokinole.score(SEAT), json.loads(SEAT.with_suffix(".json").read_bytes())
    assert totals(result) == known["totals"]
    assert sum(side.twenties for side in result.sides) == 1
    assert kinds(result) <= {"line"}


def test_rough_taps_leave_a_twenty_a_twenty():
    automatic = crokinole.score(SEAT)
    exact = np.array([automatic.pixel_of(xy) for xy in [(0, 0), *unit_circle(6) * 304.8]])
    for seed in range(2):
        taps = exact + np.random.default_rng(seed).normal(0, 3, exact.shape)
        assert crokinole.score(SEAT, points=taps.tolist()).sides == automatic.sides


def test_one_colour_left_or_none():
    assert (
        sum(totals(crokinole.score(without("angled", "natural"))).values())
        == truth("angled")["totals"]["black"]
    )
    empty = crokinole.score(without("overhead", None))
    assert (empty.discs, empty.winner, empty.difference) == ((), None, 0)


def test_a_disc_in_the_hole_is_a_twenty_and_a_painted_floor_is_not(scored):
    assert [disc.margin_mm for disc in scored("low").discs if disc.value == 20] == [None]
    assert not any(side.twenties for side in scored("angled").sides)


@pytest.mark.parametrize(
    ("by_shape", "sure", "is_sunk"),
    [(4, [True], True), (0.5, [False, True], False), (-4, [True, True], False)],
)
def test_a_disc_is_in_the_hole_or_over_it_and_never_both(by_shape, sure, is_sunk):
    kept, hole = in_or_over_the_hole(
        (disc(10), disc(60)), HoleAppearance(by_shape, COLOR), DiscShape()
    )
    assert [one.log_odds > SURE_LOG_ODDS for one in kept] == sure
    assert (hole is not None) == is_sunk


def test_discs_that_look_too_large_show_that_the_board_is_small():
    bgr = picture("overhead")
    board = calibrate(bgr)
    detections = detect(bgr, board.rescaled(1.15))
    assert detections.shape.radius_mm == pytest.approx(15.875, abs=0.3)
    assert detections.calibration.outer_ring_mm == pytest.approx(304.8, abs=6)
