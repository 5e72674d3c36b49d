"""The physics of a shot, for many trials at once. A leg is one disc's way to its next contact.

Points and headings are complex numbers: dividing by a heading gives "ahead" as the real part, and
"aside" as the imaginary one. Boards and discs differ, so each contact draws its own constants.
"""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.random import Generator

from scoring.values import HOLE_RADIUS_MM, PEG_RADIUS_MM
from vision.shots.evidence import ShotEvidence, bases_of

NOTHING = -1  # in place of a target
SHOT_DISC = -2  # in place of a disc among the targets
# Of the distance at which a disc touches each: its place and its size together.
PEG_ERROR_MM, DISC_ERROR_MM = 1.0, 0.6
# The share of their closing speed by which a disc's own speed changes.
PEG_IMPULSES, DISC_IMPULSES = (1.45, 1.9), (0.82, 0.98)
SPIN_RAD = 0.05  # the usual turn that friction at a contact adds; Student's t gives it long tails
CATCHING_SHARE = 0.5  # of the discs that cross the hole: the rest fly over it
HOLE_TURN_RAD = 0.2


def complex_of(xy_mm: np.ndarray) -> np.ndarray:
    """(...,) for (..., 2)."""
    return xy_mm[..., 0] + 1j * xy_mm[..., 1]


class Targets:
    """What a disc may run into: the discs that moved, the other discs, the pegs and the hole."""

    def __init__(self, evidence: ShotEvidence, trials: int, rng: Generator) -> None:
        self.discs = [*evidence.moved, *evidence.unmoved]
        self.places_mm = complex_of(np.vstack([bases_of(self.discs), evidence.pegs_mm, [0, 0]]))
        self.hole = len(self.places_mm) - 1
        self.is_disc = np.arange(len(self.places_mm)) < len(self.discs)
        radius_mm = evidence.before.disc_radius_mm
        usual_mm = radius_mm + np.where(self.is_disc, radius_mm, PEG_RADIUS_MM)
        errors_mm = np.where(self.is_disc, DISC_ERROR_MM, PEG_ERROR_MM)
        # (trials, targets): how near a disc's centre comes to each. 0 if it is not in the way.
        self.touching_mm = usual_mm + errors_mm * rng.standard_normal((trials, len(usual_mm)))
        self.touching_mm[:, self.hole] = HOLE_RADIUS_MM * (rng.random(trials) < CATCHING_SHARE)
        self.touching_mm[:, [n for n, disc in enumerate(self.discs) if disc.in_hole]] = 0


@dataclass(frozen=True, eq=False)
class Legs:
    """Each array has an entry for each leg."""

    trial: np.ndarray
    disc: np.ndarray  # its index among the targets, or `SHOT_DISC`
    start_s: np.ndarray
    start_mm: np.ndarray
    heading: np.ndarray
    speed_mm_s: np.ndarray
    friction_mm_s2: np.ndarray
    leaves: np.ndarray  # the target that it has just touched, or `NOTHING`

    def __getitem__(self, index: np.ndarray) -> "Legs":
        return Legs(*(getattr(self, one.name)[index] for one in fields(self)))

    @classmethod
    def joined(cls, *parts: Self) -> Self:
        names = (one.name for one in fields(cls))
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))

    @property
    def stopping_mm(self) -> np.ndarray:
        return self.speed_mm_s**2 / (2 * self.friction_mm_s2)

    def speed_after(self, travel_mm: np.ndarray) -> np.ndarray:
        return np.sqrt(np.maximum(self.speed_mm_s**2 - 2 * self.friction_mm_s2 * travel_mm, 0))

    def time_after(self, travel_mm: np.ndarray) -> np.ndarray:
        """Or of its stop, if it does not get so far."""
        return self.start_s + (self.speed_mm_s - self.speed_after(travel_mm)) / self.friction_mm_s2

    def to_circle_mm(self, radius_mm: float) -> np.ndarray:
        """How far it has to go to leave a circle about the hole."""
        own_mm = self.start_mm / self.heading
        return np.sqrt(np.maximum(radius_mm**2 - own_mm.imag**2, 0)) - own_mm.real


@dataclass(frozen=True, eq=False)
class Ends:
    """Of legs: at a target, or else at the board's edge or by friction."""

    target: np.ndarray
    travel_mm: np.ndarray  # negative if it starts inside that target


def ends_of(legs: Legs, targets: Targets, reach_mm: np.ndarray) -> Ends:
    """The first target that each touches within its reach."""
    ways_mm = (targets.places_mm - legs.start_mm[:, None]) * legs.heading.conj()[:, None]
    half_chords_mm2 = targets.touching_mm[legs.trial] ** 2 - ways_mm.imag**2
    is_met = (half_chords_mm2 > 0) & (ways_mm.real > 0)
    is_met &= np.arange(len(targets.places_mm)) != legs.leaves[:, None]
    contacts_mm = np.where(is_met, ways_mm.real - np.sqrt(np.abs(half_chords_mm2)), np.inf)
    nearest_mm = contacts_mm.min(1)
    target = np.where(nearest_mm < reach_mm, contacts_mm.argmin(1), NOTHING)
    return Ends(target, np.minimum(nearest_mm, reach_mm))


def after_contacts(legs: Legs, ends: Ends, targets: Targets, rng: Generator) -> Legs:
    """The legs that start where these touch something. A struck disc is a target no more."""
    touches = ends.target != NOTHING
    legs, target, travel_mm = legs[touches], ends.target[touches], ends.travel_mm[touches]
    count, is_disc = len(target), targets.is_disc[target]
    at_mm, at_s = legs.start_mm + travel_mm * legs.heading, legs.time_after(travel_mm)
    velocity = legs.speed_after(travel_mm) * legs.heading

    normal = targets.places_mm[target] - at_mm
    normal /= np.abs(normal)
    impulse = np.where(
        is_disc, rng.uniform(*DISC_IMPULSES, count), rng.uniform(*PEG_IMPULSES, count)
    )
    given = impulse * (velocity / normal).real * normal
    over_the_hole = velocity * rng.random(count) * np.exp(1j * rng.normal(0, HOLE_TURN_RAD, count))
    kept = np.where(target == targets.hole, over_the_hole, velocity - given)

    def leg(disc: np.ndarray, from_mm: np.ndarray, velocity: np.ndarray) -> Legs:
        heading = np.exp(1j * (np.angle(velocity) + SPIN_RAD * rng.standard_t(3, count)))
        speed_mm_s = np.abs(velocity)
        return Legs(
            legs.trial, disc, at_s, from_mm, heading, speed_mm_s, legs.friction_mm_s2, target
        )

    targets.touching_mm[legs.trial[is_disc], target[is_disc]] = 0
    struck = leg(target, targets.places_mm[target], given)[is_disc]
    return Legs.joined(leg(legs.disc, at_mm, kept), struck)
