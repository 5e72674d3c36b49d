"""Hands and objects on the board: the network's suspicion, weighed with their colour."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.special import expit

from calibration.board import Calibration
from calibration.sampling import log_level
from vision.detect import Detection, grid_mm
from vision.network import CELL_MM

BELIEF = 0.6
LEAST_CELLS = 12  # a disc covers eight
VENEER_HUE = 0.2  # log ratio of channels: how much the woods of one board differ
SHADOW_DEPTH = 0.7  # log level: how dark a hard shadow is


@dataclass(frozen=True, eq=False)
class Obstacles:
    covered: np.ndarray  # by cell of the network
    parts_mm: tuple[np.ndarray, ...]  # the (n, 2) cells of each
    edge_mm: float  # the radius of the playing surface

    def surround(self, xy_mm: np.ndarray) -> bool:
        """Whether a point is within something that lies over the edge, as no artwork does."""
        from_outside = (
            part for part in self.parts_mm if np.hypot(*part.T).max() > self.edge_mm - 25
        )
        hulls = map(cv2.convexHull, from_outside)
        return any(cv2.pointPolygonTest(hull, xy_mm.tolist(), True) > 0 for hull in hulls)


def _foreignness(levels: np.ndarray) -> np.ndarray:
    """Log odds for (n, 3) cells by colour. Glare only pales wood; a shadow only darkens it."""
    usual = np.median(levels, 0)
    lighter = levels[:, 1] - usual[1]
    hue, usual_hue = levels[:, ::2] - levels[:, 1:2], usual[::2] - usual[1]
    paling = np.clip(hue @ usual_hue / (usual_hue @ usual_hue + 1e-6), 0, 1)
    expected = np.where(lighter > 0, paling, 1)[:, None] * usual_hue
    strange = np.linalg.norm(hue - expected, axis=-1) / VENEER_HUE
    return np.clip(2 * np.maximum(strange, (-lighter - SHADOW_DEPTH) / 0.25) - 2, -2, 4.5)


def find_obstacles(detection: Detection, board: Calibration) -> Obstacles:
    size = len(detection.hidden_log_odds)
    cells_mm = grid_mm(size, CELL_MM)
    cells = cv2.resize(detection.view, (size, size), interpolation=cv2.INTER_AREA)
    zones = np.digitize(
        np.linalg.norm(cells_mm, axis=-1),
        [*board.rings.radii_mm[:2], board.surface_radius_mm - CELL_MM],
    )
    by_color = np.zeros((size, size))
    for zone in range(3):  # each may be of its own wood or stain
        by_color[zones == zone] = _foreignness(log_level(cells)[zones == zone])
    for found in detection.candidates:
        if found.belief > 0.5:
            by_color[
                np.linalg.norm(cells_mm - found.middle_mm, axis=-1) < 1.4 * found.radius_mm
            ] = -2
    covered = expit(detection.hidden_log_odds + by_color) > BELIEF
    # Parts a disc's width apart are one thing with something printed or lying on it.
    count, labels = cv2.connectedComponents(
        cv2.dilate(covered.astype(np.uint8), np.ones((3, 3), np.uint8))
    )
    parts = (cells_mm[covered & (labels == label)] for label in range(1, count))
    return Obstacles(
        covered, tuple(part for part in parts if len(part) >= LEAST_CELLS), board.surface_radius_mm
    )
