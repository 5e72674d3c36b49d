"""Random light: the ambient's share of it, and lamps."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from crokinole_imaging.geometry import FULL_TURN_RAD
from training.draws import log_uniform
from training.geometry import tilted_up

COOLER_LOG_BGR = np.array([1, 0, -1])  # a change of colour temperature
MIN_AMBIENT_SHARE = 0.12
LAMP_CONCENTRATION = 1.3  # of the Dirichlet distribution that shares out the rest
LAMP_TILT_RANGE_RAD = (0.02, 1.15)  # from overhead


@dataclass(frozen=True)
class Lamp:
    direction: np.ndarray  # a unit vector towards it
    power_bgr: np.ndarray
    softness_mm: float  # of its shadows' edges

    @property
    def shadow_xy(self) -> np.ndarray:
        """Where the shadow of a point falls, for each mm of its height."""
        return -self.direction[:2] / self.direction[2]


def share_out_light(
    rng: Generator, *, ambient_concentration: float, max_lamps: int
) -> tuple[float, np.ndarray]:
    """The ambient's share, and each lamp's. Together they are 1."""
    lamp_count = rng.integers(1, max_lamps + 1)
    concentrations = [ambient_concentration] + [LAMP_CONCENTRATION] * lamp_count
    shares = rng.dirichlet(concentrations) * (1 - MIN_AMBIENT_SHARE)
    return float(shares[0]) + MIN_AMBIENT_SHARE, shares[1:]


def random_lamp(rng: Generator, share: float, eye_mm: np.ndarray) -> Lamp:
    direction = tilted_up(rng.uniform(*LAMP_TILT_RANGE_RAD), rng.uniform(0, FULL_TURN_RAD))
    if rng.random() < 0.1:  # a flash
        direction = eye_mm / np.linalg.norm(eye_mm)
    power_bgr = share * np.exp(rng.normal(0, 0.09) * COOLER_LOG_BGR)
    softness_mm = log_uniform(rng, 0.3, 5.4)
    return Lamp(direction.astype(np.float32), power_bgr.astype(np.float32), softness_mm)
