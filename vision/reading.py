"""From what was seen to a position that the rules can score, with all that stays in doubt."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from scoring.colors import COLORS
from scoring.position import (
    Action,
    Choice,
    Correction,
    Disc,
    Doubt,
    Position,
    clock,
    general_doubt,
)
from scoring.totals import MAX_DISCS_A_SIDE
from scoring.values import DISC_RADIUS_MM, HOLE_RADIUS_MM
from vision.sides import (
    PLAINLY_APART,
    SIDES_APART,
    SURE_LOG_ODDS,
    Palette,
    apart,
    best_names,
    unlikeness,
)
from vision.survey import Sighting, Survey

UNCLEAR_RATIO = 0.6  # of the distances to the nearest side and to the next
HOLE_PRIOR = -1.0  # players lift 20s out, so the hole is empty more often than in training
MISNAMED = 26.0


def read_position(
    seen: Survey,
    palette: Palette,
    *,
    overhang_mm: float | None = None,
    discs_a_side: int = MAX_DISCS_A_SIDE,
) -> Position:
    position = Position(
        rings=seen.calibration.rings,
        disc_radius_mm=seen.shape.radius_mm,
        overhang_mm=overhang_mm,
        discs_a_side=discs_a_side,
    )
    hole = replace(seen.hole, log_odds=hole_log_odds(seen, palette))
    discs: list[Disc] = []
    doubts = [*seen.blind_spots, *_misnamed(palette)]
    for sighting in (*seen.sightings, hole):
        log_odds = sighting.log_odds - (sighting is not hole) * _strangeness(sighting, palette)
        if log_odds < -SURE_LOG_ODDS:
            continue
        wider = with_room_for(palette, sighting.tone)
        ranked = wider.ranked(sighting.tone)
        x, y = sighting.xy_mm.tolist()
        disc = Disc(len(discs) + 1, ranked[0][1], (x, y), sighting.error_mm, sighting is hole)
        if log_odds > 0:
            discs.append(disc)
            palette = wider
        if not position.value(disc):
            continue
        if log_odds < SURE_LOG_ODDS:
            doubts.append(
                _maybe_disc(disc, f"disc@{x // 20:.0f},{y // 20:.0f}", counted=log_odds > 0)
            )
        if log_odds > 0:
            doubts += _unclear_side(disc, ranked, palette, discs=seen.sightings)
    return replace(
        position, colors=tuple(palette.tones), discs=tuple(discs), suspicions=tuple(doubts)
    )


def _nearest_seen(tone: np.ndarray, palette: Palette) -> float:
    return min((apart(tone, known) for known in palette.seen.values()), default=np.inf)


def _strangeness(sighting: Sighting, palette: Palette) -> float:
    """Log odds against a disc that has neither side's colour, when both sides are in view."""
    if len(palette.seen) < max(len(palette.tones), 2):
        return 0.0
    return float(np.clip((_nearest_seen(sighting.tone, palette) - 16) / 4, 0, 3.5))


def hole_log_odds(seen: Survey, palette: Palette) -> float:
    """A painted floor passes for a disc by its shape, but seldom has just a side's colour too."""
    distance = _nearest_seen(seen.hole.tone, palette)
    all_seen = len(palette.seen) >= max(len(palette.tones), 2)
    by_color = float(np.clip((15 - distance) / 3, -6 if all_seen else -1, 1.5))
    log_odds = seen.hole.log_odds + HOLE_PRIOR + by_color
    if unlikeness(seen.hole.tone, "black") > 15:
        return log_odds
    # Dark floors are common, and only the gap around a black disc tells it from one. So a person
    # is always asked, and it is counted meanwhile only if that gap is over a pixel wide.
    px_per_mm = seen.calibration.camera.px_per_mm(np.zeros((2, 2)), np.eye(2)).max()
    shows_gap = px_per_mm * (HOLE_RADIUS_MM - DISC_RADIUS_MM) > 1.3
    return min(log_odds + HOLE_PRIOR, SURE_LOG_ODDS / 2 * (1 if shows_gap else -1))


def with_room_for(palette: Palette, tone: np.ndarray) -> Palette:
    """With one more side, if there are not yet two and `tone` is unlike the one there is."""
    if len(palette.tones) >= 2 or (palette.tones and palette.ranked(tone)[0][0] < PLAINLY_APART):
        return palette
    free = [color for color in COLORS if color not in palette.tones]
    return Palette(palette.tones | {best_names([tone], free)[0]: None})


def _maybe_disc(disc: Disc, key: str, *, counted: bool) -> Doubt:
    keep = Correction(Action.DISMISS, doubt=key)
    add = Correction(Action.ADD, color=disc.color, xy_mm=disc.xy_mm, doubt=key)
    if disc.in_hole:
        kind, question, labels = (
            "hole",
            f"Is there a {disc.color} disc in the hole?",
            ("A 20", "Empty"),
        )
    else:
        kind, question = "disc", f"Is that a {disc.color} disc {clock(disc.xy_mm)}?"
        labels = "A disc", "No disc"
    answers = (keep, Correction(Action.REMOVE, disc.id)) if counted else (add, keep)
    message = f"{question} It was {'' if counted else 'not '}counted."
    choices = tuple(map(Choice, labels, answers))
    return Doubt(key, kind, message, disc.xy_mm, disc.id if counted else None, choices)


def _unclear_side(
    disc: Disc, ranked: list[tuple[float, str]], palette: Palette, discs: tuple[Sighting, ...]
) -> Iterator[Doubt]:
    nearest = ranked[0][0]
    rival = ranked[1][0] if len(ranked) > 1 else np.inf
    if disc.color not in palette.seen:
        unclear = rival < PLAINLY_APART
    elif len(palette.seen) == 1:
        unclear = nearest > 0.75 * SIDES_APART
    else:
        unclear = nearest > min(UNCLEAR_RATIO * rival, PLAINLY_APART)
    # A third side needs a second disc, or a plain colour, to prove it: it may be a reflection.
    if len(palette.tones) > 2 and not palette.named_by_user:
        own = palette.seen[disc.color]
        mates = [s for s in discs if s.log_odds > 0 and apart(s.tone, own) < SIDES_APART]
        unclear |= len(mates) < 2 and (
            rival < 1.2 * PLAINLY_APART or sum(s.log_odds for s in mates) < 4
        )
    if unclear:
        message = f"Whose is the disc {clock(disc.xy_mm)}? It was counted as {disc.color}."
        choices = [Choice(c, Correction(Action.RECOLOR, disc.id, c)) for _, c in ranked]
        choices.append(Choice("No disc", Correction(Action.REMOVE, disc.id)))
        yield Doubt(f"side{disc.id}", "side", message, disc.xy_mm, disc.id, tuple(choices))


def _misnamed(palette: Palette) -> Iterator[Doubt]:
    """Discs that do not look like the side they were given to, or as much like an absent one."""
    if not palette.named_by_user:
        return
    absent = [color for color in palette.tones if color not in palette.seen]
    for color, tone in palette.seen.items():
        fit = unlikeness(tone, color)
        if fit > MISNAMED or any(unlikeness(tone, other) < fit + 6 for other in absent):
            message = (
                f"The discs counted as {color} look {best_names([tone], COLORS)[0]}: "
                "check the colours given for the sides."
            )
            yield general_doubt("colors", message, key=color)
