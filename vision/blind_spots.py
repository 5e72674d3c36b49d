"""Where a picture cannot show discs, and when its calibration is too poor to trust."""

from collections.abc import Iterator

import cv2
import numpy as np

from calibration.board import Calibration
from calibration.camera import Camera
from crokinole_imaging.geometry import unit_circle
from crokinole_imaging.sampling import in_frame
from scoring.position import Point
from scoring.values import DISC_RADIUS_MM
from vision.findings import Flaw, PictureFlaw
from vision.network import VIEW_MM_PER_PX
from vision.obstacles import LEAST_CELLS, Obstacles
from vision.shape import DiscShape

BURNT_LEVEL = 250
BURNT_RADIUS_MM = 1.3 * DISC_RADIUS_MM  # a disc under less than this still shows its rim
COLORLESS_LEVELS = 4
POOR_SUPPORT = 1 / 3  # of the middle or the outer ring; pegs hide much of the inner, and place it
MAX_TILT_DEG = 78  # from here a disc hides the next one whole
MIN_DISC_AREA_PX = 130  # a smaller disc merges with a peg or a neighbour


def _point(xy_mm: np.ndarray) -> Point:
    return float(xy_mm[0]), float(xy_mm[1])


def blind_spots(
    bgr: np.ndarray,
    calibration: Calibration,
    view: np.ndarray,
    obstacles: Obstacles,
    surface: np.ndarray,
    discs_mm: np.ndarray,
) -> tuple[PictureFlaw, ...]:
    # A disc that scores has its centre a whole radius inside the outer ring.
    reach_mm = calibration.rings.radii_mm[2] - DISC_RADIUS_MM / 2
    return (
        *_cropped(bgr, calibration, reach_mm),
        *_hidden(obstacles, reach_mm),
        *_burnt(view, surface, discs_mm, reach_mm),
        *_poor_fit(calibration),
        *_colorless(view),
    )


def _cropped(bgr: np.ndarray, calibration: Calibration, reach_mm: float) -> Iterator[PictureFlaw]:
    edge_mm = unit_circle(120) * reach_mm
    lost = edge_mm[~in_frame(calibration.camera.to_pixels(edge_mm), bgr)]
    if len(lost):
        where = _point(lost[(lost @ lost.T > 0.8 * reach_mm**2).sum(1).argmax()])
        yield PictureFlaw(Flaw.CUT_OFF, where)


def _hidden(obstacles: Obstacles, reach_mm: float) -> Iterator[PictureFlaw]:
    for cells_mm in obstacles.parts_mm:
        in_play_mm = cells_mm[np.hypot(*cells_mm.T) < reach_mm]
        if len(in_play_mm) >= LEAST_CELLS / 2:
            yield PictureFlaw(Flaw.HIDDEN, _point(in_play_mm.mean(0)))


def _burnt(
    view: np.ndarray, surface: np.ndarray, discs_mm: np.ndarray, reach_mm: float
) -> Iterator[PictureFlaw]:
    if np.median(surface) >= BURNT_LEVEL:
        yield PictureFlaw(Flaw.OVEREXPOSED)
    if surface.min() > BURNT_LEVEL - 15:
        return  # a white board, not glare
    burnt = cv2.inRange(view, (BURNT_LEVEL,) * 3, (255,) * 3)
    room_mm = cv2.distanceTransform(burnt, cv2.DIST_L2, 3) * VIEW_MM_PER_PX
    spots = np.argwhere(room_mm > BURNT_RADIUS_MM)
    spots_mm = (spots[:, ::-1] - (len(view) - 1) / 2) * VIEW_MM_PER_PX
    open_ = np.hypot(*spots_mm.T) < reach_mm
    for disc_mm in discs_mm:  # a white disc is burnt out too
        open_ &= np.hypot(*(spots_mm - disc_mm).T) > DISC_RADIUS_MM
    if open_.any():
        where = _point(spots_mm[(room_mm[tuple(spots.T)] * open_).argmax()])
        yield PictureFlaw(Flaw.GLARE, where)


def disc_area_px(camera: Camera) -> float:
    outline_px = DiscShape().outline_px(camera, np.zeros(2), in_hole=False)
    return float(cv2.contourArea(outline_px.astype(np.float32)))


def _poor_fit(calibration: Calibration) -> Iterator[PictureFlaw]:
    if calibration.broken_arc_mm is not None:
        yield PictureFlaw(Flaw.BROKEN_RING, _point(calibration.broken_arc_mm))
    if min(calibration.support[1:]) < POOR_SUPPORT:
        yield PictureFlaw(Flaw.FAINT_RINGS)
    elif calibration.camera.tilt_deg > MAX_TILT_DEG:
        yield PictureFlaw(Flaw.TOO_LOW)
    elif disc_area_px(calibration.camera) < MIN_DISC_AREA_PX:
        yield PictureFlaw(Flaw.TOO_SMALL)
    if calibration.other_boards_px:
        yield PictureFlaw(Flaw.OTHER_BOARD)


def _colorless(view: np.ndarray) -> Iterator[PictureFlaw]:
    if np.percentile(np.ptp(view[::8, ::8], axis=-1), 99) <= COLORLESS_LEVELS:
        yield PictureFlaw(Flaw.NO_COLOR)
