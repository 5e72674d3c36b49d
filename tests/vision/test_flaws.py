import cv2
import numpy as np
import pytest

import crokinole
from tests.support import (
    PLAIN_TOTALS,
    picture,
    totals,
    with_close_call,
    with_glare,
)
from tests.vision.pictures import kinds, pixel, with_hand, without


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


def test_a_grey_picture_in_which_the_sides_look_alike_is_for_review():
    bgr = picture("overhead")
    gray = cv2.merge([bgr[..., 2]] * 3)  # in red light, blue is black
    result = crokinole.score(gray)
    assert len(result.sides) == 1
    assert "colors" in kinds(result)


def test_a_second_board_is_remarked_on_and_calls_for_no_review():
    large = picture("overhead")
    small = cv2.resize(large, None, fx=0.85, fy=0.85, interpolation=cv2.INTER_AREA)
    both = np.hstack([large, cv2.copyMakeBorder(small, 0, len(large) - len(small), 0, 0, 0)])
    result = crokinole.score(both)
    assert (totals(result), result.status) == (PLAIN_TOTALS, "ok")
    assert "another board" in result.message


def test_a_board_so_bright_that_a_pale_side_could_vanish_is_for_review():
    result = crokinole.score(cv2.convertScaleAbs(without("angled", "natural"), alpha=2.2))
    assert any("lower the exposure" in doubt.message for doubt in result.doubts)
