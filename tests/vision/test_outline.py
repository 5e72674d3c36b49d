import numpy as np
import pytest

from tests.support import picture, true_camera, truth
from vision.outline import fit_outlines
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
