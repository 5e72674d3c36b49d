"""Tells cheaply whether a frame is worth any work: on a tripod, most are like the last."""

import cv2
import numpy as np

from calibration.board import Calibration
from crokinole_imaging.geometry import transform, unit_circle
from crokinole_imaging.pyramid import shrink
from vision.live.rectified import GRID, strongest_channel

THUMBNAIL_MM_PER_PX = 10.0
MAX_THUMBNAIL_HALVINGS = 4
WINDOW_UNIT_PX = 2**MAX_THUMBNAIL_HALVINGS
UNCHANGED_INTENSITY = 4  # less than the faintest disc makes
LOCAL_CHANGE_SHARE = 0.02  # of the pixels: a few discs change fewer, and a camera that shifts more
_AROUND_THE_EDGE = unit_circle(32)


class Thumbnails:
    """Of the playing surface, as it lies in frames with one homography."""

    def __init__(self, board: Calibration, homography: np.ndarray) -> None:
        radius_mm = board.surface_radius_mm + GRID.mm_per_px
        edge_px = transform(homography, board.camera.to_pixels(_AROUND_THE_EDGE * radius_mm))
        frame_wh = np.array(board.size_wh)
        start_px = np.clip(edge_px.min(0), 0, frame_wh - WINDOW_UNIT_PX).astype(int)
        end_px = np.clip(edge_px.max(0), start_px + WINDOW_UNIT_PX, frame_wh)
        window_wh = (end_px - start_px).astype(int) // WINDOW_UNIT_PX * WINDOW_UNIT_PX
        (left, top), (width, height) = start_px, window_wh
        self._window = np.s_[top : top + height, left : left + width]

        radius_px = np.sqrt(cv2.contourArea(edge_px.astype(np.float32)) / np.pi)
        reduction = THUMBNAIL_MM_PER_PX * radius_px / radius_mm
        self._halvings = int(np.clip(np.log2(reduction), 0, MAX_THUMBNAIL_HALVINGS))
        self._size_wh = np.maximum(window_wh / max(reduction, 1), 1).astype(int)
        self._surface = np.zeros(self._size_wh[::-1], np.uint8)
        outline_px = (edge_px - start_px) * self._size_wh / window_wh
        cv2.fillConvexPoly(self._surface, outline_px.astype(np.int32), 1)

    def of(self, bgr: np.ndarray) -> np.ndarray:
        small = bgr[self._window]
        for _ in range(self._halvings):  # far quicker than one large step
            small = shrink(small, 0.5)
        return cv2.resize(small, self._size_wh.tolist(), interpolation=cv2.INTER_AREA)

    def are_alike(self, one: np.ndarray, other: np.ndarray) -> bool:
        return bool(cv2.norm(one, other, cv2.NORM_INF, self._surface) <= UNCHANGED_INTENSITY)

    def differ_only_locally(self, one: np.ndarray, other: np.ndarray) -> bool:
        changed = (strongest_channel(cv2.absdiff(one, other)) > UNCHANGED_INTENSITY) & self._surface
        return bool(changed.sum() < LOCAL_CHANGE_SHARE * self._surface.sum())
