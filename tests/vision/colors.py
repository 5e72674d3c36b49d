"""Colours of discs, drawn about known ones."""

import numpy as np

from vision.color import ColorSample
from vision.mixture import sort_into_sides
from vision.palette import Palette

LABS = {
    "black": (14, 0, 0),
    "natural": (71, 7, 31),
    "white": (86, 0, 2),
    "red": (39, 55, 37),
    "blue": (34, 19, -52),
    "purple": (24, 25, -18),
    "green": (33, -28, 16),
}


SURE = 6.0


def discs(seed=0, **counts):
    """Each in its own shade, and with a little glare."""
    rng, samples = np.random.default_rng(seed), []
    for color, count in counts.items():
        for _ in range(count):
            black = np.array([-16, 0, 0])
            lab = black + (LABS[color] - black) * rng.normal(1, 0.06)
            lab += (np.array([100, 0, 0]) - lab) * abs(rng.normal(0, 0.05))
            samples.append(ColorSample(lab + rng.normal(0, 2, 3)))
    return samples


def sorted_out(samples, known=None, log_odds=None):
    return sort_into_sides(samples, log_odds or [SURE] * len(samples), known or Palette())
