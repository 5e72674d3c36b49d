"""Where a picture cannot show discs, and when its calibration is too poor to trust."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from calibration.board import Calibration
from calibration.camera import unit_circle
from calibration.sampling import in_frame
from scoring.position import Doubt, Point, clock, general_doubt
from scoring.values import DISC_RADIUS_MM
from vision.network import VIEW_MM_PER_PX
from vision.obstacles import LEAST_CELLS, Obstacles
from vision.shape import DiscShape

BURNT_LEVEL = 250
BURNT_RADIUS_MM = 1.3 * DISC_RADIUS_MM  # a disc under less than this still shows its rim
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
) -> tuple[Doubt, ...]:
    # A disc that scores has its centre a whole radius inside the outer ring.
    reach_mm = calibration.rings.radii_mm[2] - DISC_RADIUS_MM / 2
    return (
        *_cropped(bgr, calibration, reach_mm),
        *_hidden(obstacles, reach_mm),
        *_burnt(view, surface, discs_mm, reach_mm),
        *_poor_fit(calibration),
        *_other_boards(calibration),
    )


def _cropped(bgr: np.ndarray, calibration: Calibration, reach_mm: float) -> Iterator[Doubt]:
    edge_mm = unit_circle(120) * reach_mm
    lost = edge_mm[~in_frame(calibration.camera.to_pixels(edge_mm), bgr)]
    if len(lost):
        where = _point(lost[(lost @ lost.T > 0.8 * reach_mm**2).sum(1).argmax()])
        message = f"The board is cut off {clock(where)}: step back to get all of it in the frame."
        yield general_doubt("cropped", message, where)


def _hidden(obstacles: Obstacles, reach_mm: float) -> Iterator[Doubt]:
    for number, cells_mm in enumerate(obstacles.parts_mm):
        in_play_mm = cells_mm[np.hypot(*cells_mm.T) < reach_mm]
        if len(in_play_mm) >= LEAST_CELLS / 2:
            where = _point(in_play_mm.mean(0))
            message = f"A hand or an object may hide a disc {clock(where)}: take it off the board."
            yield general_doubt("hidden", message, where, key=str(number))


def _burnt(
    view: np.ndarray, surface: np.ndarray, discs_mm: np.ndarray, reach_mm: float
) -> Iterator[Doubt]:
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
        message = f"Glare may hide a disc {clock(where)}: move the lamp's reflection off the board."
        yield general_doubt("glare", message, where)


def _poor_fit(calibration: Calibration) -> Iterator[Doubt]:
    if calibration.broken_arc_mm is not None:
        where = _point(calibration.broken_arc_mm)
        message = (
            f"A long stretch of a ring is missing or out of place {clock(where)}: the file may be "
            "damaged, or something lies on the board."
        )
        yield general_doubt("fit", message, where, key="arc")
    disc_px = DiscShape().outline_px(calibration.camera, np.zeros(2), in_hole=False)
    if min(calibration.support[1:]) < POOR_SUPPORT:
        message = "The rings are hard to make out: check that the drawn ones lie on the lines."
    elif calibration.camera.tilt_deg > MAX_TILT_DEG:
        message = "From this low, discs hide each other: take the photo from higher up."
    elif cv2.contourArea(disc_px.astype(np.float32)) < MIN_DISC_AREA_PX:
        message = "The discs are very small in this picture: take it from closer."
    else:
        return
    yield general_doubt("fit", message)


def _other_boards(calibration: Calibration) -> Iterator[Doubt]:
    if calibration.other_boards_px:
        message = "There is another board of like size in view. The largest was scored."
        yield replace(general_doubt("boards", message), remark=True)
