import cv2
import numpy as np
import pytest

from crokinole_imaging.geometry import unit_circle
from tests.calibration.drawn import camera_at
from vision.shape import DiscShape

BASE_MM = np.array([120.0, 200.0])


@pytest.mark.parametrize("tilt_deg", [0, 45, 75])
def test_base_and_centre_are_inverse(tilt_deg):
    camera, shape = camera_at(tilt_deg), DiscShape()
    assert shape.base(camera, shape.centre(camera, BASE_MM)) == pytest.approx(BASE_MM)


@pytest.mark.parametrize("tilt_deg", [0, 45, 70])
def test_the_outline_is_that_of_the_projected_solid(tilt_deg):
    camera, shape = camera_at(tilt_deg), DiscShape()
    rounding_mm = shape.rounding_in_radii * shape.radius_mm
    solid_px = [
        camera.to_pixels(
            BASE_MM + unit_circle(90) * (shape.radius_mm - rounding_mm * (1 - out)),
            z_mm + rounding_mm * up,
        )
        for z_mm in (rounding_mm, shape.height_mm - rounding_mm)
        for out, up in unit_circle(24)
    ]
    hull = cv2.convexHull(np.vstack(solid_px).astype(np.float32))
    for pixel in shape.outline_px(camera, BASE_MM, in_hole=False):
        assert abs(cv2.pointPolygonTest(hull, pixel.tolist(), True)) < 0.2
