"""A disc on the surface, as measured; and which of two that share a place is really there."""

from dataclasses import dataclass, replace

import numpy as np

from calibration.board import Calibration
from calibration.camera import Camera
from scoring.values import call_line
from vision.hole import HoleLook
from vision.outline import Outlines
from vision.shape import HEIGHT_ERROR_MM, DiscShape
from vision.sides import ColorSample

RIM_ERROR_MM = 0.35  # a sharp overhead outline this uncertain is as likely a disc's as not
RIM_WEIGHT, RIM_LOG_ODDS = 3.5, (-2.5, 2.0)  # for each e-fold of that error, and at most
COARSE_POWER, LOW_VIEW_DEG = 0.3, 400  # how a true disc's error grows with pixel size and tilt
ROUND_AT_MOST_LOG_ODDS = 3.0  # a cap or a coin has a clean edge too
OVERLAP_RADII = 1.7  # two discs on the surface cannot be nearer, even as they are measured
SUNK_WINS_LOG_ODDS = 1.0
UNSURE_LOG_ODDS = 1.0  # counted, and asked about


@dataclass(frozen=True, eq=False)
class Sighting:
    xy_mm: np.ndarray  # the centre of its base
    error_mm: float  # the standard error of its gap to the nearest line
    log_odds: float  # that it is a disc, by its shape
    color: ColorSample


def measured(
    board: Calibration, outlines: Outlines, row: int, log_odds: float, color: ColorSample
) -> Sighting:
    log_odds = _with_rim(log_odds, board.camera, outlines, row)
    return Sighting(*_placed(board, outlines, row), log_odds, color)


def _with_rim(log_odds: float, camera: Camera, outlines: Outlines, row: int) -> float:
    """A disc's edge can be read all the way round; a knot's, a stain's or a logo's cannot."""
    error_mm = np.sqrt(np.linalg.eigvalsh(outlines.covariances[row])[0])
    coarseness = max(camera.hole_px_per_mm**-COARSE_POWER, 1) * (1 + camera.tilt_deg / LOW_VIEW_DEG)
    by_rim = float(
        np.clip(RIM_WEIGHT * np.log(RIM_ERROR_MM * coarseness / error_mm), *RIM_LOG_ODDS)
    )
    return min(log_odds + by_rim, max(log_odds, ROUND_AT_MOST_LOG_ODDS))


def _placed(calibration: Calibration, outlines: Outlines, index: int) -> tuple[np.ndarray, float]:
    """A disc's base, relative to the nearest line as that is drawn, and the error of its gap."""
    camera, shape, middle_mm = calibration.camera, outlines.shape, outlines.middles_mm[index]
    base_mm = shape.base(camera, middle_mm)
    reach_mm = float(np.hypot(*base_mm))
    outward = base_mm / max(reach_mm, 1e-6)
    ring = call_line(reach_mm, shape.radius_mm, calibration.rings).ring
    ring_offset_mm, ring_error_mm = calibration.radial_residual_at(ring, base_mm)
    pixel, inside_mm = camera.to_pixels(middle_mm), calibration.rings.radii_mm[ring] - reach_mm
    errors_mm = [
        np.sqrt(outward @ outlines.covariances[index] @ outward),
        outlines.radius_error_mm,
        calibration.line_width_error_mm / 2,
        ring_error_mm,
        HEIGHT_ERROR_MM / 2 * (camera.lean(base_mm) @ outward),
        *(
            rings.radii_mm[ring] - np.hypot(*shape.base(other, other.to_board(pixel))) - inside_mm
            for other, rings in calibration.sigma_points
        ),
    ]
    return base_mm - outward * ring_offset_mm, float(np.linalg.norm(errors_mm))


def without_overlaps(sightings: tuple[Sighting, ...], shape: DiscShape) -> tuple[Sighting, ...]:
    """Two discs cannot share a place: one is not there, or they are stacked."""

    def judged(one: Sighting) -> Sighting:
        rivals = [
            other.log_odds
            for other in sightings
            if other is not one
            and np.hypot(*(one.xy_mm - other.xy_mm))
            < OVERLAP_RADII * shape.radius_mm - one.error_mm - other.error_mm
        ]
        if max(rivals, default=-np.inf) > one.log_odds:
            return replace(one, log_odds=min(one.log_odds - 3, -1))
        return one

    return tuple(map(judged, sightings))


def in_or_over_the_hole(
    sightings: tuple[Sighting, ...], hole: HoleLook, shape: DiscShape
) -> tuple[tuple[Sighting, ...], HoleLook | None]:
    """A sunk disc stands proud of the surface, so no other can hang over the hole with it.

    From the side it looks much like one that does, and only the look in the hole knows both.
    """
    over = [s for s in sightings if np.hypot(*s.xy_mm) < OVERLAP_RADII * shape.radius_mm]
    if hole.log_odds_by_shape > SUNK_WINS_LOG_ODDS:
        return tuple(s for s in sightings if s not in over), hole
    if not any(s.log_odds > 0 for s in over):
        return sightings, hole
    at_most = UNSURE_LOG_ODDS if hole.log_odds_by_shape > 0 else np.inf
    doubted = (replace(s, log_odds=min(s.log_odds, at_most)) if s in over else s for s in sightings)
    return tuple(doubted), None
