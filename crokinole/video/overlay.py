"""Lays the marks, the scoreboard and a caption over frames. It is drawn anew only on a change."""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image, ImageDraw

from calibration.board import Calibration
from crokinole.live.scoreboard import Scoreboard
from crokinole.marks import ALERT, SMOOTHING, Marks
from crokinole.video.scorebug import draw_caption, draw_scoreboard
from scoring.position import Position
from scoring.shots import Path

PATH_HEIGHT_MM = 5.0


@dataclass(frozen=True)
class BoardMarks:
    calibration: Calibration
    position: Position
    is_at_rest: bool
    paths: tuple[Path, ...]
    to_lift: tuple[int, ...]


@dataclass(frozen=True)
class Shown:
    scoreboard: Scoreboard
    caption: str
    marks: BoardMarks | None


class Overlay:
    def __init__(self, size_wh: tuple[int, int], title: str) -> None:
        self._size_wh, self._title = size_wh, title
        self._shown: Shown | None = None

    def over(self, bgr: np.ndarray, shown: Shown) -> np.ndarray:
        """A frame of another size, as from a phone that was turned, is fitted inside."""
        zoom = min(np.divide(self._size_wh, bgr.shape[1::-1]).tolist())
        corner_px = (np.array(bgr.shape[1::-1]) - np.divide(self._size_wh, zoom)) / 2
        if bgr.shape[1::-1] != self._size_wh:
            fit = np.c_[np.eye(2) * zoom, -corner_px * zoom]
            bgr = cv2.warpAffine(bgr, fit, self._size_wh)
        if shown != self._shown:
            self._draw(shown, zoom, corner_px)
        frame = bgr.copy()
        pixels = frame.reshape(-1, 3)
        pixels[self._covered] = self._ink + self._clarity * pixels[self._covered]
        return frame

    def _draw(self, shown: Shown, zoom: float, corner_px: np.ndarray) -> None:
        large_wh = self._size_wh[0] * SMOOTHING, self._size_wh[1] * SMOOTHING
        layer = Image.new("RGBA", large_wh)
        if shown.marks:
            marks = Marks(shown.marks.calibration.camera, self._size_wh, zoom, corner_px)
            _draw_marks(marks, shown.marks)
            layer = marks.layer
        draw = ImageDraw.Draw(layer)
        draw_scoreboard(draw, large_wh, shown.scoreboard, self._title)
        draw_caption(draw, large_wh, shown.caption)
        rgba = np.asarray(layer.reduce(SMOOTHING)).reshape(-1, 4)
        self._shown, self._covered = shown, np.flatnonzero(rgba[:, 3])
        opacity = rgba[self._covered, 3:] / np.float32(255)
        self._ink, self._clarity = rgba[self._covered, 2::-1] * opacity + 0.499, 1 - opacity


def _draw_marks(marks: Marks, shown: BoardMarks) -> None:
    marks.rings(shown.position, 1)
    if not shown.is_at_rest:
        return
    for path in shown.paths:
        if len(path.points_mm) > 1:
            pixels = marks.camera.to_pixels(np.array(path.points_mm), PATH_HEIGHT_MM)
            marks.line(pixels, ALERT, 1.5, cased=True)
    marks.discs(shown.position)
    for disc in shown.position.discs:
        if disc.id in shown.to_lift:
            marks.halo(disc.xy_mm, "lift")
