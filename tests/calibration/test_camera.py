import pytest

from crokinole_imaging.geometry import unit_circle
from tests.calibration.drawn import camera_at


@pytest.mark.parametrize("k1", [0.0, -0.08])
@pytest.mark.parametrize("z_mm", [0, 9.5])
def test_pixels_and_board_points_are_inverse(k1, z_mm):
    camera, points = camera_at(50, k1=k1), unit_circle(9) * 300
    assert camera.to_board(camera.to_pixels(points, z_mm), z_mm) == pytest.approx(points)


def test_a_raised_point_seems_to_move_by_its_parallax():
    camera, points = camera_at(60), unit_circle(9) * 250
    seems = camera.to_board(camera.to_pixels(points, z_mm=0.1))
    assert (seems - points) / 0.1 == pytest.approx(camera.parallax(points), abs=0.01)
