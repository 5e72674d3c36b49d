"""Where the pegs and the quadrant lines are."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.board import Calibration
from calibration.camera import unit_circle
from calibration.sampling import log_level, sample

ANGLES = 720
PEG_HEIGHTS_MM = (3, 8, 13)
BORDER_RAD = 0.07  # a disc on a quadrant line belongs to both quadrants


@dataclass(frozen=True, eq=False)
class Fittings:
    pegs_mm: np.ndarray  # (n, 2)
    quadrant_rad: float  # the angle of one quadrant line

    def quadrant(self, xy_mm: tuple[float, float]) -> int | None:
        angle = np.arctan2(xy_mm[1], xy_mm[0]) - self.quadrant_rad
        either = {int((angle + side) // (np.pi / 2)) % 4 for side in (-BORDER_RAD, BORDER_RAD)}
        return either.pop() if len(either) == 1 else None


def _oddness(bgr: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """By angle, how much (circles, ANGLES, 2) pixels differ from their neighbours on the circle."""
    colors = sample(bgr, pixels)
    wrapped = np.concatenate([colors[:, -30:], colors, colors[:, :30]], 1)
    usual = np.vstack([cv2.medianBlur(circle[None], 41) for circle in wrapped])[:, 30:-30]
    return np.minimum(np.abs(log_level(colors) - log_level(usual)).max(-1), 0.4).mean(0)


def _repeat(oddness: np.ndarray, counts: tuple[int, ...]) -> tuple[int, float]:
    """Which of `counts` marks are evenly spaced around, and the angle of the first."""
    folds = [np.median(oddness.reshape(count, -1), 0) for count in counts]
    count, fold = max(zip(counts, folds), key=lambda pair: np.ptp(pair[1]))
    weights = np.maximum(fold - (fold.max() + fold.min()) / 2, 0)
    x, y = weights @ unit_circle(len(fold))
    return count, float(np.arctan2(y, x)) / count


def find_fittings(bgr: np.ndarray, board: Calibration) -> Fittings:
    inner_mm, middle_mm, outer_mm = board.rings.radii_mm
    circle, camera = unit_circle(ANGLES), board.camera
    through_pegs = [
        camera.to_pixels(circle * (inner_mm + off_mm), z_mm)
        for off_mm in (-3, 0, 3)
        for z_mm in PEG_HEIGHTS_MM
    ]
    count, first = _repeat(_oddness(bgr, np.array(through_pegs)), (8, 12))
    angles = first + np.arange(count) * 2 * np.pi / count
    fives = camera.to_pixels(circle * np.linspace(middle_mm + 15, outer_mm - 15, 9)[:, None, None])
    _, quadrant_rad = _repeat(_oddness(bgr, fives), (4,))
    return Fittings(inner_mm * np.c_[np.cos(angles), np.sin(angles)], quadrant_rad)
