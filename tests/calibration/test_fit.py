import numpy as np
import pytest

from calibration.board import standard_error
from calibration.fit import fit_model
from calibration.model import USUAL_RADII_MM, Model, Priors
from tests.calibration.drawn import SIZE, camera_at
from tests.calibration.measured import CORRELATED, ERROR_PX, RADII, on_rings


def fitted(true, seed, outliers=0):
    rng = np.random.default_rng(seed)
    # Errors run in stretches, as they do along a real line.
    noise = np.repeat(rng.normal(0, ERROR_PX, (360 // CORRELATED, 2)), CORRELATED, 0)
    noise[rng.choice(360, outliers, replace=False)] += 5
    start = camera_at(true.tilt_deg + 2, 900.0, distance_mm=930)
    model = Model(start, np.append(USUAL_RADII_MM, 101.6))
    return fit_model(on_rings(true, noise), model, Priors(SIZE))


@pytest.mark.parametrize(("tilt", "k1"), [(25, 0), (45, 0), (60, 0), (75, 0), (40, -0.05)])
def test_a_known_camera_is_recovered_from_noisy_points_and_outliers(tilt, k1):
    true = camera_at(tilt, 850.0, k1, distance_mm=800)
    model = fitted(true, seed=tilt, outliers=30).model
    assert model.camera.tilt_deg == pytest.approx(tilt, abs=1)
    assert model.camera.focal_px == pytest.approx(true.focal_px, rel=0.04)
    assert model.rings_mm == pytest.approx(RADII, abs=0.7)


@pytest.mark.parametrize("tilt", [40, 74])
def test_the_stated_error_matches_the_scatter_over_many_fits(tilt):
    true, place, scores = camera_at(tilt), np.array([0.0, 180.0]), []

    def gap(model):
        return model.rings_mm[1] - np.hypot(*model.camera.to_board(true.to_pixels(place)))

    for seed in range(60):
        fit = fitted(true, seed)
        measured = gap(fit.model)
        error = standard_error(measured, [gap(other) for other in fit.sigma_points()])
        scores.append((measured - (RADII[1] - 180)) / error)
    assert 0.6 < np.sqrt(np.mean(np.square(scores))) < 1.4


@pytest.mark.parametrize("tilt", [2, 40, 74])
def test_the_stated_error_does_not_depend_on_the_signs_of_the_axes(tilt, monkeypatch):
    true, eigh, rng = camera_at(tilt), np.linalg.eigh, np.random.default_rng(tilt)
    fit, pixel = fitted(true, seed=0), true.to_pixels(np.array([0.0, 290.0]))

    def with_any_signs(matrix):
        variances, axes = eigh(matrix)
        return variances, axes * rng.choice([-1, 1], len(axes))

    def distance(model):
        return np.hypot(*model.camera.to_board(pixel))

    monkeypatch.setattr(np.linalg, "eigh", with_any_signs)
    errors = [
        standard_error(distance(fit.model), list(map(distance, fit.sigma_points())))
        for _ in range(8)
    ]
    assert max(errors) < 1.01 * min(errors)
