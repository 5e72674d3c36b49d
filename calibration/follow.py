"""Keep a calibration true while a camera or a board is nudged."""

import numpy as np

from calibration.board import Calibration, NoBoardError
from calibration.find import calibrate, calibrate_near
from calibration.model import Priors
from calibration.rings import NARROW_SEARCH_STEPS, measure_rings
from crokinole_imaging.sampling import size_wh_of

MAX_DRIFT_MM = 0.2  # beyond the fit's own residual; a disc's place is known about as well
MIN_FOUND_RING_POINTS = 40  # a ninth of all: with fewer, the rings are elsewhere
MAX_RING_INLIER_LOSS = 0.25  # a fit that shows so much less of one ring has settled wrongly


def has_drifted(bgr: np.ndarray, board: Calibration) -> bool:
    """Whether the lines have moved off the fitted rings."""
    camera, radii_mm = board.camera, board.rings.radii_mm
    points = measure_rings(bgr, camera, radii_mm, NARROW_SEARCH_STEPS, board.markings)
    if points.is_found.sum() < MIN_FOUND_RING_POINTS:
        return True
    px_per_mm = points.px_per_mm[points.is_found]
    residuals_px = np.abs(points.residuals_mm(camera, radii_mm))[points.is_found] * px_per_mm
    allowed_px = np.hypot(board.residual_px, MAX_DRIFT_MM * px_per_mm)
    return bool(np.median(residuals_px / allowed_px) > 1)


def recalibrate(bgr: np.ndarray, old: Calibration) -> Calibration | None:
    """The same board, at the same scale, found again: near its old place, or else anywhere."""
    focal_px = None
    if old.size_wh == size_wh_of(bgr):  # it is the same camera
        focal_px = old.camera.focal_px
        new = calibrate_near(bgr, old.tracer_homography, Priors(old.size_wh, focal_px))
        if new and new.is_a_board and _inlier_loss(old, new) < MAX_RING_INLIER_LOSS:
            return new.rescaled(old.scale)
    try:
        return calibrate(bgr, focal_px=focal_px).rescaled(old.scale)
    except NoBoardError:
        return None


def _inlier_loss(old: Calibration, new: Calibration) -> float:
    return float(np.subtract(old.inlier_fractions, new.inlier_fractions).max())
