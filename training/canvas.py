"""A square of the board's plane as a camera sees it, on which solids are ray-cast."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from training import materials

MM_PER_PX = 0.625
Window = tuple[slice, slice]


@dataclass(frozen=True)
class Solid:
    """An upright cylinder with rounded edges: a disc or a peg."""

    xy_mm: np.ndarray
    radius_mm: float
    height_mm: float
    rounding_mm: float
    floor_mm: float = 0.0

    def slices(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Height, radius and the normal's upward part of each slice, from the top down."""
        turn = np.linspace(np.pi / 2, 0, 7)
        straight = max(self.height_mm - 2 * self.rounding_mm, 0)
        wall = np.linspace(straight / 2, -straight / 2, int(straight / 1.3) + 3)[1:-1]
        cap = straight / 2 + self.rounding_mm * np.sin(turn)
        slope = np.r_[turn, 0 * wall, -turn[::-1]]
        z_mm = self.floor_mm + self.height_mm / 2 + np.r_[cap, wall, -cap[::-1]]
        radius_mm = self.radius_mm - self.rounding_mm * (1 - np.cos(slope))
        return z_mm.astype("f4"), radius_mm.astype("f4"), np.sin(slope).astype("f4")


@dataclass(frozen=True)
class Finish:
    color: np.ndarray
    grain: float = 0.0
    gloss: float = 0.3
    shininess: float = 30.0
    dish_slope: float = 0.0
    dish_share: float = 0.7
    logo: np.ndarray | None = None
    opacity: float = 1.0


@dataclass(frozen=True)
class Lamp:
    direction: np.ndarray
    power: np.ndarray
    softness_mm: float


class Canvas:
    """Pixels are points of the plane z = 0; what stands on it is displaced away from the eye."""

    def __init__(
        self, rng: Generator, centre_mm: np.ndarray, size_px: int, eye_mm: np.ndarray
    ) -> None:
        self.rng, self.size_px, self.eye_mm = rng, size_px, eye_mm.astype(np.float32)
        steps = (np.arange(size_px) - (size_px - 1) / 2) * MM_PER_PX
        self.origin_mm = centre_mm + steps[0]
        self.x, self.y = np.meshgrid(*((c + steps).astype(np.float32) for c in centre_mm))
        self.r = cv2.magnitude(self.x, self.y)
        self.bgr = np.zeros((size_px, size_px, 3), np.float32)
        shares = rng.dirichlet([1.6, *[1.3] * rng.integers(1, 4)]) * 0.88
        self.ambient = float(shares[0]) + 0.12
        self.lamps = [self._random_lamp(share) for share in shares[1:]]

    def _random_lamp(self, share: float) -> Lamp:
        rng = self.rng
        slant, bearing = rng.uniform(0.02, 1.15), rng.uniform(0, 2 * np.pi)
        direction = np.r_[np.sin(slant) * np.r_[np.cos(bearing), np.sin(bearing)], np.cos(slant)]
        if rng.random() < 0.1:  # a flash
            direction = self.eye_mm / np.linalg.norm(self.eye_mm)
        power = share * np.exp(rng.normal(0, 0.09) * np.array([1, 0, -1]))
        return Lamp(direction.astype("f4"), power.astype("f4"), 0.3 * 18 ** rng.random())

    def parallax(self, xy_mm: np.ndarray) -> np.ndarray:
        return (xy_mm - self.eye_mm[:2]) / self.eye_mm[2]

    def to_pixels(self, xy_mm: np.ndarray) -> np.ndarray:
        return (xy_mm - self.origin_mm) / MM_PER_PX

    def window(self, points_mm: np.ndarray, pad_mm: float) -> Window | None:
        low = np.clip(self.to_pixels(points_mm.min(0) - pad_mm), 0, self.size_px).astype(int)
        high = np.clip(self.to_pixels(points_mm.max(0) + pad_mm) + 1, 0, self.size_px).astype(int)
        return np.s_[low[1] : high[1], low[0] : high[0]] if (high - low > 1).all() else None

    def blend(self, color: np.ndarray, cover: np.ndarray, window: Window = np.s_[:, :]) -> None:
        under = self.bgr[window]
        under += (color - under) * cv2.merge([cover.astype(np.float32)] * 3)

    def cast_shadow(self, solid: Solid, only: np.ndarray | None = None) -> None:
        """Darken the floor around `solid`: one shadow a lamp, and the ambient light it blocks."""
        stand = solid.xy_mm + self.parallax(solid.xy_mm) * solid.floor_mm * (only is not None)
        height_mm = solid.height_mm + min(solid.floor_mm, 0) * (only is None)
        window = self.window(stand[None], solid.radius_mm + 1.6 * height_mm + 10)
        if window is None:
            return
        x, y = self.x[window] - float(stand[0]), self.y[window] - float(stand[1])
        gap = np.maximum(np.hypot(x, y) - solid.radius_mm + 0.4 * solid.rounding_mm, 0)
        reach_mm = 0.3 * min(height_mm, solid.radius_mm) + 0.1
        blocked = np.exp(-gap / reach_mm)[..., None] * np.full(3, 0.55 * self.ambient, "f4")
        for lamp in self.lamps:
            fall_x, fall_y = (-lamp.direction[:2] / lamp.direction[2] * height_mm * 0.85).tolist()
            along = np.clip((x * fall_x + y * fall_y) / (fall_x**2 + fall_y**2 + 1e-6), 0.2, 1)
            outside = np.hypot(x - along * fall_x, y - along * fall_y) - solid.radius_mm
            shade = np.clip(0.5 - outside / (2 * lamp.softness_mm * along + 0.6), 0, 1)
            blocked += shade[..., None] * lamp.power
        if only is not None:
            blocked *= only[window][..., None]
        self.bgr[window] *= 1 - np.minimum(blocked, 0.93)

    def draw(
        self, solid: Solid, finish: Finish, opening: np.ndarray | None = None
    ) -> tuple[Window, np.ndarray] | None:
        """Paint `solid`; its part below the surface shows only through `opening`."""
        z_mm, radius_mm, upward = solid.slices()
        ends = solid.xy_mm + self.parallax(solid.xy_mm) * z_mm[[0, -1], None]
        window = self.window(ends, solid.radius_mm + 3)
        if window is None:
            return None
        x, y, z = self.x[window], self.y[window], z_mm[:, None, None]
        eye = self.eye_mm
        dx = x - float(solid.xy_mm[0]) + (eye[0] - x) / eye[2] * z
        dy = y - float(solid.xy_mm[1]) + (eye[1] - y) / eye[2] * z
        inside = radius_mm[:, None, None] - np.sqrt(dx * dx + dy * dy)
        if opening is not None:
            inside[z_mm < 0] -= 9 * (1 - opening[window])
        deepest = inside.max(0)
        cover = np.clip(deepest / MM_PER_PX + 0.5, 0, 1)
        hit = (inside >= np.minimum(deepest, 0)).argmax(0)
        dx, dy = (np.take_along_axis(d, hit[None], 0)[0] for d in (dx, dy))
        off_axis = np.hypot(dx, dy) + 1e-3
        share = off_axis / (solid.radius_mm * finish.dish_share)
        dish = -finish.dish_slope * share * np.clip((1 - share) * 8, 0, 1)
        outward = np.where(hit == 0, dish, np.sqrt(1 - upward[hit] ** 2))
        normal = cv2.merge([outward * dx / off_axis, outward * dy / off_axis, upward[hit]])
        normal = cv2.GaussianBlur(normal, (3, 3), 0.6)
        normal /= np.sqrt((normal * normal).sum(2, keepdims=True)) + 1e-6
        albedo = materials.grained(self.rng, finish.color, max(x.shape), finish.grain)
        albedo = albedo[: x.shape[0], : x.shape[1]]
        if finish.logo is not None:
            spot = [d * (20 / (0.6 * solid.radius_mm)) + 20 for d in (dx, dy)]
            ink = cv2.remap(materials.printed_mark(self.rng, 40), *spot, cv2.INTER_LINEAR)
            albedo += (finish.logo - albedo) * (ink * (hit == 0))[..., None]
        self.blend(self._lit(solid, finish, albedo, normal), cover * finish.opacity, window)
        return window, cover

    def _lit(
        self, solid: Solid, finish: Finish, albedo: np.ndarray, normal: np.ndarray
    ) -> np.ndarray:
        view = self.eye_mm - np.r_[solid.xy_mm, 0].astype(np.float32)
        view /= np.linalg.norm(view)
        up = normal[..., 2:]
        floor = self.bgr[::16, ::16].mean((0, 1))
        light = self.ambient * (0.55 + 0.45 * up) + floor * 0.3 * (1 - up)
        grazing = (1 - np.clip(normal @ view, 0, 1)[..., None]) ** 4
        shine = finish.gloss * (0.025 + 0.4 * grazing) * (floor + 0.3)
        for lamp in self.lamps:
            facing = np.maximum(normal @ lamp.direction, 0)[..., None]
            light = light + facing * lamp.power / max(float(lamp.direction[2]), 0.55)
            halfway = (view + lamp.direction) / np.linalg.norm(view + lamp.direction)
            glint = np.clip(normal @ halfway, 0.5, 1)[..., None] ** min(finish.shininess, 120)
            shine = shine + glint * lamp.power * (finish.gloss * finish.shininess / 60)
        return albedo * light + shine
