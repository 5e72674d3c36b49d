"""Check the detector's candidates, and the places behind the pegs, on the original picture."""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_expit, logit

from calibration.board import Calibration
from crokinole_imaging.pyramid import Pyramid
from crokinole_imaging.sampling import in_frame
from scoring.values import PEG_RADIUS_MM
from vision.closeup import Closeups, Thing, glance, look_closely
from vision.detect import MIN_BELIEF, Candidate
from vision.shape import DiscShape

CLOSEUP_WEIGHT, DETECTOR_WEIGHT = 0.65, 0.55  # they see the same disc, so their errors are shared
MIN_LOG_ODDS = -3.0
SECOND_LOOK_LOG_ODDS = -4.0
RADIUS_LOG_SPREAD = 0.04  # of the detector's radii on one set of discs
EXCUSED_SHARE = 0.6
PEG_HEIGHT_MM = 22.0
HIDING_LEAN = 0.8  # from about 40 degrees, a peg covers much of a disc behind it
SAME_DISC_RADII = 1.0


@dataclass(frozen=True, eq=False)
class Verified:
    """Arrays by candidate, the surest first."""

    log_odds: np.ndarray  # that it is a disc, wherever it lies
    closeups: Closeups

    def log_odds_of(self, place: Thing) -> np.ndarray:
        """That a disc is in the ditch, or in an obstacle, and not on the surface."""
        shown = self.closeups.log_probability
        return np.asarray(shown[:, place] - shown[:, Thing.DISC])


def _behind_pegs_mm(board: Calibration, shape: DiscShape) -> np.ndarray:
    """The outline middles of the discs that the pegs would hide most."""
    lean = board.camera.lean(board.pegs_mm)
    slant = np.hypot(*lean.T)[:, None]
    bases_mm = board.pegs_mm + lean / slant * (shape.radius_mm + 2 * PEG_RADIUS_MM)
    return shape.middle(board.camera, bases_mm[slant[:, 0] > HIDING_LEAN])


def is_behind_a_peg(board: Calibration, shape: DiscShape, middles_mm: np.ndarray) -> np.ndarray:
    """(n,) whether a peg stands in front of the outline about each middle."""
    lean = board.camera.lean(board.pegs_mm)
    slant = np.hypot(*lean.T)
    offsets_mm = (shape.base(board.camera, middles_mm)[:, None] - board.pegs_mm) @ [1, 1j]
    behind_mm = offsets_mm * (lean @ [1, -1j]) / slant
    reach_mm = PEG_HEIGHT_MM * slant + shape.radius_mm
    is_in_line = np.abs(behind_mm.imag) < shape.radius_mm
    return np.asarray((is_in_line & (behind_mm.real > 0) & (behind_mm.real < reach_mm)).any(1))


def verify(
    pyramid: Pyramid, board: Calibration, shape: DiscShape, candidates: list[Candidate]
) -> Verified:
    camera, probes_mm = board.camera, _behind_pegs_mm(board, shape)
    probes = [Candidate(middle_mm, shape.radius_mm, MIN_BELIEF) for middle_mm in probes_mm]
    suspects = [
        found
        for found in (*candidates, *probes)
        if in_frame(camera.to_pixels(found.middle_mm), pyramid.full)
    ]
    middles_mm = np.reshape([found.middle_mm for found in suspects], (-1, 2))
    # A look from off the middle says where to look again, and only that look is judged.
    standing, middles_mm = glance(pyramid, camera, shape, middles_mm)
    likely = np.flatnonzero(standing > SECOND_LOOK_LOG_ODDS)
    kept = likely[_one_a_place(middles_mm[likely], shape)]
    close = look_closely(pyramid, camera, shape, middles_mm[kept])

    by_detector = np.array([_by_detector(suspects[index], shape) for index in kept])
    # The detector smears a peg over what is behind it, so there its doubt counts for less.
    is_excused = is_behind_a_peg(board, shape, close.middles_mm) & (by_detector < 0)
    shown = close.log_probability
    # Where the detector saw a disc, an obstacle is a cup that holds one; elsewhere it is no disc.
    in_cup = shown[:, Thing.OBSTACLE] + log_expit(by_detector)
    is_disc = np.logaddexp.reduce([shown[:, Thing.DISC], shown[:, Thing.DISC_IN_DITCH], in_cup])
    log_odds = CLOSEUP_WEIGHT * (is_disc - np.log(-np.expm1(is_disc) + 1e-9))
    log_odds += DETECTOR_WEIGHT * by_detector * np.where(is_excused, EXCUSED_SHARE, 1)

    is_sunk = shown[:, Thing.SUNK_DISC] > shown[:, Thing.DISC]  # the hole has a look of its own
    order = np.argsort(-log_odds)
    order = order[((log_odds > MIN_LOG_ODDS) & ~is_sunk)[order]]
    order = order[_one_a_place(close.middles_mm[order], shape)]
    return Verified(log_odds[order], close[order])


def _by_detector(found: Candidate, shape: DiscShape) -> float:
    """Its log odds, less those against a thing of another size than the picture's discs."""
    misfit = np.log(found.radius_mm / shape.radius_mm) / RADIUS_LOG_SPREAD
    return float(logit(np.clip(found.belief, 1e-3, 1 - 1e-3)) - found.belief * misfit**2 / 2)


def _one_a_place(middles_mm: np.ndarray, shape: DiscShape) -> list[int]:
    """The indices of those that no earlier one shares its place with."""
    kept: list[int] = []
    for index, middle_mm in enumerate(middles_mm):
        if (np.hypot(*(middles_mm[kept] - middle_mm).T) > SAME_DISC_RADII * shape.radius_mm).all():
            kept.append(index)
    return kept
