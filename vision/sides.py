"""Whose disc is it? One mixture model of the sides' colours, for a photo, a game and live play.

A side's discs scatter about its tone by a Student's t, mostly in the ways that shade and glare
move a colour, so hue counts for more than lightness. Whatever is no disc may have any colour.
The number of sides is the one with the highest posterior, and two are expected.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from math import lgamma

import numpy as np
from scipy.special import log_expit

from scoring.colors import COLORS, MAX_SIDES
from vision.names import best_names, unlikeness

TAIL_DEGREES = 5
PAINT_SPREAD = np.array([2.5, 2.0, 2.0])  # CIELAB, from disc to disc of one set
SHADE_SPREAD = 0.07  # of lightness and chroma together
GLARE_SPREAD = 0.08  # of the way to white
HUE_SPREAD_RAD = 0.05
ANY_COLOR_LOG_DENSITY = -np.log(1e5)  # the colours of paints and woods fill that much of CIELAB
SIDES_IN_VIEW_ODDS = (0.3, 0.3, 0.7, 0.08, 0.04)  # from none to four
LIGHTNESS_WEIGHT = 0.6
# Makers tell sides apart by more than this, and by more again where there are over two.
LEAST_CONTRAST, LEAST_CONTRAST_OF_MANY, CONTRAST_SOFTNESS = 18.0, 32.0, 2.5
KNOWN_SIDE_DISCS = 4  # a side that is known holds its tone as firmly as that many discs
SEEDS, EM_STEPS = 3, 2
WELL_EXPLAINED = 3.0  # log likelihood ratio
HOPELESS = 10.0  # once one more side lowers the log posterior by this much, no more are tried
USUAL_COLORS = ("black", "natural")
NAME_SPREAD = 12.0  # CIELAB: how far discs lie from the look of their colour's name
UNSEEN_SIDE_LOG_ODDS = -8.0  # that there is one more side, when all that are expected are in view
_WHITE = np.array([100.0, 0, 0])


@dataclass(frozen=True, eq=False)
class ColorSample:
    """The colour of something that may be a disc."""

    tone: np.ndarray  # CIELAB
    covariance: np.ndarray = field(default_factory=lambda: np.eye(3) * 16)


def contrast(one: np.ndarray, other: np.ndarray) -> float:
    return float(np.linalg.norm((one - other) * [LIGHTNESS_WEIGHT, 1, 1]))


def _side_covariance(tone: np.ndarray) -> np.ndarray:
    lightness, a, b = tone
    moves = np.array(
        [
            SHADE_SPREAD * np.array([lightness + 16, a, b]),
            GLARE_SPREAD * (_WHITE - tone),
            HUE_SPREAD_RAD * np.array([0, -b, a]),
        ]
    )
    return moves.T @ moves + np.diag(PAINT_SPREAD**2)


def _log_likelihood_ratios(
    tones: np.ndarray, covariances: np.ndarray, side: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Of (n, 3) tones being this side's and not of any colour; and their (n, 3, 3) weights."""
    precisions = np.linalg.inv(covariances + _side_covariance(side))
    squared = np.einsum("ni,nij,nj->n", tones - side, precisions, tones - side)
    power = (TAIL_DEGREES + 3) / 2
    peak = lgamma(power) - lgamma(TAIL_DEGREES / 2) - 1.5 * np.log(TAIL_DEGREES * np.pi)
    density = peak + np.linalg.slogdet(precisions)[1] / 2 - power * np.log1p(squared / TAIL_DEGREES)
    pull = 2 * power / (TAIL_DEGREES + squared)
    return density - ANY_COLOR_LOG_DENSITY, precisions * pull[:, None, None]


@dataclass(frozen=True, eq=False)
class Palette:
    """The sides in play. A side with no disc in view has a name but no tone."""

    tones: dict[str, np.ndarray | None] = field(default_factory=dict)
    named_by_user: bool = False

    @classmethod
    def of(cls, colors: Sequence[str] | None) -> "Palette":
        return cls(dict.fromkeys(colors or ()), named_by_user=bool(colors))

    @property
    def seen(self) -> dict[str, np.ndarray]:
        return {color: tone for color, tone in self.tones.items() if tone is not None}

    def _log_ratios(self, sample: ColorSample) -> dict[str, float]:
        """For each side, the log likelihood of the sample against that of any colour."""
        ratios = {}
        for color, side in self.tones.items():
            if side is None:
                ratios[color] = _log_ratio_by_name(sample.tone, color)
                ratios[color] += _log_distinctness(sample.tone, self.seen.values(), LEAST_CONTRAST)
            else:
                one = sample.tone[None], sample.covariance[None]
                ratios[color] = float(_log_likelihood_ratios(*one, side)[0][0])
        return ratios

    def probabilities(self, sample: ColorSample) -> dict[str, float]:
        """Of each side, given that it is a disc. The likeliest comes first.

        Until two sides are known, one that is named for the sample is among them.
        """
        tones = dict(self.tones)
        if len(tones) < 2:
            tones[best_names([sample.tone], [c for c in COLORS if c not in tones])[0]] = None
        ratios = replace(self, tones=tones)._log_ratios(sample)
        total = np.logaddexp.reduce(list(ratios.values()))
        order = sorted(ratios, key=ratios.__getitem__, reverse=True)
        return {color: float(np.exp(ratios[color] - total)) for color in order}

    def side_of(self, sample: ColorSample) -> str:
        return next(iter(self.probabilities(sample)))

    def with_side(self, color: str) -> "Palette":
        return replace(self, tones=self.tones | {color: self.tones.get(color)})

    def log_odds_by_color(self, sample: ColorSample, at_most: float = 0.0) -> float:
        """Against a disc that has no side's colour. Having one is no evidence, unless allowed."""
        unseen = UNSEEN_SIDE_LOG_ODDS if len(self.tones) >= 2 else -1.0 * len(self.tones)
        return min(
            float(np.logaddexp.reduce([*self._log_ratios(sample).values(), unseen])), at_most
        )


def _log_ratio_by_name(tone: np.ndarray, color: str) -> float:
    """Of a tone being that of discs called `color`, and not of any colour."""
    return 2 - TAIL_DEGREES * float(np.log1p((unlikeness(tone, color) / NAME_SPREAD) ** 2 / 2))


def _log_ratio_by_custom(tone: np.ndarray) -> float:
    """Discs come in every colour, but in some far more often."""
    return float(np.logaddexp.reduce([0, *(_log_ratio_by_name(tone, c) for c in USUAL_COLORS)]))


def _log_distinctness(tone: np.ndarray, others: Iterable[np.ndarray], least: float) -> float:
    margins = [(contrast(tone, other) - least) / CONTRAST_SOFTNESS for other in others]
    return float(log_expit(margins).sum())


class _Mixture:
    def __init__(
        self,
        samples: Sequence[ColorSample],
        log_odds: Sequence[float],
        known: Palette,
    ) -> None:
        self.tones = np.array([sample.tone for sample in samples])
        self.covariances = np.array([sample.covariance for sample in samples])
        self.log_odds = np.array(log_odds)
        self.known = list(known.seen.values())
        self.is_named = known.named_by_user
        self.awaited = [color for color in known.tones if color not in known.seen]

    def settled(self, sides: list[np.ndarray]) -> tuple[float, list[np.ndarray]]:
        """The log posterior of these sides after a few steps of hard EM, and where they went."""
        if not sides:
            return float(np.log(SIDES_IN_VIEW_ODDS[0])), []
        for _ in range(EM_STEPS):
            fits = [_log_likelihood_ratios(self.tones, self.covariances, side) for side in sides]
            ratios = np.array([ratio for ratio, _ in fits]) + self.log_odds
            is_best = ratios.argmax(0) == np.arange(len(sides))[:, None]
            members = is_best & (ratios > np.log(len(sides)))
            moved = [self._mean(k, sides[k], fits[k][1], own) for k, own in enumerate(members)]
            sides = [side for side, _ in moved]
        counts = members.sum(1)
        # The shares of the sides are unknown, and integrated out under a flat Dirichlet prior.
        score = ratios[members].sum() + sum(lgamma(count + 1) for count in counts)
        score += lgamma(len(sides)) - lgamma(counts.sum() + len(sides))
        score += sum(occam for _, occam in moved)
        if self.is_named:
            new = sides[len(self.known) :]
            score += sum(map(_log_ratio_by_name, new, best_names(new, self.awaited))) / 2
        else:
            score += np.log(SIDES_IN_VIEW_ODDS[len(sides)])
            score += sum(map(_log_ratio_by_custom, sides[len(self.known) :]))
        least = LEAST_CONTRAST if len(sides) == 2 or self.is_named else LEAST_CONTRAST_OF_MANY
        score += sum(_log_distinctness(a, [b], least) for a, b in combinations(sides, 2))
        return float(score), sides

    def _mean(
        self, index: int, side: np.ndarray, weights: np.ndarray, own: np.ndarray
    ) -> tuple[np.ndarray, float]:
        """A side's new tone, and the log Occam factor for having been free to choose it."""
        precision = weights[own].sum(0)
        pull = np.einsum("nij,nj->i", weights[own], self.tones[own])
        if index < len(self.known):
            firmness = KNOWN_SIDE_DISCS * np.linalg.inv(_side_covariance(self.known[index]))
            return np.linalg.solve(precision + firmness, pull + firmness @ self.known[index]), 0.0
        if not own.any():
            return side, -np.inf
        log_volume = 1.5 * np.log(2 * np.pi) - np.linalg.slogdet(precision)[1] / 2
        return np.linalg.solve(precision, pull), log_volume + ANY_COLOR_LOG_DENSITY

    def seeds(self, sides: list[np.ndarray]) -> np.ndarray:
        """Tones to start one more side from: of likely discs, among those worst explained."""
        ratios = [_log_likelihood_ratios(self.tones, self.covariances, side)[0] for side in sides]
        order = np.argsort(np.max(ratios, 0) if sides else -self.log_odds)
        chosen = order[self.log_odds[order] > -1][: 2 * SEEDS : 2]
        if sides:  # what a side explains well is no start for another
            chosen = chosen[np.max(ratios, 0)[chosen] < WELL_EXPLAINED]
        return self.tones[chosen]


def sort_into_sides(
    samples: Sequence[ColorSample],
    log_odds: Sequence[float],
    known: Palette,
    most_sides: int = MAX_SIDES,
) -> Palette:
    """`known`, with what these samples add to it. A side keeps the name that it has."""
    if not samples:
        return known
    mixture = _Mixture(samples, log_odds, known)
    best = latest = mixture.settled(mixture.known)
    for _ in range(len(mixture.known), len(known.tones) if known.named_by_user else most_sides):
        tries = [mixture.settled([*latest[1], seed]) for seed in mixture.seeds(latest[1])]
        if not tries or (latest := max(tries, key=lambda one: one[0]))[0] < best[0] - HOPELESS:
            break
        best = max(best, latest, key=lambda one: one[0])
    return _named(best[1], known)


def _named(sides: list[np.ndarray], known: Palette) -> Palette:
    tones = known.tones | dict(zip(known.seen, sides))
    new = sides[len(known.seen) :]
    waiting = [color for color, tone in tones.items() if tone is None]
    # A name that was given to a blurred flick or a 20 goes to the discs that bear it out.
    if not known.named_by_user and (len(new) > len(waiting) or len(tones) < 2):
        waiting = [color for color in COLORS if color not in known.seen]
        waiting.sort(key=lambda color: color not in tones)
    found = dict(sorted(zip(best_names(new, waiting), new), key=lambda pair: pair[0]))
    return replace(known, tones=tones | found)
