"""Random draws that every kind of scene makes."""

import numpy as np
from numpy.random import Generator

from crokinole_imaging.geometry import FULL_TURN_RAD, directions
from training.geometry import at_height


def log_uniform(rng: Generator, first: float, last: float, skew: float = 1.0) -> float:
    """Evenly spread in the logarithm. A `skew` above 1 favours values near `first`."""
    return float(first * (last / first) ** (rng.random() ** skew))


def random_opacity(rng: Generator, low: float, high: float) -> float:
    """What is drawn above 1 is opaque, so `high` sets how often that happens."""
    return min(rng.uniform(low, high), 1)


def random_angle_rad(rng: Generator) -> float:
    """Any angle. Its range is a little over a turn, as it was for the shipped weights."""
    return rng.uniform(0, 7)


def random_direction(rng: Generator) -> np.ndarray:
    """(2,) a unit vector."""
    return directions(rng.uniform(0, FULL_TURN_RAD))


def horizontal_step(rng: Generator, length_mm: float) -> np.ndarray:
    """(3,) in any direction along the board."""
    return at_height(random_direction(rng) * length_mm)
