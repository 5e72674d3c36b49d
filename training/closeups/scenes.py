"""One close-up: a subject in the middle, with whatever else may stand around it."""

from dataclasses import replace
from enum import Enum, auto

import cv2
import numpy as np
from numpy.random import Generator

from crokinole_imaging.geometry import directions
from scoring.values import DISC_RADIUS_MM
from training import board, materials
from training.board import Layout
from training.canvas import MM_PER_PX, Canvas
from training.closeups import things
from training.closeups.stage import TEXTURE_PX, Stage
from training.closeups.things import DiscSet, sideways
from training.closeups.tracing import LAMP, denoised, render
from vision.closeup import CLOSEUP_MM_PER_PX, CLOSEUP_PX, Category, view_axes

STORED_PX = CLOSEUP_PX + 12  # so that training can shift and scale it
MAX_TILT_DEG = 78
_UP = np.array([0, 0, 1.0])


class Subject(Enum):
    DISC = auto()
    DISC_AT_PEG = auto()
    DISC_AT_HOLE = auto()
    DISC_IN_DITCH = auto()
    FULL_HOLE = auto()
    EMPTY_HOLE = auto()
    BARE = auto()
    PRINT = auto()
    PEG = auto()
    COIN = auto()
    CAP = auto()
    TUBE_MOUTH = auto()
    DISC_IN_VESSEL = auto()
    HAND = auto()
    BLOCK = auto()
    BEHIND_PEG = auto()


# How often each is the subject, and what the network should call it.
SUBJECTS = {
    Subject.DISC: (21, Category.DISC),
    Subject.DISC_AT_PEG: (8, Category.DISC),
    Subject.DISC_AT_HOLE: (6, Category.DISC),
    Subject.DISC_IN_DITCH: (2, Category.DISC_IN_DITCH),
    Subject.FULL_HOLE: (11, Category.SUNK_DISC),
    Subject.EMPTY_HOLE: (15, Category.NOTHING),
    Subject.BARE: (7, Category.NOTHING),
    Subject.PRINT: (7, Category.NOTHING),
    Subject.PEG: (4, Category.NOTHING),
    Subject.COIN: (3, Category.NOTHING),
    Subject.CAP: (3, Category.NOTHING),
    Subject.TUBE_MOUTH: (2, Category.NOTHING),
    Subject.DISC_IN_VESSEL: (5, Category.OBSTACLE),
    Subject.HAND: (3.5, Category.OBSTACLE),
    Subject.BLOCK: (2.5, Category.OBSTACLE),
    Subject.BEHIND_PEG: (0, Category.NOTHING),
}
# Most places that the detector suspects hold no disc, so the later seeds are only of such.
NO_DISC_FROM_SEED = 50_000
NO_DISC_ODDS = {
    Subject.BARE: 4,
    Subject.BEHIND_PEG: 3.5,
    Subject.PRINT: 1,
    Subject.DISC_IN_VESSEL: 2.5,
    Subject.EMPTY_HOLE: 1,
}


def _random_layout(rng: Generator) -> Layout:
    """A close-up is scaled by the size of the photo's discs, so here they all have one size."""
    height_mm = rng.uniform(8.8, 11) if rng.random() < 0.8 else rng.uniform(7, 14)
    hole_mm = rng.uniform(17, 18) if rng.random() < 0.65 else rng.uniform(16.5, 21)
    return replace(
        board.random_layout(rng),
        disc_mm=DISC_RADIUS_MM,
        disc_height_mm=height_mm,
        rounding_mm=height_mm * rng.uniform(0.08, 0.5),
        hole_mm=hole_mm,
        hole_depth_mm=height_mm * rng.uniform(0.45, 0.8),
    )


def _subject_place(
    rng: Generator, subject: Subject, layout: Layout, pegs_mm: np.ndarray
) -> np.ndarray:
    """Where it stands."""
    if subject in (Subject.FULL_HOLE, Subject.EMPTY_HOLE):
        return np.zeros(3)
    if subject is Subject.DISC_AT_HOLE:
        return sideways(rng, 7 + 30 * rng.random() ** 1.4)
    if subject is Subject.DISC_IN_DITCH:
        reach_mm = layout.edge_mm + layout.disc_mm + rng.uniform(0, 10)
        return sideways(rng, reach_mm) - _UP * layout.ditch_depth_mm
    peg_mm = np.append(pegs_mm[0], 0)
    if subject is Subject.PEG:
        return peg_mm + sideways(rng, rng.uniform(0, 12))
    if subject in (Subject.DISC_AT_PEG, Subject.BEHIND_PEG):
        behind = np.append(directions(rng.normal(np.pi / 2, 0.9)), 0)
        return peg_mm + behind * (layout.disc_mm + 5 + rng.exponential(9))
    while True:
        place_mm = sideways(rng, rng.uniform(38, layout.edge_mm + 30 * (subject is Subject.BARE)))
        if np.hypot(*(pegs_mm - place_mm[:2]).T).min() > layout.disc_mm + 5:
            return place_mm


def _paint_print(canvas: Canvas, centre_mm: np.ndarray, wood: np.ndarray) -> None:
    """A knot, a numeral, a logo or a plaque, often of a disc's size."""
    rng = canvas.rng
    kind, ink = rng.random(), materials.pick_color(rng, (1.5, 3, 3, 1, 1.5, 2.5))
    angle = rng.uniform(0, np.pi)
    u, v = (board.across(canvas, centre_mm, angle + turn) for turn in (0, np.pi / 2))
    if kind < 0.3:
        ragged = materials.smooth_noise(rng, TEXTURE_PX, 14, 14) * rng.uniform(0.02, 0.2)
        distance = np.hypot(u / rng.uniform(1, 1.8), v) / rng.uniform(7, 19) + ragged
        rings = 1 - rng.uniform(0, 0.5) * np.sin(distance * rng.uniform(8, 25)) ** 2
        cover = np.clip((1 - distance) * rng.uniform(1, 8), 0, 1) * rings
        canvas.blend(wood * rng.uniform(0.1, 1.3) * rng.uniform(0.8, 1.1, 3), cover)
        return
    if kind < 0.5:
        radius_mm = rng.uniform(9, 24)
        distance_mm = np.hypot(u / (1 + 0.5 * rng.random() ** 3), v)
        if rng.random() < 0.4:
            distance_mm, radius_mm = abs(distance_mm - radius_mm), rng.uniform(0.5, 2)
        canvas.blend(ink, board.within(distance_mm, radius_mm))
    elif kind < 0.7:
        corner_mm = np.maximum(abs(u) / rng.uniform(1, 3), abs(v))
        canvas.blend(ink, board.within(corner_mm, rng.uniform(10, 35)))
    size_px = 2 * int(rng.uniform(9, 34) / MM_PER_PX)
    start = (TEXTURE_PX - size_px) // 2
    window = np.s_[start : start + size_px, start : start + size_px]
    mark = materials.printed_mark(rng, size_px)
    canvas.blend(materials.pick_color(rng, (1, 2, 4, 2, 1, 2)), mark, window)


def _paint_face(
    canvas: Canvas, subject: Subject, layout: Layout, centre_mm: np.ndarray, wood: np.ndarray
) -> np.ndarray:
    rng = canvas.rng
    pale_lines = wood.mean() < 0.05 or rng.random() < 0.15
    ink = materials.pick_color(rng, (1, 0, 0, 2, 0, 0) if pale_lines else (0, 1, 5, 0, 1, 0.3))
    board.paint_surface(canvas, wood)
    if rng.random() < 0.1:
        zone_mm = rng.choice([*layout.radii_mm, rng.uniform(22, 45)])
        canvas.blend(materials.pick_color(rng, things.ANYTHING), board.within(canvas.r, zone_mm))
    board.paint_lines(canvas, layout, ink)
    if rng.random() < 0.5:
        board.paint_marks(canvas, ink)
    if subject is Subject.PRINT:
        _paint_print(canvas, centre_mm, wood)
    return np.minimum(canvas.bgr, 1)


def _random_lamps(rng: Generator, towards_eye: np.ndarray) -> tuple[np.ndarray, float]:
    """Lamps and sky, which together give a level surface a light of 1."""
    shares = rng.dirichlet([1.8, *[1.3] * rng.integers(1, 3)]) * 0.88
    lamps = np.zeros(len(shares) - 1, LAMP)
    for lamp, share in zip(lamps, shares[1:]):
        direction = _UP + sideways(rng, np.tan(rng.uniform(0.02, 1.15)))
        kind = rng.random()
        if kind < 0.07:  # a flash
            direction = towards_eye
        elif kind < 0.22:  # mirrored in the lacquer
            direction = towards_eye * [-1, -1, 1] + sideways(rng, rng.exponential(0.09))
        lamp["direction"] = direction / np.linalg.norm(direction)
        tint = np.exp(rng.normal(0, 0.08) * np.array([1, 0, -1]))
        lamp["power"] = share * tint / max(lamp["direction"][2], 0.5)
        lamp["spread"] = 0.025 * 20 ** rng.random()
        lamp["glare"] = min(rng.uniform(0.2, 1) / lamp["spread"] ** 2, 60 * towards_eye[2] ** 2)
    return lamps, float(shares[0]) + 0.12


def _add_subject(
    stage: Stage, subject: Subject, layout: Layout, base_mm: np.ndarray, discs: DiscSet
) -> float:
    """Returns the height at which it is to be looked at."""
    rng, half_mm = stage.rng, layout.disc_height_mm / 2
    reach_mm = float(np.hypot(*base_mm[:2]))
    if subject is Subject.DISC_AT_HOLE and reach_mm < 15 and rng.random() < 0.7:
        lean_rad = rng.uniform(0.08, 0.2)  # one edge has dropped in
        tipped = cv2.Rodrigues(np.cross(base_mm, _UP) / reach_mm * lean_rad)[0]
        discs.add(stage, base_mm - _UP * lean_rad * (layout.hole_mm - reach_mm), tipped)
    elif SUBJECTS[subject][1] in (Category.DISC, Category.DISC_IN_DITCH):
        discs.add(stage, base_mm)
    elif subject is Subject.FULL_HOLE:
        play_mm = (layout.hole_mm - layout.disc_mm) * rng.random() ** 0.5
        discs.add(stage, sideways(rng, play_mm) - _UP * layout.hole_depth_mm)
    elif subject is Subject.COIN:
        return things.add_coin(stage, base_mm, layout.disc_mm) / 2
    elif subject is Subject.CAP:
        return things.add_cap(stage, base_mm, layout.disc_mm) / 2
    elif subject is Subject.TUBE_MOUTH:
        height_mm = rng.uniform(60, 140)
        things.add_vessel(stage, base_mm, rng.uniform(16.5, 24), height_mm, is_clear=True)
        return height_mm
    elif subject is Subject.DISC_IN_VESSEL:
        return _add_vessel_of_discs(stage, layout, base_mm, discs)
    elif subject is Subject.HAND:
        height_mm = 10 + 40 * rng.random() ** 2
        things.add_hand(stage, base_mm + _UP * height_mm)
        return height_mm
    elif subject is Subject.BLOCK:
        return things.add_block(stage, base_mm)
    return half_mm


def _add_vessel_of_discs(
    stage: Stage, layout: Layout, base_mm: np.ndarray, discs: DiscSet
) -> float:
    rng, step_mm = stage.rng, layout.disc_height_mm
    is_tube = rng.random() < 0.3
    radius_mm = rng.uniform(17, 22) if is_tube else rng.uniform(25, 48)
    levels, is_clear = int(rng.integers(1, 4)), is_tube or rng.random() < 0.2
    height_mm = rng.uniform(60, 130) if is_clear else levels * step_mm + rng.uniform(0, 22)
    centre_mm = base_mm + sideways(rng, (radius_mm - layout.disc_mm) * rng.uniform(0.4, 1))
    things.add_vessel(stage, centre_mm, radius_mm, height_mm, is_clear=is_clear)
    for level in range(levels):
        places_mm = [base_mm + sideways(rng, 5 * (level < levels - 1 and not is_tube))]
        for _ in range(8):
            place_mm = centre_mm + sideways(rng, radius_mm - layout.disc_mm)
            if np.linalg.norm(place_mm - places_mm, axis=1).min() > 2 * layout.disc_mm:
                places_mm.append(place_mm)
        for place_mm in places_mm if level >= levels - 2 else places_mm[:1]:
            discs.add(stage, place_mm + _UP * (2 + level * step_mm))
    return 2 + (levels - 0.5) * step_mm


def _add_neighbours(
    stage: Stage,
    subject: Subject,
    layout: Layout,
    base_mm: np.ndarray,
    sides: list[DiscSet],
    pegs_mm: np.ndarray,
) -> None:
    rng = stage.rng
    taken_mm: list[np.ndarray] = []
    is_flat = subject in (Subject.BARE, Subject.PRINT, Subject.PEG, Subject.EMPTY_HOLE)
    is_flat |= subject is Subject.BEHIND_PEG
    nearest_mm = 24 if is_flat else 2 * layout.disc_mm
    if SUBJECTS[subject][1] is Category.OBSTACLE:
        nearest_mm = 70
    for _ in range(rng.choice([0, 0, 1, 1, 2, 4])):
        place_mm = base_mm * [1, 1, 0] + sideways(rng, nearest_mm + 45 * rng.random() ** 3)
        reach_mm = np.hypot(*place_mm[:2])
        gaps_mm = [np.linalg.norm(place_mm - other) - 2 * layout.disc_mm for other in taken_mm]
        gaps_mm += [np.hypot(*(pegs_mm - place_mm[:2]).T).min() - layout.disc_mm - 4, reach_mm - 18]
        if min(gaps_mm) < 0 or 0 < reach_mm - layout.edge_mm < layout.disc_mm:
            continue
        taken_mm.append(place_mm)
        floor_mm = -layout.ditch_depth_mm * (reach_mm > layout.edge_mm)
        sides[rng.integers(2)].add(stage, place_mm + _UP * floor_mm)


def make_closeup(seed: int) -> dict[str, np.ndarray]:
    """Linear light, what the subject is, its own colour in that light, and how it is seen."""
    rng = np.random.default_rng(seed)
    odds = np.array([odds for odds, _ in SUBJECTS.values()])
    if seed >= NO_DISC_FROM_SEED:
        odds = np.array([NO_DISC_ODDS.get(subject, 0) for subject in SUBJECTS])
    subject = list(SUBJECTS)[rng.choice(len(odds), p=odds / odds.sum())]
    layout = _random_layout(rng)
    angles = rng.uniform(0, 7) + np.linspace(0, 2 * np.pi, rng.choice([8] * 9 + [12]), False)
    pegs_mm = layout.radii_mm[0] * directions(angles)
    base_mm = _subject_place(rng, subject, layout, pegs_mm)
    tilt_deg = rng.uniform(58, MAX_TILT_DEG) if rng.random() < 0.4 else rng.uniform(1, 60)
    if subject is Subject.DISC_IN_VESSEL:
        tilt_deg *= rng.uniform(0.5, 1)
    towards_eye = np.array([0, -np.sin(np.radians(tilt_deg)), np.cos(np.radians(tilt_deg))])

    wood = materials.pick_color(rng, (11, 4, 0.6, 1.5, 0.2, 1.2))
    canvas = Canvas(rng, base_mm[:2], TEXTURE_PX, towards_eye)
    stage = Stage(rng, _paint_face(canvas, subject, layout, base_mm[:2], wood), base_mm[:2])
    sides = [DiscSet.random(stage, layout, wood) for _ in range(2)]
    floors = [materials.pick_color(rng, (1, 1.5, 3, 1, 2.5, 1)), wood, sides[0].color]
    seen_mm = np.hypot(*base_mm[:2]) + STORED_PX * CLOSEUP_MM_PER_PX * 0.7 / towards_eye[2]
    things.add_board(stage, layout, wood, floors[rng.choice(3, p=[0.45, 0.3, 0.25])], seen_mm)
    things.add_pegs(stage, pegs_mm[abs(pegs_mm[:, 0] - base_mm[0]) < 60])
    target_mm = base_mm + _UP * _add_subject(stage, subject, layout, base_mm, sides[0])
    _add_neighbours(stage, subject, layout, base_mm, sides, pegs_mm)
    if subject is not Subject.TUBE_MOUTH and tilt_deg > 50 and rng.random() < 0.06:
        tube_mm = base_mm * [1, 1, 0] + [rng.normal(0, 18), -rng.uniform(110, 220), 0]
        things.add_vessel(stage, tube_mm, rng.uniform(17, 35), 200, is_clear=True)
    if rng.random() < 0.07:
        things.add_thread(stage, target_mm + towards_eye * 25 + sideways(rng, rng.uniform(0, 14)))
    if rng.random() < 0.04:
        things.add_hand(stage, base_mm + _UP * 12 + sideways(rng, rng.uniform(75, 100)))

    lamps, sky = _random_lamps(rng, towards_eye)
    pixel_mm = view_axes(towards_eye) * CLOSEUP_MM_PER_PX
    steps = np.arange(STORED_PX) - (STORED_PX - 1) / 2
    targets_mm = target_mm + steps[:, None] * pixel_mm[0] + steps[:, None, None] * pixel_mm[1]
    eye_mm = target_mm + towards_eye * 550 * 4 ** rng.random()
    layers = np.zeros((3, *targets_mm.shape))
    render(eye_mm, targets_mm, pixel_mm, *stage.arrays(), lamps, sky, layers)
    light = denoised(*layers)
    daylight = sky + lamps["direction"][:, 2] @ lamps["power"]
    example = {
        "light": np.minimum(light, 50).astype(np.float16),
        "thing": np.array(SUBJECTS[subject][1]),
        "subject": np.array(subject.value),
        "color": sides[0].color * daylight,
        "wood": wood * daylight,
        "tilt_deg": np.array(tilt_deg),
        "hole_px": pixel_mm @ -target_mm / CLOSEUP_MM_PER_PX**2,
    }
    return {key: value[None] for key, value in example.items()}
