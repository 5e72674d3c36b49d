import numpy as np

from scoring.position import Position
from vision.color import ColorSample
from vision.hole import HoleAppearance
from vision.live.inventory import Inventory


def test_a_side_that_never_had_a_disc_counted_is_forgotten():
    inventory, labs = Inventory(None, None), ([45, 60, 40], [70, 12, 30], [15, 0, 0])
    looks = (HoleAppearance(5.0, ColorSample(np.array(lab, float))) for lab in labs)
    red = inventory.side_in_hole(next(looks))
    inventory.with_hole(Position(), red, is_new=True)
    fingertip, black = map(inventory.side_in_hole, looks)
    assert len({red, fingertip, black}) == 3
    assert inventory.with_hole(Position(), black, is_new=True).colors == (red, black)
