import cv2
import numpy as np
import pytest

from calibration.board import NoBoardError
from calibration.camera import unit_circle
from calibration.find import calibrate
from calibration.follow import has_drifted, recalibrate
from calibration.points import calibrate_from_points
from scoring.errors import InputError
from tests.support import SAMPLES, picture, true_camera, truth


def drawn(radii_mm, width_mm=2.5, name="angled"):
    """Bare rings on a bare surface, through a sample's camera."""
    x, y = np.meshgrid(np.arange(1600.0), np.arange(1200.0))
    reach = np.linalg.norm(true_camera(name).to_board(np.dstack([x, y])), axis=-1)
    gap = np.min([abs(reach - radius) for radius in radii_mm], 0)
    level = np.where(reach < 335, 190 - 150 * np.clip((width_mm / 2 - gap) / 0.6 + 0.5, 0, 1), 50)
    return cv2.cvtColor(level.astype(np.uint8), cv2.COLOR_GRAY2BGR)


@pytest.mark.parametrize("name", SAMPLES)
def test_the_samples_boards_are_recovered(name):
    found, known = calibrate(picture(name)), truth(name)
    scale = known["board"]["radii"][2] / 304.8
    assert np.multiply(found.rings.radii_mm, scale) == pytest.approx(
        known["board"]["radii"], abs=0.4
    )
    assert found.rings.line_width_mm * scale == pytest.approx(known["board"]["line_width"], abs=0.9)
    assert found.camera.to_pixels(np.zeros(2)) == pytest.approx(known["centre_pixel"], abs=0.5)
    assert found.camera.tilt_deg == pytest.approx(true_camera(name).tilt_deg, abs=2)


@pytest.mark.parametrize(
    ("radii", "extra", "width"),
    [
        ((80, 185, 304.8), (), 2.5),
        ((115, 222, 304.8), (), 1.2),
        ((101.6, 203.2, 304.8), (), 6.5),
        ((101.6, 203.2, 304.8), (30, 318), 2.5),
    ],
)
def test_ratios_are_measured_and_decoration_is_passed_over(radii, extra, width):
    rings = calibrate(drawn((*radii, *extra), width)).rings
    assert rings.radii_mm == pytest.approx(radii, abs=0.6)
    assert rings.line_width_mm == pytest.approx(width, abs=0.6)


def test_of_two_boards_the_larger_is_taken():
    large = picture("overhead")
    small = cv2.resize(large, None, fx=0.6, fy=0.6)
    both = np.hstack([large, cv2.copyMakeBorder(small, 0, len(large) - len(small), 0, 0, 0)])
    hole = calibrate(both).camera.to_pixels(np.zeros(2))
    assert hole == pytest.approx(truth("overhead")["centre_pixel"], abs=1)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: np.zeros((600, 800, 3), np.uint8), "nothing large and round"),
        (lambda: np.random.default_rng(0).integers(0, 255, (600, 800, 3), np.uint8), "No board"),
        (lambda: drawn((150, 304.8)), "no three rings"),
        (lambda: np.zeros((1, 900, 3), np.uint8), "only 900x1"),
    ],
)
def test_a_failed_fit_carries_its_reason(make, cause):
    with pytest.raises(NoBoardError, match=cause):
        calibrate(make())


def taps(name):
    exact = true_camera(name).to_pixels(np.vstack([[0, 0], unit_circle(5) * 304.8]))
    return exact + np.random.default_rng(1).normal(0, 3, exact.shape)


def test_rough_points_lead_to_an_exact_fit():
    found = calibrate_from_points(picture("angled"), taps("angled"))
    assert found.camera.to_pixels(np.zeros(2)) == pytest.approx(
        truth("angled")["centre_pixel"], abs=0.5
    )


def test_points_on_a_board_with_no_lines_give_an_unsupported_fit():
    assert not calibrate_from_points(drawn([999]), taps("angled")).is_a_board


@pytest.mark.parametrize(
    "points", [[[5, 5]] * 6, [[n, n] for n in range(9, 70, 10)], [[9e9, 1]] * 3]
)
def test_points_that_make_no_ring_are_refused(points):
    with pytest.raises(InputError, match="hole first"):
        calibrate_from_points(picture("angled"), np.array(points, float))


@pytest.mark.parametrize("shift_px", [2, 40])
def test_a_knock_is_noticed_and_followed(shift_px):
    bgr = picture("angled")
    old, knocked = calibrate(bgr), np.roll(bgr, shift_px, 1)
    assert not has_drifted(bgr, old)
    assert has_drifted(knocked, old)
    moved = recalibrate(knocked, old).camera.to_pixels(np.zeros(2)) - old.camera.to_pixels(
        np.zeros(2)
    )
    assert moved == pytest.approx([shift_px, 0], abs=0.3)
