"""Keeps hold of the board: finds it, registers every frame to it, and finds it again."""

import numpy as np

from calibration.board import Calibration, NoBoardCause, NoBoardError
from calibration.find import calibrate, is_too_dark
from calibration.follow import recalibrate
from crokinole_imaging.sampling import size_wh_of
from scoring.events import OutageCause
from vision.live.frames import FrameTime, RegisteredFrame
from vision.live.keyframe import Keyframe, TrackedFrame
from vision.live.orientation import turn_between
from vision.live.rectified import Rectifier
from vision.live.shake import ShakeMeter

SEARCH_PAUSE_S = 0.5  # after a search that failed, since each costs several frames' time
MIN_VISIBLE_SHARE = 0.55  # of the board's marks, to follow play
MIN_IN_PLACE_SHARE = 0.2  # of them, to know that the board is only covered
COVER_PATIENCE_S = 3.0  # after this, what passes for a cover may be a new light
STRICT_FOR_S = 8.0  # after this, a board is taken back although less of it shows
MAX_MEAN_INLIER_LOSS = 0.15  # over the three rings: with more, something is in the way

_OUTAGE_CAUSES = {
    NoBoardCause.TOO_DARK: OutageCause.DARK,
    NoBoardCause.CUT_OFF: OutageCause.CUT_OFF,
    NoBoardCause.TOO_LOW: OutageCause.TOO_LOW,
}


class BoardTracker:
    """A `rest` here is the rectified last rest, by which a board found again keeps its axes."""

    def __init__(self) -> None:
        self.keyframe: Keyframe | None = None
        self._shake = ShakeMeter()
        self._why_never_found = OutageCause.NO_BOARD
        self._searched_at_s = self._seen_at_s = -np.inf

    @property
    def is_shaking(self) -> bool:
        return self._shake.is_shaking

    def track(
        self, bgr: np.ndarray, now: FrameTime, rest: np.ndarray | None
    ) -> TrackedFrame | OutageCause:
        outcome = self._register(bgr, now)
        if isinstance(outcome, OutageCause):
            self._shake.note_unregistered(bgr, now.frame_s)
            outcome = self._search_if_due(bgr, now.time_s, rest, outcome)
        if isinstance(outcome, TrackedFrame):
            self._seen_at_s = now.time_s
        return outcome

    def recalibrate_if_stale(self, still: RegisteredFrame, rest: np.ndarray | None) -> bool:
        """Whether it was calibrated anew on this frame."""
        assert self.keyframe
        if not self.keyframe.is_stale(still):
            return False
        return self._find_again(still.bgr, self.keyframe.board, rest, strict=True) is not None

    def _register(self, bgr: np.ndarray, now: FrameTime) -> TrackedFrame | OutageCause:
        keyframe = self.keyframe
        if keyframe is None or keyframe.board.size_wh != size_wh_of(bgr):
            return OutageCause.NO_BOARD
        if steady := keyframe.track_if_steady(bgr, now.time_s):
            self._shake.note_shift(0.0, now.frame_s)
            return steady
        if is_too_dark(bgr):
            return OutageCause.DARK
        found = keyframe.template.register(bgr, keyframe.homography)
        if found.visible_share < MIN_VISIBLE_SHARE:
            is_in_place = found.visible_share > MIN_IN_PLACE_SHARE and not self.is_shaking
            return OutageCause.COVERED if is_in_place else OutageCause.LOST
        shift_px = keyframe.template.shift_px(found.homography, keyframe.homography)
        self._shake.note_shift(shift_px / keyframe.template.width_px, now.frame_s)
        return keyframe.track(bgr, found, now.time_s)

    def _search_if_due(
        self, bgr: np.ndarray, time_s: float, rest: np.ndarray | None, cause: OutageCause
    ) -> TrackedFrame | OutageCause:
        is_covered, unseen_s = cause is OutageCause.COVERED, time_s - self._seen_at_s
        if cause is OutageCause.DARK or (is_covered and unseen_s < COVER_PATIENCE_S):
            return cause
        if time_s - self._searched_at_s >= SEARCH_PAUSE_S:
            self._searched_at_s = time_s
            if self.keyframe:
                strict = is_covered and unseen_s < STRICT_FOR_S
                found = self._find_again(bgr, self.keyframe.board, rest, strict=strict)
            else:
                found = self._find_first(bgr)
            if found:
                frame = RegisteredFrame(bgr)
                return TrackedFrame(frame, found.rectifier.rectify(frame), is_recalibrated=True)
        if self.is_shaking:
            return OutageCause.SHAKING
        return cause if self.keyframe else self._why_never_found

    def _find_first(self, bgr: np.ndarray) -> Keyframe | None:
        try:
            self.keyframe = Keyframe(bgr, calibrate(bgr))
        except NoBoardError as error:
            self._why_never_found = _OUTAGE_CAUSES.get(error.cause, OutageCause.NO_BOARD)
        return self.keyframe

    def _find_again(
        self, bgr: np.ndarray, old: Calibration, rest: np.ndarray | None, *, strict: bool
    ) -> Keyframe | None:
        """If `strict`, not from a picture that shows less of the board than the last one did."""
        board = recalibrate(bgr, old)
        if board is None or (strict and _shows_less(board, old)):
            return None
        if rest is not None:
            rectified = Rectifier(board).rectify(RegisteredFrame(bgr))
            board = board.turned(turn_between(rest, rectified.bgr))
        self.keyframe = Keyframe(bgr, board)
        return self.keyframe


def _shows_less(new: Calibration, old: Calibration) -> bool:
    loss = np.mean(old.inlier_fractions) - np.mean(new.inlier_fractions)
    is_newly_broken = new.broken_arc_mm is not None and old.broken_arc_mm is None
    return bool(loss > MAX_MEAN_INLIER_LOSS or is_newly_broken)
