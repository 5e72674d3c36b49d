"""From what was seen to a position that the rules can score, with all that stays in doubt."""

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from scoring.colors import COLORS
from scoring.position import Disc, Position
from scoring.totals import MAX_DISCS_A_SIDE
from vision.blind_spots import MIN_DISC_AREA_PX, disc_area_px
from vision.findings import Finding, Flaw, MaybeDisc, Misnamed, PictureFlaw, Reading, UnclearSide
from vision.hole import HoleLook, twenty_log_odds
from vision.names import best_names, unlikeness
from vision.sides import ColorSample, Palette, contrast, sort_into_sides
from vision.sightings import Sighting
from vision.survey import Survey
from vision.verify import HIDING_LEAN

SURE_LOG_ODDS = 1.5  # what is less sure than 82% either way is asked about
SURE_SIDE = 0.9  # a disc given to the wrong side counts twice
WOOD_CONTRASTS, COLOR_LOG_ODDS = (8.0, 30.0), (-0.6, 1.2)  # CIELAB, and the most that each says
FAINT_CONTRAST = 20.0
MISNAMED = 26.0  # CIELAB, from the look of a side's name
AS_ALIKE = 6.0


def sides_in(seen: Survey, known: Palette) -> Palette:
    """Discs in the ditch show which colours play, and count for less."""
    sightings = (*seen.sightings, *seen.in_ditch)
    log_odds = [s.log_odds for s in seen.sightings] + [min(s.log_odds, 3) for s in seen.in_ditch]
    return sort_into_sides([sighting.color for sighting in sightings], log_odds, known)


def read_position(
    seen: Survey,
    palette: Palette,
    *,
    empty_hole: HoleLook | None = None,
    confirmed: Collection[str] = (),
    overhang_mm: float | None = None,
    discs_a_side: int = MAX_DISCS_A_SIDE,
) -> Reading:
    """`confirmed` are the sides whose discs a person has vouched for, however they look."""
    position = Position(
        rings=seen.calibration.rings,
        disc_radius_mm=seen.shape.radius_mm,
        overhang_mm=overhang_mm,
        discs_a_side=discs_a_side,
    )
    places = [(s, _log_odds(s, palette, seen), False) for s in seen.sightings]
    if seen.hole:
        log_odds = twenty_log_odds(seen.hole, palette, empty_hole)
        places.append((Sighting(np.zeros(2), 0.0, log_odds, seen.hole.color), log_odds, True))
    discs: list[Disc] = []
    findings: list[Finding] = [
        found for found in _misnamed(palette) if found.color not in confirmed
    ]
    for sighting, log_odds, in_hole in places:
        # Colour alone may keep a plain disc from being counted, but not from being asked about.
        if log_odds < -SURE_LOG_ODDS and sighting.log_odds < 2 * SURE_LOG_ODDS:
            continue
        sides = palette.probabilities(sighting.color)
        x, y = sighting.xy_mm.tolist()
        disc = Disc(len(discs) + 1, next(iter(sides)), (x, y), sighting.error_mm, in_hole)
        if log_odds > 0:
            discs.append(disc)
            palette = palette.with_side(disc.color)
        if not position.value(disc):
            continue
        if log_odds < SURE_LOG_ODDS:
            findings.append(MaybeDisc(disc, is_counted=log_odds > 0))
        if log_odds > 0 and _is_unclear(disc, sighting.color, palette, seen):
            findings.append(UnclearSide(disc, tuple(sides)))
    position = replace(position, colors=tuple(palette.tones), discs=tuple(discs))
    return Reading(
        position, (*_relevant(seen.flaws, position), *_too_faint(seen, palette), *findings)
    )


def _log_odds(sighting: Sighting, palette: Palette, seen: Survey) -> float:
    """A side's colour speaks for a disc on the surface. The wood's speaks for a knot or a stain."""
    from_wood = contrast(sighting.color.tone, seen.light.surface_tone)
    at_most = np.interp(from_wood, WOOD_CONTRASTS, COLOR_LOG_ODDS)
    return sighting.log_odds + palette.log_odds_by_color(sighting.color, float(at_most))


def _too_faint(seen: Survey, palette: Palette) -> Iterator[PictureFlaw]:
    """Discs as pale as the wood need more pixels, to be told from the pegs in front of them."""
    camera, wood = seen.calibration.camera, seen.light.surface_tone
    if (
        any(contrast(tone, wood) < FAINT_CONTRAST for tone in palette.seen.values())
        and np.tan(np.radians(camera.tilt_deg)) > HIDING_LEAN
        and MIN_DISC_AREA_PX <= disc_area_px(camera) < 2 * MIN_DISC_AREA_PX
    ):
        yield PictureFlaw(Flaw.TOO_SMALL)


def _is_unclear(disc: Disc, color: ColorSample, palette: Palette, seen: Survey) -> bool:
    """Whether it may be another side's, or is all that there is of a third or a fourth."""
    if palette.probabilities(color)[disc.color] < SURE_SIDE:
        return True
    if palette.named_by_user:
        return palette.log_odds_by_color(color) < -2 * SURE_LOG_ODDS
    if len(palette.tones) <= 2:
        return False
    others = (
        s for s in (*seen.sightings, *seen.in_ditch) if s.log_odds > 0 and s.color is not color
    )
    return all(palette.probabilities(other.color)[disc.color] < 0.5 for other in others)


def _relevant(flaws: tuple[PictureFlaw, ...], position: Position) -> Iterator[PictureFlaw]:
    """A picture that could make a side vanish, or pass for the other, has not if both score."""
    scoring = {disc.color for disc in position.discs if position.value(disc)}
    for found in flaws:
        if found.flaw is Flaw.NO_COLOR and len(scoring) != 1:
            continue
        if found.flaw is Flaw.OVEREXPOSED and len(position.colors) > 1:
            continue
        yield found


def _misnamed(palette: Palette) -> Iterator[Misnamed]:
    """Discs that do not look like the side they were given to, or as much like an absent one."""
    if not palette.named_by_user:
        return
    absent = [color for color in palette.tones if color not in palette.seen]
    for color, tone in palette.seen.items():
        fit = unlikeness(tone, color)
        if fit > MISNAMED or any(unlikeness(tone, other) < fit + AS_ALIKE for other in absent):
            yield Misnamed(color, best_names([tone], COLORS)[0])
