"""Paints the board's face about a close-up's subject, as a texture for the ray tracer."""

import numpy as np

from crokinole_imaging.geometry import QUARTER_TURN_RAD
from training import face
from training.canvas import Canvas
from training.colors import line_ink, pick_color, prop_color
from training.layout import Layout
from training.materials import centred_window, printed_mark, smooth_noise


def paint_face(canvas: Canvas, layout: Layout, wood: np.ndarray) -> None:
    rng = canvas.rng
    ink = line_ink(rng, wood)
    face.paint_wood(canvas, wood)
    if rng.random() < 0.1:  # a painted zone
        zone_mm = rng.choice([*layout.ring_radii_mm, rng.uniform(22, 45)])
        canvas.blend(prop_color(rng), canvas.within(canvas.from_hole_mm, zone_mm))
    face.paint_lines(canvas, layout, ink)
    if rng.random() < 0.5:
        face.paint_marks(canvas, ink)


def paint_print(canvas: Canvas, centre_mm: np.ndarray, wood: np.ndarray) -> None:
    """A knot, or a numeral or logo, often of a disc's size, at the canvas's centre."""
    rng = canvas.rng
    kind = rng.random()
    ink = pick_color(rng, maple=1.5, walnut=3, black=3, white=1, red=1.5, other=2.5)
    angle_rad = rng.uniform(0, np.pi)
    lengthwise_mm = canvas.along(angle_rad, centre_mm)
    crosswise_mm = canvas.along(angle_rad + QUARTER_TURN_RAD, centre_mm)
    if kind < 0.3:
        _paint_knot(canvas, lengthwise_mm, crosswise_mm, wood)
        return
    if kind < 0.5:  # on a round plaque
        radius_mm, stretch = rng.uniform(9, 24), 1 + 0.5 * rng.random() ** 3
        distance_mm = np.hypot(lengthwise_mm / stretch, crosswise_mm)
        if rng.random() < 0.4:  # of which there is only the outline
            canvas.blend(ink, canvas.within(abs(distance_mm - radius_mm), rng.uniform(0.5, 2)))
        else:
            canvas.blend(ink, canvas.within(distance_mm, radius_mm))
    elif kind < 0.7:  # on an oblong plaque
        distance_mm = np.maximum(abs(lengthwise_mm) / rng.uniform(1, 3), abs(crosswise_mm))
        canvas.blend(ink, canvas.within(distance_mm, rng.uniform(10, 35)))
    size_px = 2 * int(rng.uniform(9, 34) / canvas.mm_per_px)
    mark = printed_mark(rng, size_px)
    color = pick_color(rng, maple=1, walnut=2, black=4, white=2, red=1, other=2)
    canvas.blend(color, mark, centred_window(size_px, canvas.size_px))


def _paint_knot(
    canvas: Canvas, lengthwise_mm: np.ndarray, crosswise_mm: np.ndarray, wood: np.ndarray
) -> None:
    rng = canvas.rng
    ragged = smooth_noise(rng, canvas.size_px, 14, 14) * rng.uniform(0.02, 0.2)
    stretch, radius_mm = rng.uniform(1, 1.8), rng.uniform(7, 19)
    distance = np.hypot(lengthwise_mm / stretch, crosswise_mm) / radius_mm + ragged
    growth_rings = 1 - rng.uniform(0, 0.5) * np.sin(distance * rng.uniform(8, 25)) ** 2
    coverage = np.clip((1 - distance) * rng.uniform(1, 8), 0, 1) * growth_rings
    canvas.blend(wood * rng.uniform(0.1, 1.3) * rng.uniform(0.8, 1.1, 3), coverage)
