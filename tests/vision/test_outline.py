import numpy as np
import pytest

from tests.calibration.drawn import camera_at
from tests.support import picture, true_camera, truth
from vision import outline
from vision.outline import fit_outlines
from vision.rim import READ_DIRECTIONS
from vision.shape import DiscShape


@pytest.mark.parametrize("guessed_radius_mm", [14.8, 16.9])
def test_places_and_the_shared_radius_are_recovered_from_poor_guesses(guessed_radius_mm):
    camera, known = true_camera("angled"), truth("angled")
    true_shape = DiscShape(known["board"]["disc_radius"])
    bases_mm = np.array([disc["xy_mm"] for disc in known["discs"] if 0 < disc["value"] < 20])
    guesses_mm = true_shape.centre(camera, bases_mm)
    guesses_mm += np.random.default_rng(0).uniform(-1.2, 1.2, guesses_mm.shape)
    guess, weights = DiscShape(guessed_radius_mm), np.ones(len(bases_mm))
    fitted = fit_outlines(picture("angled"), camera, guesses_mm, guess, weights)
    assert fitted.shape.radius_mm == pytest.approx(true_shape.radius_mm, abs=0.35)
    assert fitted.shape.base(camera, fitted.centres_mm) == pytest.approx(bases_mm, abs=0.7)


def test_a_half_hidden_disc_is_placed_by_the_shape_that_the_others_show(monkeypatch):
    camera, tall = camera_at(60), DiscShape(height_in_radii=0.8)
    centres_mm = np.column_stack([np.linspace(-150, 150, 8), np.zeros(8)])
    true_mm = tall.outline(camera, centres_mm, READ_DIRECTIONS)
    variances = np.full(true_mm.shape[:2], 0.01)
    variances[0, READ_DIRECTIONS[:, 1] < 0] = 1e6  # the near half of the first

    def read_exactly(bgr, camera, guessed_mm):
        return ((true_mm - guessed_mm[:, ::2]) * READ_DIRECTIONS).sum(-1), variances

    monkeypatch.setattr(outline, "read_edges", read_exactly)
    fitted = fit_outlines(None, camera, centres_mm + 0.5, DiscShape(), np.ones(8))
    assert fitted.centres_mm == pytest.approx(centres_mm, abs=0.2)
