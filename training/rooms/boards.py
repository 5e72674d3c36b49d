"""A random board with its rail, pegs and discs, or a plate or a target that is nearly one."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from crokinole_imaging.geometry import unit_circle
from training import materials
from training.rooms import textures
from training.rooms.painter import Painter
from training.rooms.textures import color

FACE_PX = 640
FACE_REACH_MM = 384.0
FACE_MM_PER_PX = 2 * FACE_REACH_MM / FACE_PX
TABLE_MM = -30.0
_PROFILE_MM = np.arange(0, 1.42 * FACE_REACH_MM, 0.2)
_ORIGIN = np.zeros(2)
_BLACK = np.zeros(3)


@dataclass(frozen=True, eq=False)
class Board:
    """Sizes as they appear once the outer ring is taken to be 304.8 mm."""

    hole_mm: float | None
    rings_mm: tuple[float, float, float]
    edge_mm: float | None  # None if the surface runs on to the rail, or is not round
    pegs_mm: np.ndarray
    surface: np.ndarray
    face: np.ndarray


def _turned(count: int, angle_rad: float) -> np.ndarray:
    angles = angle_rad + np.arange(count) * 2 * np.pi / count
    return np.c_[np.cos(angles), np.sin(angles)]


def _face_px(xy_mm: np.ndarray) -> np.ndarray:
    return xy_mm / FACE_MM_PER_PX + (FACE_PX - 1) / 2


@cache
def _profile_index() -> np.ndarray:
    steps_mm = (np.arange(FACE_PX) - (FACE_PX - 1) / 2) * FACE_MM_PER_PX
    index = np.rint(np.hypot(steps_mm, steps_mm[:, None]) / _PROFILE_MM[1])
    return np.dstack([index, 0 * index]).astype(np.int16)


def _paint_round(face: np.ndarray, bands: list[tuple[float, float, np.ndarray, float]]) -> None:
    """Each band is its inner and outer radius in mm, its colour and its opacity."""
    paint, clear = np.zeros((len(_PROFILE_MM), 3)), np.ones((len(_PROFILE_MM), 3))
    for inner_mm, outer_mm, bgr, opacity in bands:
        overlap_mm = np.minimum(outer_mm, _PROFILE_MM + FACE_MM_PER_PX / 2) - np.maximum(
            inner_mm, _PROFILE_MM - FACE_MM_PER_PX / 2
        )
        cover = np.maximum(overlap_mm, 0)[:, None] / FACE_MM_PER_PX * opacity
        paint, clear = paint + (bgr - paint) * cover, clear * (1 - cover)
    layers = [
        cv2.remap(cv2.convertScaleAbs(profile[None]), _profile_index(), None, cv2.INTER_NEAREST)
        for profile in (paint, 255 * clear)
    ]
    cv2.add(cv2.multiply(face, layers[1], scale=1 / 255), layers[0], face)


def _bare_face(rng: Generator, surface: np.ndarray) -> np.ndarray:
    face = textures.wood(rng, surface, (FACE_PX, FACE_PX), 0.004 * 30 ** rng.random())
    if rng.random() < 0.2:  # veneers or planks, with seams
        along = _turned(1, rng.uniform(0, 7))[0] * 600
        for offset_mm in np.sort(rng.uniform(-350, 350, rng.integers(1, 6))):
            seam = along[::-1] * [-1, 1] * offset_mm / 600 + np.outer([-1, 1], along)
            plank = _face_px(np.vstack([seam, seam[::-1] + along[::-1] * [-2, 2]])).astype("i4")
            tint = np.full_like(face, 128)
            cv2.fillConvexPoly(tint, plank, (128 * rng.uniform(0.8, 1.2),) * 3)
            cv2.polylines(tint, [plank[:2]], False, (rng.uniform(40, 128),) * 3, 1, cv2.LINE_AA)
            face = cv2.multiply(face, tint, scale=1 / 128)
    if rng.random() < 0.15:  # burl and stains
        blotches = cv2.GaussianBlur(textures.clutter(rng, (160, 160)), (0, 0), rng.uniform(0.5, 3))
        share = rng.uniform(0.05, 0.35)
        face = cv2.addWeighted(face, 1 - share, cv2.resize(blotches, face.shape[:2]), share, 0)
    return face


def _ink(rng: Generator, surface: np.ndarray) -> np.ndarray:
    if rng.random() < 0.1:  # a colour as bright as the wood
        ink = color(rng, (0, 0, 0, 0, 1, 3))
        return ink * surface.mean() / ink.mean()
    pale = surface.mean() < 75 or rng.random() < 0.08
    return color(rng, (1, 0, 0, 2, 0, 0.3) if pale else (0, 1.5, 5, 0, 1, 0.7))


def _paint_rings(
    rng: Generator, face: np.ndarray, rings_mm: tuple[float, ...], surface: np.ndarray
) -> tuple[np.ndarray, float]:
    """Lines, zones or both. Returns the ink and how strongly it shows."""
    ink, width_mm = _ink(rng, surface), 0.7 * 7 ** (rng.random() ** 1.3)
    opacity = min(rng.uniform(0.12, 1.5), 1)
    bands = []
    has_zones = rng.random() < 0.16
    if has_zones:
        for inner_mm, outer_mm in zip((-1, *rings_mm), (*rings_mm, 600)):
            bands.append((inner_mm, outer_mm, color(rng), min(rng.uniform(0.15, 1.6), 1)))
    radii_mm = list(rings_mm) if not has_zones or rng.random() < 0.45 else []
    radii_mm += [rng.uniform(20, 55)] * (rng.random() < 0.15)
    radii_mm += [rng.uniform(313, 326)] * (rng.random() < 0.1)
    mixed = rng.random() < 0.12
    for radius_mm in radii_mm:
        own_ink = color(rng) if mixed and rng.random() < 0.5 else ink
        bands.append((radius_mm - width_mm / 2, radius_mm + width_mm / 2, own_ink, opacity))
    _paint_round(face, bands)
    return ink, opacity * min(width_mm / 2, 1)


def _paint_marks(
    rng: Generator, face: np.ndarray, rings_mm: tuple[float, ...], ink: np.ndarray, strength: float
) -> None:
    """Quadrant lines, numerals, logos and artwork."""
    layer, angle_rad = face.copy(), rng.uniform(0, 7)
    if rng.random() < 0.88:
        start_mm = rng.choice([rings_mm[1], rings_mm[0], 20], p=[0.85, 0.08, 0.07])
        directions = _turned(rng.choice([4, 6, 8], p=[0.9, 0.05, 0.05]), angle_rad)
        spokes = _face_px(directions[:, None] * [[start_mm], [rings_mm[2]]]).astype(np.int32)
        cv2.polylines(layer, list(spokes), False, ink.tolist(), rng.integers(1, 3), cv2.LINE_AA)
    cv2.addWeighted(layer, strength, face, 1 - strength, 0, face)
    if rng.random() < 0.3:
        size_px = int(rng.integers(14, 36))
        for radius_mm in rng.choice([40, 70, 150, 255, 315], rng.integers(1, 5), replace=False):
            mark = materials.printed_mark(rng, size_px)[..., None]
            spots = _face_px(_turned(4, angle_rad + np.pi / 4) * radius_mm) - size_px / 2
            for left, top in spots.astype(int):
                window = face[top : top + size_px, left : left + size_px]
                window[:] = window + (ink - window) * mark
    centre_px = rng.normal(FACE_PX / 2, 80, 2)
    for _ in range(rng.choice([0, 3, 25], p=[0.75, 0.17, 0.08])):
        textures.scribble(rng, face, rng.normal(centre_px, 70), rng.uniform(6, 45), color(rng))


def random_board(rng: Generator) -> Board:
    surface = color(rng, (12, 3.5, 0.6, 1.5, 0.3, 1.2))
    rings_mm = (rng.normal(101.6, 1.5), rng.normal(203.2, 1.5), 304.8)
    if rng.random() < 0.4:
        rings_mm = (rng.uniform(72, 128), rng.uniform(172, 228), 304.8)
    face = _bare_face(rng, surface)
    _paint_marks(rng, face, rings_mm, *_paint_rings(rng, face, rings_mm, surface))
    count = rng.choice([8, 12, 0], p=[0.83, 0.07, 0.1])
    pegs_mm = _turned(max(count, 1), rng.uniform(0, 7))[:count] * rings_mm[0]
    pegs_mm *= 1 + rng.normal(0, 0.05) * (rng.random() < 0.1)
    edge_mm = rng.normal(330, 3) if rng.random() < 0.5 else rng.uniform(311, 362)
    hole_mm = rng.normal(17.5, 0.5) if rng.random() < 0.5 else rng.uniform(14, 25)
    return Board(
        hole_mm, rings_mm, edge_mm if rng.random() < 0.87 else None, pegs_mm, surface, face
    )


def random_impostor(rng: Generator) -> Board:
    """A plate, a tray, a clock or a target: round and often ringed, but with no hole or pegs."""
    surface = color(rng, (3, 2, 1, 5, 0.5, 2))
    face = _bare_face(rng, surface)
    rings_mm = (rng.uniform(80, 120), rng.uniform(180, 225), 304.8)
    if rng.random() < 0.55:
        ink, strength = _paint_rings(rng, face, rings_mm, surface)
        if rng.random() < 0.3:
            _paint_marks(rng, face, rings_mm, ink, strength)
    else:
        starts_mm = rng.uniform(45, 330, rng.integers(0, 9))
        _paint_round(face, [(r, r + 60 ** rng.random(), color(rng), 1) for r in starts_mm])
        for _ in range(rng.choice([0, 0, 6, 50])):
            spot = rng.normal(FACE_PX / 2, 110, 2)
            textures.scribble(rng, face, spot, rng.uniform(8, 90), color(rng))
    return Board(None, rings_mm, rng.uniform(312, 370), np.zeros((0, 2)), surface, face)


def paint_board(rng: Generator, painter: Painter, board: Board) -> None:
    sides = rng.choice([48, 8, 4], p=[0.68, 0.29, 0.03])
    corners = _turned(sides, rng.uniform(0, 7)) / np.cos(np.pi / sides)
    inside_mm = board.edge_mm + rng.uniform(30, 65) if board.edge_mm else rng.uniform(312, 352)
    inner, outer = (corners * r for r in (inside_mm, inside_mm + rng.uniform(5, 22)))
    has_rail = rng.random() < (0.92 if board.hole_mm else 0.3)
    rail = board.surface * rng.uniform(0.8, 1.05)
    if rng.random() < 0.55:
        rail = color(rng, (2, 4, 2.5, 0.7, 0.7, 0.5))
    top_mm, floor_mm = rng.uniform(5, 26), -rng.uniform(6, 18) * (board.edge_mm is not None)
    light, relief = _turned(1, rng.uniform(0, 7))[0], rng.uniform(0.03, 0.22)
    wall_shades = rng.uniform(0.65, 0.95) + relief * corners @ light
    rail_top = rail * rng.uniform(0.9, 1.2)
    discs = [color(rng, (2, 1, 3, 1, 2.5, 1.5)) for _ in range(2)]
    disc_mm = (board.hole_mm or 18) * rng.uniform(0.82, 0.93)

    def paint_rail(*, near: bool) -> None:
        """Its near half comes last, since it hides part of the board."""
        ends = np.c_[np.arange(sides), np.arange(1, sides + 1) % sides]
        normals = corners[ends].mean(1)
        is_near = (normals * (painter.camera.eye_mm[:2] - inner[ends].mean(1))).sum(1) > 0
        lip, brim = painter.pixels(inner, top_mm), painter.pixels(outer, top_mm)
        foot = painter.pixels(outer, TABLE_MM) if near else painter.pixels(inner, floor_mm)
        for end in ends[is_near == near]:
            wall = np.vstack([foot[end], (brim if near else lip)[end]])
            painter.fill(wall, rail * wall_shades[end[0]])
        for end in ends[is_near == near]:
            painter.fill(np.vstack([lip[end], brim[end]]), rail_top)

    if has_rail:
        painter.fill(painter.pixels(outer * 1.03 + light * 12, TABLE_MM), _BLACK, rng.random() / 2)
        ditch = rail * rng.uniform(0.6, 1) if rng.random() < 0.3 else color(rng, (1, 2, 4, 1, 2, 3))
        ditch_face = textures.wood(rng, ditch, (200, 200), 0.02 * 12 ** rng.random())
        painter.sheet(ditch_face, 480, floor_mm, inner)
        paint_rail(near=False)
    if board.edge_mm:
        outline_mm = unit_circle(120) * board.edge_mm
        if has_rail:
            shadow = painter.pixels(outline_mm * 1.02 + light * 5, floor_mm)
            painter.fill(shadow, _BLACK, rng.random() / 2)
            _paint_ditch_discs(rng, painter, discs, disc_mm, board.edge_mm, floor_mm)
        side = board.surface * rng.uniform(0.45, 1) if rng.random() < 0.8 else color(rng)
        heights_mm = (floor_mm if has_rail else TABLE_MM, 0)
        # A filled outline takes in the pixels that it touches, so it is drawn that much smaller.
        pixel_mm = 1 / painter.camera.px_per_mm(outline_mm, unit_circle(120))[:, None]
        painter.prism(outline_mm - unit_circle(120) * pixel_mm, heights_mm, side, board.surface)
        outline_mm -= unit_circle(120) * pixel_mm / 2
    elif has_rail:
        outline_mm = inner
    else:  # a slab
        ragged = np.convolve(np.tile(rng.normal(0, 60, 60), 2), np.hanning(9) / 4, "same")[30:90]
        outline_mm = unit_circle(60) * (325 + np.abs(ragged))[:, None]
    painter.sheet(board.face, FACE_REACH_MM, 0, outline_mm)
    _paint_hole(rng, painter, board, discs, disc_mm)
    _paint_pieces(rng, painter, board, discs, disc_mm)
    if has_rail:
        paint_rail(near=True)


def paint_disc(
    painter: Painter, xy_mm: np.ndarray, radius_mm: float, floor_mm: float, bgr: np.ndarray
) -> None:
    heights_mm = (floor_mm, floor_mm + 0.6 * radius_mm)
    painter.cylinder(xy_mm, radius_mm * 0.95, heights_mm, bgr * 0.75, bgr * 0.95 + 12)


def _paint_ditch_discs(
    rng: Generator,
    painter: Painter,
    colors: list[np.ndarray],
    disc_mm: float,
    edge_mm: float,
    floor_mm: float,
) -> None:
    gaps_rad = 0.1 + rng.exponential(0.5, rng.integers(0, 16)) * rng.integers(0, 2)
    for angle_rad in rng.uniform(0, 7) + np.cumsum(gaps_rad):
        xy_mm = _turned(1, angle_rad)[0] * (edge_mm + disc_mm + rng.uniform(0, 10))
        paint_disc(painter, xy_mm, disc_mm, floor_mm, colors[rng.integers(2)])


def _paint_hole(
    rng: Generator, painter: Painter, board: Board, colors: list[np.ndarray], disc_mm: float
) -> None:
    if board.hole_mm is None:
        return
    mouth = painter.pixels(unit_circle(24) * (board.hole_mm - 0.5), 0)
    bottom = painter.pixels(unit_circle(24) * (board.hole_mm - 1.5), -rng.uniform(4, 8))
    floor = board.surface * rng.uniform(0.75, 1.05) if rng.random() < 0.55 else color(rng)
    painter.fill(mouth, board.surface * rng.uniform(0.4, 0.92))
    area, seen = cv2.intersectConvexConvex(mouth.astype("f4"), bottom.astype("f4"))
    if area > 0:
        painter.fill(seen.reshape(-1, 2), floor)
    if rng.random() < 0.15:
        painter.cylinder(_ORIGIN, disc_mm, (0, 3.5), colors[0] * 0.7, colors[0])


def _paint_pieces(
    rng: Generator, painter: Painter, board: Board, colors: list[np.ndarray], disc_mm: float
) -> None:
    """Pegs and discs, the furthest first."""
    count = rng.choice([0, 2, 4, 8, 18])
    angles = rng.uniform(0, 7, count)
    spots_mm = np.c_[np.cos(angles), np.sin(angles)] * rng.uniform(15, 310, (count, 1))
    if board.hole_mm is None:  # a disc in the middle would pass for a 20
        spots_mm = spots_mm[np.hypot(*spots_mm.T) > 50]
    peg = color(rng, (2, 1.5, 5, 1, 0.5, 0.3))
    head = peg if rng.random() < 0.4 else color(rng, (3, 1, 1, 2, 0, 0))
    peg_mm, height_mm = rng.uniform(2, 5.5), rng.uniform(10, 30)
    opacity = min(rng.uniform(0.3, 3), 1)
    fall_mm, darkness = rng.normal(0, 0.35, 2), rng.uniform(0, 0.4)
    mirror = 0.35 * rng.random() ** 3
    pieces = [(xy, peg_mm, height_mm) for xy in board.pegs_mm]
    pieces += [(xy, disc_mm, 0.6 * disc_mm) for xy in spots_mm]
    for xy_mm, radius_mm, tall_mm in pieces:
        foot = xy_mm + unit_circle(10) * (radius_mm + 1)
        shadow = painter.pixels(np.vstack([foot, foot + fall_mm * tall_mm]), 0)
        painter.fill(shadow, _BLACK, darkness)
        if mirror > 0.08:
            painter.cylinder(xy_mm, radius_mm, (0, -tall_mm), peg, peg, mirror / 2)
    pieces.sort(key=lambda piece: -painter.depth_mm(np.r_[piece[0], 0]))
    for xy_mm, radius_mm, tall_mm in pieces:
        if radius_mm == peg_mm:
            painter.cylinder(xy_mm, radius_mm, (0, tall_mm), peg * 0.85, head, opacity)
        else:
            paint_disc(painter, xy_mm, radius_mm, 0, colors[rng.integers(2)])
