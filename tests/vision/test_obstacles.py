import cv2
import numpy as np

import crokinole
from crokinole_imaging.geometry import unit_circle
from tests.support import (
    PLAIN_TOTALS,
    free_spot,
    picture,
    totals,
    true_camera,
)
from tests.vision.pictures import SPOT, kinds, with_cylinder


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


def test_a_zone_in_another_stain_is_no_object():
    bgr, zone = picture("overhead"), np.zeros((1600, 1200), np.uint8)
    for radius, fill in ((203, 1), (102, 0)):
        cv2.fillPoly(
            zone, [np.int32(true_camera("overhead").to_pixels(unit_circle(90) * radius))], fill
        )
    wood = (zone > 0) & (bgr[..., 2] > bgr[..., 0]) & (bgr[..., 2] > 90)
    bgr[wood] = bgr[wood] * [0.3, 0.42, 0.75]
    result = crokinole.score(bgr)
    assert (totals(result), result.status) == (PLAIN_TOTALS, "ok")
