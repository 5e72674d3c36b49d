"""Keeps hold of the board: finds it, registers every frame to it, and finds it again."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.board import Calibration, Cause, NoBoardError
from calibration.find import calibrate, is_too_dark
from calibration.follow import has_drifted, recalibrate
from calibration.register import Registration, Template
from crokinole_imaging.geometry import transform, unit_circle
from crokinole_imaging.sampling import in_frame
from scoring.events import OutageCause
from vision.live.frames import UNMOVED, RegisteredFrame
from vision.live.overhead import Overhead, Rectifier, turn_between, values_at
from vision.live.thumbnails import Thumbnails

RETRY_S = 0.5  # a search costs several frames' time, so one that fails is not repeated at once
LEAST_VISIBLE = 0.55  # of the board's marks, to follow play
LEAST_HELD = 0.2  # of them, to know that the board is still in its place
COVER_PATIENCE_S = 3.0  # after this, what passes for a cover may be a new light
LOWER_STANDARDS_S = 8.0  # after this, a board is taken back although less of it shows
MAX_SUPPORT_LOSS = 0.15
STEADY_PX = 0.15  # a shift within the registration's own error
STEADY_S = 0.5
MAX_SHIFT = 0.06  # of the board's width: further off, the lens bends it differently
MAX_SHARE_CROSSED = 0.1  # of the outer ring, that has left the picture or come into it
FRESH_MATCH = 1.8  # of 2
SHAKING_SPEED = 0.6  # widths of the board a second
SHAKING_LEVELS = 6.0  # the median change of the whole picture from one frame to the next
SHAKING_MEMORY_S, SHAKING_SHARE = 1.5, 0.4

_NO_BOARD_CAUSES = {
    Cause.TOO_DARK: OutageCause.DARK,
    Cause.CUT_OFF: OutageCause.CUT_OFF,
    Cause.TOO_LOW: OutageCause.TOO_LOW,
}


@dataclass(frozen=True, eq=False)
class BoardView:
    frame: RegisteredFrame
    overhead: Overhead
    is_repeat: bool = False  # nothing on the board has changed since the last view that was not
    is_refitted: bool = False  # the board was lost, and has been calibrated anew


class Fix:
    """One calibration, and where the latest frame stands against it."""

    def __init__(self, bgr: np.ndarray, board: Calibration) -> None:
        self.board, self.rectifier = board, Rectifier(board)
        self.template = Template(bgr, board)
        self.homography = UNMOVED
        self._thumbnails = Thumbnails(board, UNMOVED)
        self._checked_at: np.ndarray | None = None  # the homography at which the rings were true
        self._moved_at_s = -np.inf
        self._match = 0.0  # the score of the latest registration
        self._when_registered: np.ndarray | None = None  # the thumbnail
        self._last_news: tuple[np.ndarray, Overhead] | None = None

    def view_if_steady(self, bgr: np.ndarray, time_s: float) -> BoardView | None:
        """None unless it is plain that the frame lies just as the last one did."""
        if self._when_registered is None or time_s - self._moved_at_s < STEADY_S:
            return None
        thumbnail = self._thumbnails.of(bgr)
        if self._last_news and self._thumbnails.are_alike(thumbnail, self._last_news[0]):
            frame = RegisteredFrame(bgr, self.homography)
            return BoardView(frame, self._last_news[1], is_repeat=True)
        if self._thumbnails.differ_only_locally(thumbnail, self._when_registered):
            return self._news(bgr, thumbnail)
        return None

    def view_at(self, bgr: np.ndarray, found: Registration, time_s: float) -> BoardView:
        homography, self._match = found.homography, found.score
        if self.template.shift_px(homography, self.homography) > STEADY_PX:
            self.homography, self._moved_at_s = homography, time_s
            self._thumbnails = Thumbnails(self.board, homography)
        self._when_registered = self._thumbnails.of(bgr)
        return self._news(bgr, self._when_registered)

    def _news(self, bgr: np.ndarray, thumbnail: np.ndarray) -> BoardView:
        frame = RegisteredFrame(bgr, self.homography)
        self._last_news = thumbnail, self.rectifier.overhead(frame)
        return BoardView(frame, self._last_news[1])

    def learn(self, still: RegisteredFrame, board: Calibration, covered: np.ndarray) -> None:
        """Register to this frame from here on, unless the template still matches well.

        `covered` is an overhead mask of what to ignore.
        """
        self._last_news = None
        if board is not self.board:
            self.board, self.rectifier, self._match = board, Rectifier(board), 0.0
        if self._match < FRESH_MATCH:
            self.template = Template(still.steadied(), board, lambda at: values_at(covered, at))

    def is_stale(self, still: RegisteredFrame) -> bool:
        """Whether registration alone no longer gives true rings."""
        if self._checked_at is not None and np.array_equal(self._checked_at, still.homography):
            return False
        board, template = self.board, self.template
        ring_px = board.camera.to_pixels(unit_circle(48) * board.rings.radii_mm[2])
        moved_px = transform(still.homography, ring_px)
        crossed_the_border = in_frame(ring_px, still.bgr) != in_frame(moved_px, still.bgr)
        if (
            template.shift_px(still.homography, UNMOVED) > MAX_SHIFT * template.width_px
            or crossed_the_border.mean() > MAX_SHARE_CROSSED
            or has_drifted(still.steadied(), board)
        ):
            return True
        self._checked_at = still.homography
        return False


class _ShakeMeter:
    """The share of the last moments in which the camera was swinging about."""

    def __init__(self) -> None:
        self.share = 0.0
        self._thumbnail: np.ndarray | None = None

    def note(self, is_shaking: bool, frame_s: float) -> None:
        self.share += (is_shaking - self.share) * min(frame_s / SHAKING_MEMORY_S, 0.5)

    def note_unregistered(self, bgr: np.ndarray, frame_s: float) -> None:
        before = self._thumbnail
        self._thumbnail = cv2.resize(bgr[::4, ::4, 1], (96, 54), interpolation=cv2.INTER_AREA)
        if before is not None:
            change = np.percentile(cv2.absdiff(self._thumbnail, before), 60)
            self.note(bool(change > SHAKING_LEVELS), frame_s)


class BoardTracker:
    def __init__(self) -> None:
        self.fix: Fix | None = None
        self._shake = _ShakeMeter()
        self._no_board = OutageCause.NO_BOARD
        self._searched_at_s = self._seen_at_s = -np.inf

    @property
    def is_shaking(self) -> bool:
        return self._shake.share > SHAKING_SHARE

    def follow(
        self, bgr: np.ndarray, time_s: float, frame_s: float, rest: np.ndarray | None
    ) -> BoardView | OutageCause:
        """`rest` is an overhead picture, by which a board that is found again keeps its axes."""
        fix, cause = self.fix, OutageCause.NO_BOARD
        if fix and fix.board.size_wh == bgr.shape[1::-1]:
            view = self._registered(fix, bgr, time_s, frame_s)
            if isinstance(view, BoardView):
                self._seen_at_s = time_s
                return view
            cause = view
        self._shake.note_unregistered(bgr, frame_s)
        is_patient = time_s - self._seen_at_s < COVER_PATIENCE_S
        if cause is OutageCause.DARK or (cause is OutageCause.COVERED and is_patient):
            return cause
        fussy = cause is OutageCause.COVERED and time_s - self._seen_at_s < LOWER_STANDARDS_S
        if time_s - self._searched_at_s >= RETRY_S and self._search(bgr, time_s, rest, fussy=fussy):
            assert self.fix
            frame, self._seen_at_s = RegisteredFrame(bgr), time_s
            return BoardView(frame, self.fix.rectifier.overhead(frame), is_refitted=True)
        if self.is_shaking:
            return OutageCause.SHAKING
        return cause if fix else self._no_board

    def _registered(
        self, fix: Fix, bgr: np.ndarray, time_s: float, frame_s: float
    ) -> BoardView | OutageCause:
        if view := fix.view_if_steady(bgr, time_s):
            self._shake.note(False, frame_s)
            return view
        if is_too_dark(bgr):
            return OutageCause.DARK
        found = fix.template.register(bgr, fix.homography)
        if found.visible_share < LEAST_VISIBLE:
            is_held = found.visible_share > LEAST_HELD and not self.is_shaking
            return OutageCause.COVERED if is_held else OutageCause.LOST
        shift_px = fix.template.shift_px(found.homography, fix.homography)
        self._shake.note(shift_px > SHAKING_SPEED * fix.template.width_px * frame_s, frame_s)
        return fix.view_at(bgr, found, time_s)

    def _search(
        self, bgr: np.ndarray, time_s: float, rest: np.ndarray | None, *, fussy: bool
    ) -> bool:
        self._searched_at_s = time_s
        if self.fix is None:
            try:
                self.fix = Fix(bgr, calibrate(bgr))
            except NoBoardError as error:
                self._no_board = _NO_BOARD_CAUSES.get(error.cause, OutageCause.NO_BOARD)
            return self.fix is not None
        return self._refit(bgr, rest, fussy=fussy)

    def _refit(self, bgr: np.ndarray, rest: np.ndarray | None, *, fussy: bool) -> bool:
        """If `fussy`, not from a picture that shows less of the board than the last one did."""
        assert self.fix
        old = self.fix.board
        if (board := recalibrate(bgr, old)) is None:
            return False
        shows_less = np.mean(old.support) - np.mean(board.support) > MAX_SUPPORT_LOSS
        is_newly_broken = board.broken_arc_mm is not None and old.broken_arc_mm is None
        if fussy and (shows_less or is_newly_broken):
            return False
        if rest is not None:
            overhead = Rectifier(board).overhead(RegisteredFrame(bgr))
            board = board.turned(turn_between(rest, overhead.bgr))
        self.fix = Fix(bgr, board)
        return True

    def refit_if_stale(self, still: RegisteredFrame, rest: np.ndarray | None) -> bool:
        """Whether it was calibrated anew on this frame."""
        assert self.fix
        return self.fix.is_stale(still) and self._refit(still.bgr, rest, fussy=True)
