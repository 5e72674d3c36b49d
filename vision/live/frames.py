"""Frames that have been registered to the board, and so can be compared and averaged."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from calibration.camera import Camera

UNMOVED = np.eye(3)


@dataclass(frozen=True, eq=False)
class RegisteredFrame:
    bgr: np.ndarray
    homography: np.ndarray = field(default_factory=UNMOVED.copy)  # from the calibration's pixels

    def steadied(self) -> np.ndarray:
        """The frame as it would be had the camera not moved since it was calibrated."""
        if np.array_equal(self.homography, UNMOVED):
            return self.bgr
        return _warped(self.bgr, self.homography, (self.bgr.shape[1], self.bgr.shape[0]))

    def crop(self, camera: Camera, around_mm: np.ndarray) -> tuple[np.ndarray, Camera]:
        """The part of the steadied frame that holds (n, 2) board points, and its camera."""
        corners_px = camera.to_pixels(around_mm)
        size_wh = np.array(self.bgr.shape[1::-1])
        left, top = np.clip(corners_px.min(0), 0, size_wh - 2).astype(int).tolist()
        right, bottom = np.clip(corners_px.max(0), [left + 2, top + 2], size_wh).astype(int)
        shifted = replace(camera, principal_px=camera.principal_px - [left, top])
        if np.array_equal(self.homography, UNMOVED):
            return self.bgr[top:bottom, left:right].copy(), shifted
        from_crop = self.homography @ [[1, 0, left], [0, 1, top], [0, 0, 1]]
        return _warped(self.bgr, from_crop, (int(right - left), int(bottom - top))), shifted


def _warped(bgr: np.ndarray, to_bgr: np.ndarray, size_wh: tuple[int, int]) -> np.ndarray:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(bgr, to_bgr, size_wh, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def mean_of(frames: Sequence[RegisteredFrame]) -> RegisteredFrame:
    """Laid on the last of them. It has lost most of a webcam's noise."""
    last = frames[-1]
    total = np.zeros(last.bgr.shape, np.float32)
    for frame in frames:
        if np.array_equal(frame.homography, last.homography):
            cv2.accumulate(frame.bgr, total)
        else:
            from_last = frame.homography @ np.linalg.inv(last.homography)
            cv2.accumulate(RegisteredFrame(frame.bgr, from_last).steadied(), total)
    return RegisteredFrame(cv2.convertScaleAbs(total, alpha=1 / len(frames)), last.homography)
