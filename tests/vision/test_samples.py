"""The samples, stage by stage, against their exact truth."""

from collections import Counter, defaultdict

import cv2
import numpy as np
import pytest

import crokinole
from benchmarks.stages import measure
from benchmarks.variants import VARIANTS
from crokinole_imaging.geometry import unit_circle
from tests.support import (
    PLAIN_TOTALS,
    SAMPLES,
    free_spot,
    picture,
    totals,
    true_camera,
    truth,
    with_close_call,
    with_glare,
)


def pixel(xy_mm, name="overhead"):
    return np.rint(true_camera(name).to_pixels(np.array(xy_mm, float))).astype(int).tolist()


def test_discs_are_found_and_placed_within_their_stated_errors(scored):
    figures, counts = defaultdict(list), Counter()
    for name in SAMPLES:
        measure(scored(name), truth(name), figures, counts)
    assert counts["scoring discs"] > 50
    assert counts["missed"] == counts["extra"] == counts["on the wrong side"] == 0
    # With no allowance for their height, these would be out by up to 10 mm.
    assert np.percentile(np.abs(figures["distance from the hole"]), 95) < 0.7
    assert 0.5 < np.sqrt(np.mean(np.square(figures["scores"]))) < 1.4


def test_a_disc_in_the_hole_is_a_twenty_and_a_painted_floor_is_not(scored):
    assert [disc.margin_mm for disc in scored("low").discs if disc.value == 20] == [None]
    assert not any(side.twenties for side in scored("angled").sides)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_changed_photo_keeps_its_score(variant):
    assert totals(crokinole.score(VARIANTS[variant](picture("overhead")))) == PLAIN_TOTALS


def with_hand():
    start, end = pixel(np.multiply(free_spot("overhead"), 3)), pixel(free_spot("overhead"))
    bgr = cv2.line(picture("overhead"), start, end, (70, 95, 150), 115)
    return cv2.GaussianBlur(bgr, (0, 0), 0.8)


@pytest.mark.parametrize(
    ("make", "kind", "advice"),
    [
        (with_close_call, "line", "middle line"),
        (with_glare, "glare", "lamp's reflection"),
        (with_hand, "hidden", "take it off"),
        (lambda: picture("overhead")[:, : pixel([240, 0])[0]], "cropped", "step back"),
        (
            lambda: cv2.resize(
                picture("low"), None, fx=0.22, fy=0.22, interpolation=cv2.INTER_AREA
            ),
            "fit",
            "closer",
        ),
    ],
)
def test_what_a_photo_cannot_settle_is_for_review(make, kind, advice):
    result = crokinole.score(make())
    assert result.status == "review"
    assert any(doubt.kind == kind and advice in doubt.message for doubt in result.doubts)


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


def test_pale_discs_in_a_hard_shadow_stay_on_their_side(scored):
    bgr = picture("angled")
    bgr[:, : pixel([0, 0], "angled")[0] - 60] //= 3
    assert totals(crokinole.score(bgr)) == totals(scored("angled"))


def test_bare_wood_under_a_warm_lamp_is_still_natural(scored):
    warm = cv2.transform(picture("angled"), np.diag([0.55, 0.88, 1.1]))
    assert totals(crokinole.score(warm)) == totals(scored("angled"))


def test_a_disc_is_measured_against_the_line_as_it_is_drawn(scored):
    """The picture bulges by 2 mm around one disc, line and all, so its margin stays the same."""
    disc = min(scored("overhead").discs, key=lambda disc: abs(np.hypot(*disc.xy_mm) - 175))
    outward = np.subtract(disc.pixel, pixel([0, 0]))
    grid = np.dstack(np.meshgrid(np.arange(1200.0), np.arange(1600.0)))
    nearness = np.exp(-((np.linalg.norm(grid - disc.pixel, axis=-1) / 170) ** 2))[..., None]
    bulge = (grid - 3 * nearness * outward / np.hypot(*outward)).astype(np.float32)
    moved = crokinole.score(cv2.remap(picture("overhead"), bulge, None, cv2.INTER_CUBIC)).discs
    same = min(moved, key=lambda other: np.hypot(*np.subtract(other.pixel, disc.pixel)))
    assert same.margin_mm == pytest.approx(disc.margin_mm, abs=0.6)


def without(name, color):
    bgr, camera = picture(name), true_camera(name)
    mask = np.zeros(bgr.shape[:2], np.uint8)
    for disc in truth(name)["discs"]:
        if color in (None, disc["color"]):
            outline = camera.to_pixels(disc["xy_mm"] + unit_circle(24) * 24, 5)
            cv2.fillPoly(mask, [outline.astype(np.int32)], 1)
    return cv2.inpaint(bgr, mask, 7, cv2.INPAINT_TELEA)


def test_one_colour_left_or_none():
    assert (
        sum(totals(crokinole.score(without("angled", "natural"))).values())
        == truth("angled")["totals"]["black"]
    )
    empty = crokinole.score(without("overhead", None))
    assert (empty.discs, empty.winner, empty.difference) == ((), None, 0)


def test_named_sides_keep_their_names_and_order():
    result = crokinole.score(picture("angled"), colors=["White", "brown"])
    known = truth("angled")["totals"]
    assert list(totals(result).items()) == [("white", known["natural"]), ("brown", known["black"])]


def test_sides_that_look_nothing_like_their_names_are_for_review():
    result = crokinole.score(picture("overhead"), colors=["black", "yellow"])
    assert result.status == "review"
    assert "look blue" in result.message
