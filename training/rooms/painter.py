"""Paints solids through a pinhole camera. Whatever is painted later hides what came before."""

import cv2
import numpy as np

from calibration.camera import Camera
from crokinole_imaging.geometry import unit_circle

_FRACTION_BITS = 4
_RIM = unit_circle(20)
_NEAREST_MM = 60.0


class Painter:
    def __init__(self, camera: Camera, background: np.ndarray) -> None:
        self.camera, self.bgr = camera, background
        self.size_wh = background.shape[1], background.shape[0]
        self.covered = np.zeros(background.shape[:2], np.uint8)  # by what is no part of the game
        self.is_covering = False
        lens = np.c_[np.eye(3, 2) * camera.focal_px, np.r_[camera.principal_px, 1]]
        self._projection = lens @ camera.rotation @ np.c_[np.eye(3), -camera.eye_mm]

    def homography(self, z_mm: float = 0.0) -> np.ndarray:
        """From the plane at that height to pixels."""
        return np.c_[self._projection[:, :2], self._projection[:, 2:] @ [z_mm, 1]]

    def depth_mm(self, xyz_mm: np.ndarray) -> float:
        return float(self._projection[2, :3] @ xyz_mm + self._projection[2, 3])

    def pixels(self, xy_mm: np.ndarray, z_mm: float) -> np.ndarray:
        matrix = self._projection
        rays = xy_mm @ matrix[:, :2].T + (matrix[:, 2] * z_mm + matrix[:, 3])
        return rays[..., :2] / np.maximum(rays[..., 2:], _NEAREST_MM)

    def fill(self, pixels: np.ndarray, bgr: np.ndarray, opacity: float = 1.0) -> None:
        """The convex hull of (n, 2) pixels."""
        hull = cv2.convexHull((pixels * 2**_FRACTION_BITS).astype(np.int32))
        if opacity >= 1:
            cv2.fillConvexPoly(self.bgr, hull, bgr.tolist(), cv2.LINE_AA, _FRACTION_BITS)
            if self.is_covering:
                cv2.fillConvexPoly(self.covered, hull, 255, cv2.LINE_8, _FRACTION_BITS)
            return
        left, top = np.maximum(pixels.min(0) - 2, 0).astype(int)
        right, bottom = np.maximum(pixels.max(0) + 3, 0).astype(int)
        window = self.bgr[top:bottom, left:right]
        if window.size:
            layer = window.copy()
            hull -= np.array([left, top], np.int32) << _FRACTION_BITS
            cv2.fillConvexPoly(layer, hull, bgr.tolist(), cv2.LINE_AA, _FRACTION_BITS)
            window[:] = cv2.addWeighted(layer, opacity, window, 1 - opacity, 0)

    def circle(
        self, xy_mm: np.ndarray, radius_mm: float, z_mm: float, bgr: np.ndarray, opacity: float = 1
    ) -> None:
        self.fill(self.pixels(xy_mm + _RIM * radius_mm, z_mm), bgr, opacity)

    def prism(
        self,
        outline_mm: np.ndarray,
        heights_mm: tuple[float, float],
        wall: np.ndarray,
        top: np.ndarray,
        opacity: float = 1.0,
    ) -> None:
        lower, upper = (self.pixels(outline_mm, z_mm) for z_mm in heights_mm)
        self.fill(np.vstack([lower, upper]), wall, opacity)
        self.fill(upper, top, opacity)

    def cylinder(
        self,
        xy_mm: np.ndarray,
        radius_mm: float,
        heights_mm: tuple[float, float],
        wall: np.ndarray,
        top: np.ndarray,
        opacity: float = 1.0,
    ) -> None:
        self.prism(xy_mm + _RIM * radius_mm, heights_mm, wall, top, opacity)

    def limb(
        self, start_mm: np.ndarray, end_mm: np.ndarray, radius_mm: float, bgr: np.ndarray
    ) -> None:
        """A rounded bar between two points in space, paler along its top."""
        ends = [(self.pixels(p[:2], p[2]), self.depth_mm(p)) for p in (start_mm, end_mm)]
        if min(depth_mm for _, depth_mm in ends) < 2 * radius_mm + _NEAREST_MM:
            return
        for share, shade in ((1, 0.72), (0.82, 0.88), (0.55, 1.0)):
            outline_mm = (_RIM * share - [0, 0.6 * (1 - share)]) * radius_mm
            caps = [px + outline_mm * self.camera.focal_px / depth_mm for px, depth_mm in ends]
            self.fill(np.vstack(caps), bgr * shade)

    def sheet(
        self, texture: np.ndarray, reach_mm: float, z_mm: float, outline_mm: np.ndarray
    ) -> None:
        """Lay a square texture about the origin, its rows along x, and cut it to an outline."""
        outline = self.pixels(outline_mm, z_mm)
        corner = np.maximum(outline.min(0), 0).astype(int)
        right, bottom = np.maximum(outline.max(0) + 2, 0).astype(int)
        window = self.bgr[corner[1] : bottom, corner[0] : right]
        if not window.size:
            return
        # The camera looks along y. Averaging down to its pixels first lets far lines fade.
        px_per_mm = self.camera.px_per_mm(np.zeros((2, 2)), np.eye(2))
        size_wh = np.clip(2.6 * reach_mm * px_per_mm, 8, len(texture)).astype(int)
        texture = cv2.resize(texture, size_wh.tolist(), interpolation=cv2.INTER_AREA)
        step_mm = 2 * reach_mm / size_wh
        to_plane = np.r_[np.c_[np.diag(step_mm), step_mm / 2 - reach_mm], [[0, 0, 1]]]
        to_window = np.c_[np.eye(3, 2), np.r_[-corner, 1]] @ self.homography(z_mm) @ to_plane
        laid = cv2.warpPerspective(
            texture, to_window, window.shape[1::-1], borderMode=cv2.BORDER_REPLICATE
        )
        mask = np.zeros(window.shape[:2], np.uint8)
        points = ((outline - corner) * 2**_FRACTION_BITS).astype(np.int32)
        cv2.fillPoly(mask, [points], 255, cv2.LINE_8, _FRACTION_BITS)
        cover = cv2.blur(mask, (3, 3)).astype(np.float32) / 255
        window[:] = cv2.blendLinear(laid, window, cover, 1 - cover)
