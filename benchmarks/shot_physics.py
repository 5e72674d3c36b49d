"""Seeded shots under simple physics, and what a camera would see of them."""

from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from crokinole_imaging.geometry import lengths, unit_circle
from scoring.position import Disc, Position
from scoring.rules import Call
from scoring.values import DISC_RADIUS_MM, Rings
from training.games.physics import STEP_S, slide
from vision.shots.evidence import ShotEvidence
from vision.shots.flick import find_flick
from vision.shots.tracks import Waypoint

OUTER_MM = Rings().radii_mm[2]
LINE_MM = OUTER_MM - 1 - DISC_RADIUS_MM
SIDE_COLORS = ("black", "red")
SHOOTER = SIDE_COLORS[0]


@dataclass
class PlayedShot:
    colors: list[str]  # the shot disc's first
    pegs_mm: np.ndarray
    places_mm: list[np.ndarray] = field(default_factory=list)  # (discs, 2) at each step
    first_struck: str | None = None  # "peg", or a colour
    struck: set[int] = field(default_factory=set)
    came_back: bool = False

    def call(self) -> Call:
        """Under the classic rules, from the physics itself."""
        opposed = any(color != SHOOTER for color in self.colors)
        if opposed and all(self.colors[index] == SHOOTER for index in self.struck):
            return Call.MISS
        if self.first_struck in ("peg", SHOOTER):
            return Call.CAROM if self.first_struck == "peg" else Call.COMBINATION
        ends_mm = np.hypot(*self.places_mm[-1][[0, *self.struck]].T)
        if not opposed and ends_mm.min() > Rings().radii_mm[0] + 1 + DISC_RADIUS_MM:
            return Call.HIDDEN
        return Call.BOUNCE_BACK if self.came_back else Call.VALID


def _lay_out(rng: Generator, pegs_mm: np.ndarray) -> np.ndarray:
    places = [unit_circle(360)[rng.integers(360)] * OUTER_MM]
    for _ in range(rng.integers(0, 10)):
        place = unit_circle(360)[rng.integers(360)] * rng.uniform(36, 250)
        if np.hypot(*(places - place).T).min() > 34 and np.hypot(*(pegs_mm - place).T).min() > 22:
            places.append(place)
    return np.array(places)


def play_shot(seed: int, pegs_mm: np.ndarray | None = None) -> PlayedShot:
    """A flick at 0.8 to 4 m/s, aimed at some disc, or at the hole, as well as people aim."""
    rng = np.random.default_rng(seed)
    any_pegs_mm = unit_circle(360)[rng.integers(45) :: 45] * Rings().radii_mm[0]
    pegs_mm = any_pegs_mm if pegs_mm is None else pegs_mm
    places = _lay_out(rng, pegs_mm)
    colors = [SHOOTER, *rng.choice(SIDE_COLORS, len(places) - 1, p=[0.4, 0.6]).tolist()]
    target = places[rng.integers(1, len(places))] if len(places) > 1 else np.zeros(2)
    aim = target + rng.normal(0, 9, 2) - places[0]
    flick_mm_s = aim / np.hypot(*aim) * 800 * 5 ** rng.random()
    slid = slide(places, flick_mm_s, pegs_mm, rebounds=lambda: rng.random() < 0.2, has_a_hole=False)

    radii_mm = lengths(np.array(slid.places_mm))
    has_entered = np.maximum.accumulate(radii_mm[:, :1] < LINE_MM)
    left_play = ((radii_mm > LINE_MM) & has_entered).any(0)
    came_back = bool((left_play & (radii_mm[-1] < LINE_MM)).any())
    struck = ["peg" if index is None else colors[index] for index in slid.contacts]
    first_struck = struck[0] if struck else None
    return PlayedShot(colors, pegs_mm, slid.places_mm, first_struck, slid.struck, came_back)


def film(shot: PlayedShot, fps: float, seed: int) -> ShotEvidence:
    """Noisy observations: some lost, some of no clear colour, none under the shooter's hand."""
    rng = np.random.default_rng(seed)
    start, end = shot.places_mm[0], shot.places_mm[-1]
    frames = []
    left_at_s: dict[int, float] = {}
    for time_s in np.arange(rng.random() / fps, len(shot.places_mm) * STEP_S + 2 / fps, 1 / fps):
        frame = []
        for index, place in enumerate(
            shot.places_mm[min(int(time_s / STEP_S), len(shot.places_mm) - 1)]
        ):
            travel_mm = np.hypot(*(place - start[index]))
            if travel_mm > 5:
                left_at_s.setdefault(index, time_s)
            if travel_mm > (16 if index else 25) and np.hypot(*place) < 320 and rng.random() > 0.04:
                color = shot.colors[index] if rng.random() > 0.1 else None
                frame.append(Waypoint(time_s, place + rng.normal(0, 1.0, 2), 2.5, color))
        frames.append(frame)

    def disc(number: int, index: int, place: np.ndarray) -> Disc:
        x, y = (place + rng.normal(0, 0.3, 2)).tolist()
        return Disc(number, shot.colors[index], (x, y), 0.3)

    before = [disc(index, index, start[index]) for index in range(1, len(start))]
    stayed = [old for old in before if np.hypot(*(end[old.id] - start[old.id])) < 1.2]
    arrived = [
        disc(100 + index, index, place)
        for index, place in enumerate(end)
        if np.hypot(*place) < LINE_MM and index not in {old.id for old in stayed}
    ]
    first, last = (
        Position(colors=SIDE_COLORS, discs=tuple(d)) for d in (before, [*stayed, *arrived])
    )
    # The flick's observations are measured again closely, and carry that smaller error.
    flick = [Waypoint(g.time_s, g.xy_mm, 1.1, g.color) for g in find_flick(frames, first)]
    return ShotEvidence(frames, 1 / fps, flick, first, last, shot.pegs_mm, left_at_s)
