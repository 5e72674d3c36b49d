"""Moments of a game at one table, as the observer is given them, and the empty board beside."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from calibration.board import OUTER_RING_MM
from crokinole_imaging.geometry import (
    FULL_TURN_RAD,
    QUARTER_TURN_RAD,
    angles_of,
    directions,
    lengths,
)
from crokinole_imaging.intensity import WHITE
from training.canvas import Canvas
from training.colors import pick_color
from training.draws import log_uniform, random_direction
from training.games.anatomy import Limb, Material, limbs_of, random_build, random_pose
from training.games.people import Figure, figure_of, random_looks
from training.games.table import Motion, Painted, Table, random_table
from training.games.webcam import Webcam
from training.geometry import at_height, tilted_up
from training.layout import random_layout
from training.patches.pieces import DiscPlace, random_disc_finish
from training.patches.solids import Finish
from training.shards import Shard, one_row
from vision.live.observe.observer import OBSERVED_CELLS
from vision.live.observe.view import GRID

MOMENTS = 4
MAX_GAME_TILT_DEG = 77
UPRIGHT_SHARE = 0.85  # of cameras; the others lie on their side, or the board's axes have turned
SPEED_RANGE_MM_S = (120, 5500)
SHUTTER_RANGE_S = (1 / 250, 1 / 28)
MAX_STREAK_MM = 130
PLAYED_DISC_LABEL = np.dtype(
    [
        ("centre_mm", np.float32, 2),  # of its outline, in the middle of the exposure
        ("streak_mm", np.float32, 2),
        ("is_sunk", bool),
        ("share_shown", np.float32),
        ("bgr", np.uint8, 3),  # as the camera would record it, were it still
    ]
)
LABELS_A_MOMENT = 28  # those that are left over show nothing


@dataclass(frozen=True, eq=False)
class _Moment:
    discs: list[tuple[Painted, np.ndarray]]  # each with its velocity in mm/s
    people: list[tuple[Figure, np.ndarray]]


def make_moments(seed: int) -> Shard:
    """One row of `empty`, `eye_mm`, and for each moment `bgr`, `earlier`, `hidden` and `discs`."""
    rng = np.random.default_rng(seed)
    wood = pick_color(rng, maple=10, walnut=3.5, black=0.5, white=1.5, red=0.2, other=0.7)
    canvas = Canvas(rng, np.zeros(2), 2 * GRID.size_px, _random_eye_mm(rng), GRID.mm_per_px / 2)
    first_finish = random_disc_finish(rng, wood)
    table = random_table(canvas, random_layout(rng), wood, first_finish.color)
    webcam = Webcam(rng, canvas)
    empty, _ = webcam.film(table.expose([], []).bgr, np.zeros((1, 3)))
    filmed = []
    for _ in range(MOMENTS):
        finishes = [first_finish, random_disc_finish(rng, wood), random_disc_finish(rng, wood)]
        filmed.append(_film(rng, table, webcam, _random_moment(rng, table, finishes)))
    bgr, earlier, hidden, discs = map(np.stack, zip(*filmed))
    return one_row(
        empty=empty, eye_mm=canvas.eye_mm, bgr=bgr, earlier=earlier, hidden=hidden, discs=discs
    )


def _random_eye_mm(rng: Generator) -> np.ndarray:
    tilt_rad = np.radians(MAX_GAME_TILT_DEG) * rng.random() ** 0.6
    azimuth_rad = -QUARTER_TURN_RAD + rng.normal(0, 0.2)
    if rng.random() > UPRIGHT_SHARE:
        azimuth_rad = rng.uniform(0, FULL_TURN_RAD)
    return np.asarray(tilted_up(tilt_rad, azimuth_rad) * log_uniform(rng, 700, 2600))


def _random_moment(rng: Generator, table: Table, finishes: list[Finish]) -> _Moment:
    moment = _Moment([], [])
    for base_mm, place in _random_places(rng, table):
        finish = finishes[rng.integers(len(finishes))]
        is_moving = place is DiscPlace.SURFACE and rng.random() < 0.3
        velocity = random_direction(rng) * log_uniform(rng, *SPEED_RANGE_MM_S) * is_moving
        if disc := table.disc(base_mm, finish, place):
            moment.discs.append((disc, velocity))
    for _ in range(rng.choice([0, 1, 2, 3], p=[0.12, 0.38, 0.35, 0.15])):
        _add_someone(rng, table, moment, finishes[-1])
    return moment


def _random_places(rng: Generator, table: Table) -> list[tuple[np.ndarray, DiscPlace]]:
    """In and by the hole, anywhere, huddled, on the shooting line and in the ditch."""
    layout, radius_mm = table.layout, table.layout.disc_radius_mm
    places: list[tuple[np.ndarray, DiscPlace]] = []

    def add_if_free(base_mm: np.ndarray, place: DiscPlace = DiscPlace.SURFACE) -> None:
        is_clear_of_pegs = all(
            lengths(base_mm - peg.piece.solid.base_mm) > radius_mm + peg.piece.solid.radius_mm
            for peg in table.pegs
        )
        if is_clear_of_pegs and all(lengths(base_mm - at) > 2 * radius_mm for at, _ in places):
            places.append((base_mm, place))

    if rng.random() < 0.45:
        add_if_free(layout.hole_play_mm * rng.random() * random_direction(rng), DiscPlace.HOLE)
    for _ in range(rng.poisson(0.8)):
        add_if_free(rng.uniform(0.7 * layout.hole_radius_mm, 50) * random_direction(rng))
    for _ in range(rng.integers(3, 18)):
        base_mm = rng.uniform(25, OUTER_RING_MM + 5) * random_direction(rng)
        if places and rng.random() < 0.25:
            base_mm = places[-1][0] + (2 * radius_mm + rng.exponential(3)) * random_direction(rng)
        if layout.hole_radius_mm < lengths(base_mm) < layout.edge_radius_mm - 3:
            add_if_free(base_mm)
    for _ in range(rng.poisson(1)):
        add_if_free(rng.normal(OUTER_RING_MM - 3, 5) * random_direction(rng))
    for _ in range(rng.poisson(2.5)):
        in_ditch_mm = layout.edge_radius_mm + radius_mm + rng.uniform(0, 14)
        add_if_free(in_ditch_mm * random_direction(rng), DiscPlace.DITCH)
    return places


def _add_someone(rng: Generator, table: Table, moment: _Moment, finish: Finish) -> None:
    """At a disc, at the hole, anywhere over the board, or leaning into the view."""
    tip_mm = at_height(rng.uniform(0, 370) * random_direction(rng), log_uniform(rng, 8, 160))
    kind = rng.random()
    if kind < 0.4 and moment.discs:
        disc, _ = moment.discs[rng.integers(len(moment.discs))]
        tip_mm = at_height(disc.piece.solid.base_mm + rng.normal(0, 18, 2), rng.uniform(8, 25))
    elif kind < 0.5:
        tip_mm = at_height(rng.normal(0, 25, 2), rng.uniform(8, 50))
    heading_rad = float(angles_of(rng.normal(0, 90, 2) - tip_mm[:2]))
    limbs = limbs_of(random_build(rng), random_pose(rng, tip_mm, heading_rad))
    if kind > 0.88:
        limbs = _random_body(rng, table.canvas.eye_mm)
    velocity = random_direction(rng) * log_uniform(rng, 10, 1600)
    if figure := figure_of(table.canvas, limbs, random_looks(rng, table.canvas.size_px)):
        moment.people.append((figure, velocity))
    if kind < 0.88 and tip_mm[2] > 30 and rng.random() < 0.35:
        held_mm = tip_mm[:2] - 14 * directions(heading_rad)
        if held := table.disc(held_mm, finish, DiscPlace.SURFACE, lift_mm=tip_mm[2] - 14):
            moment.discs.append((held, velocity))


def _random_body(rng: Generator, eye_mm: np.ndarray) -> list[Limb]:
    """A head, a shoulder, a mug or a cloth: large, and of no shape that a hand has."""
    centre_mm = at_height(rng.uniform(100, 420) * random_direction(rng))
    centre_mm += (eye_mm - centre_mm) * rng.uniform(0.02, 0.3)
    radius_mm = log_uniform(rng, 30, 130)
    limbs = []
    for _ in range(rng.integers(1, 4)):
        start_mm, end_mm = centre_mm + rng.normal(0, 0.7 * radius_mm, (2, 3)) * [1, 1, 0.3]
        radii_mm = radius_mm * rng.uniform(0.7, 1), radius_mm * rng.uniform(0.7, 1)
        material = rng.choice([Material.SKIN, Material.CLOTH, Material.CLOTH, Material.TRINKET])
        limbs.append(Limb(start_mm, end_mm, *radii_mm, Material(material)))
    return limbs


def _film(
    rng: Generator, table: Table, webcam: Webcam, moment: _Moment
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    shutter_s = log_uniform(rng, *SHUTTER_RANGE_S, skew=0.6)
    since_s = max(rng.choice([1 / 60, 1 / 30, 1 / 30, 1 / 15, 1 / 6]), shutter_s)

    def motion(velocity: np.ndarray) -> Motion:
        exposed_s = min(shutter_s, MAX_STREAK_MM / (lengths(velocity) + 1))
        return Motion(streak_mm=velocity * exposed_s)

    def earlier(velocity: np.ndarray) -> Motion:
        has_just_set_off = rng.random() < 0.2
        back_s = since_s * (rng.random() if has_just_set_off else 1)
        return replace(
            Motion() if has_just_set_off else motion(velocity), shift_mm=-velocity * back_s
        )

    discs = [(disc, motion(velocity)) for disc, velocity in moment.discs]
    now = table.expose(discs, [(figure, motion(velocity)) for figure, velocity in moment.people])
    before = table.expose(
        [(disc, earlier(velocity)) for disc, velocity in moment.discs if rng.random() < 0.95],
        [(figure, earlier(velocity)) for figure, velocity in moment.people],
    )
    colors = np.array([_mean_color(disc) for disc, _ in discs] + [np.zeros(3)])
    earlier_bgr, _ = webcam.film(before.bgr, colors)
    bgr, colors = webcam.film(now.bgr, colors)
    hidden = now.hidden
    for disc, _ in discs:
        if disc.piece.solid.floor_mm > 0:  # a disc in a hand is part of the hand
            hidden[disc.sprite.window] = np.maximum(
                hidden[disc.sprite.window], disc.sprite.coverage
            )
    cells = cv2.resize(hidden, (OBSERVED_CELLS.size_px,) * 2, interpolation=cv2.INTER_AREA)
    labels = _labels(table, discs, colors, hidden)
    return bgr, earlier_bgr, cv2.convertScaleAbs(cells, alpha=WHITE), labels


def _mean_color(disc: Painted) -> np.ndarray:
    sprite = disc.sprite
    return np.asarray(np.average(sprite.bgr, (0, 1), sprite.coverage + 1e-6))


def _labels(
    table: Table, discs: list[tuple[Painted, Motion]], colors: np.ndarray, hidden: np.ndarray
) -> np.ndarray:
    labels = np.zeros(LABELS_A_MOMENT, PLAYED_DISC_LABEL)
    for index, (disc, motion) in enumerate(discs[:LABELS_A_MOMENT]):
        solid, sprite = disc.piece.solid, disc.sprite
        if disc.piece.place is DiscPlace.DITCH or solid.floor_mm > 0:
            continue
        share_shown = 1 - np.average(hidden[sprite.window], weights=sprite.coverage + 1e-6)
        is_sunk = disc.piece.place is DiscPlace.HOLE
        centre_mm = solid.outline_centre_mm(table.canvas)
        labels[index] = centre_mm, motion.streak_mm, is_sunk, share_shown, colors[index]
    return labels
