"""A random board with discs on it, and the truth about them."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from training import board, clutter, materials
from training.board import Layout
from training.canvas import MM_PER_PX, Canvas, Finish, Solid

ON_SURFACE, IN_HOLE, IN_DITCH = range(3)


@dataclass(frozen=True)
class Piece:
    solid: Solid
    finish: Finish
    place: int | None  # None for a peg


def _disc_finish(rng: Generator, wood: np.ndarray) -> Finish:
    color = materials.pick_color(rng, (2, 2, 3, 1, 1.5, 2))
    if rng.random() < 0.3:  # cut from the same wood as the board
        color = np.minimum(wood * rng.uniform(0.7, 1.4) * rng.uniform(0.9, 1.15, 3), 0.95)
    return Finish(
        color=color.astype(np.float32),
        grain=0.22 * rng.random() ** 2,
        gloss=rng.uniform(0, 1.1) ** 2,
        shininess=6 * 20 ** rng.random(),
        dish_slope=rng.choice([0, rng.uniform(-0.15, 0.3), rng.uniform(0, 0.7)]).item(),
        dish_share=rng.uniform(0.4, 0.85),
        logo=materials.pick_color(rng, (1, 1, 2, 2, 1, 1)) if rng.random() < 0.15 else None,
    )


def _pegs(rng: Generator, layout: Layout) -> list[Piece]:
    count, start = (12 if rng.random() < 0.1 else 8), rng.uniform(0, 1)
    radius_mm, height_mm = rng.uniform(2.5, 6.5), rng.uniform(13, 32)
    sleeve = Finish(materials.pick_color(rng, (2, 2, 2, 2, 1, 0.5)), gloss=rng.uniform(0, 2))
    sleeve = replace(sleeve, opacity=min(rng.uniform(0.4, 2.5), 1))
    head = Finish(materials.pick_color(rng, (2, 2, 1, 1, 0, 0)), gloss=rng.uniform(1, 5))
    head_mm = radius_mm * rng.choice([0, 0.8, 1, 1.25]).item()
    pegs = []
    for angle in start + np.arange(count) * 2 * np.pi / count:
        xy_mm = layout.radii_mm[0] * np.array([np.cos(angle), np.sin(angle)])
        pegs.append(Piece(Solid(xy_mm, radius_mm, height_mm, radius_mm / 3), sleeve, None))
        if head_mm:
            cap = Solid(xy_mm, head_mm, head_mm * 1.4, head_mm * 0.7, height_mm - head_mm / 2)
            pegs.append(Piece(cap, head, None))
    return pegs


def _scatter(canvas: Canvas, layout: Layout, sides: list[Finish], count: int) -> list[Piece]:
    """Pegs, and up to `count` discs: alone, in huddles, in and over the hole, in the ditch."""
    rng, radius_mm = canvas.rng, layout.disc_mm
    pieces = _pegs(rng, layout)
    disc = Solid(np.zeros(2), radius_mm, layout.disc_height_mm, layout.rounding_mm)

    def add(xy_mm: np.ndarray, floor_mm: float, place: int) -> None:
        clear = (
            np.hypot(*(xy_mm - p.solid.xy_mm)) >= radius_mm + p.solid.radius_mm for p in pieces
        )
        if all(clear):
            finish = sides[rng.integers(len(sides))]
            finish = replace(finish, color=finish.color * float(rng.uniform(0.85, 1.15)))
            pieces.append(Piece(replace(disc, xy_mm=xy_mm, floor_mm=floor_mm), finish, place))

    def step(length_mm: float) -> np.ndarray:
        angle = rng.uniform(0, 2 * np.pi)
        return length_mm * np.array([np.cos(angle), np.sin(angle)])

    if rng.random() < 0.33:
        add(
            step((layout.hole_mm - radius_mm) * rng.random() ** 0.5), -layout.hole_depth_mm, IN_HOLE
        )
    elif rng.random() < 0.35:
        add(step(layout.hole_mm * (0.5 + 1.5 * rng.random() ** 1.5)), 0, ON_SURFACE)
    huddling = rng.uniform(0, 0.7)
    for _ in range(count):
        xy_mm = board.random_spot(canvas)
        if pieces[-1].place is not None and rng.random() < huddling:
            xy_mm = pieces[-1].solid.xy_mm + step(2 * radius_mm + rng.exponential(1.5))
        reach_mm = np.hypot(*xy_mm)
        if layout.hole_mm < reach_mm < layout.edge_mm - 3:
            add(xy_mm, 0, ON_SURFACE)
        elif reach_mm > layout.edge_mm:
            ditch_mm = layout.edge_mm + radius_mm + rng.uniform(0, 14)
            add(xy_mm * ditch_mm / reach_mm, -layout.ditch_depth_mm, IN_DITCH)
    return pieces


def paint_scene(canvas: Canvas, layout: Layout, count: int) -> tuple[list[Piece], list[float]]:
    """Paint a board with about `count` discs. Returns them, and the share of each that shows."""
    rng = canvas.rng
    wood = materials.pick_color(rng, (10, 4.5, 0.7, 1.5, 0.2, 1))
    pale_lines = wood.mean() < 0.05 or rng.random() < 0.15
    ink = materials.pick_color(rng, (1, 0, 0, 2, 0, 0) if pale_lines else (0, 1, 5, 0, 1, 0.3))
    sides = [_disc_finish(rng, wood) for _ in range(3)]
    floor = materials.pick_color(rng, (1, 1.5, 3, 1, 2, 0.7))
    floor = [floor, floor, wood, sides[0].color][rng.integers(4)]
    board.paint_surface(canvas, wood)
    board.paint_lines(canvas, layout, ink)
    board.paint_marks(canvas, ink)
    beyond = board.paint_ditch(canvas, layout, wood)
    mouth = board.paint_hole(canvas, layout, wood, floor)
    pieces = _scatter(canvas, layout, sides, count)
    mirror = 0.35 * rng.random() ** 3
    for piece in pieces:
        if piece.solid.floor_mm <= 0:
            canvas.cast_shadow(piece.solid, beyond if piece.place == IN_DITCH else None)
        if piece.place == IN_HOLE:
            canvas.bgr *= 1 - mouth[..., None] * np.float32(rng.uniform(0.3, 0.85))
        if piece.place == ON_SURFACE and mirror > 0.06:
            image = replace(piece.solid, floor_mm=-piece.solid.height_mm)
            canvas.draw(image, Finish(piece.finish.color * 0.5, gloss=0, opacity=mirror))
    glare = clutter.random_glare(canvas) if rng.random() < 0.3 else np.zeros(3, np.float32)
    veil = rng.uniform(0, 0.7)  # discs mirror the lamp too, but less than the lacquer does
    canvas.bgr += glare * (1 - veil)
    pieces.sort(key=lambda p: (p.place != IN_DITCH, -np.hypot(*canvas.parallax(p.solid.xy_mm))))
    discs, shown = [], []
    for piece in pieces:
        opening = {IN_HOLE: mouth, IN_DITCH: beyond}.get(piece.place or ON_SURFACE)
        drawn = canvas.draw(piece.solid, piece.finish, opening)
        if drawn and piece.place is not None:
            discs.append(piece)
            shown.append(float(drawn[1].sum() * MM_PER_PX**2 / (np.pi * layout.disc_mm**2)))
    canvas.bgr += glare * veil
    if rng.random() < 0.18:
        clutter.add_shade(canvas)
    return discs, shown
