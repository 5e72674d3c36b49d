import numpy as np
import pytest

from calibration.find import calibrate
from calibration.follow import has_drifted, recalibrate
from tests.support import picture


@pytest.mark.parametrize("shift_px", [2, 40])
def test_a_knock_is_noticed_and_followed(shift_px):
    bgr = picture("angled")
    old, knocked = calibrate(bgr), np.roll(bgr, shift_px, 1)
    assert not has_drifted(bgr, old)
    assert has_drifted(knocked, old)
    before, after = (b.camera.to_pixels(np.zeros(2)) for b in (old, recalibrate(knocked, old)))
    assert after - before == pytest.approx([shift_px, 0], abs=0.3)


def test_turned_axes_leave_every_part_where_it_is_in_the_picture():
    board = calibrate(picture("angled"))
    turned = board.turned(1.0)
    assert turned.camera.to_pixels(turned.pegs_mm) == pytest.approx(
        board.camera.to_pixels(board.pegs_mm)
    )
    pixels = board.camera.to_pixels(board.pegs_mm * 2.5)
    before, after = ([b.quadrant(xy) for xy in b.camera.to_board(pixels)] for b in (board, turned))
    assert before == after
    assert set(before) >= {0, 1, 2, 3}
