"""A keyframe: one calibrated picture, and where the latest frame stands against it."""

from dataclasses import dataclass

import numpy as np

from calibration.board import Calibration
from calibration.follow import has_drifted
from calibration.lucas_kanade import Registration
from calibration.register import Template
from crokinole_imaging.geometry import transform, unit_circle
from crokinole_imaging.sampling import in_frame
from vision.live.frames import UNMOVED, RegisteredFrame
from vision.live.rectified import RectifiedFrame, Rectifier, values_at
from vision.live.thumbnails import Thumbnails

STEADY_PX = 0.15  # a shift within the registration's own error
STEADY_S = 0.5  # without a larger one, before thumbnails stand in for registration
FRESH_MATCH_SCORE = 1.8  # of 2: a template that matches this well is kept
MAX_SHIFT_WIDTHS = 0.06  # of the board: further off, the lens bends it differently
MAX_SHARE_CROSSED = 0.1  # of the outer ring, that has left the picture or come into it
_AROUND_THE_RING = unit_circle(48)


@dataclass(frozen=True, eq=False)
class TrackedFrame:
    registered: RegisteredFrame
    rectified: RectifiedFrame
    is_repeat: bool = False  # nothing on the board has changed since the last that was not
    is_recalibrated: bool = False  # the board was lost, and has been found anew


@dataclass(frozen=True, eq=False)
class _LastChange:
    thumbnail: np.ndarray
    rectified: RectifiedFrame


class Keyframe:
    def __init__(self, bgr: np.ndarray, board: Calibration) -> None:
        self.board = board
        self.rectifier = Rectifier(board)
        self.template = Template(bgr, board)
        self.homography = UNMOVED
        self._thumbnails = Thumbnails(board, UNMOVED)
        self._moved_at_s = -np.inf
        self._is_template_fresh = False
        self._checked_homography: np.ndarray | None = None  # at which the rings were last true
        self._registered_thumbnail: np.ndarray | None = None
        self._last_change: _LastChange | None = None

    def track_if_steady(self, bgr: np.ndarray, time_s: float) -> TrackedFrame | None:
        """None unless it is plain that the frame lies just as the last one did."""
        if self._registered_thumbnail is None or time_s - self._moved_at_s < STEADY_S:
            return None
        thumbnail, last = self._thumbnails.of(bgr), self._last_change
        if last and self._thumbnails.are_alike(thumbnail, last.thumbnail):
            return TrackedFrame(
                RegisteredFrame(bgr, self.homography), last.rectified, is_repeat=True
            )
        if self._thumbnails.differ_only_locally(thumbnail, self._registered_thumbnail):
            return self._changed(bgr, thumbnail)
        return None

    def track(self, bgr: np.ndarray, found: Registration, time_s: float) -> TrackedFrame:
        self._is_template_fresh = found.score >= FRESH_MATCH_SCORE
        if self.template.shift_px(found.homography, self.homography) > STEADY_PX:
            self.homography, self._moved_at_s = found.homography, time_s
            self._thumbnails = Thumbnails(self.board, found.homography)
        self._registered_thumbnail = self._thumbnails.of(bgr)
        return self._changed(bgr, self._registered_thumbnail)

    def _changed(self, bgr: np.ndarray, thumbnail: np.ndarray) -> TrackedFrame:
        frame = RegisteredFrame(bgr, self.homography)
        self._last_change = _LastChange(thumbnail, self.rectifier.rectify(frame))
        return TrackedFrame(frame, self._last_change.rectified)

    def renew(self, still: RegisteredFrame, board: Calibration, covered: np.ndarray) -> None:
        """Register to this frame from here on, unless the template still matches well.

        `covered` is a mask of what to ignore.
        """
        self._last_change = None
        if board is not self.board:
            self.board, self.rectifier = board, Rectifier(board)
            self._is_template_fresh = False
        if not self._is_template_fresh:
            self.template = Template(still.steadied(), board, lambda at: values_at(covered, at))

    def is_stale(self, still: RegisteredFrame) -> bool:
        """Whether registration alone no longer gives true rings."""
        checked = self._checked_homography
        if checked is not None and np.array_equal(checked, still.homography):
            return False
        ring_px = self.board.camera.to_pixels(_AROUND_THE_RING * self.board.outer_ring_mm)
        moved_px = transform(still.homography, ring_px)
        crossed_the_border = in_frame(ring_px, still.bgr) != in_frame(moved_px, still.bgr)
        shift_px = self.template.shift_px(still.homography, UNMOVED)
        if (
            shift_px > MAX_SHIFT_WIDTHS * self.template.width_px
            or crossed_the_border.mean() > MAX_SHARE_CROSSED
            or has_drifted(still.steadied(), self.board)
        ):
            return True
        self._checked_homography = still.homography
        return False
