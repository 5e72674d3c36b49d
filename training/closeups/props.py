"""What people leave on a board, or hold over it."""

import cv2
import numpy as np
from numpy.random import Generator

from crokinole_imaging.geometry import FULL_TURN_RAD, lengths
from training.closeups.world import WorldBuilder, rounded_profile
from training.colors import any_paint, from_hsv, pick_color, prop_color, white_paint
from training.draws import horizontal_step, log_uniform
from training.geometry import UP, at_height

VESSEL_FLOOR_MM = 2  # its thickness
MAX_TUBE_RADIUS_MM = 24  # a wider vessel flares
_COPPER_BRASS_AND_SILVER = ((20, 0.6), (45, 0.55), (40, 0.05))  # hue in degrees, and saturation


def random_spin(rng: Generator) -> np.ndarray:
    """A rotation about z."""
    rotation, _ = cv2.Rodrigues(UP * rng.uniform(0, FULL_TURN_RAD))
    return rotation


def add_coin(world: WorldBuilder, base_mm: np.ndarray, disc_radius_mm: float) -> float:
    """A coin, a counter or a button. Returns its height."""
    rng = world.rng
    radius_mm, height_mm = disc_radius_mm * rng.uniform(0.5, 0.87), rng.uniform(1.2, 2.8)
    hue_deg, saturation = _COPPER_BRASS_AND_SILVER[rng.integers(3)]
    color = from_hsv(hue_deg, saturation * rng.uniform(0.7, 1.2), rng.uniform(0.45, 0.9))
    if rng.random() < 0.2:
        color = prop_color(rng)
    relief = world.texture(color, grain=0.1 * rng.random(), logo=color * rng.uniform(0.5, 1.3))
    material = world.material(color, texture=relief, texel_mm=0.3, metal=rng.uniform(0, 0.7))
    world.lathe([(radius_mm, 0), (radius_mm, height_mm), (0, height_mm)], material, base_mm)
    return height_mm


def add_cap(world: WorldBuilder, base_mm: np.ndarray, disc_radius_mm: float) -> float:
    """A bottle's cap. Returns its height."""
    rng = world.rng
    color = pick_color(rng, maple=0.3, black=1, white=2, red=2, other=5)
    logo = prop_color(rng) if rng.random() < 0.4 else None
    top = world.material(color, texture=world.texture(color, 0, logo), gloss=rng.random())
    if rng.random() < 0.4:  # a crown cap
        mouth_mm, top_mm = disc_radius_mm, 0.83 * disc_radius_mm
        height_mm, ribs = 0.38 * disc_radius_mm, 21
    else:  # a screw cap
        mouth_mm = top_mm = disc_radius_mm * rng.uniform(0.85, 1.25)
        height_mm, ribs = disc_radius_mm * rng.uniform(0.7, 1.2), int(rng.integers(20, 120))
    wall = world.material(color, ribs=ribs, gloss=rng.random())
    if rng.random() < 0.65:  # the right way up
        profile = [(mouth_mm, 0), (top_mm, height_mm - 0.6), (top_mm - 0.6, height_mm)]
        world.lathe([*profile, (0, height_mm)], [wall, top, top], base_mm)
    else:
        profile = [(top_mm, 0), (mouth_mm, height_mm), (mouth_mm - 1, height_mm), (top_mm - 1, 1)]
        world.lathe([*profile, (0, 1)], [wall, top, top, top], base_mm)
    return height_mm


def add_vessel(
    world: WorldBuilder, base_mm: np.ndarray, radius_mm: float, height_mm: float, *, is_clear: bool
) -> None:
    """A cup, a bowl or a tube; `radius_mm` is that of its floor, inside."""
    rng = world.rng
    if is_clear:
        tint = white_paint(rng) if rng.random() < 0.75 else any_paint(rng)
        body = world.material(tint, opacity=rng.uniform(0.02, 0.2), gloss=1.2, shininess=90)
        brim = world.material(tint, opacity=rng.uniform(0.3, 0.9), gloss=1.5)
    else:
        body = brim = world.material(prop_color(rng), gloss=rng.random())
    flare_mm = height_mm * rng.uniform(0, 0.5) ** 1.5
    mouth_mm = radius_mm + flare_mm if radius_mm > MAX_TUBE_RADIUS_MM else radius_mm
    wall_mm = rng.uniform(1, 4)
    profile = [(radius_mm + wall_mm, 0), (mouth_mm + wall_mm, height_mm), (mouth_mm, height_mm)]
    profile += [(radius_mm, VESSEL_FLOOR_MM), (0, VESSEL_FLOOR_MM)]
    world.lathe(profile, [body, brim, body, body], base_mm)


def add_hand(world: WorldBuilder, knuckle_mm: np.ndarray) -> None:
    """A palm and four fingers, of which one has a joint or its tip at `knuckle_mm`."""
    rng = world.rng
    color = from_hsv(rng.uniform(3, 28), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.95))
    skin = world.material(color, texture=world.texture(color, 0.08 * rng.random()), shininess=8)
    to_wrist = horizontal_step(rng, 1) + UP * rng.uniform(0, 0.8)
    across = np.cross(UP, to_wrist) / lengths(to_wrist[:2])
    radius_mm, placed_finger = rng.uniform(8, 13), rng.integers(4)
    for finger in range(4):
        spacing_mm, set_back_mm = radius_mm * rng.uniform(1.9, 2.3), rng.uniform(-10, 30)
        joint_mm = knuckle_mm + across * (finger - placed_finger) * spacing_mm
        if finger != placed_finger:
            joint_mm += to_wrist * set_back_mm
        joint_mm[2] = max(joint_mm[2], radius_mm)
        world.capsule(joint_mm, joint_mm + to_wrist * 50, radius_mm, skin)
        if rng.random() < 0.5:  # it bends down to the board
            tip_mm = at_height(joint_mm[:2] - to_wrist[:2] * 10, radius_mm)
            world.capsule(joint_mm, tip_mm + horizontal_step(rng, 12), 0.9 * radius_mm, skin)
    palm_mm = knuckle_mm + to_wrist * 70 + across * (1.5 - placed_finger) * 2 * radius_mm
    world.capsule(palm_mm, palm_mm + to_wrist * 120, 33, skin)


def add_block(world: WorldBuilder, base_mm: np.ndarray) -> float:
    """A phone, a coaster, a bag or a ball, big enough to hide a disc. Returns its height."""
    rng = world.rng
    radius_mm, height_mm = rng.uniform(24, 60), rng.uniform(8, 45)
    color = prop_color(rng)
    logo = prop_color(rng) if rng.random() < 0.5 else None
    texture = world.texture(color, grain=0.3 * rng.random(), logo=logo)
    material = world.material(color, texture=texture, texel_mm=rng.uniform(0.4, 1.5))
    wall = rounded_profile(radius_mm, height_mm, rounding_mm=height_mm * rng.uniform(0.05, 0.5))
    _, top_mm = wall[-1]
    stretched_axes = random_spin(rng) * [rng.uniform(1, 2), 1, 1]
    origin_mm = base_mm + horizontal_step(rng, radius_mm * rng.uniform(0, 0.7))
    world.lathe([*wall, (0, top_mm)], material, origin_mm, stretched_axes)
    return height_mm


def add_thread(world: WorldBuilder, through_mm: np.ndarray) -> None:
    """A thread, a hair or a thin cable, in front of whatever is there."""
    rng = world.rng
    half_mm = horizontal_step(rng, 150)
    material = world.material(pick_color(rng, maple=1, walnut=1, black=4, white=2, red=1, other=1))
    world.capsule(through_mm - half_mm, through_mm + half_mm, log_uniform(rng, 0.3, 2.1), material)
