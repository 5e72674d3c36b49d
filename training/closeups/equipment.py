"""The solids of the game: the board, its pegs and its discs."""

from dataclasses import dataclass

import numpy as np

from training.canvas import CANVAS_MM_PER_PX
from training.closeups.props import random_spin
from training.closeups.surfaces import FACE_TEXTURE
from training.closeups.world import WorldBuilder, rounded_profile
from training.colors import logo_ink, pick_color, prop_color, same_wood
from training.draws import log_uniform, random_opacity
from training.geometry import at_height
from training.layout import RAIL_THICKNESS_MM, Layout


@dataclass(frozen=True, eq=False)
class DiscSet:
    """One side's discs."""

    color: np.ndarray
    material: int
    profile: np.ndarray

    @classmethod
    def random(cls, world: WorldBuilder, layout: Layout, wood: np.ndarray) -> "DiscSet":
        rng = world.rng
        color = pick_color(rng, maple=2, walnut=1.5, black=3, white=1, red=2, other=2.5)
        if rng.random() < 0.25:
            color = same_wood(rng, wood, max_gain=1.35)
        logo = logo_ink(rng) if rng.random() < 0.13 else None
        material = world.material(
            color,
            texture=world.texture(color, grain=0.2 * rng.random() ** 2, logo=logo),
            gloss=rng.uniform(0.1, 1.15) ** 2,
            shininess=log_uniform(rng, 6, 150),
        )
        wall = rounded_profile(
            layout.disc_radius_mm, layout.disc_height_mm, layout.disc_rounding_mm
        )
        top_radius_mm, top_mm = wall[-1]
        depth_mm = rng.choice([0, rng.uniform(-0.6, 0.9), rng.uniform(0, 2)])
        lip_mm = top_radius_mm * rng.uniform(0.55, 0.97)
        dish = [(lip_mm, top_mm), (0.6 * lip_mm, top_mm - 0.7 * depth_mm), (0, top_mm - depth_mm)]
        return cls(color, material, np.vstack([wall, dish]))

    def add(self, world: WorldBuilder, base_mm: np.ndarray, tip: np.ndarray | None = None) -> None:
        """`tip` is the rotation of a disc that does not lie flat."""
        spin = random_spin(world.rng)
        world.lathe(self.profile, self.material, base_mm, spin if tip is None else tip @ spin)


def add_board(
    world: WorldBuilder, layout: Layout, wood: np.ndarray, floor: np.ndarray, seen_mm: float
) -> None:
    """The board as far out as it is seen. The hole's floor is bare, painted or padded with felt."""
    rng, origin_mm = world.rng, np.zeros(3)
    gloss, shininess = rng.uniform(0, 1.1) ** 1.5, log_uniform(rng, 12, 300)
    face = world.material(
        np.ones(3),
        texture=FACE_TEXTURE,
        texel_mm=CANVAS_MM_PER_PX,
        gloss=gloss,
        shininess=shininess,
    )
    sawn = world.material(wood * rng.uniform(0.5, 1.1), gloss=0.3 * gloss)
    logo = prop_color(rng) if rng.random() < 0.07 else None
    pad_texture = world.texture(floor, grain=0.25 * rng.random() ** 2, logo=logo)
    pad = world.material(floor, texture=pad_texture, gloss=rng.random() ** 4)
    wall = pad if rng.random() < 0.25 else sawn
    around_pad = wall if rng.random() < 0.5 else world.material(prop_color(rng))
    ditch = world.material(pick_color(rng, maple=2, walnut=2, black=4, white=1, red=2, other=2))
    rail_color = pick_color(rng, maple=3, walnut=3, black=2, white=1, red=0.5, other=0.5)
    rail = world.material(rail_color, gloss=gloss)

    edge_mm, hole_mm, floor_z_mm = (
        layout.edge_radius_mm,
        layout.hole_radius_mm,
        -layout.hole_depth_mm,
    )
    bevel_mm = 0.05 + rng.random() ** 3
    rail_mm, rail_top_mm = edge_mm + rng.uniform(42, 65), rng.uniform(5, 22)
    pad_mm, shortfall_mm = hole_mm - 0.05, 3 * rng.random() ** 2
    if rng.random() < 0.45:  # the pad does not fill the hole
        pad_mm -= shortfall_mm
    pad_top_mm = floor_z_mm + 0.02 + 1.5 * rng.random() ** 2

    world.lathe([(edge_mm, 0), (hole_mm + bevel_mm, 0)], face, origin_mm)
    hole = [(hole_mm + bevel_mm, 0), (hole_mm, -bevel_mm), (hole_mm, floor_z_mm)]
    hole += [(pad_mm, floor_z_mm), (pad_mm, pad_top_mm), (0, pad_top_mm)]
    world.lathe(hole, [sawn, wall, around_pad, pad, pad], origin_mm)
    if seen_mm > edge_mm:
        outside_mm, ditch_z_mm = rail_mm + RAIL_THICKNESS_MM, -layout.ditch_depth_mm
        border = [(outside_mm, -60), (outside_mm, rail_top_mm), (rail_mm, rail_top_mm)]
        border += [(rail_mm, ditch_z_mm), (edge_mm, ditch_z_mm), (edge_mm, 0)]
        world.lathe(border, [rail, rail, rail, ditch, sawn], origin_mm)


def add_pegs(world: WorldBuilder, bases_mm: np.ndarray) -> None:
    rng = world.rng
    radius_mm, height_mm = rng.uniform(2.5, 6), rng.uniform(13, 30)
    sleeve = world.material(
        pick_color(rng, maple=2, walnut=1.5, black=4, white=1.5, red=0.7, other=0.3),
        gloss=rng.uniform(0, 1.5),
        opacity=random_opacity(rng, 0.2, 3),
    )
    screw_color = pick_color(rng, maple=2, walnut=1, black=1, white=2)
    screw = world.material(screw_color, metal=rng.random(), gloss=1, shininess=40)
    head_mm = radius_mm * rng.uniform(0.6, 1.25)
    profile = [(radius_mm, 0), (radius_mm, height_mm), (head_mm, height_mm)]
    profile += [(0.7 * head_mm, height_mm + 0.5 * head_mm), (0, height_mm + 0.7 * head_mm)]
    head = screw if rng.random() < 0.65 else sleeve
    for base_mm in bases_mm:
        world.lathe(profile, [sleeve, sleeve, head, head], at_height(base_mm))
