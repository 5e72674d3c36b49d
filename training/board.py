"""Paints a random board: surface, lines, flaws, ditch and hole."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from training import materials
from training.canvas import MM_PER_PX, Canvas


@dataclass(frozen=True)
class Layout:
    """Sizes as they appear once the outer ring is taken to be 304.8 mm."""

    radii_mm: tuple[float, float, float]
    line_mm: float
    edge_mm: float
    ditch_depth_mm: float
    hole_mm: float
    hole_depth_mm: float
    disc_mm: float
    disc_height_mm: float
    rounding_mm: float


def random_layout(rng: Generator) -> Layout:
    disc_mm = rng.uniform(15.2, 16.5) if rng.random() < 0.5 else rng.uniform(12.8, 20)
    height_mm = disc_mm * (
        rng.uniform(0.52, 0.7) if rng.random() < 0.8 else rng.uniform(0.45, 0.95)
    )
    return Layout(
        radii_mm=(rng.uniform(82, 115), rng.uniform(185, 215), 304.8),
        line_mm=rng.uniform(0.7, 4.2),
        edge_mm=rng.uniform(312, 346),
        ditch_depth_mm=rng.uniform(6, 19),
        hole_mm=disc_mm
        * (rng.uniform(1.07, 1.13) if rng.random() < 0.6 else rng.uniform(1.04, 1.3)),
        hole_depth_mm=height_mm * rng.uniform(0.45, 0.8),
        disc_mm=disc_mm,
        disc_height_mm=height_mm,
        rounding_mm=height_mm * rng.uniform(0.06, 0.5),
    )


def within(distance_mm: np.ndarray, limit_mm: float) -> np.ndarray:
    """Anti-aliased coverage of `distance_mm < limit_mm`."""
    return np.clip((float(limit_mm) - distance_mm) / MM_PER_PX + 0.5, 0, 1)


def random_spot(canvas: Canvas) -> np.ndarray:
    return canvas.origin_mm + canvas.rng.uniform(0, canvas.size_px * MM_PER_PX, 2)


def across(canvas: Canvas, through_mm: np.ndarray, angle: float) -> np.ndarray:
    """Signed distance in mm from a straight line."""
    x, y = canvas.x - float(through_mm[0]), canvas.y - float(through_mm[1])
    return x * float(np.cos(angle)) + y * float(np.sin(angle))


def blob(canvas: Canvas, radius_mm: float, stretch: float) -> np.ndarray:
    """Distance from a random spot, in radii of a random ellipse or rounded rectangle."""
    rng = canvas.rng
    spot, angle = random_spot(canvas), rng.uniform(0, np.pi)
    u = across(canvas, spot, angle) / float(radius_mm * rng.uniform(1, stretch))
    v = across(canvas, spot, angle + np.pi / 2) / float(radius_mm)
    return np.maximum(abs(u), abs(v)) if rng.random() < 0.25 else cv2.magnitude(u, v)


def paint_surface(canvas: Canvas, color: np.ndarray) -> None:
    rng = canvas.rng
    grain = 0.015 * 20 ** rng.random()
    canvas.bgr[:] = materials.grained(rng, color, canvas.size_px, grain)
    if rng.random() < 0.2:  # a second veneer, or a seam between planks
        side = across(canvas, random_spot(canvas), rng.uniform(0, 7))
        tone = color * rng.uniform(0.5, 1.4) * rng.uniform(0.85, 1.15, 3)
        canvas.blend(materials.grained(rng, tone, canvas.size_px, grain), within(side, 0))
        canvas.blend(color * 0.2, within(abs(side), 0.5) * rng.random() ** 2)
    if rng.random() < 0.25:  # burl, uneven stain, patches of figure
        cells = rng.uniform(2, 9)
        blotches = sum(
            materials.smooth_noise(rng, canvas.size_px, cells * octave, cells * octave) / octave
            for octave in (1, rng.uniform(2, 3), rng.uniform(5, 9))
        )
        blotches = np.tanh(blotches * 0.5 * 12 ** rng.random() ** 2)
        tint = (rng.uniform(0, 0.3) + rng.normal(0, 0.3 * rng.random(), 3)).astype(np.float32)
        canvas.bgr *= np.exp(blotches[..., None] * tint)
    for _ in range(rng.poisson(0.5)):  # knots and stains
        ragged = materials.smooth_noise(rng, canvas.size_px, 22, 22) * rng.uniform(0.04, 0.25)
        distance = blob(canvas, rng.uniform(2, 15), 2) + ragged
        cover = np.clip((1 - distance) * rng.uniform(1, 4), 0, 1) * rng.uniform(0.3, 1)
        canvas.blend(color * materials.dark_wood(rng), cover)


def paint_lines(canvas: Canvas, layout: Layout, ink: np.ndarray) -> None:
    rng = canvas.rng
    radii = list(layout.radii_mm)
    radii += [layout.hole_mm + rng.uniform(0, 30)] * (rng.random() < 0.2)
    radii += [rng.uniform(311, 322)] * (rng.random() < 0.15)
    gap = np.minimum.reduce([abs(canvas.r - radius) for radius in radii])
    start_mm, angle = (0 if rng.random() < 0.1 else radii[1]), rng.uniform(0, np.pi)
    spokes = np.minimum(*(abs(across(canvas, np.zeros(2), angle + a)) for a in (0, np.pi / 2)))
    gap = np.where((canvas.r > start_mm) & (canvas.r < radii[2]), np.minimum(gap, spokes), gap)
    canvas.blend(ink, within(gap, layout.line_mm / 2) * min(rng.uniform(0.3, 2), 1))


def paint_marks(canvas: Canvas, ink: np.ndarray) -> None:
    rng = canvas.rng
    for _ in range(rng.poisson(rng.choice([0.3, 1.5, 4]))):
        size_px = int(rng.uniform(12, 75) / MM_PER_PX)
        top, left = rng.integers(0, canvas.size_px - size_px, 2)
        color = ink if rng.random() < 0.7 else materials.pick_color(rng, (0, 1, 1, 1, 2, 2))
        window = np.s_[top : top + size_px, left : left + size_px]
        canvas.blend(color, materials.printed_mark(rng, size_px), window)
    if rng.random() < 0.07:  # artwork: flat patches of paint with drawn outlines
        for _ in range(rng.integers(1, 6)):
            ragged = materials.smooth_noise(rng, canvas.size_px, 11, 11) * 0.3
            distance = (blob(canvas, rng.uniform(6, 24), 3) + ragged - 1) * 12
            canvas.blend(materials.any_paint(rng), within(distance, 0))
            canvas.blend(ink, within(abs(distance), 0.6) * rng.integers(2))


def _reach_at_depth(canvas: Canvas, depth_mm: float) -> np.ndarray:
    """How far from the board's axis each ray is, `depth_mm` below the surface."""
    step, eye = float(depth_mm / canvas.eye_mm[2]), canvas.eye_mm
    return cv2.magnitude(
        canvas.x + (canvas.x - eye[0]) * step, canvas.y + (canvas.y - eye[1]) * step
    )


def paint_ditch(canvas: Canvas, layout: Layout, wood: np.ndarray) -> np.ndarray:
    """Returns the coverage of everything beyond the playing surface."""
    rng = canvas.rng
    beyond = 1 - within(canvas.r, layout.edge_mm)
    if not beyond.any():
        return beyond
    floor = materials.pick_color(rng, (2, 2, 4, 1, 1, 1))
    reach = _reach_at_depth(canvas, layout.ditch_depth_mm)
    shade = 1 - 0.6 * np.exp(-np.maximum(reach - layout.edge_mm, 0) / rng.uniform(2, 12))
    canvas.blend(materials.grained(rng, floor, canvas.size_px, 0.12) * shade[..., None], beyond)
    canvas.blend(wood * rng.uniform(0.2, 0.9), beyond * within(reach, layout.edge_mm))
    rail_mm = layout.edge_mm + rng.uniform(42, 75)
    for depth_mm, extra_mm in ((layout.ditch_depth_mm, 0), (-15, 0), (-15, 12)):
        color = materials.pick_color(rng, (2, 2, 2, 1, 1, 1))
        rail = 1 - within(_reach_at_depth(canvas, depth_mm), rail_mm + extra_mm)
        canvas.blend(color, rail * beyond)
    return beyond


def paint_hole(canvas: Canvas, layout: Layout, wood: np.ndarray, floor: np.ndarray) -> np.ndarray:
    """Returns the coverage of the hole's mouth."""
    rng = canvas.rng
    mouth = within(canvas.r, layout.hole_mm)
    window = canvas.window(np.zeros((1, 2)), layout.hole_mm + 2)
    if window is None:
        return mouth
    parallax = canvas.parallax(np.zeros(2)) * layout.hole_depth_mm
    x, y = canvas.x[window], canvas.y[window]
    floor_r = np.hypot(x + parallax[0], y + parallax[1])
    open_sky = 0.85 - rng.uniform(0.1, 0.45) * np.minimum(floor_r / layout.hole_mm, 1) ** 4
    floor_light, wall_light = canvas.ambient * open_sky[..., None], canvas.ambient * 0.6
    for lamp in canvas.lamps:
        up = lamp.direction[:2] / lamp.direction[2] * layout.hole_depth_mm + parallax
        clear = (layout.hole_mm - np.hypot(x + up[0], y + up[1])) / (lamp.softness_mm + 0.6)
        floor_light = floor_light + np.clip(clear + 0.5, 0, 1)[..., None] * lamp.power
        facing = -(x * lamp.direction[0] + y * lamp.direction[1]) / layout.hole_mm
        wall_light = wall_light + np.maximum(facing, 0)[..., None] * lamp.power
    if rng.random() < 0.3:  # dirt and wear gather in the corner, or a felt pad falls short of it
        corner = np.clip((floor_r - layout.hole_mm) / rng.uniform(1, 4) + 1, 0, 1)
        floor_light = floor_light * (1 - rng.uniform(0.2, 0.8) * corner[..., None])
    wall = floor if rng.random() < 0.3 else wood * rng.uniform(0.4, 1.1)
    grain = materials.grained(rng, floor, max(x.shape), 0.2 * rng.random() ** 2)
    sheen = 0.06 * rng.random() ** 3
    canvas.blend(wall * wall_light, mouth[window], window)
    canvas.blend(
        grain[: x.shape[0], : x.shape[1]] * floor_light + sheen,
        mouth[window] * within(floor_r, layout.hole_mm),
        window,
    )
    if rng.random() < 0.25:  # a worn or bevelled lip
        lip = within(abs(canvas.r[window] - layout.hole_mm), rng.uniform(0.3, 0.9))
        canvas.blend(wood * rng.uniform(0.3, 1.5), lip * rng.random(), window)
    if rng.random() < 0.15:  # the drill's point, or a screw
        dot = within(floor_r, rng.uniform(1, 4)) * mouth[window]
        canvas.blend(materials.pick_color(rng, (1, 1, 2, 1, 0, 0)), dot, window)
    return mouth
