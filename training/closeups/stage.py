"""Collects solids, materials and textures for the ray tracer."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from training import materials
from training.closeups.tracing import MATERIAL, SEGMENT, SOLID

TEXTURE_PX = 144
SHARP_COSINE = 0.6  # a profile that turns by more than this has a corner

Profile = Sequence[tuple[float, float]] | np.ndarray


def rounded_profile(radius_mm: float, height_mm: float, rounding_mm: float) -> np.ndarray:
    """(r, z) of a cylinder's wall with rounded edges, from the bottom up."""
    turn = np.linspace(-np.pi / 2, 0, 4)
    lower = np.c_[radius_mm + rounding_mm * (np.cos(turn) - 1), rounding_mm * (1 + np.sin(turn))]
    return np.vstack([lower, lower[::-1] * [1, -1] + [0, height_mm + 1e-3]])


class Stage:
    def __init__(self, rng: Generator, face: np.ndarray, face_centre_mm: np.ndarray) -> None:
        """Texture 0 is the board's `face`, and texture 1 is plain."""
        self.rng, self._face_centre_mm = rng, face_centre_mm
        self.textures = [face, np.ones_like(face)]
        self._solids: list[tuple] = []
        self._segments: list[tuple] = []
        self._materials: list[tuple] = []

    def material(
        self,
        color: np.ndarray,
        *,
        texture: int = 1,
        texel_mm: float = 0.4,
        gloss: float = 0.3,
        shininess: float = 20.0,
        opacity: float = 1.0,
        metal: float = 0.0,
        ribs: int = 0,
    ) -> int:
        centre_mm = np.zeros(2) if texture else self._face_centre_mm
        finish = gloss, shininess, opacity, metal, ribs
        self._materials.append((color, texture, texel_mm, centre_mm, *finish))
        return len(self._materials) - 1

    def texture(self, color: np.ndarray, grain: float, logo: np.ndarray | None = None) -> int:
        """Grain, and a mark of the colour `logo`, as factors of `color`."""
        sheet = materials.grained(self.rng, np.ones(3), TEXTURE_PX, grain)
        if logo is not None:
            size_px = 2 * int(self.rng.integers(14, 32))
            start = (TEXTURE_PX - size_px) // 2
            middle = sheet[start : start + size_px, start : start + size_px]
            middle += (logo / color - middle) * materials.printed_mark(self.rng, size_px)[..., None]
        self.textures.append(sheet)
        return len(self.textures) - 1

    def lathe(
        self,
        profile: Profile,
        material: int | Sequence[int],
        origin_mm: np.ndarray,
        axes: np.ndarray | None = None,
    ) -> None:
        """Turn a profile about z. It runs with the inside on its left: out, up, and in again."""
        points = np.array(profile, float)
        axes = np.eye(3) if axes is None else axes
        steps = np.diff(points, axis=0)
        flat = steps[:, ::-1] * [1, -1] / np.hypot(*steps.T)[:, None]
        is_smooth = ((flat[1:] * flat[:-1]).sum(1) > SHARP_COSINE)[:, None]
        # A long face stays flat, and the short ones beside it do the turning.
        pull = flat * np.hypot(*steps.T)[:, None] ** 2
        shared = pull[1:] + pull[:-1]
        shared /= np.hypot(*shared.T)[:, None] + 1e-12
        starts = np.vstack([flat[:1], np.where(is_smooth, shared, flat[1:])])
        ends = np.vstack([np.where(is_smooth, shared, flat[:-1]), flat[-1:]])
        first = len(self._segments)
        self._segments += zip(
            points[:-1],
            points[1:],
            np.stack([starts, ends], 1),
            np.broadcast_to(material, len(steps)),
        )
        outline_centre_mm = (points[:, 1].min() + points[:, 1].max()) / 2
        reach_mm = (
            np.hypot(*(points - [0, outline_centre_mm]).T).max()
            * np.linalg.norm(axes, axis=0).max()
        )
        to_own = np.linalg.inv(axes) @ np.c_[np.eye(3), -origin_mm]
        centre_mm = origin_mm + axes[:, 2] * outline_centre_mm
        self._solids.append((to_own, centre_mm, reach_mm, first, len(self._segments)))

    def capsule(
        self, start_mm: np.ndarray, end_mm: np.ndarray, radius_mm: float, material: int
    ) -> None:
        length_mm = float(np.linalg.norm(end_mm - start_mm))
        axis = (end_mm - start_mm) / length_mm
        hinge = np.cross([0, 0, 1], axis) + 1e-9
        axes = cv2.Rodrigues(hinge / np.linalg.norm(hinge) * np.arccos(axis[2]))[0]
        profile = rounded_profile(radius_mm, length_mm + 2 * radius_mm, radius_mm)
        self.lathe(profile, material, start_mm - axis * radius_mm, axes)

    def arrays(self) -> tuple[np.ndarray, ...]:
        return (
            np.array(self._solids, SOLID),
            np.array(self._segments, SEGMENT),
            np.array(self._materials, MATERIAL),
            np.array(self.textures, float),
        )
