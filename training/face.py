"""Paints the flat face of a random board on a canvas: its wood, its lines and its print."""

import numpy as np

from crokinole_imaging.geometry import QUARTER_TURN_RAD
from training.canvas import Canvas
from training.colors import any_paint, dark_wood, pick_color
from training.draws import log_uniform, random_opacity
from training.layout import Layout
from training.materials import grained, printed_mark, smooth_noise

VENEER_SEAM_SHARE = 0.2
BLOTCHED_SHARE = 0.25
ARTWORK_SHARE = 0.07


def paint_wood(canvas: Canvas, color: np.ndarray) -> None:
    rng = canvas.rng
    grain = log_uniform(rng, 0.015, 0.3)
    canvas.bgr[:] = grained(rng, color, canvas.size_px, grain)
    if rng.random() < VENEER_SEAM_SHARE:
        from_seam_mm = canvas.random_line()
        veneer = color * rng.uniform(0.5, 1.4) * rng.uniform(0.85, 1.15, 3)
        canvas.blend(grained(rng, veneer, canvas.size_px, grain), canvas.within(from_seam_mm, 0))
        canvas.blend(color * 0.2, canvas.within(abs(from_seam_mm), 0.5) * rng.random() ** 2)
    if rng.random() < BLOTCHED_SHARE:
        _paint_blotches(canvas)
    for _ in range(rng.poisson(0.5)):  # knots and stains
        ragged = smooth_noise(rng, canvas.size_px, 22, 22) * rng.uniform(0.04, 0.25)
        distance = canvas.random_blob(rng.uniform(2, 15), max_stretch=2) + ragged
        sharpness, opacity = rng.uniform(1, 4), rng.uniform(0.3, 1)
        canvas.blend(color * dark_wood(rng), np.clip((1 - distance) * sharpness, 0, 1) * opacity)


def _paint_blotches(canvas: Canvas) -> None:
    """Burl, uneven stain, or patches of figure."""
    rng = canvas.rng
    cells = rng.uniform(2, 9)
    noise = sum(
        smooth_noise(rng, canvas.size_px, cells * frequency, cells * frequency) / frequency
        for frequency in (1, rng.uniform(2, 3), rng.uniform(5, 9))
    )
    blotches = np.tanh(noise * log_uniform(rng, 0.5, 6, skew=2))
    log_tint = rng.uniform(0, 0.3) + rng.normal(0, 0.3 * rng.random(), 3)
    canvas.bgr *= np.exp(blotches[..., None] * log_tint.astype(np.float32))


def paint_lines(canvas: Canvas, layout: Layout, ink: np.ndarray) -> None:
    """The rings, at times with more for ornament, and the quadrant lines."""
    rng, from_hole_mm = canvas.rng, canvas.from_hole_mm
    radii_mm = list(layout.ring_radii_mm)
    around_hole_mm = layout.hole_radius_mm + rng.uniform(0, 30)
    if rng.random() < 0.2:
        radii_mm.append(around_hole_mm)
    border_mm = rng.uniform(311, 322)
    if rng.random() < 0.15:
        radii_mm.append(border_mm)
    to_ring_mm = np.minimum.reduce([abs(from_hole_mm - radius_mm) for radius_mm in radii_mm])

    _, middle_ring_mm, outer_ring_mm = layout.ring_radii_mm
    start_mm = 0 if rng.random() < 0.1 else middle_ring_mm
    angle_rad, hole_mm = rng.uniform(0, np.pi), np.zeros(2)
    to_quadrant_line_mm = np.minimum(
        abs(canvas.along(angle_rad, hole_mm)),
        abs(canvas.along(angle_rad + QUARTER_TURN_RAD, hole_mm)),
    )
    is_divided = (from_hole_mm > start_mm) & (from_hole_mm < outer_ring_mm)
    to_line_mm = np.where(is_divided, np.minimum(to_ring_mm, to_quadrant_line_mm), to_ring_mm)
    canvas.blend(
        ink, canvas.within(to_line_mm, layout.line_width_mm / 2) * random_opacity(rng, 0.3, 2)
    )


def paint_marks(canvas: Canvas, ink: np.ndarray) -> None:
    """Numerals and logos, and at times artwork."""
    rng = canvas.rng
    mean_count = rng.choice([0.3, 1.5, 4])
    for _ in range(rng.poisson(mean_count)):
        size_px = int(rng.uniform(12, 75) / canvas.mm_per_px)
        top, left = rng.integers(0, canvas.size_px - size_px, 2)
        color = ink
        if rng.random() >= 0.7:  # in a colour of its own
            color = pick_color(rng, walnut=1, black=1, white=1, red=2, other=2)
        window = np.s_[top : top + size_px, left : left + size_px]
        canvas.blend(color, printed_mark(rng, size_px), window)
    if rng.random() < ARTWORK_SHARE:
        _paint_artwork(canvas, ink)


def _paint_artwork(canvas: Canvas, ink: np.ndarray) -> None:
    """Flat shapes of paint, half of them outlined."""
    rng = canvas.rng
    usual_radius_mm = 12
    for _ in range(rng.integers(1, 6)):
        ragged = smooth_noise(rng, canvas.size_px, 11, 11) * 0.3
        distance = canvas.random_blob(rng.uniform(6, 24), max_stretch=3) + ragged
        outside_mm = (distance - 1) * usual_radius_mm
        canvas.blend(any_paint(rng), canvas.within(outside_mm, 0))
        if rng.integers(2):
            canvas.blend(ink, canvas.within(abs(outside_mm), 0.6))
