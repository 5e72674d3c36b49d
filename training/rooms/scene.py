"""One board in two rooms: from afar for the locator, and from near for the tracer."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from calibration.board import OUTER_RING_MM, QUADRANTS
from calibration.camera import Camera
from crokinole_imaging.geometry import QUARTER_TURN_RAD, unit_circle
from training.draws import log_uniform, random_angle_rad
from training.rooms import exposure, surroundings, textures
from training.rooms.boards import TABLE_Z_MM, paint_board
from training.rooms.faces import Face, random_board, random_impostor
from training.rooms.painter import Painter
from training.shards import Shard

FAR_VIEW_WH = (448, 336)
PEG_ROWS = 12
MAX_ROOM_TILT_DEG = 79
IMPOSTOR_SHARE = 0.14
ROOMS_FROM_A_SEAT_SHARE = 0.5
PROP_ON_BOARD_SHARE = 0.12
CAPTIONED_SHARE = 0.2
_FRAMED_RING_MM = unit_circle(24) * OUTER_RING_MM
_PROP_DIRECTIONS = unit_circle(36)


def make_room(seed: int) -> Shard:
    """A file to itself, without rows: the board's sizes, and for each view a picture and its truth.

    `radii_mm` is indexed by `Circle`. Radii that the board lacks, and pegs past its last, are NaN.
    """
    rng = np.random.default_rng(seed)
    face = random_impostor(rng) if rng.random() < IMPOSTOR_SHARE else random_board(rng)
    pegs_mm = np.full((PEG_ROWS, 2), np.nan)
    pegs_mm[: len(face.pegs_mm)] = face.pegs_mm
    radii_mm = np.array([face.hole_radius_mm, *face.ring_radii_mm, face.edge_radius_mm], float)
    room = {"radii_mm": radii_mm, "pegs_mm": pegs_mm}

    pose = _random_pose(rng)
    views = {"far": _far_view(rng, pose), "near": _near_view(rng, pose)}
    for name, (camera, size_wh) in views.items():
        painter = _paint_room(rng, camera, size_wh, face)
        room[f"{name}_jpeg"] = exposure.photographed(rng, painter.bgr, face.wood_bgr)
        _, room[f"{name}_covered_png"] = cv2.imencode(".png", painter.covered)
        room[f"{name}_homography"] = painter.homography()
    return room


def _random_pose(rng: Generator) -> Camera:
    """It looks along y, and has no lens yet."""
    is_from_a_seat = rng.random() < ROOMS_FROM_A_SEAT_SHARE
    tilt_deg = rng.uniform(58, MAX_ROOM_TILT_DEG) if is_from_a_seat else rng.uniform(0, 62)
    distance_mm = log_uniform(rng, 620, 3410, skew=1.4)
    at_the_hole, _ = cv2.Rodrigues(np.array([np.radians(180 - tilt_deg), 0, 0]))
    roll_rad = rng.normal(0, 0.06) if rng.random() < 0.75 else rng.uniform(-0.8, 0.8)
    pitch_rad, yaw_rad = rng.normal(0, 90 / distance_mm, 2)
    aiming_error, _ = cv2.Rodrigues(np.array([pitch_rad, yaw_rad, roll_rad]))
    _, _, forward = at_the_hole
    return Camera(1.0, np.zeros(2), 0.0, aiming_error @ at_the_hole, -forward * distance_mm)


def _far_view(rng: Generator, pose: Camera) -> tuple[Camera, tuple[int, int]]:
    """A picture of a fixed size, with a board of any size anywhere in it."""
    picture_wh = np.array(FAR_VIEW_WH)
    ring_width_px = log_uniform(rng, 85, 425)
    slack_px = np.maximum(picture_wh - ring_width_px * np.array([0.9, 0.7]), 40)
    centre_px = picture_wh / 2 + slack_px * rng.uniform(-0.5, 0.5, 2)
    return _framed(pose, ring_width_px, centre_px), FAR_VIEW_WH


def _near_view(rng: Generator, pose: Camera) -> tuple[Camera, tuple[int, int]]:
    """A picture that is cut to the board."""
    ring_width_px = rng.uniform(200, 600 if pose.tilt_deg > 55 else 480)
    extent = np.ptp(pose.to_pixels(_FRAMED_RING_MM), axis=0)
    ring_wh = extent / extent.max() * ring_width_px
    width, height = (ring_wh * rng.uniform(1, 1.5, 2) + 24).astype(int).tolist()
    centre_px = np.array([width, height]) / 2 * rng.normal(1, 0.04, 2)
    return _framed(pose, ring_width_px, centre_px), (width, height)


def _framed(pose: Camera, ring_width_px: float, centre_px: np.ndarray) -> Camera:
    """With the outer ring that many pixels across, and centred there."""
    ring = pose.to_pixels(_FRAMED_RING_MM)
    focal_px = ring_width_px / np.ptp(ring, axis=0).max()
    ring_centre = (ring.min(0) + ring.max(0)) / 2
    return replace(pose, focal_px=focal_px, principal_px=centre_px - focal_px * ring_centre)


def _random_seats_rad(rng: Generator, camera: Camera) -> np.ndarray:
    """The furthest first."""
    seats_rad = random_angle_rad(rng) + QUARTER_TURN_RAD * rng.permutation(QUADRANTS)
    seats_rad = seats_rad[: rng.choice([0, 0, 1, 2, 2, 4])]
    if camera.tilt_deg >= 35:  # nobody sits right in front of the camera
        seats_rad = seats_rad[np.sin(seats_rad) > -0.6]
    return seats_rad[np.argsort(-np.sin(seats_rad))]


def _paint_room(rng: Generator, camera: Camera, size_wh: tuple[int, int], face: Face) -> Painter:
    background = textures.clutter(rng, size_wh)
    if rng.random() < 0.35:  # out of focus
        background = cv2.blur(background, (int(rng.integers(2, 9)),) * 2)
    painter = Painter(camera, background)
    seats_rad = _random_seats_rad(rng, camera)
    props_mm = rng.choice(_PROP_DIRECTIONS, rng.integers(6)) * rng.uniform(430, 560)
    is_behind_board = props_mm[:, 1] > 0
    players = [surroundings.Player(rng, seat_rad) for seat_rad in seats_rad]

    for player in players:
        if not player.is_in_front:
            player.paint_body(painter)
    surroundings.paint_table(rng, painter)
    for _ in range(rng.poisson(0.7)):
        behind_or_beside = _PROP_DIRECTIONS[rng.integers(-3, 22)]
        surroundings.paint_plate(rng, painter, behind_or_beside * rng.uniform(620, 1300))
    for xy_mm in props_mm[is_behind_board]:
        surroundings.paint_prop(rng, painter, xy_mm, TABLE_Z_MM)
    paint_board(rng, painter, face)

    painter.is_covering = True
    if rng.random() < PROP_ON_BOARD_SHARE:
        xy_mm = rng.choice(_PROP_DIRECTIONS) * rng.uniform(130, 300)
        surroundings.paint_prop(rng, painter, xy_mm, floor_z_mm=0)
    for xy_mm in props_mm[~is_behind_board]:
        surroundings.paint_prop(rng, painter, xy_mm, TABLE_Z_MM)
    for player in players:
        player.paint_arms(painter)
        if player.is_in_front:
            player.paint_body(painter)
    painter.bgr = exposure.lit(rng, painter)
    if rng.random() < CAPTIONED_SHARE:
        surroundings.paint_caption(rng, painter)
    return painter
