"""Random colours of woods, paints and inks, as linear BGR reflectances."""

import colorsys

import numpy as np
from numpy.random import Generator

DISPLAY_GAMMA = 2.2
MAX_REFLECTANCE = 0.95
DARK_SURFACE_REFLECTANCE = 0.05  # a board darker than this always has pale lines
PALE_LINES_SHARE = 0.15  # of the other boards


def from_hsv(hue_deg: float, saturation: float, value: float) -> np.ndarray:
    rgb = colorsys.hsv_to_rgb(hue_deg / 360 % 1, saturation, value)
    return np.array(rgb[::-1], np.float32) ** DISPLAY_GAMMA


def pale_wood(rng: Generator) -> np.ndarray:
    return from_hsv(rng.uniform(22, 46), rng.uniform(0.2, 0.65), rng.uniform(0.68, 0.92))


def dark_wood(rng: Generator) -> np.ndarray:
    return from_hsv(rng.uniform(8, 36), rng.uniform(0.3, 0.8), rng.uniform(0.22, 0.68))


def black_paint(rng: Generator) -> np.ndarray:
    return from_hsv(rng.uniform(0, 360), rng.uniform(0, 0.25), rng.uniform(0.05, 0.27))


def white_paint(rng: Generator) -> np.ndarray:
    return from_hsv(rng.uniform(20, 60), rng.uniform(0, 0.14), rng.uniform(0.82, 0.96))


def red_paint(rng: Generator) -> np.ndarray:
    return from_hsv(rng.uniform(-18, 10), rng.uniform(0.65, 0.95), rng.uniform(0.35, 0.85))


def any_paint(rng: Generator) -> np.ndarray:
    return from_hsv(rng.uniform(0, 360), rng.uniform(0.2, 0.95), rng.uniform(0.2, 0.9))


def pick_color(
    rng: Generator,
    *,
    maple: float = 0,
    walnut: float = 0,
    black: float = 0,
    white: float = 0,
    red: float = 0,
    other: float = 0,
) -> np.ndarray:
    """The arguments are the odds of each family. Maple is any pale wood, and walnut any dark."""
    families = pale_wood, dark_wood, black_paint, white_paint, red_paint, any_paint
    odds = maple, walnut, black, white, red, other
    return families[rng.choice(len(families), p=np.divide(odds, sum(odds)))](rng)


def line_ink(rng: Generator, surface: np.ndarray) -> np.ndarray:
    if surface.mean() < DARK_SURFACE_REFLECTANCE or rng.random() < PALE_LINES_SHARE:
        return pick_color(rng, maple=1, white=2)
    return pick_color(rng, walnut=1, black=5, red=1, other=0.3)


def logo_ink(rng: Generator) -> np.ndarray:
    return pick_color(rng, maple=1, walnut=1, black=2, white=2, red=1, other=1)


def prop_color(rng: Generator) -> np.ndarray:
    return pick_color(rng, maple=0.7, walnut=0.7, black=2, white=2, red=1.5, other=4)


def same_wood(rng: Generator, wood: np.ndarray, max_gain: float) -> np.ndarray:
    """Of a disc that is cut from the same wood as the board."""
    return np.minimum(
        wood * rng.uniform(0.7, max_gain) * rng.uniform(0.9, 1.15, 3), MAX_REFLECTANCE
    )
