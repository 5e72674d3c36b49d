from types import SimpleNamespace

import numpy as np
import pytest

from tests.vision.live.film import camera
from vision.live.rectified import GRID_RADII_MM
from vision.live.rest import StillBoard
from vision.shape import DiscShape


@pytest.mark.parametrize(("from_empty", "has_gone"), [(2.2, True), (6.0, False)])
def test_under_a_new_light_a_pale_disc_has_gone_if_its_place_looks_empty(from_empty, has_gone):
    def everywhere(value):
        return np.full(GRID_RADII_MM.shape, value)

    seen = SimpleNamespace(shape=DiscShape(), calibration=SimpleNamespace(camera=camera()))
    change = SimpleNamespace(
        from_rest=everywhere(2.9), from_empty=everywhere(from_empty), noise=1.9
    )
    board = StillBoard(seen, change, everywhere(5.6), everywhere(False), everywhere(False))
    assert ((0, 50) in board.changed) == has_gone
