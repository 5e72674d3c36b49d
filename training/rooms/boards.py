"""Paints a face as a solid board, with its rail, ditch, hole, pegs and discs."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from crokinole_imaging.geometry import directions, lengths, unit_circle
from training.draws import log_uniform, random_angle_rad, random_opacity
from training.geometry import at_height, regular_polygon
from training.rooms import textures
from training.rooms.faces import FACE_HALF_WIDTH_MM, Face
from training.rooms.painter import Painter
from training.rooms.textures import any_bgr, pick_bgr

TABLE_Z_MM = -30.0
BOARDS_WITH_RAIL_SHARE = 0.92
IMPOSTORS_WITH_RAIL_SHARE = 0.3
PAINTED_HEIGHT_IN_RADII = 0.6  # of a disc
_AROUND_THE_FACE = unit_circle(120)
_AROUND_THE_MOUTH = unit_circle(24)


@dataclass(frozen=True, eq=False)
class Rail:
    """A polygon of walls about the ditch."""

    is_present: bool
    inner_mm: np.ndarray  # (sides, 2) corners
    outer_mm: np.ndarray
    top_z_mm: float
    floor_z_mm: float  # the ditch's
    bgr: np.ndarray
    top_bgr: np.ndarray
    wall_shading: np.ndarray  # (sides,)
    shadow_direction: np.ndarray


@dataclass(frozen=True, eq=False)
class _Discs:
    colors: list[np.ndarray]
    radius_mm: float

    def random_color(self, rng: Generator) -> np.ndarray:
        return self.colors[rng.integers(len(self.colors))]


class _Upright(NamedTuple):
    base_mm: np.ndarray
    radius_mm: float
    height_mm: float
    is_peg: bool


def paint_board(rng: Generator, painter: Painter, face: Face) -> None:
    rail = _random_rail(rng, face)
    colors = [
        pick_bgr(rng, maple=2, walnut=1, black=3, white=1, red=2.5, other=1.5) for _ in range(2)
    ]
    discs = _Discs(colors, radius_mm=(face.hole_radius_mm or 18) * rng.uniform(0.82, 0.93))
    if rail.is_present:
        _paint_ditch(rng, painter, rail)
        _paint_rail(painter, rail, near_half=False)
    if face.edge_radius_mm is not None:
        if rail.is_present:
            _paint_in_ditch(rng, painter, rail, discs, face.edge_radius_mm)
        floor_z_mm = rail.floor_z_mm if rail.is_present else TABLE_Z_MM
        outline_mm = _paint_round_side(rng, painter, face.edge_radius_mm, floor_z_mm, face.wood_bgr)
    else:
        outline_mm = rail.inner_mm if rail.is_present else _slab_outline(rng)
    painter.sheet(face.picture, FACE_HALF_WIDTH_MM, 0, outline_mm)
    if face.hole_radius_mm is not None:
        _paint_hole(rng, painter, face.hole_radius_mm, face.wood_bgr, discs)
    _paint_pegs_and_discs(rng, painter, face, discs)
    if rail.is_present:
        _paint_rail(painter, rail, near_half=True)  # last, since it hides part of the board


def paint_disc(
    painter: Painter, base_mm: np.ndarray, radius_mm: float, floor_z_mm: float, bgr: np.ndarray
) -> None:
    heights_mm = floor_z_mm, floor_z_mm + PAINTED_HEIGHT_IN_RADII * radius_mm
    painter.cylinder(base_mm, radius_mm * 0.95, heights_mm, wall=bgr * 0.75, top=bgr * 0.95 + 12)


def _random_rail(rng: Generator, face: Face) -> Rail:
    sides = rng.choice([48, 8, 4], p=[0.68, 0.29, 0.03])
    corners = regular_polygon(sides, random_angle_rad(rng))
    edge_mm = face.edge_radius_mm
    inside_mm = rng.uniform(312, 352) if edge_mm is None else edge_mm + rng.uniform(30, 65)
    outside_mm = inside_mm + rng.uniform(5, 22)
    share = BOARDS_WITH_RAIL_SHARE if face.is_board else IMPOSTORS_WITH_RAIL_SHARE
    is_present = rng.random() < share
    bgr = face.wood_bgr * rng.uniform(0.8, 1.05)
    if rng.random() < 0.55:  # of another wood
        bgr = pick_bgr(rng, maple=2, walnut=4, black=2.5, white=0.7, red=0.7, other=0.5)
    top_z_mm, ditch_depth_mm = rng.uniform(5, 26), rng.uniform(6, 18)
    shadow_direction, relief = directions(random_angle_rad(rng)), rng.uniform(0.03, 0.22)
    return Rail(
        is_present=is_present,
        inner_mm=corners * inside_mm,
        outer_mm=corners * outside_mm,
        top_z_mm=top_z_mm,
        floor_z_mm=0 if edge_mm is None else -ditch_depth_mm,
        bgr=bgr,
        wall_shading=rng.uniform(0.65, 0.95) + relief * corners @ shadow_direction,
        top_bgr=bgr * rng.uniform(0.9, 1.2),
        shadow_direction=shadow_direction,
    )


def _paint_rail(painter: Painter, rail: Rail, *, near_half: bool) -> None:
    """The near half shows its outer walls, and the far half its inner ones."""
    corners = np.arange(len(rail.inner_mm))
    sides = np.column_stack([corners, np.roll(corners, -1)])
    midpoints_mm = rail.inner_mm[sides].mean(1)
    faces_the_eye = (midpoints_mm * (painter.camera.eye_mm[:2] - midpoints_mm)).sum(1) > 0
    sides = sides[faces_the_eye == near_half]

    inner_top_px = painter.to_pixels(rail.inner_mm, rail.top_z_mm)
    outer_top_px = painter.to_pixels(rail.outer_mm, rail.top_z_mm)
    if near_half:
        foot_px, top_px = painter.to_pixels(rail.outer_mm, TABLE_Z_MM), outer_top_px
    else:
        foot_px, top_px = painter.to_pixels(rail.inner_mm, rail.floor_z_mm), inner_top_px
    for side in sides:
        painter.fill(
            np.vstack([foot_px[side], top_px[side]]), rail.bgr * rail.wall_shading[side[0]]
        )
    for side in sides:
        painter.fill(np.vstack([inner_top_px[side], outer_top_px[side]]), rail.top_bgr)


def _paint_ditch(rng: Generator, painter: Painter, rail: Rail) -> None:
    """The board's shadow on the table, and the ditch's floor."""
    shadow_mm = rail.outer_mm * 1.03 + rail.shadow_direction * 12
    painter.shadow(shadow_mm, TABLE_Z_MM, darkness=rng.random() / 2)
    if rng.random() < 0.3:
        bgr = rail.bgr * rng.uniform(0.6, 1)
    else:
        bgr = pick_bgr(rng, maple=1, walnut=2, black=4, white=1, red=2, other=3)
    floor = textures.wood(rng, bgr, (200, 200), strength=log_uniform(rng, 0.02, 0.24))
    painter.sheet(floor, half_width_mm=480, z_mm=rail.floor_z_mm, outline_mm=rail.inner_mm)


def _paint_in_ditch(
    rng: Generator, painter: Painter, rail: Rail, discs: _Discs, edge_mm: float
) -> None:
    """The surface's shadow, and discs."""
    shadow_mm = _AROUND_THE_FACE * edge_mm * 1.02 + rail.shadow_direction * 5
    painter.shadow(shadow_mm, rail.floor_z_mm, darkness=rng.random() / 2)
    touching_rad = 0.1
    gaps_rad = rng.exponential(0.5, rng.integers(0, 16))
    if rng.integers(2) == 0:  # pushed into a row
        gaps_rad[:] = 0
    for angle_rad in random_angle_rad(rng) + np.cumsum(touching_rad + gaps_rad):
        base_mm = directions(angle_rad) * (edge_mm + discs.radius_mm + rng.uniform(0, 10))
        paint_disc(painter, base_mm, discs.radius_mm, rail.floor_z_mm, discs.random_color(rng))


def _paint_round_side(
    rng: Generator, painter: Painter, edge_mm: float, floor_z_mm: float, wood_bgr: np.ndarray
) -> np.ndarray:
    """The playing surface as a solid. Returns the outline to which its face is cut."""
    side_bgr = wood_bgr * rng.uniform(0.45, 1) if rng.random() < 0.8 else any_bgr(rng)
    outline_mm = _AROUND_THE_FACE * edge_mm
    # A filled outline takes in the pixels that it touches, so it is drawn that much smaller.
    pixel_mm = _AROUND_THE_FACE / painter.camera.px_per_mm(outline_mm, _AROUND_THE_FACE)[:, None]
    painter.prism(outline_mm - pixel_mm, (floor_z_mm, 0), wall=side_bgr, top=wood_bgr)
    return outline_mm - pixel_mm / 2


def _slab_outline(rng: Generator) -> np.ndarray:
    """Ragged, as a slice of a trunk is."""
    corners = 60
    twice_round_mm = np.tile(rng.normal(0, 60, corners), 2)  # so that its ends are smoothed too
    smoothed_mm = np.convolve(twice_round_mm, np.hanning(9) / 4, "same")[corners // 2 :][:corners]
    return unit_circle(corners) * (325 + np.abs(smoothed_mm))[:, None]


def _paint_hole(
    rng: Generator, painter: Painter, radius_mm: float, wood_bgr: np.ndarray, discs: _Discs
) -> None:
    depth_mm = rng.uniform(4, 8)
    mouth_px = painter.to_pixels(_AROUND_THE_MOUTH * (radius_mm - 0.5), 0)
    floor_px = painter.to_pixels(_AROUND_THE_MOUTH * (radius_mm - 1.5), -depth_mm)
    floor_bgr = wood_bgr * rng.uniform(0.75, 1.05) if rng.random() < 0.55 else any_bgr(rng)
    painter.fill(mouth_px, wood_bgr * rng.uniform(0.4, 0.92))
    area, seen_px = cv2.intersectConvexConvex(
        mouth_px.astype(np.float32), floor_px.astype(np.float32)
    )
    if area > 0:
        painter.fill(seen_px.reshape(-1, 2), floor_bgr)
    if rng.random() < 0.15:  # a 20
        bgr = discs.colors[0]
        painter.cylinder(np.zeros(2), discs.radius_mm, (0, 3.5), wall=bgr * 0.7, top=bgr)


def _paint_pegs_and_discs(rng: Generator, painter: Painter, face: Face, discs: _Discs) -> None:
    count = rng.choice([0, 2, 4, 8, 18])
    outwards = directions(np.array([random_angle_rad(rng) for _ in range(count)]))
    discs_mm = outwards * rng.uniform(15, 310, (count, 1))
    if not face.is_board:  # a disc at the centre would pass for a 20
        discs_mm = discs_mm[lengths(discs_mm) > 50]
    peg_bgr = pick_bgr(rng, maple=2, walnut=1.5, black=5, white=1, red=0.5, other=0.3)
    head_bgr = peg_bgr if rng.random() < 0.4 else pick_bgr(rng, maple=3, walnut=1, black=1, white=2)
    peg_radius_mm, peg_height_mm = rng.uniform(2, 5.5), rng.uniform(10, 30)
    peg_opacity = random_opacity(rng, 0.3, 3)
    disc_height_mm = PAINTED_HEIGHT_IN_RADII * discs.radius_mm
    pieces = [_Upright(xy, peg_radius_mm, peg_height_mm, is_peg=True) for xy in face.pegs_mm]
    pieces += [_Upright(xy, discs.radius_mm, disc_height_mm, is_peg=False) for xy in discs_mm]

    shadow_xy, darkness = rng.normal(0, 0.35, 2), rng.uniform(0, 0.4)
    reflectance = 0.35 * rng.random() ** 3
    for base_mm, radius_mm, height_mm, _ in pieces:
        foot_mm = base_mm + unit_circle(10) * (radius_mm + 1)
        painter.shadow(np.vstack([foot_mm, foot_mm + shadow_xy * height_mm]), 0, darkness)
        if reflectance > 0.08:  # its image in the lacquer
            painter.cylinder(base_mm, radius_mm, (0, -height_mm), peg_bgr, peg_bgr, reflectance / 2)

    pieces.sort(key=lambda piece: -painter.depth_mm(at_height(piece.base_mm)))
    for base_mm, radius_mm, height_mm, is_peg in pieces:
        if is_peg:
            wall_bgr = peg_bgr * 0.85
            painter.cylinder(base_mm, radius_mm, (0, height_mm), wall_bgr, head_bgr, peg_opacity)
        else:
            paint_disc(painter, base_mm, radius_mm, 0, discs.random_color(rng))
