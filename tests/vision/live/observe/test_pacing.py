import cv2
import numpy as np
import pytest

from vision.live.observe.observer import OBSERVED_CELLS
from vision.live.observe.pacing import Pace, pace_of
from vision.live.observe.view import GRID, View

BOARD = np.full((GRID.size_px, GRID.size_px, 3), 180, np.uint8)
HAND = OBSERVED_CELLS.points_mm[..., 0] > 200


def faint_disc_at(x_mm):
    centre_px = np.rint(GRID.to_pixels(np.array([x_mm, 0]))).astype(int).tolist()
    return View(cv2.circle(BOARD.copy(), centre_px, 4, (172, 172, 172), -1))


@pytest.mark.parametrize(
    ("view", "stirring_mm", "since_s", "pace"),
    [
        (View(BOARD), [], 5, Pace.REPEAT),
        (faint_disc_at(350), [], 5, Pace.REPEAT),
        (faint_disc_at(0), [], 0.03, Pace.LOOK),
        (faint_disc_at(250), [], 0.03, Pace.SKIP),
        (faint_disc_at(250), [], 0.15, Pace.LOOK),
        (faint_disc_at(190), [], 0.03, Pace.SKIP),
        (faint_disc_at(190), [np.array([190, 0])], 0.03, Pace.LOOK),
        (View(BOARD // 2), [], 0.03, Pace.LOOK),
    ],
)
def test_only_what_may_be_a_disc_is_looked_at_in_every_frame(view, stirring_mm, since_s, pace):
    assert pace_of(view, View(BOARD), HAND, stirring_mm, since_s) is pace
