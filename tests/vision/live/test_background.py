import numpy as np
import pytest

from benchmarks.shot_film import Studio
from tests.vision.live.film import EMPTY_S, frame_at
from vision.live.background import BackgroundModel
from vision.live.blobs import PLAIN_CONTRAST, contrast_at
from vision.live.observe.frames import RegisteredFrame
from vision.live.masks import around
from vision.live.rectified import Rectifier


def test_a_disc_that_moves_is_a_blob_where_it_is_and_only_a_change_where_it_was():
    studio = Studio(frame_at(EMPTY_S))
    was_mm, is_mm = np.array([[150.0, -40]]), np.array([[-40.0, 150]])
    before, after = (
        Rectifier(studio.board).rectify(RegisteredFrame(studio.with_discs(place_mm, ["black"])))
        for place_mm in (was_mm, is_mm)
    )
    change = BackgroundModel(before, around(was_mm, 30), studio.board).compare(after)
    plain_mm = change.blobs.centres_mm[change.blobs.contrasts > 2 * PLAIN_CONTRAST]
    assert plain_mm == pytest.approx(is_mm, abs=5)
    assert contrast_at(change.from_rest, was_mm) > 2 * PLAIN_CONTRAST
    assert not change.hand.any()
