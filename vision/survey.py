"""Everything that one picture shows of the discs, before they are sorted into sides."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import logit

from calibration.board import Calibration
from calibration.camera import Camera
from scoring.position import Doubt
from scoring.values import DISC_RADIUS_MM, HOLE_RADIUS_MM, call_line
from vision.blind_spots import blind_spots
from vision.detect import Candidate, Detection, detect
from vision.obstacles import Obstacles, find_obstacles
from vision.outline import Outlines, fit_outlines, sunk_logit
from vision.shape import HEIGHT_ERROR_MM, HOLE_DEPTH_MM, DiscShape
from vision.tone import measure_tones, surface_color

SURE = 0.85
# No disc is larger than tournament size, so discs that look larger lie on a smaller board.
LARGEST_DISC_MM = 1.04 * DISC_RADIUS_MM
DITCH_FROM_MM = 12.0  # past the outer ring: nearer than this, a disc is on the surface
RIM_ERROR_MM = 0.3  # an outline this uncertain is as likely a disc's as an impostor's
MAX_CANDIDATES = 80


@dataclass(frozen=True, eq=False)
class Sighting:
    xy_mm: np.ndarray  # the centre of its base
    error_mm: float  # the standard error of its gap to the nearest line
    log_odds: float  # that it is a disc
    tone: np.ndarray


@dataclass(frozen=True, eq=False)
class Survey:
    calibration: Calibration
    shape: DiscShape
    sightings: tuple[Sighting, ...]  # on the surface
    hole: Sighting  # whatever is in the hole, be it only its floor
    ditch_tones: np.ndarray
    blind_spots: tuple[Doubt, ...]
    obstacles: Obstacles


def survey(bgr: np.ndarray, calibration: Calibration, *, may_rescale: bool = True) -> Survey:
    """Find and measure the discs. They may show that the board is smaller than was assumed."""
    camera, outer_mm = calibration.camera, calibration.rings.radii_mm[2]
    detection = detect(bgr, camera)
    on_surface, in_ditch = _by_place(detection, calibration)
    trust = np.array([found.belief**2 * (found.belief > 0.5) for found in on_surface])
    sizes_mm = [found.radius_mm for found in on_surface if found.belief > 0.5]
    sizes_mm = sizes_mm or [found.radius_mm for found in in_ditch] or [DISC_RADIUS_MM]
    guess = DiscShape(float(np.median(sizes_mm)))
    outlines = fit_outlines(bgr, camera, _middles(on_surface), guess, trust)
    shape = outlines.shape
    if may_rescale and trust.sum() > SURE**2 and shape.radius_mm > LARGEST_DISC_MM:
        return survey(
            bgr, calibration.rescaled(DISC_RADIUS_MM / shape.radius_mm), may_rescale=False
        )

    surface = surface_color(detection.view, outer_mm)
    sunk_mm = camera.lean(np.zeros((1, 2))) * (shape.height_mm - HOLE_DEPTH_MM)
    middles_mm = np.vstack([outlines.middles_mm, sunk_mm, _middles(in_ditch)])
    tones = measure_tones(detection.view, calibration, shape, middles_mm, surface)
    obstacles = find_obstacles(detection, calibration)
    sightings = tuple(
        Sighting(
            *_placed(calibration, outlines, index),
            _belief_as_log_odds(found.belief) + _rim_log_odds(camera, outlines, index),
            tones[index],
        )
        for index, found in enumerate(on_surface)
        if not obstacles.surround(found.middle_mm)  # in a bowl or on a bag, it is not in play
    )
    sightings = _without_overlaps(sightings, shape)
    hole_odds = _hole_log_odds(sunk_logit(bgr, camera, shape), detection, sightings, shape)
    return Survey(
        calibration,
        shape,
        sightings,
        Sighting(np.zeros(2), 0.0, hole_odds, tones[len(on_surface)]),
        tones[len(on_surface) + 1 :],
        blind_spots(
            bgr, calibration, detection.view, obstacles, surface, outlines.middles_mm[trust > 0]
        ),
        obstacles,
    )


def _middles(candidates: list[Candidate]) -> np.ndarray:
    return np.array([found.middle_mm for found in candidates]).reshape(-1, 2)


def _is_sunk(found: Candidate) -> bool:
    reach_mm = np.hypot(*found.middle_mm)
    return reach_mm < HOLE_RADIUS_MM * (0.45 if found.in_hole > 0.5 else 0.2)


def _by_place(
    detection: Detection, calibration: Calibration
) -> tuple[list[Candidate], list[Candidate]]:
    on_surface, in_ditch = [], []
    for found in detection.candidates[:MAX_CANDIDATES]:
        base_mm = DiscShape().base(calibration.camera, found.middle_mm)
        beyond_mm = np.hypot(*base_mm) - calibration.rings.radii_mm[2]
        if beyond_mm > DITCH_FROM_MM and (found.in_ditch > 0.3 or beyond_mm > 2 * DITCH_FROM_MM):
            in_ditch += [found] * (found.belief > SURE)
        elif not _is_sunk(found):
            on_surface.append(found)
    return on_surface, in_ditch


def _belief_as_log_odds(belief: float) -> float:
    return float(logit(np.clip(belief, 1e-3, 1 - 1e-3)))


def _rim_log_odds(camera: Camera, outlines: Outlines, index: int) -> float:
    """A disc's edge can be read all the way round; a knot's, a stain's or a logo's cannot."""
    error_mm = np.sqrt(np.linalg.eigvalsh(outlines.covariances[index])[0])
    px_per_mm = camera.px_per_mm(outlines.middles_mm[index], np.eye(2)).max()
    pivot_mm = RIM_ERROR_MM * max(1, px_per_mm**-0.5)
    return float(np.clip(4 * np.log(pivot_mm / error_mm), -3.5, 2.5))


def _without_overlaps(sightings: tuple[Sighting, ...], shape: DiscShape) -> tuple[Sighting, ...]:
    """Two discs cannot share a place: one is not there, or they are stacked."""

    def judged(one: Sighting) -> Sighting:
        rivals = [
            other.log_odds
            for other in sightings
            if other is not one and np.hypot(*(one.xy_mm - other.xy_mm)) < 1.7 * shape.radius_mm
        ]
        if max(rivals, default=-np.inf) > one.log_odds:
            return replace(one, log_odds=min(one.log_odds - 3, -1))
        return replace(one, log_odds=min(one.log_odds, 1)) if max(rivals, default=-1) > -1 else one

    return tuple(map(judged, sightings))


def _hole_log_odds(
    close_look: float, detection: Detection, sightings: tuple[Sighting, ...], shape: DiscShape
) -> float:
    if any(s.log_odds > 0 and np.hypot(*s.xy_mm) < 1.7 * shape.radius_mm for s in sightings):
        return -np.inf  # a sunk disc stands proud of the surface, so no other can lie this near
    belief = max((found.belief for found in detection.candidates if _is_sunk(found)), default=0.02)
    return 0.6 * (close_look + _belief_as_log_odds(belief))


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
