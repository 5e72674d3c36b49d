"""Everything that one picture shows of the discs, before they are sorted into sides."""

from dataclasses import dataclass, replace

import numpy as np

from calibration.board import Calibration
from crokinole_imaging.pyramid import Pyramid
from scoring.values import DISC_RADIUS_MM, HOLE_RADIUS_MM
from vision.blind_spots import blind_spots
from vision.closeup import Thing
from vision.detect import Candidate, Detection, detect
from vision.findings import PictureFlaw
from vision.hole import HoleLook, look_in_hole
from vision.light import Light, estimate_light, shade_gains, surface_color
from vision.obstacles import Obstacles, find_obstacles
from vision.outline import fit_outlines
from vision.shape import DiscShape
from vision.sides import ColorSample
from vision.sightings import Sighting, in_or_over_the_hole, measured, without_overlaps
from vision.verify import verify

SURE = 0.85
# No disc is larger than tournament size, so discs that look larger lie on a smaller board.
LARGEST_DISC_MM = 1.04 * DISC_RADIUS_MM
DITCH_FROM_MM = 12.0  # past the outer ring: nearer than this, a disc is on the surface
DITCH_SHADE_SPREAD = 0.3  # of a disc's Lab colour, under the rail
MAX_CANDIDATES = 90
SUNK_WITHIN_RADII = 0.25  # a disc this near to the middle has nothing to stand on


@dataclass(frozen=True, eq=False)
class Survey:
    calibration: Calibration
    shape: DiscShape
    light: Light
    sightings: tuple[Sighting, ...]  # on the surface
    in_ditch: tuple[Sighting, ...]
    hole: HoleLook | None  # None if a disc hangs over it, so that none can lie in it
    flaws: tuple[PictureFlaw, ...]
    obstacles: Obstacles


def survey(
    bgr: np.ndarray,
    calibration: Calibration,
    *,
    earlier: Light | None = None,
    may_rescale: bool = True,
) -> Survey:
    """Find and measure the discs. They may show that the board is smaller than was assumed.

    With the light of an `earlier` picture of the same board, tones can be compared between them.
    """
    camera, outer_mm, pyramid = calibration.camera, calibration.rings.radii_mm[2], Pyramid(bgr)
    detection = detect(pyramid, camera)
    guess = _likely_shape(detection, calibration)
    found = verify(pyramid, calibration, guess, _worth_a_look(detection, calibration, guess))
    bases_mm = guess.base(camera, found.closeups.middles_mm)
    beyond_mm = np.hypot(*bases_mm.T) - outer_mm
    is_in_ditch = (beyond_mm > DITCH_FROM_MM) & (
        (found.log_odds_of(Thing.DISC_IN_DITCH) > -1)
        | (beyond_mm > calibration.surface_radius_mm - outer_mm)
    )
    is_sunk = np.hypot(*bases_mm.T) < SUNK_WITHIN_RADII * guess.radius_mm
    on_surface = np.flatnonzero(~is_in_ditch & ~is_sunk)

    probability = 1 / (1 + np.exp(-found.log_odds[on_surface]))
    trust = probability**2 * (probability > 0.5)
    outlines = fit_outlines(bgr, camera, found.closeups.middles_mm[on_surface], guess, trust)
    shape = outlines.shape
    if may_rescale and trust.sum() > SURE**2 and shape.radius_mm > LARGEST_DISC_MM:
        smaller = calibration.rescaled(DISC_RADIUS_MM / shape.radius_mm)
        return survey(bgr, smaller, earlier=earlier, may_rescale=False)

    surface_bgr = surface_color(detection.view, outer_mm)
    light = (
        earlier.on(surface_bgr) if earlier else estimate_light(pyramid, calibration, surface_bgr)
    )
    gains = shade_gains(bgr, calibration, bases_mm, shape.radius_mm, surface_bgr)
    colors_bgr = found.closeups.bgr * gains[:, None]
    covariances = light.tone_covariances(colors_bgr, found.closeups.color_error)
    colors = list(map(ColorSample, light.tones(colors_bgr), covariances))
    obstacles = find_obstacles(pyramid, detection, calibration, shape, found)
    sightings = tuple(
        measured(calibration, outlines, row, float(found.log_odds[index]), colors[index])
        for row, index in enumerate(on_surface)
        if not obstacles.surround(outlines.middles_mm[row])  # on a bag, it is not in play
    )
    sightings, hole = in_or_over_the_hole(
        without_overlaps(sightings, shape), look_in_hole(pyramid, camera, shape, light), shape
    )
    return Survey(
        calibration,
        shape,
        light,
        sightings,
        tuple(
            Sighting(bases_mm[i], np.inf, float(found.log_odds[i]), _in_shade(colors[i]))
            for i in np.flatnonzero(is_in_ditch)
        ),
        hole,
        blind_spots(
            bgr, calibration, detection.view, obstacles, surface_bgr, outlines.middles_mm[trust > 0]
        ),
        obstacles,
    )


def _likely_shape(detection: Detection, board: Calibration) -> DiscShape:
    """Of the size of the likely discs. The hole, which is made to fit them, has a vote too."""
    sizes_mm = [found.radius_mm for found in detection.candidates if found.belief > 0.5]
    by_hole_mm = board.hole_radius_mm * DISC_RADIUS_MM / HOLE_RADIUS_MM
    return DiscShape(float(np.median([*sizes_mm, by_hole_mm])))


def _worth_a_look(detection: Detection, board: Calibration, shape: DiscShape) -> list[Candidate]:
    """All that may be on the surface; in the ditch, only what is plain."""
    reach_mm = board.rings.radii_mm[2] + DITCH_FROM_MM
    return [
        found
        for found in detection.candidates
        if found.belief > SURE or np.hypot(*shape.base(board.camera, found.middle_mm)) < reach_mm
    ][:MAX_CANDIDATES]


def _in_shade(color: ColorSample) -> ColorSample:
    darker = DITCH_SHADE_SPREAD * (color.tone + np.array([16, 0, 0]))
    return replace(color, covariance=4 * color.covariance + np.outer(darker, darker))
