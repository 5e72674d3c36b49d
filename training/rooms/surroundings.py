"""What is around and in front of a board: a table, crockery, people, captions and light."""

import cv2
import numpy as np
from numpy.random import Generator

from crokinole_imaging.geometry import directions, unit_circle
from training.rooms import textures
from training.rooms.boards import TABLE_MM, paint_disc
from training.rooms.painter import Painter
from training.rooms.textures import color

_UP = np.array([0, 0, 1.0])


def paint_table(rng: Generator, painter: Painter) -> None:
    if rng.random() < 0.12:
        return
    sides, half_mm = (4 if rng.random() < 0.85 else 40), 330 * 3.2 ** (rng.random() ** 1.5)
    angles = rng.uniform(0, 7) + np.arange(sides) * 2 * np.pi / sides
    outline_mm = directions(angles) * half_mm / np.cos(np.pi / sides) + rng.normal(0, 30, 2)
    # Nothing of it may lie behind the camera.
    outline_mm[:, 1] = np.maximum(outline_mm[:, 1], min(painter.camera.eye_mm[1] + 60, -480))
    rim = color(rng)
    painter.prism(outline_mm, (TABLE_MM - rng.uniform(10, 50), TABLE_MM), rim, rim)
    painter.sheet(textures.cloth(rng, (320, 320)), 1.45 * half_mm, TABLE_MM, outline_mm)


def paint_thing(rng: Generator, painter: Painter, xy_mm: np.ndarray, floor_mm: float) -> None:
    """A cup, a clear tube of 20s, a bowl, a booklet or spare discs."""
    kind, bgr = rng.random(), color(rng)
    if kind < 0.3:
        radius_mm, top_mm = rng.uniform(19, 40), floor_mm + rng.uniform(50, 170)
        for level in range(rng.integers(4)):
            paint_disc(painter, xy_mm, 16, floor_mm + 10 * level, bgr)
        glass = np.full(3, rng.uniform(130, 240))
        painter.cylinder(xy_mm, radius_mm, (floor_mm, top_mm), glass, glass, rng.uniform(0.1, 0.4))
    elif kind < 0.6:
        radius_mm, top_mm = rng.uniform(30, 75), floor_mm + rng.uniform(20, 100)
        painter.cylinder(xy_mm, radius_mm, (floor_mm, top_mm), bgr * 0.8, bgr)
        painter.circle(xy_mm, radius_mm * 0.88, top_mm, color(rng))
    elif kind < 0.85:
        box = (xy_mm.tolist(), rng.uniform(40, 200, 2).tolist(), rng.uniform(0, 90))
        painter.prism(cv2.boxPoints(box), (floor_mm, floor_mm + 40 ** rng.random()), bgr * 0.7, bgr)
    else:
        for _ in range(rng.integers(1, 7)):
            paint_disc(painter, xy_mm + rng.normal(0, 28, 2), 16, floor_mm, bgr)


def paint_plate(rng: Generator, painter: Painter, xy_mm: np.ndarray) -> None:
    radius_mm, bgr = rng.uniform(80, 220), color(rng, (2, 2, 1, 4, 0.5, 2))
    rim = xy_mm + unit_circle(40) * radius_mm
    painter.prism(rim, (TABLE_MM, 0), bgr * 0.6, bgr)
    for share in np.sort(rng.uniform(0.1, 0.97, rng.integers(1, 5)))[::-1]:
        for size, shade in ((share, color(rng)), (share - 0.02, bgr * rng.uniform(0.75, 1.1))):
            painter.fill(painter.pixels(xy_mm + (rim - xy_mm) * size, 0), shade)


class Player:
    """Someone at the table, whose hands are on the rail, on the board or above it."""

    def __init__(self, rng: Generator, seat_rad: float) -> None:
        self.rng, self.seat_rad = rng, seat_rad
        self.skin, self.shirt = textures.skin(rng), color(rng)
        self.outward = np.append(directions(seat_rad), 0)
        self.chest = self.outward * rng.uniform(600, 850) + _UP * rng.uniform(60, 220)
        self.is_in_front = self.outward[1] < -0.2

    def paint_body(self, painter: Painter) -> None:
        rng, chest, outward = self.rng, self.chest, self.outward
        painter.limb(chest + outward * 120 - _UP * 420, chest, rng.uniform(150, 210), self.shirt)
        head = chest - outward * rng.uniform(0, 110) + _UP * 260
        painter.limb(head, head + _UP * 50, 88, self.skin)
        painter.limb(head + outward * 25 + _UP * 70, head + outward * 25 + _UP * 90, 84, color(rng))

    def paint_arms(self, painter: Painter) -> None:
        rng, skin, shirt = self.rng, self.skin, self.shirt
        across = np.cross(_UP, self.outward)
        for side in (-1, 1):
            shoulder = self.chest + across * side * 190 + _UP * 60
            reach_mm = rng.choice([rng.uniform(380, 560), rng.uniform(90, 380)], p=[0.78, 0.22])
            wrist_mm = directions(self.seat_rad + side * rng.uniform(0, 0.6)) * reach_mm
            wrist = np.append(wrist_mm, 35 + 170 * rng.random() ** 3)
            elbow = (shoulder + wrist) / 2 + across * side * 70 - _UP * 30
            painter.limb(shoulder, elbow, 50, shirt)
            painter.limb(elbow, wrist, rng.uniform(28, 40), skin if rng.random() < 0.7 else shirt)
            forward = np.append(-directions(self.seat_rad + rng.normal(0, 0.5)), -0.1)
            painter.limb(wrist, wrist + forward * 45, 36, skin)
            for place_mm in (-36, -18, 0, 18, 36):
                knuckle = wrist + forward * 60 + across * place_mm
                tip = knuckle + forward * rng.uniform(15, 70) + rng.normal(0, 9, 3) - _UP * 15
                painter.limb(knuckle, tip, 9.5, skin * rng.uniform(0.9, 1.05))


def paint_caption(rng: Generator, painter: Painter) -> None:
    size = np.array(painter.size_wh)
    corner = size * [rng.choice([0, rng.random()]), rng.choice([0.02, rng.uniform(0.7, 0.9)])]
    extent = size * [rng.uniform(0.25, 1), rng.uniform(0.08, 0.2)]
    box = corner + extent * np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    painter.fill(box, color(rng, (0, 0, 4, 2, 1, 1)), min(rng.uniform(0.4, 1.6), 1))
    for _ in range(rng.integers(1, 6)):
        spot = corner + extent * rng.random(2)
        textures.scribble(rng, painter.bgr, spot, extent[1] * rng.uniform(0.2, 0.6), color(rng))


def light(rng: Generator, painter: Painter) -> np.ndarray:
    """The picture under uneven light, hard shadows and the glare of lamps in the lacquer."""
    small_wh = (painter.size_wh[0] // 4, painter.size_wh[1] // 4)
    field = rng.normal(0, rng.uniform(0.02, 0.22), (3, 4)).astype(np.float32)
    gain = np.exp(cv2.resize(field, small_wh, interpolation=cv2.INTER_CUBIC))

    def patch(size_mm: float, stretch: float) -> np.ndarray:
        outline_mm = unit_circle(rng.choice([4, 16])) * size_mm * [1, stretch]
        turn = cv2.getRotationMatrix2D((0, 0), rng.normal(0, 50), 1)[:, :2]
        pixels = painter.pixels(outline_mm @ turn + rng.normal(0, 150, 2), 0) / 4
        mask = cv2.fillConvexPoly(np.zeros_like(gain), pixels.astype(np.int32), 1.0)
        return cv2.GaussianBlur(mask, (0, 0), 0.5 + small_wh[0] / 18 * rng.random() ** 2)

    for _ in range(rng.poisson(0.5)):
        gain *= 1 - rng.uniform(0.1, 0.5) * patch(rng.uniform(25, 150), rng.uniform(1, 6))
    glare = np.zeros_like(gain)
    for _ in range(rng.poisson(0.6)):
        glare += rng.uniform(0.1, 1) * patch(rng.uniform(15, 120), rng.uniform(1, 3.5))
    glare = np.minimum(glare, 0.95)
    layers = [
        cv2.resize(cv2.merge([cv2.convertScaleAbs(layer)] * 3), painter.size_wh)
        for layer in (128 * gain * (1 - 0.8 * glare), 215 * glare)
    ]
    return cv2.add(cv2.multiply(painter.bgr, layers[0], scale=1 / 128), layers[1])
