"""Paints what lies below the board's face: the ditch with its rail, and the hole."""

import cv2
import numpy as np

from training.canvas import Canvas, Window
from training.colors import pick_color
from training.layout import RAIL_THICKNESS_MM, Layout
from training.materials import grained

RAIL_TOP_MM = 15


def _from_hole_at_height(canvas: Canvas, z_mm: float) -> np.ndarray:
    """How many mm from the board's axis each pixel's ray is, at that height."""
    eye_x, eye_y, eye_z = canvas.eye_mm
    share = float(z_mm / eye_z)
    x_mm, y_mm = canvas.x_mm, canvas.y_mm
    return cv2.magnitude(x_mm + (eye_x - x_mm) * share, y_mm + (eye_y - y_mm) * share)


def paint_ditch(canvas: Canvas, layout: Layout, wood: np.ndarray) -> np.ndarray:
    """Returns the coverage of everything beyond the playing surface."""
    rng, edge_mm, floor_mm = canvas.rng, layout.edge_radius_mm, -layout.ditch_depth_mm
    beyond = 1 - canvas.within(canvas.from_hole_mm, edge_mm)
    if not beyond.any():
        return beyond
    floor = pick_color(rng, maple=2, walnut=2, black=4, white=1, red=1, other=1)
    on_floor_mm = _from_hole_at_height(canvas, floor_mm)
    shade = 1 - 0.6 * np.exp(-np.maximum(on_floor_mm - edge_mm, 0) / rng.uniform(2, 12))
    canvas.blend(grained(rng, floor, canvas.size_px, 0.12) * shade[..., None], beyond)
    side_of_surface = beyond * canvas.within(on_floor_mm, edge_mm)
    canvas.blend(wood * rng.uniform(0.2, 0.9), side_of_surface)

    rail_mm = edge_mm + rng.uniform(42, 75)
    wall, top = (floor_mm, rail_mm), (RAIL_TOP_MM, rail_mm)
    table = RAIL_TOP_MM, rail_mm + RAIL_THICKNESS_MM
    for z_mm, from_radius_mm in (wall, top, table):
        color = pick_color(rng, maple=2, walnut=2, black=2, white=1, red=1, other=1)
        outside = 1 - canvas.within(_from_hole_at_height(canvas, z_mm), from_radius_mm)
        canvas.blend(color, outside * beyond)
    return beyond


def paint_hole(canvas: Canvas, layout: Layout, wood: np.ndarray, floor: np.ndarray) -> np.ndarray:
    """Returns the coverage of the hole's mouth."""
    rng, radius_mm = canvas.rng, layout.hole_radius_mm
    mouth = canvas.within(canvas.from_hole_mm, radius_mm)
    window = canvas.window(np.zeros((1, 2)), radius_mm + 2)
    if window is None:
        return mouth
    to_floor_mm = canvas.camera.parallax(np.zeros(2)) * layout.hole_depth_mm
    on_floor_mm = _shifted_from_hole(canvas, window, to_floor_mm)
    floor_light, wall_light = _light_in_hole(canvas, window, layout, to_floor_mm)
    if rng.random() < 0.3:  # dirt and wear gather in the corner, or a felt pad falls short of it
        corner = np.clip((on_floor_mm - radius_mm) / rng.uniform(1, 4) + 1, 0, 1)
        floor_light = floor_light * (1 - rng.uniform(0.2, 0.8) * corner[..., None])

    wall = floor if rng.random() < 0.3 else wood * rng.uniform(0.4, 1.1)
    rows, columns = on_floor_mm.shape
    albedo = grained(rng, floor, max(rows, columns), 0.2 * rng.random() ** 2)[:rows, :columns]
    sheen = 0.06 * rng.random() ** 3
    canvas.blend(wall * wall_light, mouth[window], window)
    floor_in_view = mouth[window] * canvas.within(on_floor_mm, radius_mm)
    canvas.blend(albedo * floor_light + sheen, floor_in_view, window)
    if rng.random() < 0.25:  # a worn or bevelled lip
        lip = canvas.within(abs(canvas.from_hole_mm[window] - radius_mm), rng.uniform(0.3, 0.9))
        canvas.blend(wood * rng.uniform(0.3, 1.5), lip * rng.random(), window)
    if rng.random() < 0.15:  # the drill's point, or a screw
        dot = canvas.within(on_floor_mm, rng.uniform(1, 4)) * mouth[window]
        canvas.blend(pick_color(rng, maple=1, walnut=1, black=2, white=1), dot, window)
    return mouth


def _shifted_from_hole(canvas: Canvas, window: Window, shift_mm: np.ndarray) -> np.ndarray:
    return np.hypot(canvas.x_mm[window] + shift_mm[0], canvas.y_mm[window] + shift_mm[1])


def _light_in_hole(
    canvas: Canvas, window: Window, layout: Layout, to_floor_mm: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """On its floor, and on its wall. `to_floor_mm` is how far a ray goes sideways in it."""
    radius_mm = layout.hole_radius_mm
    to_wall = np.minimum(_shifted_from_hole(canvas, window, to_floor_mm) / radius_mm, 1)
    open_sky = 0.85 - canvas.rng.uniform(0.1, 0.45) * to_wall**4
    on_floor = canvas.ambient * open_sky[..., None]
    on_wall = np.full(3, canvas.ambient * 0.6, np.float32)
    for lamp in canvas.lamps:
        # The floor is lit where the way from it to the lamp leads through the mouth.
        to_mouth_mm = to_floor_mm - lamp.shadow_xy * layout.hole_depth_mm
        clearance_mm = radius_mm - _shifted_from_hole(canvas, window, to_mouth_mm)
        lit = np.clip(clearance_mm / (lamp.softness_mm + 0.6) + 0.5, 0, 1)
        on_floor = on_floor + lit[..., None] * lamp.power_bgr
        lamp_x, lamp_y, _ = lamp.direction
        facing = -(canvas.x_mm[window] * lamp_x + canvas.y_mm[window] * lamp_y) / radius_mm
        on_wall = on_wall + np.maximum(facing, 0)[..., None] * lamp.power_bgr
    return on_floor, on_wall
