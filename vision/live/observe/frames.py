"""Frames that have been registered to the board, and so can be compared and averaged."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from calibration.camera import Camera
from crokinole_imaging.geometry import scaling
from crokinole_imaging.sampling import size_wh_of

UNMOVED = np.eye(3)


@dataclass(frozen=True, eq=False)
class RegisteredFrame:
    bgr: np.ndarray
    homography: np.ndarray = field(default_factory=UNMOVED.copy)  # from the calibration's pixels

    def steadied(self) -> np.ndarray:
        """The frame as it would be had the camera not moved since it was calibrated."""
        if np.array_equal(self.homography, UNMOVED):
            return self.bgr
        return _warped(self.bgr, self.homography, size_wh_of(self.bgr))


def _warped(bgr: np.ndarray, to_bgr: np.ndarray, size_wh: tuple[int, int]) -> np.ndarray:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(bgr, to_bgr, size_wh, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def mean_patch(
    frames: Sequence[RegisteredFrame], camera: Camera, centre_mm: np.ndarray, radius_mm: float
) -> tuple[np.ndarray, Camera]:
    """The mean of the steadied frames about a point of the board, and that patch's camera."""
    scale = camera.px_per_mm(np.array([centre_mm] * 2), np.eye(2)).max()
    radius_px = int(radius_mm * scale) + 1
    corner_px = np.rint(camera.to_pixels(centre_mm)) - radius_px
    from_patch, size_wh = scaling(1, corner_px), (2 * radius_px, 2 * radius_px)
    patches = [_warped(frame.bgr, frame.homography @ from_patch, size_wh) for frame in frames]
    mean = cv2.convertScaleAbs(np.mean(patches, 0, np.float32))
    return mean, replace(camera, principal_px=camera.principal_px - corner_px)
