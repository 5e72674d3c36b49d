import numpy as np
import pytest

from calibration.fit import (
    USUAL_RADII_MM,
    Model,
    Observations,
    Part,
    Priors,
    fit_model,
    linearised,
    stepped,
)
from crokinole_imaging.geometry import directions, normals_to, unit_circle
from tests.calibration.drawn import SIZE, camera_at

RADII = (93.0, 196.0, 304.8)
SHARING, ERROR_PX = 6, 0.3


def on_rings(camera, noise_px=0):
    xy_mm = np.tile(unit_circle(120), (3, 1)) * np.repeat(RADII, 120)[:, None]
    pixels = camera.to_pixels(xy_mm)
    normals = normals_to(camera.to_pixels(xy_mm + 0.01 * normals_to(xy_mm)) - pixels)
    parts = np.repeat([Part.INNER, Part.MIDDLE, Part.OUTER], 120)
    return Observations.of(parts, pixels + noise_px, normals, ERROR_PX, sharing=SHARING)


def fitted(true, seed, outliers=0):
    rng = np.random.default_rng(seed)
    # Errors run in stretches, as they do along a real line.
    noise = np.repeat(rng.normal(0, ERROR_PX, (360 // SHARING, 2)), SHARING, 0)
    noise[rng.choice(360, outliers, replace=False)] += 5
    start = camera_at(true.tilt_deg + 2, 900.0, distance_mm=930)
    model = Model(start, np.append(USUAL_RADII_MM, 101.6))
    return fit_model(on_rings(true, noise), model, Priors(SIZE))


@pytest.mark.parametrize("k1", [0.0, -0.08])
@pytest.mark.parametrize("z_mm", [0, 9.5])
def test_pixels_and_board_points_are_inverse(k1, z_mm):
    camera, points = camera_at(50, k1=k1), unit_circle(9) * 300
    assert camera.to_board(camera.to_pixels(points, z_mm), z_mm) == pytest.approx(points)


def test_the_jacobian_is_the_residuals_slope_for_every_part_and_parameter():
    camera = camera_at(55, k1=-0.06).turned(0.4)
    model = Model(camera, np.array([17.5, *RADII, 330, 94]), peg_rad=0.2, quadrant_rad=0.9)
    angles = np.arange(4) * np.pi / 2
    seen = on_rings(camera)
    for part, radius_mm in ((Part.HOLE, 17.5), (Part.EDGE, 330)):
        pixels, ahead = (camera.to_pixels(radius_mm * directions(angles + a)) for a in (0, 1e-5))
        seen += Observations.of(part, pixels, normals_to(ahead - pixels), 1)
    pegs = camera.to_pixels(94 * directions(angles + 0.2), 8)
    seen += Observations.of(Part.PEG, pegs, unit_circle(4), 1, angle_rad=angles, z_mm=8)
    pixels, ahead = (camera.to_pixels(r * directions(angles + 0.9)) for r in (250, 250.01))
    seen += Observations.of(Part.QUADRANT, pixels, normals_to(ahead - pixels), 1, angle_rad=angles)

    residuals, jacobian = linearised(model, seen)
    assert residuals == pytest.approx(0, abs=1e-6)
    for column, step in zip(jacobian.T, 1e-6 * np.eye(jacobian.shape[1])):
        slope = (linearised(stepped(model, step), seen)[0] - residuals) / 1e-6
        assert abs(column).max() > 0
        assert column == pytest.approx(slope, abs=1e-3 * abs(column).max())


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
        error = np.linalg.norm([gap(other) - measured for other in fit.sigma_points()])
        scores.append((measured - (RADII[1] - 180)) / error)
    assert 0.6 < np.sqrt(np.mean(np.square(scores))) < 1.4
