"""Hands and objects on the board: the detector's suspicion, weighed with their colour.

Paint and plaques raise the same suspicion, so the tracer or a close-up must bear it out.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.special import expit

from calibration.align import trace
from calibration.board import OUTER_RING_MM, Calibration
from calibration.tracer import RAYS, STEP_MM, STEPS
from crokinole_imaging.intensity import log_intensity
from crokinole_imaging.pyramid import Pyramid
from crokinole_imaging.sampling import in_frame
from vision.closeup import Thing, look_closely
from vision.detect import Detection, grid_mm
from vision.network import CELL_MM
from vision.shape import DiscShape
from vision.verify import Verified

BELIEF = 0.6
LEAST_CELLS = 12  # a disc covers eight
DISC_WITH_SHADOW_RADII, SURROUND_RADII = 1.25, 1.9
HELD_LOG_ODDS = 0.5
SURELY_COVERED = 0.85
LOOKS = 6
STANDING_SHARE = 0.45  # of the looks; the edge of a bold print fools one or two
VENEER_HUE = 0.2  # log ratio of channels: how much the woods of one board differ
SHADOW_DEPTH = 0.7  # log level: how dark a hard shadow is


@dataclass(frozen=True, eq=False)
class Obstacles:
    covered: np.ndarray  # by cell of the network
    parts_mm: tuple[np.ndarray, ...]  # the (n, 2) cells of each

    def surround(self, xy_mm: np.ndarray) -> bool:
        """Whether a point is within one of them."""
        hulls = map(cv2.convexHull, self.parts_mm)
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


def find_obstacles(
    pyramid: Pyramid, detection: Detection, board: Calibration, shape: DiscShape, discs: Verified
) -> Obstacles:
    size = len(detection.hidden_log_odds)
    cells_mm = grid_mm(size, CELL_MM)
    cells = cv2.resize(detection.view, (size, size), interpolation=cv2.INTER_AREA)
    zones = np.digitize(
        np.linalg.norm(cells_mm, axis=-1),
        [*board.rings.radii_mm[:2], board.surface_radius_mm - CELL_MM],
    )
    by_color = np.zeros((size, size))
    for zone in range(3):  # each may be of its own wood or stain
        by_color[zones == zone] = _foreignness(log_intensity(cells)[zones == zone])
    is_disc = discs.log_odds > 0
    in_radii = np.linalg.norm(cells_mm - discs.closeups.middles_mm[is_disc, None, None], axis=-1)
    in_radii /= shape.radius_mm
    is_bare = (in_radii > DISC_WITH_SHADOW_RADII).all(0)
    covered = expit(detection.hidden_log_odds + np.where(is_bare, by_color, -2)) > BELIEF
    by_tracer = _traced_cover(pyramid, board, cells_mm)
    covered |= by_tracer > SURELY_COVERED
    # A disc is in a cup or a hand if it looks so, and what lies around it is not the board's wood.
    seen_close = np.zeros_like(covered)
    for reach, log_odds in zip(in_radii, discs.log_odds_of(Thing.OBSTACLE)[is_disc]):
        around = by_color[is_bare & (reach < SURROUND_RADII)]
        if len(around) and log_odds + around.mean() > HELD_LOG_ODDS:
            seen_close |= reach < SURROUND_RADII
    covered |= seen_close
    # Parts a disc's width apart are one thing with something printed or lying on it.
    count, labels = cv2.connectedComponents(
        cv2.dilate(covered.astype(np.uint8), np.ones((3, 3), np.uint8))
    )
    is_at_edge = np.linalg.norm(cells_mm, axis=-1) > board.rings.radii_mm[2]
    parts_mm = []
    for own in (covered & (labels == label) for label in range(1, count)):
        if own.sum() < LEAST_CELLS:
            continue
        if (
            seen_close[own].any()
            or (by_tracer[own & is_at_edge] > 0.5).any()  # as an arm is, and no print
            or _stands_up(pyramid, board, shape, cells_mm[own])
        ):
            parts_mm.append(cells_mm[own])
        else:
            covered &= ~own
    return Obstacles(covered, tuple(parts_mm))


def _traced_cover(pyramid: Pyramid, board: Calibration, cells_mm: np.ndarray) -> np.ndarray:
    """The tracer sees the whole board, so it knows an arm from the side, even one like wood."""
    scale = board.rings.radii_mm[2] / OUTER_RING_MM
    tracing = trace(pyramid, board.tracer_homography)
    places = cells_mm @ [1, 1j] / scale
    ray = np.rint(np.angle(places) / (2 * np.pi) * RAYS).astype(int) % RAYS
    step = np.minimum(np.abs(places) // STEP_MM, STEPS - 1).astype(int)
    is_on_board = np.abs(places) * scale < board.surface_radius_mm
    is_on_board &= in_frame(board.camera.to_pixels(cells_mm), pyramid.full)
    return np.asarray(tracing.covered_probability[ray, step] * is_on_board)


def _stands_up(
    pyramid: Pyramid, board: Calibration, shape: DiscShape, cells_mm: np.ndarray
) -> bool:
    places_mm = cells_mm[np.linspace(0, len(cells_mm) - 1, LOOKS + 2).astype(int)[1:-1]]
    close = look_closely(pyramid, board.camera, shape, places_mm.astype(float))
    return bool(expit(close.log_odds(Thing.OBSTACLE)).mean() > STANDING_SHARE)
