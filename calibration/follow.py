"""Keep a calibration true while a camera or a board is nudged."""

import numpy as np

from calibration.align import align
from calibration.board import OUTER_RING_MM, Calibration, NoBoardError
from calibration.find import calibrate, measure, why_no_board
from calibration.fit import Priors
from calibration.refine import NARROW_REACH_STEPS
from calibration.rings import trace_rings
from crokinole_imaging.pyramid import Pyramid

MAX_DRIFT_MM = 0.2
MIN_POINTS = 40
MAX_SUPPORT_LOSS = 0.25


def has_drifted(bgr: np.ndarray, board: Calibration) -> bool:
    """Whether the lines have moved off the fitted rings."""
    camera, radii_mm = board.camera, board.rings.radii_mm
    points = trace_rings(bgr, camera, radii_mm, NARROW_REACH_STEPS, board.markings)
    if points.is_found.sum() < MIN_POINTS:
        return True
    px_per_mm = points.px_per_mm[points.is_found]
    misses_px = np.abs(points.residuals_mm(camera, radii_mm))[points.is_found] * px_per_mm
    return bool(np.median(misses_px / np.hypot(board.residual_px, MAX_DRIFT_MM * px_per_mm)) > 1)


def recalibrate(bgr: np.ndarray, old: Calibration) -> Calibration | None:
    """The same board, at the same scale, found again: near its old place, or else anywhere."""
    scale = old.rings.radii_mm[2] / OUTER_RING_MM
    is_same_camera = old.size_wh == bgr.shape[1::-1]
    focal_px = old.camera.focal_px if is_same_camera else None
    alignment = align(Pyramid(bgr), old.tracer_homography) if is_same_camera else None
    if alignment and not why_no_board(alignment, bgr):
        new = measure(bgr, alignment, Priors(old.size_wh, focal_px))
        if new.is_a_board and max(np.subtract(old.support, new.support)) < MAX_SUPPORT_LOSS:
            return new.rescaled(scale)
    try:
        return calibrate(bgr, focal_px=focal_px).rescaled(scale)
    except NoBoardError:
        return None
