"""Discs that slide, strike each other and the pegs, and drop into the hole or the ditch."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from crokinole_imaging.geometry import lengths
from scoring.values import DISC_RADIUS_MM, PEG_RADIUS_MM

STEP_S = 1 / 1800
FRICTION_MM_S2 = 1300.0
EDGE_MM, RAIL_MM = 330.0, 370.0
# The share of their closing speed by which a disc's own speed changes.
PEG_IMPULSE, DISC_IMPULSE = 1.7, 0.94
RAIL_RESTITUTION = 0.4
DROPS_WITHIN_MM, DROPS_BELOW_MM_S = 7.0, 450.0


@dataclass
class Slide:
    """Discs are known by their indices, and the shot disc is the first."""

    places_mm: list[np.ndarray] = field(default_factory=list)  # (discs, 2) at each step
    contacts: list[int | None] = field(default_factory=list)  # what was struck; None is a peg
    struck: set[int] = field(default_factory=set)
    sunk: set[int] = field(default_factory=set)


def slide(
    places_mm: np.ndarray,
    flick_mm_s: np.ndarray,
    pegs_mm: np.ndarray,
    *,
    rebounds: Callable[[], bool] = lambda: False,
    has_a_hole: bool = True,
) -> Slide:
    """`rebounds` says whether a disc that reaches the rail comes off it."""
    result, velocities = Slide(), np.zeros_like(places_mm)
    velocities[0] = flick_mm_s
    while velocities.any():
        result.places_mm.append(places_mm)
        speeds = lengths(velocities)[:, None]
        velocities *= np.maximum(1 - FRICTION_MM_S2 * STEP_S / np.maximum(speeds, 1e-9), 0)
        places_mm = places_mm + velocities * STEP_S
        radii_mm = lengths(places_mm)
        for index in np.flatnonzero(speeds).tolist():
            _collide(result, index, places_mm, velocities, pegs_mm)
            outward = places_mm[index] / radii_mm[index]
            if radii_mm[index] > RAIL_MM and velocities[index] @ outward > 0:
                mirrored = velocities[index] - 2 * (velocities[index] @ outward) * outward
                velocities[index] = RAIL_RESTITUTION * mirrored * rebounds()
            drops = radii_mm[index] < DROPS_WITHIN_MM and speeds[index, 0] < DROPS_BELOW_MM_S
            if has_a_hole and drops:
                places_mm[index], velocities[index] = 0, 0
                result.sunk.add(index)
    result.places_mm.append(places_mm)
    return result


def _collide(
    result: Slide, index: int, places_mm: np.ndarray, velocities: np.ndarray, pegs_mm: np.ndarray
) -> None:
    offsets_mm = np.vstack([places_mm, pegs_mm]) - places_mm[index]
    distances_mm = lengths(offsets_mm)
    for other in np.flatnonzero(distances_mm < 2 * DISC_RADIUS_MM).tolist():
        is_peg = other >= len(places_mm)
        if other == index or (is_peg and distances_mm[other] > DISC_RADIUS_MM + PEG_RADIUS_MM):
            continue
        normal = offsets_mm[other] / distances_mm[other]
        closing = (velocities[index] - (0 if is_peg else velocities[other])) @ normal
        if closing <= 0:
            continue
        velocities[index] -= (PEG_IMPULSE if is_peg else DISC_IMPULSE) * closing * normal
        if not is_peg:
            velocities[other] += DISC_IMPULSE * closing * normal
            result.struck |= {other, index} - {0}
        result.contacts.append(None if is_peg else other)
