"""What is around and in front of a board: a table, crockery, people and captions."""

import cv2
import numpy as np
from numpy.random import Generator

from crokinole_imaging.geometry import directions, unit_circle
from training.draws import log_uniform, random_angle_rad, random_opacity
from training.geometry import UP, at_height, regular_polygon
from training.rooms import textures
from training.rooms.boards import TABLE_Z_MM, paint_disc
from training.rooms.painter import NEAR_PLANE_MM, Painter
from training.rooms.textures import any_bgr, pick_bgr

NO_TABLE_SHARE = 0.12
SPARE_DISC_RADIUS_MM = 16
ARMS_OVER_BOARD_SHARE = 0.22


def paint_table(rng: Generator, painter: Painter) -> None:
    if rng.random() < NO_TABLE_SHARE:
        return
    sides = 4 if rng.random() < 0.85 else 40
    half_width_mm = log_uniform(rng, 330, 1056, skew=1.5)
    outline_mm = regular_polygon(sides, random_angle_rad(rng)) * half_width_mm
    outline_mm += rng.normal(0, 30, 2)
    # Nothing of it may lie behind the camera, unless that is above the board.
    nearest_y_mm = min(painter.camera.eye_mm[1] + NEAR_PLANE_MM, -480)
    outline_mm[:, 1] = np.maximum(outline_mm[:, 1], nearest_y_mm)
    edge_bgr, thickness_mm = any_bgr(rng), rng.uniform(10, 50)
    painter.prism(outline_mm, (TABLE_Z_MM - thickness_mm, TABLE_Z_MM), edge_bgr, edge_bgr)
    painter.sheet(textures.cloth(rng, (320, 320)), 1.45 * half_width_mm, TABLE_Z_MM, outline_mm)


def paint_prop(rng: Generator, painter: Painter, xy_mm: np.ndarray, floor_z_mm: float) -> None:
    kind, bgr = rng.random(), any_bgr(rng)
    if kind < 0.3:  # a clear tube of 20s
        radius_mm, top_z_mm = rng.uniform(19, 40), floor_z_mm + rng.uniform(50, 170)
        for layer in range(rng.integers(4)):
            paint_disc(painter, xy_mm, SPARE_DISC_RADIUS_MM, floor_z_mm + 10 * layer, bgr)
        glass, opacity = np.full(3, rng.uniform(130, 240)), rng.uniform(0.1, 0.4)
        painter.cylinder(xy_mm, radius_mm, (floor_z_mm, top_z_mm), glass, glass, opacity)
    elif kind < 0.6:  # a cup or a bowl
        radius_mm, top_z_mm = rng.uniform(30, 75), floor_z_mm + rng.uniform(20, 100)
        painter.cylinder(xy_mm, radius_mm, (floor_z_mm, top_z_mm), wall=bgr * 0.8, top=bgr)
        painter.circle(xy_mm, radius_mm * 0.88, top_z_mm, any_bgr(rng))
    elif kind < 0.85:  # a booklet or a box
        size_mm, angle_deg = rng.uniform(40, 200, 2), rng.uniform(0, 90)
        outline_mm = cv2.boxPoints((xy_mm.tolist(), size_mm.tolist(), angle_deg))
        top_z_mm = floor_z_mm + log_uniform(rng, 1, 40)
        painter.prism(outline_mm, (floor_z_mm, top_z_mm), wall=bgr * 0.7, top=bgr)
    else:  # spare discs
        for _ in range(rng.integers(1, 7)):
            paint_disc(painter, xy_mm + rng.normal(0, 28, 2), SPARE_DISC_RADIUS_MM, floor_z_mm, bgr)


def paint_plate(rng: Generator, painter: Painter, xy_mm: np.ndarray) -> None:
    outline_mm = unit_circle(40) * rng.uniform(80, 220)
    bgr = pick_bgr(rng, maple=2, walnut=2, black=1, white=4, red=0.5, other=2)
    painter.prism(xy_mm + outline_mm, (TABLE_Z_MM, 0), wall=bgr * 0.6, top=bgr)
    for ring_in_radii in sorted(rng.uniform(0.1, 0.97, rng.integers(1, 5)), reverse=True):
        ring_bgr, inside_bgr = any_bgr(rng), bgr * rng.uniform(0.75, 1.1)
        painter.fill(painter.to_pixels(xy_mm + outline_mm * ring_in_radii, 0), ring_bgr)
        painter.fill(painter.to_pixels(xy_mm + outline_mm * (ring_in_radii - 0.02), 0), inside_bgr)


class Player:
    """Someone at the table, whose hands are on the rail, on the board or above it. Sizes in mm."""

    def __init__(self, rng: Generator, seat_rad: float) -> None:
        self.rng, self.seat_rad = rng, seat_rad
        self.skin, self.shirt = textures.skin_bgr(rng), any_bgr(rng)
        self.outward = at_height(directions(seat_rad))
        self.chest = self.outward * rng.uniform(600, 850) + UP * rng.uniform(60, 220)
        self.is_in_front = self.outward[1] < -0.2

    def paint_body(self, painter: Painter) -> None:
        rng, chest, outward = self.rng, self.chest, self.outward
        hips = chest + outward * 120 - UP * 420
        painter.limb(hips, chest, rng.uniform(150, 210), self.shirt)
        head = chest - outward * rng.uniform(0, 110) + UP * 260
        painter.limb(head, head + UP * 50, 88, self.skin)
        hair = head + outward * 25 + UP * 70
        painter.limb(hair, hair + UP * 20, 84, any_bgr(rng))

    def paint_arms(self, painter: Painter) -> None:
        rng, skin, shirt = self.rng, self.skin, self.shirt
        across = np.cross(UP, self.outward)
        for side in (-1, 1):
            shoulder = self.chest + across * side * 190 + UP * 60
            at_rail_mm, over_board_mm = rng.uniform(380, 560), rng.uniform(90, 380)
            is_at_rail = rng.random() < 1 - ARMS_OVER_BOARD_SHARE
            from_hole_mm = at_rail_mm if is_at_rail else over_board_mm
            wrist_xy = directions(self.seat_rad + side * rng.uniform(0, 0.6)) * from_hole_mm
            wrist = at_height(wrist_xy, 35 + 170 * rng.random() ** 3)
            elbow = (shoulder + wrist) / 2 + across * side * 70 - UP * 30
            painter.limb(shoulder, elbow, 50, shirt)
            painter.limb(elbow, wrist, rng.uniform(28, 40), skin if rng.random() < 0.7 else shirt)
            forward = at_height(-directions(self.seat_rad + rng.normal(0, 0.5)), -0.1)
            painter.limb(wrist, wrist + forward * 45, 36, skin)
            for across_mm in (-36, -18, 0, 18, 36):
                knuckle = wrist + forward * 60 + across * across_mm
                tip = knuckle + forward * rng.uniform(15, 70) + rng.normal(0, 9, 3) - UP * 15
                painter.limb(knuckle, tip, 9.5, skin * rng.uniform(0.9, 1.05))


def paint_caption(rng: Generator, painter: Painter) -> None:
    """A bar at the top or the bottom, as a broadcast has."""
    picture_wh = np.array(painter.size_wh)
    left_share, top_share = rng.choice([0, rng.random()]), rng.choice([0.02, rng.uniform(0.7, 0.9)])
    corner_px = picture_wh * [left_share, top_share]
    size_wh = picture_wh * [rng.uniform(0.25, 1), rng.uniform(0.08, 0.2)]
    box_px = corner_px + size_wh * np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    bgr = pick_bgr(rng, black=4, white=2, red=1, other=1)
    painter.fill(box_px, bgr, random_opacity(rng, 0.4, 1.6))
    for _ in range(rng.integers(1, 6)):
        centre_px, size_px = corner_px + size_wh * rng.random(2), size_wh[1] * rng.uniform(0.2, 0.6)
        textures.scribble(rng, painter.bgr, centre_px, size_px, any_bgr(rng))
