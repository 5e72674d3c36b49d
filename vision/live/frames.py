"""Frames that have been registered to the board, and so can be compared and averaged."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from calibration.camera import Camera
from crokinole_imaging.geometry import scaling
from crokinole_imaging.sampling import size_wh_of

UNMOVED = np.eye(3)


@dataclass(frozen=True)
class FrameTime:
    time_s: float  # by the stream's clock
    frame_s: float  # since the frame before


@dataclass(frozen=True, eq=False)
class RegisteredFrame:
    bgr: np.ndarray
    homography: np.ndarray = field(default_factory=UNMOVED.copy)  # from the calibration's pixels

    def steadied(self) -> np.ndarray:
        """The frame as it would be had the camera not moved since it was calibrated."""
        if np.array_equal(self.homography, UNMOVED):
            return self.bgr
        return _warped(self.bgr, self.homography, size_wh_of(self.bgr))

    def crop(self, camera: Camera, around_mm: np.ndarray) -> tuple[np.ndarray, Camera]:
        """The part of the steadied frame that holds (n, 2) board points, and its camera."""
        corners_px = camera.to_pixels(around_mm)
        size_wh = np.array(size_wh_of(self.bgr))
        start_px = np.clip(corners_px.min(0), 0, size_wh - 2).astype(int)
        end_px = np.clip(corners_px.max(0), start_px + 2, size_wh).astype(int)
        (left, top), (right, bottom) = start_px.tolist(), end_px.tolist()
        shifted = replace(camera, principal_px=camera.principal_px - start_px)
        if np.array_equal(self.homography, UNMOVED):
            return self.bgr[top:bottom, left:right].copy(), shifted
        from_crop = self.homography @ scaling(1, start_px)
        return _warped(self.bgr, from_crop, (right - left, bottom - top)), shifted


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
