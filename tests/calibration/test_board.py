from dataclasses import replace

import numpy as np
import pytest

from calibration.board import quadrant_of
from calibration.find import calibrate
from tests.support import (
    picture,
)


def test_turned_axes_leave_every_part_where_it_is_in_the_picture():
    board = calibrate(picture("angled"))
    turned = board.turned(1.0)
    assert turned.camera.to_pixels(turned.pegs_mm) == pytest.approx(
        board.camera.to_pixels(board.pegs_mm)
    )
    pixels = board.camera.to_pixels(board.pegs_mm * 2.5)
    before, after = (
        [quadrant_of(xy, b.quadrant_rad) for xy in b.camera.to_board(pixels)]
        for b in (board, turned)
    )
    assert before == after
    assert set(before) >= {0, 1, 2, 3}


def test_a_rescaled_board_leaves_every_part_where_it_is_in_the_picture(scored):
    board = scored("angled").calibration
    small = board.rescaled(0.8)

    def pixels(one):
        radii_mm = [one.hole_radius_mm, *one.rings.radii_mm, one.edge_radius_mm]
        return one.camera.to_pixels(np.vstack([np.outer(radii_mm, [1, 0]), one.pegs_mm]))

    assert small.scale == pytest.approx(0.8 * board.scale)
    assert pixels(small) == pytest.approx(pixels(board))


def test_turned_axes_leave_a_rings_bulge_where_it_is_in_the_picture(scored):
    board = scored("angled").calibration
    bulge_mm = np.zeros_like(board.radial_residual_mm)
    bulge_mm[1, 10:21] = 2.0  # from 30 to 60 degrees
    turned = replace(board, radial_residual_mm=bulge_mm).turned(1.0)
    pixel = board.camera.to_pixels(np.array([144.0, 144.0]))
    assert turned.radial_residual_at(1, turned.camera.to_board(pixel))[0] == 2.0
