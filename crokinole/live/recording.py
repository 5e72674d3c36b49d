"""Saves what was watched as a video, with the overlay."""

from pathlib import Path

import cv2
import numpy as np
from PIL import ImageDraw

from crokinole.live.captions import totals_caption
from crokinole.live.session import Session
from crokinole.live.sources import Frame
from crokinole.marks import ALERT, INK, PAPER, SMOOTHING, Marks, font
from scoring.errors import CrokinoleError, InputError
from scoring.play import Play

CODECS = {".mp4": "mp4v", ".m4v": "mp4v", ".mov": "mp4v", ".mkv": "mp4v", ".avi": "MJPG"}
MAX_GAP_S = 2.0  # of a dropped stream, filled with the next frame


def check_target(path: Path) -> None:
    if path.suffix.lower() not in CODECS:
        raise InputError(f"--annotate needs a video's name, ending in {' or '.join(CODECS)}.")
    if path.exists():
        raise InputError(f"{path} is already there, and is not overwritten. Choose another name.")


class Recording:
    def __init__(self, path: Path, fps: float) -> None:
        self._path, self._fps, self._written = path, fps, 0
        self._writer: cv2.VideoWriter | None = None
        self._drawn: object = None

    def add(self, frame: Frame, session: Session) -> None:
        if self._writer is None:
            self._size_wh = frame.bgr.shape[1], frame.bgr.shape[0]
            self._path.parent.mkdir(parents=True, exist_ok=True)
            codec = cv2.VideoWriter.fourcc(*CODECS[self._path.suffix.lower()])
            self._writer = cv2.VideoWriter(
                str(self._path.absolute()), codec, self._fps, self._size_wh
            )
            if not self._writer.isOpened():
                raise CrokinoleError(f"Cannot write {self._path}. Choose another folder or name.")
        picture = cv2.resize(self._overlaid((session.frame or frame).bgr, session), self._size_wh)
        # The file has one rate and the source may not, so frames are repeated or left out.
        due = round(frame.time_s * self._fps) + 1
        for _ in range(min(due - self._written, round(MAX_GAP_S * self._fps))):
            self._writer.write(picture)
        self._written = max(due, self._written)

    def _overlaid(self, bgr: np.ndarray, session: Session) -> np.ndarray:
        state, watcher, play = session.state(), session.watcher, session.view.log.play
        lines = [totals_caption(play.position.sides) or "No discs yet"]
        if state.waiting_for:
            lines.append(f"Waiting for {state.waiting_for}")
        elif state.shot:
            lines.append(state.shot.caption)
        if watcher.calibration is None:
            return bgr
        shown = lines, play.board, id(watcher.calibration), bgr.shape
        if shown != self._drawn:
            self._drawn = shown
            marks = Marks(watcher.calibration.camera, (bgr.shape[1], bgr.shape[0]))
            marks.rings(play.board, 1)
            if not state.waiting_for:
                _draw_rest(marks, play, state.to_lift)
            _caption(marks.draw, lines, len(bgr) * SMOOTHING // 26)
            rgba = np.asarray(marks.finished())
            self._layer, self._cover = rgba[..., 2::-1].copy(), rgba[..., 3] / np.float32(255)
        return cv2.blendLinear(self._layer, bgr, self._cover, 1 - self._cover)

    def close(self) -> None:
        if self._writer:
            self._writer.release()


def _draw_rest(marks: Marks, play: Play, to_lift: list[int]) -> None:
    position = play.board
    for path in play.last_shot.record.paths if play.last_shot and play.settings.referee else ():
        if len(path.points_mm) > 1:
            marks.line(marks.camera.to_pixels(np.array(path.points_mm), 5), ALERT, 1.5)
    marks.discs(position)
    for disc in position.discs:
        if disc.id in to_lift:
            marks.halo(disc.xy_mm, "lift")


def _caption(draw: ImageDraw.ImageDraw, lines: list[str], size_px: int) -> None:
    corner, text = (size_px // 2,) * 2, "\n".join(lines)
    draw.multiline_text(
        corner, text, PAPER, font(size_px), stroke_width=size_px / 8, stroke_fill=INK
    )
