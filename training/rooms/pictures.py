"""Training examples: a room from afar for the locator, and its board from near for the tracer."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from calibration.board import OUTER_RING_MM
from calibration.camera import Camera
from crokinole_imaging.geometry import unit_circle
from training.rooms import surroundings, textures
from training.rooms.boards import TABLE_MM, Board, paint_board, random_board, random_impostor
from training.rooms.painter import Painter

ROOM_WH = (448, 336)
MAX_PEGS = 12
MAX_TILT_DEG = 79
IMPOSTOR_SHARE = 0.14


def _random_pose(rng: Generator) -> Camera:
    """It looks along y. Half of all views are from a seat."""
    tilt_deg = rng.uniform(58, MAX_TILT_DEG) if rng.random() < 0.5 else rng.uniform(0, 62)
    distance_mm = 620 * 5.5 ** (rng.random() ** 1.4)
    level = cv2.Rodrigues(np.array([np.pi / 2 + np.radians(90 - tilt_deg), 0, 0]))[0]
    roll_rad = rng.normal(0, 0.06) if rng.random() < 0.75 else rng.uniform(-0.8, 0.8)
    aim = cv2.Rodrigues(np.r_[rng.normal(0, 90 / distance_mm, 2), roll_rad])[0]
    return Camera(1.0, np.zeros(2), 0.0, aim @ level, -level[2] * distance_mm)


def _framed(pose: Camera, ring_px: float, centre_px: np.ndarray) -> Camera:
    """With the outer ring that many pixels across, and centred there."""
    ring = pose.to_pixels(unit_circle(24) * OUTER_RING_MM)
    focal_px = ring_px / np.ptp(ring, axis=0).max()
    middle = (ring.min(0) + ring.max(0)) / 2
    return replace(pose, focal_px=focal_px, principal_px=centre_px - focal_px * middle)


def _paint(rng: Generator, camera: Camera, size_wh: tuple[int, int], board: Board) -> Painter:
    background = textures.clutter(rng, size_wh)
    if rng.random() < 0.35:
        background = cv2.blur(background, (int(rng.integers(2, 9)),) * 2)
    painter = Painter(camera, background)
    seats = rng.uniform(0, 7) + np.pi / 2 * rng.permutation(4)[: rng.choice([0, 0, 1, 2, 2, 4])]
    # Nobody sits right in front of the camera.
    seats = seats[(np.sin(seats) > -0.6) | (camera.tilt_deg < 35)]
    spots_mm = unit_circle(36)[rng.integers(36, size=rng.integers(6))] * rng.uniform(430, 560)
    players = [surroundings.Player(rng, seat) for seat in seats[np.argsort(-np.sin(seats))]]
    for player in players:
        if not player.is_in_front:
            player.paint_body(painter)
    surroundings.paint_table(rng, painter)
    for _ in range(rng.poisson(0.7)):
        spot_mm = unit_circle(36)[rng.integers(-3, 22)] * rng.uniform(620, 1300)
        surroundings.paint_plate(rng, painter, spot_mm)
    for spot_mm in spots_mm[spots_mm[:, 1] > 0]:
        surroundings.paint_thing(rng, painter, spot_mm, TABLE_MM)
    paint_board(rng, painter, board)
    painter.is_covering = True
    if rng.random() < 0.12:
        spot_mm = unit_circle(36)[rng.integers(36)] * rng.uniform(130, 300)
        surroundings.paint_thing(rng, painter, spot_mm, 0)
    for spot_mm in spots_mm[spots_mm[:, 1] <= 0]:
        surroundings.paint_thing(rng, painter, spot_mm, TABLE_MM)
    for player in players:
        player.paint_arms(painter)
        if player.is_in_front:
            player.paint_body(painter)
    painter.bgr = surroundings.light(rng, painter)
    if rng.random() < 0.2:
        surroundings.paint_caption(rng, painter)
    return painter


def _photographed(rng: Generator, bgr: np.ndarray, surface: np.ndarray) -> np.ndarray:
    """As a JPEG file. A camera that exposes for a dim room burns a pale board out."""
    bgr = cv2.GaussianBlur(bgr, (5, 5), 0.35 + rng.random() ** 3)
    cast = np.exp(rng.normal(0, 0.08) * np.array([1, 0, -1]) + rng.normal(0, 0.025, 3))
    gain = np.exp(rng.normal(0.05, 0.25))
    if rng.random() < 0.3:
        gain = min(rng.uniform(225, 290) / surface.max(), 1.9)
    levels = np.linspace(0, 1, 256)[:, None, None] * cast * gain
    if rng.random() < 0.4:  # a knee, which flattens what is bright
        levels = np.minimum(levels, 0.75 + (levels - 0.75) * rng.uniform(0.3, 0.8))
    bgr = cv2.LUT(bgr, cv2.convertScaleAbs(255 * levels ** rng.uniform(0.8, 1.3)))
    if rng.random() < 0.4:
        sharpness = rng.uniform(0.2, 1.2)
        bgr = cv2.addWeighted(bgr, 1 + sharpness, cv2.blur(bgr, (3, 3)), -sharpness, 0)
    noise = cv2.merge([rng.integers(0, 256, bgr.shape[:2], np.uint8)] * 3)
    grain = 0.07 * rng.random() ** 3
    bgr = cv2.addWeighted(bgr, 1, noise, grain, -128 * grain)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(45, 95))])[1]


def make_example(seed: int) -> dict[str, np.ndarray]:
    """Both views of one board. Radii that it lacks, and pegs past its last, are NaN."""
    rng = np.random.default_rng(seed)
    board = random_impostor(rng) if rng.random() < IMPOSTOR_SHARE else random_board(rng)
    pose = _random_pose(rng)
    pegs_mm = np.full((MAX_PEGS, 2), np.nan)
    pegs_mm[: len(board.pegs_mm)] = board.pegs_mm
    example = {
        "radii_mm": np.array([board.hole_mm, *board.rings_mm, board.edge_mm], float),
        "pegs_mm": pegs_mm,
    }

    ring_px = 85 * 5 ** rng.random()
    slack_px = np.maximum(np.array(ROOM_WH) - ring_px * np.array([0.9, 0.7]), 40)
    far = _framed(pose, ring_px, np.array(ROOM_WH) / 2 + slack_px * rng.uniform(-0.5, 0.5, 2))
    ring_px = rng.uniform(200, 600) if pose.tilt_deg > 55 else rng.uniform(200, 480)
    extent = np.ptp(pose.to_pixels(unit_circle(24) * OUTER_RING_MM), axis=0)
    near_wh = (extent / extent.max() * ring_px * rng.uniform(1, 1.5, 2) + 24).astype(int)
    near = _framed(pose, ring_px, near_wh / 2 * rng.normal(1, 0.04, 2))
    for name, camera, size_wh in (("far", far, ROOM_WH), ("near", near, tuple(near_wh.tolist()))):
        painter = _paint(rng, camera, size_wh, board)
        example[f"{name}_jpeg"] = _photographed(rng, painter.bgr, board.surface)
        example[f"{name}_covered_png"] = cv2.imencode(".png", painter.covered)[1]
        example[f"{name}_homography"] = painter.homography()
    return example
