"""The samples, with things drawn in or taken out."""

from pathlib import Path

import cv2
import numpy as np

from crokinole_imaging.geometry import unit_circle
from tests.support import (
    free_spot,
    picture,
    true_camera,
    truth,
)

SEAT = Path(__file__).parent.parent / "data" / "seat.jpg"


SPOT = np.array(free_spot("overhead", 245))


def pixel(xy_mm, name="overhead"):
    return np.rint(true_camera(name).to_pixels(np.array(xy_mm, float))).astype(int).tolist()


def with_cylinder(bgr, xy_mm, radius_mm, heights_mm, color, name="overhead"):
    ends = [true_camera(name).to_pixels(xy_mm + unit_circle(40) * radius_mm, z) for z in heights_mm]
    for pixels, shade in ((np.vstack(ends), 0.6), (ends[-1], 1)):
        hull = cv2.convexHull(np.rint(16 * pixels).astype(np.int32))
        cv2.fillConvexPoly(bgr, hull, np.multiply(color, shade).tolist(), cv2.LINE_AA, 4)
    return bgr


def with_hand():
    start, end = pixel(np.multiply(free_spot("overhead"), 3)), pixel(free_spot("overhead"))
    bgr = cv2.line(picture("overhead"), start, end, (70, 95, 150), 115)
    return cv2.GaussianBlur(bgr, (0, 0), 0.8)


def without(name, color):
    bgr, camera = picture(name), true_camera(name)
    mask = np.zeros(bgr.shape[:2], np.uint8)
    for disc in truth(name)["discs"]:
        if color in (None, disc["color"]):
            outline = camera.to_pixels(disc["xy_mm"] + unit_circle(24) * 24, 5)
            cv2.fillPoly(mask, [outline.astype(np.int32)], 1)
    return cv2.inpaint(bgr, mask, 7, cv2.INPAINT_TELEA)


def kinds(result):
    return {doubt.kind for doubt in result.doubts if not doubt.remark}
