"""Keep a calibration true while a camera or a board is nudged."""

import cv2
import numpy as np

from calibration.board import OUTER_RING_MM, Calibration, NoBoardError
from calibration.find import calibrate
from calibration.fit import Priors
from calibration.lines import trace_rings
from calibration.refine import Guess, refine
from calibration.sampling import log_level

MAX_DRIFT_MM = 0.2


def has_drifted(bgr: np.ndarray, board: Calibration) -> bool:
    """Whether the lines have moved off the fitted rings."""
    level = log_level(cv2.cvtColor(bgr, cv2.COLOR_BGR2GRAY))
    points = trace_rings(level, board.camera, board.rings.radii_mm, board.polarity, 3).points
    if len(points.ring) < 40:
        return True
    misses_mm = np.hypot(*board.camera.to_board(points.pixels).T)
    misses_mm -= np.take(board.rings.radii_mm, points.ring)
    usual_mm = board.residual_px / float(np.median(points.px_per_mm))
    return float(np.median(np.abs(misses_mm))) > np.hypot(usual_mm, MAX_DRIFT_MM)


def recalibrate(bgr: np.ndarray, old: Calibration) -> Calibration | None:
    """The same board, at the same scale, found again: near its old place, or else anywhere."""
    scale = old.rings.radii_mm[2] / OUTER_RING_MM
    start, focal_px = old.rescaled(1 / scale), old.camera.focal_px
    level = log_level(cv2.cvtColor(bgr, cv2.COLOR_BGR2GRAY))
    guess = Guess(start.camera, start.rings.radii_mm, old.polarity)
    new = refine(level, guess, Priors(old.size_wh, focal_px))
    if new is None or min(np.subtract(new.support, old.support)) < -0.25:
        try:
            new = calibrate(bgr, focal_px=focal_px)
        except NoBoardError:
            return None
    return new.rescaled(scale)
