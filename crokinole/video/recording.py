"""Saves what is watched as a video, and cuts its highlights."""

import tempfile
from bisect import bisect_right
from pathlib import Path

import numpy as np

from crokinole.games.report import report_of
from crokinole.live.captions import shot_caption, totals_caption
from crokinole.live.practice import tally_of
from crokinole.live.scoreboard import scoreboard
from crokinole.live.session import Session
from crokinole.live.sources import Frame
from crokinole.video.ffmpeg import Encoder, cut
from crokinole.video.highlights import RESULT_S, Highlights
from crokinole.video.overlay import BoardMarks, Overlay, Shown
from scoring.events import Event, PracticeEvent, RoundEvent, ShotEvent
from scoring.position import Status

MAX_GAP_S = 2.0  # of a dropped stream, filled with the next frame
CAPTION_S = 4.0


class Recording:
    """Give `video`, `highlights` or both. `source` is the file whose sound they get."""

    def __init__(
        self,
        session: Session,
        fps: float,
        *,
        video: Path | None = None,
        highlights: Path | None = None,
        source: Path | None = None,
        title: str = "",
    ) -> None:
        self._session, self._fps, self._source, self._title = session, fps, source, title
        self._highlights_path, self._highlights = highlights, Highlights()
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        if video is None:
            assert highlights
            self._scratch = tempfile.TemporaryDirectory(dir=highlights.parent, prefix=".whole-")
            video = Path(self._scratch.name) / "whole.mkv"
        self._path = video
        self._output: tuple[Encoder, Overlay] | None = None
        self._written = 0  # frames
        self._skips_s = [(0.0, 0.0)]  # from each time of the source on, how much has been left out
        self._caption, self._caption_until_s = "", 0.0
        self._last: np.ndarray | None = None
        self.lacks_highlights = False  # they were asked for, and there was none

    def note(self, event: Event) -> None:
        """Each event, as it is announced."""
        now_s = self._session.time_s
        self._highlights.note(event, now_s)
        if caption := self._caption_for(event):
            self._caption, self._caption_until_s = caption, now_s + CAPTION_S

    def _caption_for(self, event: Event) -> str:
        if isinstance(event, RoundEvent):
            unconfirmed = " (to be confirmed)" if event.status is Status.REVIEW else ""
            return f"Round over: {totals_caption(event.position.sides, self._names)}{unconfirmed}"
        if isinstance(event, ShotEvent) and event.ruling.foul:
            return shot_caption(event, self._names.get(event.record.color))
        return tally_of(event.practice).words if isinstance(event, PracticeEvent) else ""

    @property
    def _names(self) -> dict[str, str]:
        game = self._session.keeper.game
        return game.setup.names_by_color if game else {}

    def add(self, frame: Frame) -> None:
        self._last = (self._session.frame or frame).bgr
        # The file has one rate and the source may not, so frames are repeated or left out.
        due = round(self._in_file_s(frame.time_s) * self._fps) + 1 - self._written
        most = round(MAX_GAP_S * self._fps)
        if due > most and not self._source:  # with sound, the whole gap is kept
            self._skips_s.append((frame.time_s, self._skips_s[-1][1] + (due - most) / self._fps))
            due = most
        self._write(self._last, due)

    def _in_file_s(self, time_s: float) -> float:
        index = bisect_right(self._skips_s, time_s, key=lambda skip: skip[0])
        return time_s - self._skips_s[max(index - 1, 0)][1]

    def _write(self, bgr: np.ndarray, count: int) -> None:
        if self._output is None:
            size_wh = bgr.shape[1] // 2 * 2, bgr.shape[0] // 2 * 2  # as H.264 needs
            encoder = Encoder(self._path, size_wh, self._fps, self._source)
            self._output = encoder, Overlay(size_wh, self._title)
        encoder, overlay = self._output
        picture = overlay.over(bgr, self._shown()) if count > 0 else bgr
        for _ in range(count):
            encoder.write(picture)
            self._written += 1

    def _shown(self) -> Shown:
        session = self._session
        state, view, calibration = session.state(), session.view, session.watcher.calibration
        play, game = view.log.play, report_of(view.game) if view.game else None
        marks = None
        if calibration and session.watcher.frame:
            shot = play.last_shot if play.settings.referee else None
            paths = shot.record.paths if shot else ()
            is_at_rest = not state.waiting_for
            marks = BoardMarks(calibration, play.board, is_at_rest, paths, tuple(state.to_lift))
        caption = self._caption if session.time_s < self._caption_until_s else ""
        return Shown(scoreboard(game, state, hide=False), caption, marks)

    def close(self) -> None:
        try:
            if self._output and self._last is not None:
                self._finish(self._output[0], self._last)
        finally:
            if self._scratch:
                self._scratch.cleanup()

    def _finish(self, encoder: Encoder, last: np.ndarray) -> None:
        if self._scratch:  # a round that ends with the video gets time for its result
            self._write(last, round(RESULT_S * self._fps))
        encoder.close()
        end_s = self._written / self._fps
        spans_s = [
            (self._in_file_s(start_s), min(self._in_file_s(stop_s), end_s))
            for start_s, stop_s in self._highlights.spans_s()
        ]
        spans_s = [(start_s, stop_s) for start_s, stop_s in spans_s if stop_s - start_s > 0.2]
        if self._highlights_path and spans_s:
            cut(self._path, spans_s, self._highlights_path)
        self.lacks_highlights = bool(self._highlights_path and not spans_s)
