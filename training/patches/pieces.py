"""Chooses what stands on a patch: pegs, and discs that lie anywhere a disc can."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from numpy.random import Generator

from crokinole_imaging.geometry import lengths
from training.canvas import Canvas
from training.colors import logo_ink, pick_color, same_wood
from training.draws import log_uniform, random_direction, random_opacity
from training.geometry import turned_circle
from training.layout import Layout
from training.patches.solids import Finish, Solid

SUNK_DISC_SHARE = 0.33
DISC_AT_HOLE_SHARE = 0.35  # of the patches with no sunk disc


class DiscPlace(IntEnum):
    SURFACE = 0
    HOLE = 1
    DITCH = 2


@dataclass(frozen=True)
class Piece:
    solid: Solid
    finish: Finish
    place: DiscPlace | None = None  # None for a peg

    @property
    def is_disc(self) -> bool:
        return self.place is not None


def random_disc_finish(rng: Generator, wood: np.ndarray) -> Finish:
    color = pick_color(rng, maple=2, walnut=2, black=3, white=1, red=1.5, other=2)
    if rng.random() < 0.3:
        color = same_wood(rng, wood, max_gain=1.4)
    return Finish(
        color=color.astype(np.float32),
        grain=0.22 * rng.random() ** 2,
        gloss=rng.uniform(0, 1.1) ** 2,
        shininess=log_uniform(rng, 6, 120),
        dish_slope=rng.choice([0, rng.uniform(-0.15, 0.3), rng.uniform(0, 0.7)]).item(),
        dish_in_radii=rng.uniform(0.4, 0.85),
        logo_color=logo_ink(rng) if rng.random() < 0.15 else None,
    )


def random_pegs(rng: Generator, layout: Layout) -> list[Piece]:
    count = 12 if rng.random() < 0.1 else 8
    bases_mm = layout.inner_ring_mm * turned_circle(count, rng.uniform(0, 1))
    radius_mm, height_mm = rng.uniform(2.5, 6.5), rng.uniform(13, 32)
    sleeve = Finish(
        pick_color(rng, maple=2, walnut=2, black=2, white=2, red=1, other=0.5),
        gloss=rng.uniform(0, 2),
        opacity=random_opacity(rng, 0.4, 2.5),
    )
    metal = Finish(pick_color(rng, maple=2, walnut=2, black=1, white=1), gloss=rng.uniform(1, 5))
    head_radius_mm = radius_mm * rng.choice([0, 0.8, 1, 1.25]).item()
    pegs = []
    for base_mm in bases_mm:
        pegs.append(Piece(Solid(base_mm, radius_mm, height_mm, radius_mm / 3), sleeve))
        if head_radius_mm > 0:
            head = Solid(
                base_mm,
                head_radius_mm,
                height_mm=head_radius_mm * 1.4,
                rounding_mm=head_radius_mm * 0.7,
                floor_mm=height_mm - head_radius_mm / 2,
            )
            pegs.append(Piece(head, metal))
    return pegs


def scatter(canvas: Canvas, layout: Layout, finishes: list[Finish], count: int) -> list[Piece]:
    """Pegs, perhaps a disc at the hole, and up to `count` more: alone, huddled or in the ditch."""
    rng, radius_mm, edge_mm = canvas.rng, layout.disc_radius_mm, layout.edge_radius_mm
    pieces = random_pegs(rng, layout)
    floors_mm = {
        DiscPlace.SURFACE: 0,
        DiscPlace.HOLE: -layout.hole_depth_mm,
        DiscPlace.DITCH: -layout.ditch_depth_mm,
    }

    def add_if_free(base_mm: np.ndarray, place: DiscPlace) -> None:
        for other in pieces:
            if lengths(base_mm - other.solid.base_mm) < radius_mm + other.solid.radius_mm:
                return
        finish = finishes[rng.integers(len(finishes))]
        finish = replace(finish, color=finish.color * rng.uniform(0.85, 1.15))
        disc = Solid(
            base_mm, radius_mm, layout.disc_height_mm, layout.disc_rounding_mm, floors_mm[place]
        )
        pieces.append(Piece(disc, finish, place))

    if rng.random() < SUNK_DISC_SHARE:
        from_hole_mm = layout.hole_play_mm * rng.random() ** 0.5
        add_if_free(from_hole_mm * random_direction(rng), DiscPlace.HOLE)
    elif rng.random() < DISC_AT_HOLE_SHARE:
        from_hole_mm = layout.hole_radius_mm * (0.5 + 1.5 * rng.random() ** 1.5)
        add_if_free(from_hole_mm * random_direction(rng), DiscPlace.SURFACE)

    huddling_share = rng.uniform(0, 0.7)
    for _ in range(count):
        base_mm = canvas.random_point_mm()
        if pieces[-1].is_disc and rng.random() < huddling_share:
            distance_mm = 2 * radius_mm + rng.exponential(1.5)
            base_mm = pieces[-1].solid.base_mm + distance_mm * random_direction(rng)
        from_hole_mm = float(lengths(base_mm))
        if layout.hole_radius_mm < from_hole_mm < edge_mm - 3:
            add_if_free(base_mm, DiscPlace.SURFACE)
        elif from_hole_mm > edge_mm:
            in_ditch_mm = edge_mm + radius_mm + rng.uniform(0, 14)
            add_if_free(base_mm * in_ditch_mm / from_hole_mm, DiscPlace.DITCH)
    return pieces
