"""Saves what is watched as a video, and cuts its highlights."""

import logging
import tempfile
from bisect import bisect_right
from contextlib import nullcontext
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from crokinole.games.records import Game
from crokinole.games.report import GameReport, report_of
from crokinole.live.captions import shot_caption, totals_caption
from crokinole.live.scoreboard import scoreboard
from crokinole.live.session import Session
from crokinole.live.sources import Frame
from crokinole.live.tally import tally_of
from crokinole.video.ffmpeg import Encoder, cut
from crokinole.video.highlights import RESULT_S, Highlights, Span
from crokinole.video.overlay import BoardMarks, Overlay, OverlayContent
from scoring.doubts import Status
from scoring.errors import CrokinoleError
from scoring.live.announcements import Announcement, PracticeShot, RoundEnded, ShotCalled

MAX_GAP_S = 2.0  # of a dropped stream, filled with the next frame; the rest is left out
CAPTION_S = 4.0  # long enough to read a foul's two lines
SHORTEST_PART_S = 0.2  # of the highlights: a shorter one may hold no frame

log = logging.getLogger(__name__)


class _Skip(NamedTuple):
    """From this time of the source on, so much has been left out of the file."""

    from_s: float
    left_out_s: float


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
        self._unnamed: IO[bytes] | None = None
        if video is None:  # the highlights are cut from a whole video, which not even a kill leaves
            assert highlights
            self._unnamed = tempfile.TemporaryFile(dir=highlights.parent)  # noqa: SIM115
            video = highlights
        self._path = video
        self._fault: CrokinoleError | None = None
        self._output: tuple[Encoder, Overlay] | None = None  # the first frame gives their size
        self._frames_written = 0
        self._skips = [_Skip(from_s=0.0, left_out_s=0.0)]
        self._caption, self._caption_until_s = "", 0.0
        self._last_bgr: np.ndarray | None = None
        self._game_report: tuple[Game, GameReport] | None = None
        self.saved: dict[str, Path] = {}  # the files that it has finished, by what they are
        self.lacks_highlights = False  # they were asked for, and there was none

    def note(self, announcement: Announcement) -> None:
        now_s = self._session.time_s
        self._highlights.note(announcement, now_s)
        if caption := self._caption_for(announcement):
            self._caption, self._caption_until_s = caption, now_s + CAPTION_S

    def add(self, frame: Frame) -> None:
        self._last_bgr = (self._session.frame or frame).bgr
        # The file has one rate and the source may not, so frames are repeated or left out.
        copies = round(self._in_file_s(frame.time_s) * self._fps) + 1 - self._frames_written
        most_copies = round(MAX_GAP_S * self._fps)
        if copies > most_copies and not self._source:  # with sound, the whole gap is kept
            left_out_s = self._skips[-1].left_out_s + (copies - most_copies) / self._fps
            self._skips.append(_Skip(frame.time_s, left_out_s))
            copies = most_copies
        if copies > 0 and not self._fault:
            try:
                self._write(self._last_bgr, copies)
            except CrokinoleError as error:
                self._fault = error
                log.warning("%s The video ends here, and the scoring goes on.", error)

    def close(self) -> None:
        with self._unnamed or nullcontext():
            if self._fault:
                raise self._fault
            if self._output is None or self._last_bgr is None:
                return
            if self._unnamed:  # a round that ends with the video gets time for its result
                self._write(self._last_bgr, round(RESULT_S * self._fps))
            encoder, _ = self._output
            encoder.close()
            if not self._unnamed:
                self.saved["Annotated video"] = encoder.path
            if self._highlights_path:
                self._cut_highlights(self._unnamed or encoder.path, self._highlights_path)

    def _caption_for(self, announcement: Announcement) -> str | None:
        game = self._session.keeper.game
        names = game.setup.names_by_color if game else {}
        match announcement:
            case RoundEnded(position=position):
                unconfirmed = " (to be confirmed)" if position.status is Status.REVIEW else ""
                return f"Round over: {totals_caption(position.sides, names)}{unconfirmed}"
            case ShotCalled(record, ruling) if ruling.must_be_told:
                return shot_caption(announcement, names.get(record.color))
            case PracticeShot(practice=practice):
                return tally_of(practice).words
        return None

    def _in_file_s(self, time_s: float) -> float:
        skips_so_far = bisect_right(self._skips, time_s, key=lambda skip: skip.from_s)
        return time_s - self._skips[max(skips_so_far - 1, 0)].left_out_s

    def _write(self, bgr: np.ndarray, copies: int) -> None:
        if self._output is None:
            size_wh = bgr.shape[1] // 2 * 2, bgr.shape[0] // 2 * 2  # even, as H.264 needs
            encoder = Encoder(self._path, size_wh, self._fps, self._source, self._unnamed)
            self._output = encoder, Overlay(size_wh, self._title)
        encoder, overlay = self._output
        picture = overlay.over(bgr, self._overlay_content())
        for _ in range(copies):
            encoder.write(picture)
            self._frames_written += 1

    def _overlay_content(self) -> OverlayContent:
        session = self._session
        live, view, calibration = session.state(), session.view, session.watcher.calibration
        marks = None
        if calibration and session.watcher.frame:
            shot = view.round_state.refereed_shot
            marks = BoardMarks(
                calibration,
                view.round_state.board,
                is_at_rest=live.waiting_for is None,
                paths=shot.record.paths if shot else (),
                to_lift=tuple(live.to_lift),
            )
        game = self._report_of(view.game) if view.game else None
        caption = self._caption if session.time_s < self._caption_until_s else ""
        return OverlayContent(scoreboard(game, live, hide=False), caption, marks)

    def _report_of(self, game: Game) -> GameReport:
        """Made anew only when the game has been read again."""
        if self._game_report is None or self._game_report[0] is not game:
            self._game_report = game, report_of(game)
        return self._game_report[1]

    def _cut_highlights(self, whole: Path | IO[bytes], wanted: Path) -> None:
        length_s = self._frames_written / self._fps
        in_file = (
            Span(self._in_file_s(span.start_s), min(self._in_file_s(span.end_s), length_s))
            for span in self._highlights.spans()
        )
        spans = [span for span in in_file if span.end_s - span.start_s > SHORTEST_PART_S]
        if spans:
            self.saved["Highlights"] = cut(whole, spans, wanted)
        self.lacks_highlights = not spans
