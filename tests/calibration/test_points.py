from contextlib import suppress

import numpy as np
import pytest

from calibration.board import Calibration
from calibration.find import calibrate
from calibration.points import calibrate_from_points
from crokinole_imaging.geometry import unit_circle
from scoring.errors import InputError
from tests.calibration.drawn import camera_at, drawn, ring_misses_mm
from tests.support import picture, true_camera

FINGER_ERROR_PX = 3


def taps(camera, seed):
    rng = np.random.default_rng(seed)
    exact = camera.to_pixels(np.vstack([[0, 0], unit_circle(5) * 304.8]))
    return exact + rng.normal(0, FINGER_ERROR_PX, exact.shape)


@pytest.mark.parametrize("view", ["angled", "low", "seat"])
def test_rough_points_lead_to_the_automatic_fit(view):
    camera = camera_at(73, 1500.0, distance_mm=1300) if view == "seat" else true_camera(view)
    bgr = drawn(camera) if view == "seat" else picture(view)
    automatic = calibrate(bgr)
    for seed in range(4):
        found = calibrate_from_points(bgr, taps(camera, seed))
        assert ring_misses_mm(found, automatic.camera, automatic.rings.radii_mm).max() < 0.2
        assert found.camera.tilt_deg == pytest.approx(automatic.camera.tilt_deg, abs=0.2)


def test_points_on_a_board_with_no_lines_give_an_unsupported_fit_with_wide_errors():
    camera = camera_at(30)
    bare = drawn(camera, width_mm=0, hole=False, pegs=0, quadrants=False)
    found = calibrate_from_points(bare, taps(camera, 0))
    assert not found.is_a_board
    assert ring_misses_mm(found, camera).max() < 3 * found.radial_error_mm.min()


@pytest.mark.parametrize(
    "points", [[[5, 5]] * 6, [[n, n] for n in range(9, 70, 10)], [[9e9, 1]] * 3]
)
def test_points_that_make_no_ring_are_refused(points):
    with pytest.raises(InputError, match="hole first"):
        calibrate_from_points(picture("angled"), np.array(points, float))


def test_wild_points_give_a_possible_board_or_are_refused():
    rng, bare, fits = np.random.default_rng(0), np.full((300, 400, 3), 150, np.uint8), []
    ring = np.vstack([[0, 0], unit_circle(6) * [60, 22]]) + np.array([200, 150])
    for _ in range(60):
        with suppress(InputError):
            fits.append(calibrate_from_points(bare, ring + rng.normal(0, 7, ring.shape)))
    assert 10 < len(fits) < 60
    assert all(fit.camera.eye_mm[2] > 30 and min(np.diff(fit.rings.radii_mm)) > 30 for fit in fits)


def test_an_impossible_fit_is_refused_even_where_the_tracer_sees_a_board(monkeypatch):
    monkeypatch.setattr(Calibration, "is_possible", False)
    with pytest.raises(InputError, match="hole first"):
        calibrate_from_points(picture("angled"), taps(true_camera("angled"), 0))
