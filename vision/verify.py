"""Check the detector's candidates, and the places behind the pegs, on the original picture."""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from calibration.board import Calibration
from calibration.sampling import Pyramid, in_frame
from scoring.values import PEG_RADIUS_MM
from vision.closeup import Closeups, Thing, look_closely
from vision.detect import MIN_BELIEF, Candidate
from vision.shape import DiscShape

CLOSEUP_WEIGHT, DETECTOR_WEIGHT = 0.75, 0.45  # they see the same disc, so their errors are shared
MIN_LOG_ODDS = -3.0
SECOND_LOOK_LOG_ODDS = -4.0
PEG_HEIGHT_MM = 22.0
HIDING_LEAN = 0.8  # from about 40 degrees, a peg covers much of a disc behind it
SAME_DISC_RADII = 1.0


@dataclass(frozen=True, eq=False)
class Verified:
    """Arrays by candidate, the surest first."""

    log_odds: np.ndarray  # that it is a disc, on the surface or in the ditch
    closeups: Closeups
    in_ditch_log_odds: np.ndarray  # given a disc
    obstacles_mm: np.ndarray  # (m, 2) places that showed a hand, or a cup with discs in it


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
    middles_mm = np.vstack([*(found.middle_mm for found in candidates), probes_mm])
    beliefs = np.array([found.belief for found in candidates] + [MIN_BELIEF] * len(probes_mm))
    visible = in_frame(camera.to_pixels(middles_mm), pyramid.full)
    first = look_closely(pyramid, camera, shape, middles_mm[visible])
    # A look from off the middle says where to look again, and is judged only then.
    is_likely = first.log_odds(Thing.DISC, Thing.DISC_IN_DITCH) > SECOND_LOOK_LOG_ODDS
    order = np.flatnonzero(is_likely)
    kept = order[_one_a_place(first.middles_mm[order], shape)]
    close = look_closely(pyramid, camera, shape, first.middles_mm[kept])

    # The detector smears a peg over what is behind it, so there its doubt counts for less.
    by_detector = logit(np.clip(beliefs[visible][kept], 1e-3, 1 - 1e-3))
    is_excused = is_behind_a_peg(board, shape, close.middles_mm) & (by_detector < 0)
    by_detector *= np.where(is_excused, 0.4, 1)
    log_odds = CLOSEUP_WEIGHT * close.log_odds(Thing.DISC, Thing.DISC_IN_DITCH)
    log_odds += DETECTOR_WEIGHT * by_detector
    order = np.argsort(-log_odds)
    is_sunk = close.log_probability[:, Thing.SUNK_DISC] > close.log_probability[:, Thing.DISC]
    order = order[(log_odds > MIN_LOG_ODDS)[order] & ~is_sunk[order]]  # the hole has its own look
    order = order[_one_a_place(close.middles_mm[order], shape)]
    in_ditch = close.log_probability[:, Thing.DISC_IN_DITCH] - close.log_probability[:, Thing.DISC]
    is_obstacle = first.log_odds(Thing.OBSTACLE) > 0
    return Verified(
        log_odds[order], close[order], in_ditch[order], middles_mm[visible][is_obstacle]
    )


def _one_a_place(middles_mm: np.ndarray, shape: DiscShape) -> list[int]:
    """The indices of those that no earlier one shares its place with."""
    kept: list[int] = []
    for index, middle_mm in enumerate(middles_mm):
        if (np.hypot(*(middles_mm[kept] - middle_mm).T) > SAME_DISC_RADII * shape.radius_mm).all():
            kept.append(index)
    return kept
