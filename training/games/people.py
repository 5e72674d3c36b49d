"""Paints limbs on a canvas, with skin, cloth and shadows.

Smooth limbs alone would teach a network to know smooth limbs. So their outlines are made ragged,
and they are given folds, creases and patterns of every strength.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from crokinole_imaging.intensity import WHITE
from training.canvas import Canvas
from training.colors import DISPLAY_GAMMA, from_hsv, prop_color
from training.draws import log_uniform
from training.games.anatomy import Limb, Material
from training.materials import grained, smooth_noise
from training.patches.solids import Sprite
from training.rooms import textures
from vision.closeup import view_axes

NOTHING_THERE_MM = 1e6
HIGHEST_EYE_SHARE = 0.85  # a limb above this share of the camera's height is not seen on the board
SHADOW_CELL_PX = 4
NOISE_KINDS = 24
ODD_SKIN_SHARE = 0.08  # gloves, and the lamps of a bar


@dataclass(frozen=True, eq=False)
class Looks:
    """Of one person."""

    colors: np.ndarray  # by `Material`
    pattern: np.ndarray  # on cloth: a gain for each pixel of the canvas
    noise: np.ndarray  # (rows, columns, 2), smooth
    ragged_mm: float
    folds: float
    creases: float
    gloss: float
    fill_light: float


@dataclass(frozen=True, eq=False)
class Figure:
    """A person as painted, before any blur."""

    sprite: Sprite
    distance_mm: np.ndarray  # from the camera, in the sprite's window
    shade: np.ndarray  # the light that they leave on the board, in cells of `SHADOW_CELL_PX`


@cache
def _noise(kind: int, size_px: int) -> np.ndarray:
    rng = np.random.default_rng(kind)
    cells = rng.uniform(10, 60, 2)
    return cv2.merge([smooth_noise(rng, size_px, *cells) for _ in range(2)])


def random_looks(rng: Generator, size_px: int) -> Looks:
    skin = from_hsv(rng.uniform(2, 36), rng.uniform(0.18, 0.62), rng.uniform(0.3, 0.97))
    if rng.random() < ODD_SKIN_SHARE:
        skin = prop_color(rng)
    nail = skin * 1.25 if rng.random() < 0.8 else prop_color(rng)
    if rng.random() < 0.3:
        printed = textures.cloth(rng, (size_px, size_px)).astype(np.float32) / WHITE
        pattern, cloth = cv2.pow(printed, DISPLAY_GAMMA), np.ones(3)
    else:
        pattern = grained(rng, np.ones(3), size_px, log_uniform(rng, 0.02, 0.4))
        cloth = prop_color(rng)
    return Looks(
        colors=np.array([skin, nail, cloth, prop_color(rng)], np.float32),
        pattern=pattern,
        noise=_noise(int(rng.integers(NOISE_KINDS)), size_px),
        ragged_mm=2.5 * rng.random() ** 2,
        folds=0.5 * rng.random(),
        creases=0.35 * rng.random() ** 2,
        gloss=0.25 * rng.random() ** 2,
        fill_light=rng.uniform(0.1, 0.7),
    )


def figure_of(canvas: Canvas, limbs: Sequence[Limb], looks: Looks) -> Figure | None:
    """None if nothing of them is on the canvas."""
    axes = view_axes(canvas.eye_mm[None] / np.linalg.norm(canvas.eye_mm))[0]
    axes = np.vstack([axes, -canvas.eye_mm / np.linalg.norm(canvas.eye_mm)]).astype(np.float32)
    distance_mm = np.full_like(canvas.x_mm, NOTHING_THERE_MM)
    surface = np.zeros((*distance_mm.shape, 4), np.float32)
    for limb in limbs:
        _draw_limb(canvas, limb, looks, axes, distance_mm, surface)
    is_there = (distance_mm < NOTHING_THERE_MM).view(np.uint8)
    left, top, width, height = cv2.boundingRect(is_there)
    if min(width, height) < 2:
        return None
    window = np.s_[top : top + height, left : left + width]
    right, down, to_joint, material = cv2.split(surface[window])
    is_cloth = material == Material.CLOTH
    noise = looks.noise[window]

    albedo = looks.colors[material.astype(int)]
    albedo[is_cloth] *= looks.pattern[window][is_cloth]
    albedo *= (1 + 0.06 * noise[..., 0] - looks.creases * to_joint)[..., None]
    slopes = cv2.blur(cv2.merge([right, down]), (3, 3))
    slopes += noise * (looks.folds * (0.15 + is_cloth))[..., None].astype(np.float32)
    facing = np.sqrt(np.maximum(1 - slopes[..., 0] ** 2 - slopes[..., 1] ** 2, 0.02))
    normals = np.dstack([slopes, -facing]) @ axes
    coverage = cv2.GaussianBlur(is_there[window].astype(np.float32), (3, 3), 0.6)
    sprite = Sprite(window, _lit(canvas, albedo, normals, looks), coverage)
    return Figure(sprite, distance_mm[window], _shade_of(canvas, limbs))


def _draw_limb(
    canvas: Canvas,
    limb: Limb,
    looks: Looks,
    axes: np.ndarray,
    distance_mm: np.ndarray,
    surface: np.ndarray,
) -> None:
    """Where it is the nearest thing: its slope, its nearness to a joint and its material."""
    eye_mm, ends_mm = canvas.eye_mm, np.array([limb.start_mm, limb.end_mm], np.float32)
    seen_mm = (ends_mm - eye_mm) @ axes.T
    radius_mm = max(limb.start_radius_mm, limb.end_radius_mm)
    if seen_mm[:, 2].min() < 2 * radius_mm:  # it is at the lens
        return
    enlargements = eye_mm[2] / np.maximum(
        eye_mm[2] - ends_mm[:, 2:], (1 - HIGHEST_EYE_SHARE) * eye_mm[2]
    )
    on_board_mm = eye_mm[:2] + (ends_mm[:, :2] - eye_mm[:2]) * enlargements
    reach = np.hypot(1, canvas.camera.parallax(on_board_mm)) * enlargements
    margins_mm = (radius_mm + 2 * looks.ragged_mm) * reach
    window = canvas.window(np.vstack([on_board_mm - margins_mm, on_board_mm + margins_mm]), 2)
    if window is None:
        return

    # In the picture's plane, scaled so that a unit is a millimetre at the limb's start.
    x_mm, y_mm = canvas.x_mm[window] - eye_mm[0], canvas.y_mm[window] - eye_mm[1]
    right, down, depth = (x * x_mm + y * y_mm - z * eye_mm[2] for x, y, z in axes)
    start_depth_mm, end_depth_mm = seen_mm[:, 2]
    start, end = seen_mm[:, :2] / seen_mm[:, 2:] * start_depth_mm
    ragged_mm = looks.noise[window] * (looks.ragged_mm * radius_mm**0.5 / 4)
    zoom = start_depth_mm / np.maximum(depth, 1)
    right = right * zoom - start[0] + ragged_mm[..., 0]
    down = down * zoom - start[1] + ragged_mm[..., 1]
    step = end - start
    along = np.clip((right * step[0] + down * step[1]) / (step @ step + np.float32(1e-3)), 0, 1)
    end_radius_mm = limb.end_radius_mm * start_depth_mm / end_depth_mm
    radii_mm = float(limb.start_radius_mm) + along * float(end_radius_mm - limb.start_radius_mm)
    right, down = (right - along * step[0]) / radii_mm, (down - along * step[1]) / radii_mm
    bulge = 1 - right * right - down * down
    here_mm = start_depth_mm + along * (end_depth_mm - start_depth_mm)
    here_mm -= radii_mm * np.sqrt(np.maximum(bulge, 0))
    wins = (bulge > 0) & (here_mm < distance_mm[window])
    distance_mm[window][wins] = here_mm[wins]
    to_joint = np.abs(2 * along - 1) ** 6
    fields = cv2.merge([right, down, to_joint, np.full_like(right, limb.material)])
    np.copyto(surface[window], fields, where=wins[..., None])


def _lit(canvas: Canvas, albedo: np.ndarray, normals: np.ndarray, looks: Looks) -> np.ndarray:
    upward = normals[..., 2]
    light = canvas.ambient * (0.6 + 0.4 * upward) + looks.fill_light * 0.3 * (1 - upward)
    sheen = np.zeros_like(light)
    for lamp in canvas.lamps:
        facing = np.maximum(normals @ lamp.direction, 0)
        light += facing * float(lamp.power_bgr[1] / max(lamp.direction[2], 0.55))
        sheen += np.minimum(facing, 1) ** 8 * float(lamp.power_bgr[1] * looks.gloss)
    return np.asarray(albedo * light[..., None] + sheen[..., None], np.float32)


def _shade_of(canvas: Canvas, limbs: Sequence[Limb]) -> np.ndarray:
    """A shadow for each lamp, one for the sky, and the lacquer's dull image of them."""
    cell_mm, cells = canvas.mm_per_px * SHADOW_CELL_PX, canvas.size_px // SHADOW_CELL_PX
    mirrored = -canvas.camera.parallax(np.zeros(2))
    sources = [(lamp.shadow_xy, lamp.power_bgr[1], 6 * lamp.softness_mm) for lamp in canvas.lamps]
    sources += [(np.zeros(2), 0.6 * canvas.ambient, 45), (mirrored, 0.04 * abs(mirrored[1]), 12)]
    ends_mm = np.array([[limb.start_mm, limb.end_mm] for limb in limbs])
    shade = np.ones((cells, cells), np.float32)
    for fall_xy, power, softness_mm in sources:
        mask = np.zeros_like(shade)
        fallen_mm = ends_mm[..., :2] + ends_mm[..., 2:] * fall_xy
        ends = (canvas.to_pixels(fallen_mm) / SHADOW_CELL_PX).astype(int).tolist()
        for limb, (start, end) in zip(limbs, ends):
            width = (limb.start_radius_mm + limb.end_radius_mm) / cell_mm
            cv2.line(mask, start, end, 1.0, max(round(width), 1))
        shade -= float(power) * cv2.GaussianBlur(mask, (0, 0), 0.4 + softness_mm / cell_mm)
    return np.maximum(shade, 0.1)
