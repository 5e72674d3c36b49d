"""Paints a whole patch in linear light: the board, then shadows, pieces, glare and shade."""

from dataclasses import replace

import numpy as np

from crokinole_imaging.geometry import lengths
from training import face
from training.canvas import Canvas
from training.colors import line_ink, pick_color
from training.layout import Layout
from training.patches.clutter import add_shade, random_glare
from training.patches.pieces import DiscPlace, Piece, random_disc_finish, scatter
from training.patches.recesses import paint_ditch, paint_hole
from training.patches.solids import Finish, cast_shadow, draw_solid

FINISHES_A_PATCH = 3
GLARE_PATCH_SHARE = 0.3
SHADED_PATCH_SHARE = 0.18
MIN_DRAWN_REFLECTANCE = 0.06  # a duller board mirrors no discs


def paint_patch(canvas: Canvas, layout: Layout, disc_count: int) -> list[tuple[Piece, float]]:
    """With about that many discs. Returns those on the canvas, each with the share that shows."""
    rng = canvas.rng
    wood = pick_color(rng, maple=10, walnut=4.5, black=0.7, white=1.5, red=0.2, other=1)
    ink = line_ink(rng, wood)
    finishes = [random_disc_finish(rng, wood) for _ in range(FINISHES_A_PATCH)]
    felt = pick_color(rng, maple=1, walnut=1.5, black=3, white=1, red=2, other=0.7)
    hole_floor = [felt, felt, wood, finishes[0].color][rng.integers(4)]
    face.paint_wood(canvas, wood)
    face.paint_lines(canvas, layout, ink)
    face.paint_marks(canvas, ink)
    ditch = paint_ditch(canvas, layout, wood)
    mouth = paint_hole(canvas, layout, wood, hole_floor)

    pieces = scatter(canvas, layout, finishes, disc_count)
    _paint_shadows_and_reflections(canvas, pieces, ditch, mouth)
    glare = random_glare(canvas) if rng.random() < GLARE_PATCH_SHARE else np.zeros(3, np.float32)
    share_on_discs = rng.uniform(0, 0.7)  # they mirror the lamp too, but less than the lacquer
    canvas.bgr += glare * (1 - share_on_discs)
    discs = _paint_pieces(canvas, pieces, ditch, mouth)
    canvas.bgr += glare * share_on_discs
    if rng.random() < SHADED_PATCH_SHARE:
        add_shade(canvas)
    return discs


def _paint_shadows_and_reflections(
    canvas: Canvas, pieces: list[Piece], ditch: np.ndarray, mouth: np.ndarray
) -> None:
    reflectance = 0.35 * canvas.rng.random() ** 3
    for piece in pieces:
        if piece.solid.floor_mm <= 0:  # all but the pegs' heads
            cast_shadow(canvas, piece.solid, ditch if piece.place is DiscPlace.DITCH else None)
        if piece.place is DiscPlace.HOLE:
            canvas.bgr *= 1 - mouth[..., None] * np.float32(canvas.rng.uniform(0.3, 0.85))
        if piece.place is DiscPlace.SURFACE and reflectance > MIN_DRAWN_REFLECTANCE:
            image = replace(piece.solid, floor_mm=-piece.solid.height_mm)
            draw_solid(
                canvas, image, Finish(piece.finish.color * 0.5, gloss=0, opacity=reflectance)
            )


def _paint_pieces(
    canvas: Canvas, pieces: list[Piece], ditch: np.ndarray, mouth: np.ndarray
) -> list[tuple[Piece, float]]:
    def ditch_first_then_far_to_near(piece: Piece) -> tuple[bool, float]:
        parallax = canvas.camera.parallax(piece.solid.base_mm)
        return piece.place is not DiscPlace.DITCH, -float(lengths(parallax))

    openings: dict[DiscPlace | None, np.ndarray] = {DiscPlace.HOLE: mouth, DiscPlace.DITCH: ditch}
    discs = []
    for piece in sorted(pieces, key=ditch_first_then_far_to_near):
        area_mm2 = draw_solid(canvas, piece.solid, piece.finish, openings.get(piece.place))
        if area_mm2 is not None and piece.is_disc:
            top_area_mm2 = np.pi * piece.solid.radius_mm**2
            discs.append((piece, min(area_mm2 / top_area_mm2, 1)))
    return discs
