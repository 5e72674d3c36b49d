"""Sort discs into sides by their tones, and give each side a colour's name."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.optimize import linear_sum_assignment

from scoring.colors import COLORS, MAX_SIDES, NEIGHBOUR, SAME, TWIN, UNLIKE, kinship
from vision.survey import Survey
from vision.tone import tone_distances

# Distances are in CIELAB. The discs of a side lie within about 15 of their middle; two sides lie
# 27 or more apart.
SIDES_APART = 23.0
PLAINLY_APART = 33.0
SURE_LOG_ODDS = 1.5

# How discs of each colour look once `vision.tone` has evened out the light.
_LOOKS: dict[str, list[tuple[int, int, int]]] = {
    "natural": [(70, 7, 28), (58, 8, 26), (88, 2, 24), (75, 16, 38), (72, 4, 42)],
    "white": [(88, 0, 3), (70, 0, 5)],
    "black": [(10, 0, 0), (28, 1, 2)],
    "brown": [(26, 11, 13), (43, 16, 20)],
    "red": [(36, 50, 33), (20, 32, 22), (52, 62, 42), (42, 36, 20)],
    "orange": [(50, 42, 52), (66, 35, 65)],
    "yellow": [(64, 3, 60), (85, -3, 75)],
    "green": [(37, -31, 20), (60, -40, 38), (25, -18, 8), (50, -30, 0)],
    "blue": [(30, 19, -47), (22, 6, -22), (55, -5, -32)],
    "purple": [(25, 29, -31), (45, 35, -25), (25, 24, -12)],
    "pink": [(62, 45, 2), (75, 28, 5)],
    "gray": [(50, 0, 0)],
}
_RARITY = {"gray": 12.0, "pink": 8.0}  # more often a black or a red disc under a lamp
_KIN_COST = {SAME: 0.0, TWIN: 4.0, NEIGHBOUR: 20.0, UNLIKE: np.inf}


_LOOK_TONES = np.array([look for looks in _LOOKS.values() for look in looks])


@cache
def _handicaps(color: str) -> np.ndarray:
    """What it costs to call each look by this name."""
    return np.array(
        [
            _RARITY.get(name, 0) + _KIN_COST[kinship(name, color)]
            for name, looks in _LOOKS.items()
            for _ in looks
        ]
    )


def _costs(tones: np.ndarray, colors: Sequence[str]) -> np.ndarray:
    handicaps = np.array([_handicaps(color) for color in colors])
    return (tone_distances(tones.reshape(-1, 3), _LOOK_TONES)[:, None] + handicaps).min(-1)


def unlikeness(tone: np.ndarray, color: str) -> float:
    """How far a tone is from what a person would call `color`."""
    return float(_costs(tone, [color])[0, 0])


def best_names(tones: Sequence[np.ndarray], colors: Sequence[str]) -> list[str]:
    """One of `colors` for each tone, none twice."""
    return [colors[i] for i in linear_sum_assignment(_costs(np.array(tones), colors))[1]]


@dataclass(frozen=True, eq=False)
class Palette:
    """The sides in play. A side with no disc in view has a name but no tone."""

    tones: dict[str, np.ndarray | None]
    named_by_user: bool = False

    @property
    def seen(self) -> dict[str, np.ndarray]:
        return {color: tone for color, tone in self.tones.items() if tone is not None}

    def ranked(self, tone: np.ndarray) -> list[tuple[float, str]]:
        """Each side's distance from a tone, nearest first."""
        return sorted(
            (
                max(unlikeness(tone, color), SIDES_APART) if known is None else apart(tone, known),
                color,
            )
            for color, known in self.tones.items()
        )


def apart(one: np.ndarray, other: np.ndarray) -> float:
    return float(np.linalg.norm(one - other))


def group(tones: np.ndarray, most: int) -> list[np.ndarray]:
    """The middle tone of each group; more than two only where all are plainly distinct."""
    if len(tones) < 2:
        return list(tones)
    tree = linkage(tones, "ward")
    for count in range(min(most, len(tones)), 1, -1):
        labels = fcluster(tree, count, "maxclust")
        middles = [np.median(tones[labels == label], 0) for label in np.unique(labels)]
        if len(middles) == count and _distinct(middles):
            return middles
    return [np.median(tones, 0)]


def _distinct(middles: list[np.ndarray]) -> bool:
    names = [best_names([middle], COLORS)[0] for middle in middles]
    for i, j in zip(*np.triu_indices(len(middles), 1)):
        distance, akin = apart(middles[i], middles[j]), kinship(names[i], names[j]) <= TWIN
        if len(middles) > 2 and (akin or distance < 0.85 * PLAINLY_APART):
            return False
        if distance < (PLAINLY_APART if names[i] == names[j] else SIDES_APART):
            return False
    return True


def sort_into_sides(seen: Survey, colors: Sequence[str] | None = None) -> Palette:
    """The sides of one picture; with `colors`, those sides in that order."""
    counted = [s.tone for s in seen.sightings if s.log_odds > 0]
    sure = [s.tone for s in seen.sightings if s.log_odds > SURE_LOG_ODDS]
    middles = group(np.array(sure or counted), len(colors) if colors else MAX_SIDES)
    if len(middles) < 2:
        middles += _second_side(middles, np.array(counted).reshape(-1, 3), least=1)
    while len(middles) < 2 and (more := _second_side(middles, seen.ditch_tones, least=2)):
        middles += more
    tones: dict[str, np.ndarray | None] = dict(zip(best_names(middles, colors or COLORS), middles))
    if colors:
        return Palette({color: tones.get(color) for color in colors}, named_by_user=True)
    return Palette(dict(sorted(tones.items())))


def _second_side(known: list[np.ndarray], tones: np.ndarray, least: int) -> list[np.ndarray]:
    """The group of `tones` least like the side that is known, if it is plainly another."""
    if len(tones) < least:
        return []
    middles = [
        middle
        for middle in group(tones, 2)
        if (tone_distances(tones, middle[None]) < SIDES_APART).sum() >= least
        and all(apart(middle, side) > PLAINLY_APART for side in known)
    ]
    return sorted(middles, key=lambda middle: -sum(apart(middle, side) for side in known))[:1]
