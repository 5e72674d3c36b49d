"""Each kind of thing that has been mistaken for a disc, a side or a 20, on whole pictures."""

import json
from pathlib import Path

import cv2
import numpy as np
import pytest

import crokinole
from crokinole_imaging.geometry import unit_circle
from tests.support import PLAIN_TOTALS, free_spot, picture, totals, true_camera, truth

SEAT = Path(__file__).parent.parent / "data" / "seat.jpg"
SPOT = np.array(free_spot("overhead", 245))


def with_cylinder(bgr, xy_mm, radius_mm, heights_mm, color, name="overhead"):
    ends = [true_camera(name).to_pixels(xy_mm + unit_circle(40) * radius_mm, z) for z in heights_mm]
    for pixels, shade in ((np.vstack(ends), 0.6), (ends[-1], 1)):
        hull = cv2.convexHull(np.rint(16 * pixels).astype(np.int32))
        cv2.fillConvexPoly(bgr, hull, np.multiply(color, shade).tolist(), cv2.LINE_AA, 4)
    return bgr


def kinds(result):
    return {doubt.kind for doubt in result.doubts if not doubt.remark}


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


@pytest.mark.parametrize("color", [(70, 100, 160), (170, 170, 175), (35, 35, 35)])
def test_a_coin_is_no_disc_whatever_its_colour(color):
    result = crokinole.score(with_cylinder(picture("overhead"), SPOT, 11.5, (0, 2), color))
    assert totals(result) == PLAIN_TOTALS


def test_a_cap_of_no_sides_colour_is_not_counted():
    result = crokinole.score(with_cylinder(picture("overhead"), SPOT, 15, (0, 12), (40, 150, 30)))
    assert totals(result) == PLAIN_TOTALS


def test_discs_in_a_cup_are_not_counted_and_the_cup_is_asked_about():
    bgr = with_cylinder(picture("overhead"), SPOT, 44, (0, 30), (60, 60, 200))
    with_cylinder(bgr, SPOT, 40, (30,), (40, 40, 130))
    for offset in unit_circle(3) * 19:
        with_cylinder(bgr, SPOT + offset, 15.9, (14, 24), (45, 45, 45))
    result = crokinole.score(bgr)
    assert (totals(result), kinds(result)) == (PLAIN_TOTALS, {"hidden"})


def test_printed_numbers_and_plaques_are_no_objects():
    bgr = picture("overhead")
    for distance_mm in (150, 255):
        x, y = true_camera("overhead").to_pixels(np.array(free_spot("overhead", distance_mm)))
        corner = int(x) - 45, int(y) + 20
        cv2.rectangle(
            bgr,
            (corner[0] - 8, corner[1] - 55),
            (corner[0] + 98, corner[1] + 12),
            (120, 50, 20),
            -1,
        )
        cv2.putText(bgr, "10", corner, cv2.FONT_HERSHEY_DUPLEX, 2, (240, 240, 240), 4, cv2.LINE_AA)
    result = crokinole.score(cv2.GaussianBlur(bgr, (0, 0), 0.7))
    assert (totals(result), result.status) == (PLAIN_TOTALS, "ok")


@pytest.mark.parametrize("name", ["overhead", "angled"])
def test_a_pad_in_a_sides_colour_is_never_a_silent_twenty(name):
    bgr = with_cylinder(picture(name), np.zeros(2), 17.3, (0,), (25, 25, 25), name)
    result = crokinole.score(cv2.GaussianBlur(bgr, (0, 0), 0.6))
    assert totals(result) == truth(name)["totals"] or "hole" in kinds(result)


def test_a_grey_picture_in_which_the_sides_look_alike_is_for_review():
    bgr = picture("overhead")
    gray = cv2.merge([bgr[..., 2]] * 3)  # in red light, blue is black
    result = crokinole.score(gray)
    assert len(result.sides) == 1
    assert "colors" in kinds(result)


@pytest.mark.parametrize("paint", [(0.8, 0.3, 0.15), (0.55, 0.6, 0.2)], ids=["navy", "green"])
def test_a_boards_paint_is_not_taken_for_the_light(paint):
    bgr, camera, known = picture("angled"), true_camera("angled"), truth("angled")
    mask = np.zeros(bgr.shape[:2], np.uint8)
    cv2.fillPoly(mask, [camera.to_pixels(unit_circle(90) * 330).astype(np.int32)], 1)
    for disc in known["discs"]:
        rim_mm = disc["xy_mm"] + unit_circle(24) * 15.3
        outline = np.vstack([camera.to_pixels(rim_mm, z_mm) for z_mm in (1, 9)])
        cv2.fillConvexPoly(mask, cv2.convexHull(np.rint(outline).astype(np.int32)), 0)
    bgr[mask > 0] = bgr[mask > 0] * paint
    assert totals(crokinole.score(bgr)) == known["totals"]


def test_a_second_board_is_remarked_on_and_calls_for_no_review():
    large = picture("overhead")
    small = cv2.resize(large, None, fx=0.85, fy=0.85, interpolation=cv2.INTER_AREA)
    both = np.hstack([large, cv2.copyMakeBorder(small, 0, len(large) - len(small), 0, 0, 0)])
    result = crokinole.score(both)
    assert (totals(result), result.status) == (PLAIN_TOTALS, "ok")
    assert "another board" in result.message
