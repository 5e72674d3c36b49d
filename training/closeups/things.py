"""The solids of the game, and the things that people leave on a board."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from crokinole_imaging.geometry import directions
from training import materials
from training.board import Layout
from training.canvas import MM_PER_PX
from training.closeups.stage import Stage, rounded_profile

ANYTHING = (0.7, 0.7, 2, 2, 1.5, 4)  # odds of pale wood, dark wood, black, white, red, any paint
_UP = np.array([0, 0, 1.0])


def sideways(rng: Generator, length_mm: float) -> np.ndarray:
    """A level step in any direction."""
    return np.append(directions(rng.uniform(0, 2 * np.pi)) * length_mm, 0)


def spun(rng: Generator) -> np.ndarray:
    return cv2.Rodrigues(_UP * rng.uniform(0, 2 * np.pi))[0]


@dataclass(frozen=True, eq=False)
class DiscSet:
    """One side's discs."""

    color: np.ndarray
    material: int
    profile: np.ndarray

    @classmethod
    def random(cls, stage: Stage, layout: Layout, wood: np.ndarray) -> "DiscSet":
        rng = stage.rng
        color = materials.pick_color(rng, (2, 1.5, 3, 1, 2, 2.5))
        if rng.random() < 0.25:  # cut from the same wood as the board
            color = np.minimum(wood * rng.uniform(0.7, 1.35) * rng.uniform(0.9, 1.15, 3), 0.95)
        logo = materials.pick_color(rng, (1, 1, 2, 2, 1, 1)) if rng.random() < 0.13 else None
        material = stage.material(
            color,
            texture=stage.texture(color, 0.2 * rng.random() ** 2, logo),
            gloss=rng.uniform(0.1, 1.15) ** 2,
            shininess=6 * 25 ** rng.random(),
        )
        wall = rounded_profile(layout.disc_mm, layout.disc_height_mm, layout.rounding_mm)
        dish_mm = rng.choice([0, rng.uniform(-0.6, 0.9), rng.uniform(0, 2)])
        lip_mm, top_mm = wall[-1, 0] * rng.uniform(0.55, 0.97), wall[-1, 1]
        dish = [(lip_mm, top_mm), (0.6 * lip_mm, top_mm - 0.7 * dish_mm), (0, top_mm - dish_mm)]
        return cls(color, material, np.vstack([wall, dish]))

    def add(self, stage: Stage, base_mm: np.ndarray, tipped: np.ndarray | None = None) -> None:
        axes = spun(stage.rng) if tipped is None else tipped @ spun(stage.rng)
        stage.lathe(self.profile, self.material, base_mm, axes)


def add_board(
    stage: Stage, layout: Layout, wood: np.ndarray, floor: np.ndarray, seen_mm: float
) -> None:
    """The board as far out as it is seen. The hole's floor is bare, painted or padded with felt."""
    rng = stage.rng
    gloss, shininess = rng.uniform(0, 1.1) ** 1.5, 12 * 25 ** rng.random()
    face = stage.material(
        np.ones(3), texture=0, texel_mm=MM_PER_PX, gloss=gloss, shininess=shininess
    )
    cut = stage.material(wood * rng.uniform(0.5, 1.1), gloss=0.3 * gloss)
    logo = materials.pick_color(rng, ANYTHING) if rng.random() < 0.07 else None
    bottom = stage.material(
        floor, texture=stage.texture(floor, 0.25 * rng.random() ** 2, logo), gloss=rng.random() ** 4
    )
    wall = bottom if rng.random() < 0.25 else cut
    under = wall if rng.random() < 0.5 else stage.material(materials.pick_color(rng, ANYTHING))
    ditch = stage.material(materials.pick_color(rng, (2, 2, 4, 1, 2, 2)))
    rail = stage.material(materials.pick_color(rng, (3, 3, 2, 1, 0.5, 0.5)), gloss=gloss)

    hole_mm, depth_mm, bevel_mm = layout.hole_mm, layout.hole_depth_mm, 0.05 + rng.random() ** 3
    rail_mm, rail_top_mm = layout.edge_mm + rng.uniform(42, 65), rng.uniform(5, 22)
    pad_mm = hole_mm - 0.05 - 3 * rng.random() ** 2 * (rng.random() < 0.45)
    pad_top_mm = 0.02 + 1.5 * rng.random() ** 2 - depth_mm
    stage.lathe([(layout.edge_mm, 0), (hole_mm + bevel_mm, 0)], face, np.zeros(3))
    hole = [(hole_mm + bevel_mm, 0), (hole_mm, -bevel_mm), (hole_mm, -depth_mm)]
    hole += [(pad_mm, -depth_mm), (pad_mm, pad_top_mm), (0, pad_top_mm)]
    stage.lathe(hole, [cut, wall, under, bottom, bottom], np.zeros(3))
    if seen_mm > layout.edge_mm:
        rim = [(rail_mm + 12, -60), (rail_mm + 12, rail_top_mm), (rail_mm, rail_top_mm)]
        rim += [(r_mm, -layout.ditch_depth_mm) for r_mm in (rail_mm, layout.edge_mm)]
        stage.lathe([*rim, (layout.edge_mm, 0)], [rail, rail, rail, ditch, cut], np.zeros(3))


def add_pegs(stage: Stage, places_mm: np.ndarray) -> None:
    rng = stage.rng
    radius_mm, height_mm = rng.uniform(2.5, 6), rng.uniform(13, 30)
    sleeve = stage.material(
        materials.pick_color(rng, (2, 1.5, 4, 1.5, 0.7, 0.3)),
        gloss=rng.uniform(0, 1.5),
        opacity=min(rng.uniform(0.2, 3), 1),
    )
    metal = materials.pick_color(rng, (2, 1, 1, 2, 0, 0))
    head = stage.material(metal, metal=rng.random(), gloss=1, shininess=40)
    head_mm = radius_mm * rng.uniform(0.6, 1.25)
    profile = [(radius_mm, 0), (radius_mm, height_mm), (head_mm, height_mm)]
    profile += [(0.7 * head_mm, height_mm + 0.5 * head_mm), (0, height_mm + 0.7 * head_mm)]
    tip = head if rng.random() < 0.65 else sleeve
    for xy_mm in places_mm:
        stage.lathe(profile, [sleeve, sleeve, tip, tip], np.append(xy_mm, 0))


def add_coin(stage: Stage, base_mm: np.ndarray, disc_mm: float) -> float:
    """A coin, a counter or a button. Returns its height."""
    rng = stage.rng
    radius_mm, height_mm = disc_mm * rng.uniform(0.5, 0.87), rng.uniform(1.2, 2.8)
    hue, saturation = [(20, 0.6), (45, 0.55), (40, 0.05)][rng.integers(3)]
    color = materials.paint(hue, saturation * rng.uniform(0.7, 1.2), rng.uniform(0.45, 0.9))
    if rng.random() < 0.2:
        color = materials.pick_color(rng, ANYTHING)
    relief = stage.texture(color, 0.1 * rng.random(), color * rng.uniform(0.5, 1.3))
    material = stage.material(color, texture=relief, texel_mm=0.3, metal=rng.uniform(0, 0.7))
    stage.lathe([(radius_mm, 0), (radius_mm, height_mm), (0, height_mm)], material, base_mm)
    return height_mm


def add_cap(stage: Stage, base_mm: np.ndarray, disc_mm: float) -> float:
    """A bottle's crown or screw cap, either way up. Returns its height."""
    rng = stage.rng
    color = materials.pick_color(rng, (0.3, 0, 1, 2, 2, 5))
    logo = materials.pick_color(rng, ANYTHING) if rng.random() < 0.4 else None
    top = stage.material(color, texture=stage.texture(color, 0, logo), gloss=rng.random())
    if rng.random() < 0.4:
        foot_mm, top_mm, height_mm, ribs = disc_mm, 0.83 * disc_mm, 0.38 * disc_mm, 21
    else:
        foot_mm = top_mm = disc_mm * rng.uniform(0.85, 1.25)
        height_mm, ribs = disc_mm * rng.uniform(0.7, 1.2), int(rng.integers(20, 120))
    wall = stage.material(color, ribs=ribs, gloss=rng.random())
    if rng.random() < 0.65:
        profile = [(foot_mm, 0), (top_mm, height_mm - 0.6), (top_mm - 0.6, height_mm)]
        stage.lathe([*profile, (0, height_mm)], [wall, top, top], base_mm)
    else:
        profile = [(top_mm, 0), (foot_mm, height_mm), (foot_mm - 1, height_mm), (top_mm - 1, 1)]
        stage.lathe([*profile, (0, 1)], [wall, top, top, top], base_mm)
    return height_mm


def add_vessel(
    stage: Stage, base_mm: np.ndarray, radius_mm: float, height_mm: float, *, is_clear: bool
) -> None:
    """A cup, a bowl or a tube; `radius_mm` is that of its floor, inside."""
    rng = stage.rng
    if is_clear:
        tint = materials.white(rng) if rng.random() < 0.75 else materials.any_paint(rng)
        material = stage.material(tint, opacity=rng.uniform(0.02, 0.2), gloss=1.2, shininess=90)
        rim = stage.material(tint, opacity=rng.uniform(0.3, 0.9), gloss=1.5)
    else:
        material = rim = stage.material(materials.pick_color(rng, ANYTHING), gloss=rng.random())
    mouth_mm = radius_mm + height_mm * rng.uniform(0, 0.5) ** 1.5 * (radius_mm > 24)
    wall_mm = rng.uniform(1, 4)
    profile = [(radius_mm + wall_mm, 0), (mouth_mm + wall_mm, height_mm), (mouth_mm, height_mm)]
    profile += [(radius_mm, 2), (0, 2)]
    stage.lathe(profile, [material, rim, material, material], base_mm)


def add_hand(stage: Stage, knuckle_mm: np.ndarray) -> None:
    """Fingers, of which one has a joint or its tip at `knuckle_mm`."""
    rng = stage.rng
    color = materials.paint(rng.uniform(3, 28), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.95))
    skin = stage.material(color, texture=stage.texture(color, 0.08 * rng.random()), shininess=8)
    back = sideways(rng, 1) + _UP * rng.uniform(0, 0.8)
    across = np.cross(_UP, back) / np.hypot(*back[:2])
    radius_mm, own = rng.uniform(8, 13), rng.integers(4)
    for place in np.arange(4) - own:
        joint = knuckle_mm + across * place * radius_mm * rng.uniform(1.9, 2.3)
        joint += back * rng.uniform(-10, 30) * (place != 0)
        joint[2] = max(joint[2], radius_mm)
        stage.capsule(joint, joint + back * 50, radius_mm, skin)
        if rng.random() < 0.5:
            tip = joint * [1, 1, 0] + _UP * radius_mm + sideways(rng, 12) - back * [10, 10, 0]
            stage.capsule(joint, tip, 0.9 * radius_mm, skin)
    palm = knuckle_mm + back * 70 + across * (1.5 - own) * 2 * radius_mm
    stage.capsule(palm, palm + back * 120, 33, skin)


def add_block(stage: Stage, base_mm: np.ndarray) -> float:
    """A phone, a coaster, a bag or a ball, big enough to hide a disc. Returns its height."""
    rng = stage.rng
    radius_mm, height_mm = rng.uniform(24, 60), rng.uniform(8, 45)
    color = materials.pick_color(rng, ANYTHING)
    logo = materials.pick_color(rng, ANYTHING) if rng.random() < 0.5 else None
    texture = stage.texture(color, 0.3 * rng.random(), logo)
    material = stage.material(color, texture=texture, texel_mm=rng.uniform(0.4, 1.5))
    wall = rounded_profile(radius_mm, height_mm, height_mm * rng.uniform(0.05, 0.5))
    axes = spun(rng) * [rng.uniform(1, 2), 1, 1]
    origin_mm = base_mm + sideways(rng, radius_mm * rng.uniform(0, 0.7))
    stage.lathe([*wall, (0, wall[-1, 1])], material, origin_mm, axes)
    return height_mm


def add_thread(stage: Stage, through_mm: np.ndarray) -> None:
    """A thread, a hair or a thin cable, in front of whatever is there."""
    rng = stage.rng
    half = sideways(rng, 150)
    material = stage.material(materials.pick_color(rng, (1, 1, 4, 2, 1, 1)))
    stage.capsule(through_mm - half, through_mm + half, 0.3 * 7 ** rng.random(), material)
