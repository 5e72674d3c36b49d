"""Carries discs from one rest to the next, so that nothing changes but what has moved."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from scoring.colors import COLORS, MAX_SIDES
from scoring.position import Choice, Disc, Doubt, Point, Position
from vision.sides import (
    PLAINLY_APART,
    SIDES_APART,
    SURE_LOG_ODDS,
    Palette,
    apart,
    best_names,
    unlikeness,
)
from vision.survey import Survey

SAME_DISC_MM = 12.0
UNMOVED_MM = 0.8  # two readings of a still disc agree this well, beyond their own errors


def learn_sides(palette: Palette, seen: Survey) -> Palette:
    """Take in sides as they come into view. A side keeps the name that it first had."""
    for sighting in seen.sightings:
        nearest = min((apart(sighting.tone, t) for t in palette.seen.values()), default=np.inf)
        if sighting.log_odds < SURE_LOG_ODDS or nearest < SIDES_APART + 3:
            continue
        names = [
            color
            for color in palette.tones
            if color not in palette.seen
            and (len(palette.tones) > 1 or unlikeness(sighting.tone, color) < SIDES_APART)
        ]
        room = 2 if nearest < 1.4 * PLAINLY_APART else MAX_SIDES
        if not names and not palette.named_by_user and len(palette.tones) < room:
            names = [color for color in COLORS if color not in palette.tones]
        if names:
            learnt = {best_names([sighting.tone], names)[0]: sighting.tone}
            palette = replace(palette, tones=palette.tones | learnt)
    return palette


def _apart_mm(one: Point, other: Point) -> float:
    return float(np.hypot(one[0] - other[0], one[1] - other[1]))


def carry_over(
    old: Position,
    new: Position,
    undisturbed: Callable[[Point], bool],
    hidden: Callable[[Point], bool],
    slack_mm: float = 0.0,
) -> Position:
    """`new`, but a disc that has not moved stays just as it was, with its id.

    Discs that are out of play, or in the hole, are left out.
    """

    def has_stayed(disc: Disc) -> bool:
        twins = (other for other in new.discs if not other.in_hole)
        twin = min(twins, key=lambda other: _apart_mm(disc.xy_mm, other.xy_mm), default=None)
        if hidden(disc.xy_mm):
            return True
        if twin is None or _apart_mm(disc.xy_mm, twin.xy_mm) > SAME_DISC_MM:
            return undisturbed(disc.xy_mm)
        shift_mm, limit_mm = (
            _apart_mm(disc.xy_mm, twin.xy_mm),
            UNMOVED_MM + slack_mm + disc.error_mm,
        )
        if undisturbed(disc.xy_mm):
            return shift_mm < 2 * limit_mm
        return shift_mm < limit_mm and twin.color == disc.color

    kept = [disc for disc in old.discs if not disc.in_hole and has_stayed(disc)]
    moved = [disc for disc in old.discs if disc not in kept]

    def is_news(xy_mm: Point) -> bool:
        if hidden(xy_mm) or any(_apart_mm(xy_mm, d.xy_mm) < SAME_DISC_MM for d in kept):
            return False
        return not undisturbed(xy_mm) or any(
            _apart_mm(xy_mm, d.xy_mm) < SAME_DISC_MM for d in moved
        )

    arrived = [
        disc
        for disc in new.discs
        if not disc.in_hole and is_news(disc.xy_mm) and _may_be_in_play(disc, new)
    ]
    ids = {disc.id: number for number, disc in enumerate(arrived, old.last_id + 1)}
    kept_ids = {disc.id for disc in kept}
    doubts = [
        doubt
        for doubt in old.suspicions
        if doubt.kind in ("disc", "side")
        and (doubt.disc in kept_ids if doubt.disc else doubt.xy_mm and undisturbed(doubt.xy_mm))
    ]
    for doubt in new.suspicions:
        if doubt.disc in ids:
            doubts.append(_renumbered(doubt, ids[doubt.disc]))
        elif not doubt.disc and (doubt.kind != "disc" or (doubt.xy_mm and is_news(doubt.xy_mm))):
            doubts.append(doubt)
    return replace(
        new,
        # The sizes that the kept discs were judged by, or a disc by a line could flicker.
        rings=old.rings if kept else new.rings,
        disc_radius_mm=old.disc_radius_mm if kept else new.disc_radius_mm,
        colors=tuple(dict.fromkeys((*old.colors, *new.colors))),
        discs=(*kept, *(replace(disc, id=ids[disc.id]) for disc in arrived)),
        suspicions=tuple(doubts),
        last_id=old.last_id + len(arrived),
    )


def _may_be_in_play(disc: Disc, position: Position) -> bool:
    """Not so a disc that is being set on the shooting line."""
    return bool(position.value(disc)) or position.line_call(disc).gap_mm > -2


def _renumbered(doubt: Doubt, number: int) -> Doubt:
    key = f"{doubt.kind}{number}"

    def renumber(choice: Choice) -> Choice:
        old = choice.correction
        change = replace(old, disc=old.disc and number, doubt=old.doubt and key)
        return Choice(choice.label, change)

    return replace(doubt, id=key, disc=number, choices=tuple(map(renumber, doubt.choices)))


def remeasured(old: Position, better: Position) -> Position:
    """The same discs, placed as a longer look at the still board has them."""

    def sharpened(disc: Disc) -> Disc:
        twins = [d for d in better.discs if _apart_mm(d.xy_mm, disc.xy_mm) < 2 * UNMOVED_MM]
        if not twins:
            return disc
        return replace(disc, xy_mm=twins[0].xy_mm, error_mm=twins[0].error_mm)

    return replace(old, discs=tuple(map(sharpened, old.discs)))
