"""Parts of the board, as boolean masks."""

import cv2
import numpy as np

from vision.live.rectified import GRID, GRID_RADII_MM, GRID_SIZE_WH

PAST_THE_SHOOTER = GRID_RADII_MM < 220  # a shooter's fingers stay outside this
IN_PLAY = GRID_RADII_MM < 285  # where the centre of a disc that scores can be
AROUND_THE_HOLE = GRID_RADII_MM < 30
FINGERTIP_AREA_PX = 12
TWO_DISCS_AREA_PX = 60


def empty_mask() -> np.ndarray:
    return np.zeros(GRID_SIZE_WH, bool)


def around(points_mm: np.ndarray, radius_mm: float) -> np.ndarray:
    """The pixels near any of (n, 2) points."""
    mask = np.zeros(GRID_SIZE_WH, np.uint8)
    for centre in np.rint(GRID.to_pixels(points_mm.reshape(-1, 2))).astype(int).tolist():
        cv2.circle(mask, centre, round(radius_mm / GRID.mm_per_px), 1, -1)
    return mask > 0


def grown(mask: np.ndarray, by_mm: float) -> np.ndarray:
    side_px = 2 * round(by_mm / GRID.mm_per_px) + 1
    return cv2.dilate(mask.view(np.uint8), np.ones((side_px, side_px), np.uint8)) > 0


def regions_touching(mask: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The connected regions of `mask` that share more than a fingertip with `other`."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    return mask & (np.bincount(labels[other], minlength=count) > FINGERTIP_AREA_PX)[labels]
