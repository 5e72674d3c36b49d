"""Carries discs from one rest to the next, so that nothing changes but what has moved."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from scoring.position import Disc, Point, Position
from vision.findings import Finding, MaybeDisc, Reading, UnclearSide

SAME_DISC_MM = 12.0
UNMOVED_MM = 0.8  # two readings of a still disc agree this well, beyond their own errors


def _apart_mm(one: Point, other: Point) -> float:
    return float(np.hypot(one[0] - other[0], one[1] - other[1]))


def carry_over(
    last: Reading,
    now: Reading,
    undisturbed: Callable[[Point], bool],
    hidden: Callable[[Point], bool],
    slack_mm: float = 0.0,
) -> Reading:
    """`now`, but a disc that has not moved stays just as it was, with its id.

    Discs that are out of play, or in the hole, are left out.
    """
    old, new = last.position, now.position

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
    findings: list[Finding] = [
        found
        for found in last.findings
        if isinstance(found, MaybeDisc | UnclearSide)
        and (found.disc.id in kept_ids if found.is_counted else undisturbed(found.disc.xy_mm))
    ]
    for found in now.findings:
        if not isinstance(found, MaybeDisc | UnclearSide):
            findings.append(found)
        elif not found.is_counted:
            findings += [found] if is_news(found.disc.xy_mm) else []
        elif found.disc.id in ids:
            findings.append(replace(found, disc=replace(found.disc, id=ids[found.disc.id])))
    position = replace(
        new,
        # The sizes that the kept discs were judged by, or a disc by a line could flicker.
        rings=old.rings if kept else new.rings,
        disc_radius_mm=old.disc_radius_mm if kept else new.disc_radius_mm,
        colors=tuple(dict.fromkeys((*old.colors, *new.colors))),
        discs=(*kept, *(replace(disc, id=ids[disc.id]) for disc in arrived)),
        last_id=old.last_id + len(arrived),
    )
    return Reading(position, tuple(findings))


def _may_be_in_play(disc: Disc, position: Position) -> bool:
    """Not so a disc that is being set on the shooting line."""
    return bool(position.value(disc)) or position.line_call(disc).gap_mm > -2


def remeasured(old: Position, better: Position) -> Position:
    """The same discs, placed as a longer look at the still board has them."""

    def sharpened(disc: Disc) -> Disc:
        twins = [d for d in better.discs if _apart_mm(d.xy_mm, disc.xy_mm) < 2 * UNMOVED_MM]
        if not twins:
            return disc
        return replace(disc, xy_mm=twins[0].xy_mm, error_mm=twins[0].error_mm)

    return replace(old, discs=tuple(map(sharpened, old.discs)))
