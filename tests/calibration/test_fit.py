import cv2
import numpy as np
import pytest

from calibration.camera import Camera, unit_circle
from calibration.fit import POINTS_PER_ERROR, Priors, fit_camera
from calibration.lines import LinePoints

SIZE = (1600, 1200)
RADII = (93.0, 196.0, 304.8)


def camera_at(tilt_deg, focal_px=1250.0, k1=0.0, distance_mm=950):
    rotation = cv2.Rodrigues(np.array([np.pi - np.radians(tilt_deg), 0, 0]))[0]
    return Camera(focal_px, (np.array(SIZE) - 1) / 2, k1, rotation, -rotation[2] * distance_mm)


def fitted(true, seed, outliers=0):
    rng = np.random.default_rng(seed)
    outward, ring = np.tile(unit_circle(120), (3, 1)), np.repeat(range(3), 120)
    xy_mm = outward * np.take(RADII, ring)[:, None]
    # Errors run in stretches, as they do along a real line.
    noise = np.repeat(rng.normal(0, 0.3, (360 // POINTS_PER_ERROR, 2)), POINTS_PER_ERROR, 0)
    noise[rng.choice(360, outliers, replace=False)] += 5
    points = LinePoints(
        true.to_pixels(xy_mm) + noise, ring, true.px_per_mm(xy_mm, outward), np.ones(360)
    )
    start = camera_at(true.tilt_deg + 2, 1320.0, distance_mm=1000)
    return fit_camera(points, start, (101.6, 203.2, 304.8), Priors(SIZE), reweightings=3)


@pytest.mark.parametrize("k1", [0.0, -0.08])
@pytest.mark.parametrize("z_mm", [0, 9.5])
def test_pixels_and_board_points_are_inverse(k1, z_mm):
    camera, points = camera_at(50, k1=k1), unit_circle(9) * 300
    assert camera.to_board(camera.to_pixels(points, z_mm), z_mm) == pytest.approx(points)


@pytest.mark.parametrize(("tilt", "k1"), [(25, 0), (45, 0), (60, 0), (40, -0.05)])
def test_a_known_camera_is_recovered_from_noisy_points_and_outliers(tilt, k1):
    true = camera_at(tilt, k1=k1)
    fit = fitted(true, seed=tilt, outliers=30)
    assert fit.camera.tilt_deg == pytest.approx(tilt, abs=1)
    assert fit.camera.focal_px == pytest.approx(true.focal_px, rel=0.04)
    assert fit.radii_mm == pytest.approx(RADII, abs=0.7)


def test_the_stated_error_matches_the_scatter_over_many_fits():
    true, place, scores = camera_at(40), np.array([0.0, 180.0]), []

    def gap(camera, radii):
        return radii[1] - np.hypot(*camera.to_board(true.to_pixels(place)))

    for seed in range(60):
        fit = fitted(true, seed)
        measured = gap(fit.camera, fit.radii_mm)
        error = np.linalg.norm([gap(*other) - measured for other in fit.alternatives])
        scores.append((measured - (RADII[1] - 180)) / error)
    assert 0.6 < np.sqrt(np.mean(np.square(scores))) < 1.4
