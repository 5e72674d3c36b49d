"""Tells cheaply whether a frame is worth any work: on a tripod, most are like the last."""

import cv2
import numpy as np

from calibration.board import Calibration
from crokinole_imaging.geometry import transform, unit_circle
from vision.live.overhead import MM_PER_PX, strongest_channel

CELL_MM = 10.0
UNCHANGED = 4  # levels of 255 in a cell: less than the faintest disc makes
LOCAL_SHARE = 0.02  # of the cells: a few discs change fewer, and a camera that shifts more


class Thumbnails:
    """Of the playing surface, as it lies in frames with one homography."""

    def __init__(self, board: Calibration, homography: np.ndarray) -> None:
        radius_mm = board.surface_radius_mm + MM_PER_PX
        edge_px = transform(homography, board.camera.to_pixels(unit_circle(32) * radius_mm))
        size_wh = np.array(board.size_wh)
        corner = np.clip(edge_px.min(0), 0, size_wh - 16).astype(int)
        span = (np.clip(edge_px.max(0), corner + 16, size_wh) - corner).astype(int) // 16 * 16
        self._window = np.s_[corner[1] : corner[1] + span[1], corner[0] : corner[0] + span[0]]
        cell_px = CELL_MM * np.sqrt(cv2.contourArea(edge_px.astype(np.float32)) / np.pi) / radius_mm
        self._halvings = int(np.clip(np.log2(cell_px), 0, 4))
        self._size_wh = np.maximum(span / max(cell_px, 1), 1).astype(int)
        self._surface = np.zeros(self._size_wh[::-1], np.uint8)
        outline = (edge_px - corner) * self._size_wh / span
        cv2.fillConvexPoly(self._surface, outline.astype(np.int32), 1)

    def of(self, bgr: np.ndarray) -> np.ndarray:
        small = bgr[self._window]
        for _ in range(self._halvings):  # far quicker than one large step
            small = cv2.resize(small, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return cv2.resize(small, self._size_wh.tolist(), interpolation=cv2.INTER_AREA)

    def are_alike(self, one: np.ndarray, other: np.ndarray) -> bool:
        return bool(cv2.norm(one, other, cv2.NORM_INF, self._surface) <= UNCHANGED)

    def differ_only_locally(self, one: np.ndarray, other: np.ndarray) -> bool:
        changed = (strongest_channel(cv2.absdiff(one, other)) > UNCHANGED) & self._surface
        return bool(changed.sum() < LOCAL_SHARE * self._surface.sum())
