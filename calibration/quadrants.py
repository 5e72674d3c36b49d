"""The four lines that part the players' quadrants, between the middle ring and the outer."""

import cv2
import numpy as np

from calibration.fit import Model, Observations, Part
from calibration.lines import Marking, find_crossings, find_marking, read_profiles, step_mm
from crokinole_imaging.geometry import directions, normals_to, quarter_turned, unit_circle
from crokinole_imaging.intensity import log_intensity
from crokinole_imaging.sampling import peak_offset, sample

ANGLES = 1440  # a millimetre apart
CLEARANCE_MM = 12.0  # from the rings
MIN_PROMINENCE = 2.5  # over the next best angle
PLACES_A_LINE, READINGS_A_PLACE = 4, 5
REACH_STEPS = 12
DRAWING_ERROR_MM = 0.7
_AROUND = unit_circle(ANGLES).astype(np.float32)


def _radii_mm(model: Model, count: int) -> np.ndarray:
    _, middle_mm, outer_mm = model.rings_mm
    return np.linspace(middle_mm + CLEARANCE_MM, outer_mm - CLEARANCE_MM, count)


def find_quadrants(bgr: np.ndarray, model: Model) -> float | None:
    """The angle of one of four evenly spaced lines, if there are such."""
    circles = model.camera.to_pixels(_AROUND * _radii_mm(model, 12).astype("f4")[:, None, None])
    level = log_intensity(sample(bgr, circles))
    wrapped = np.concatenate([level[:, -16:], level, level[:, :16]], 1)
    fine = (cv2.blur(wrapped, (2, 1)) - cv2.blur(wrapped, (17, 1)))[:, 16:-16]
    # A line is there at most radii, and in at least three quadrants; a disc or a numeral is not.
    along = np.abs(np.sort(fine, 0)[4:8].mean(0)).max(-1)
    fold = np.sort(along.reshape(4, -1), 0)[1:3].mean(0)
    fold -= np.median(fold)
    best = int(fold.argmax())
    around = np.roll(fold, -best)
    if around[0] <= MIN_PROMINENCE * np.percentile(around[14:-14], 97):
        return None
    step = best - 0.5 + peak_offset(around[-1], around[0], around[1])
    return float(step * 2 * np.pi / ANGLES)


def measure_quadrants(bgr: np.ndarray, model: Model) -> Observations:
    camera, angles_rad = model.camera, np.repeat(np.arange(4) * np.pi / 2, PLACES_A_LINE)
    outward = directions(model.quadrant_rad + angles_rad)
    radii_mm = np.tile(_radii_mm(model, PLACES_A_LINE * READINGS_A_PLACE), 4)
    readings_mm = outward[:, None] * radii_mm.reshape(-1, READINGS_A_PLACE, 1)
    readings_px = camera.to_pixels(readings_mm)
    normals = normals_to(readings_px[:, -1] - readings_px[:, 0])
    px_per_mm = camera.px_per_mm(readings_mm.mean(1), quarter_turned(outward))
    step_px = step_mm(px_per_mm) * px_per_mm
    profiles, is_in_frame = read_profiles(bgr, readings_px, normals * step_px[:, None], REACH_STEPS)
    crossings = find_crossings(profiles, Marking(find_marking(profiles).contrast))
    lines = Observations.of(
        Part.QUADRANT,
        readings_px.mean(1) + normals * (crossings.steps * step_px)[:, None],
        normals,
        np.hypot(DRAWING_ERROR_MM * px_per_mm, crossings.error_steps * step_px),
        sharing=PLACES_A_LINE,
        angle_rad=angles_rad,
    )
    return lines[crossings.is_found & is_in_frame]
