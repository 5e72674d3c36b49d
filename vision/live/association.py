"""Carries discs from one rest to the next, so that nothing changes but what has moved."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from scoring.position import Disc, Position
from scoring.values import Point
from vision.findings import Finding, MaybeDisc, Reading, UnclearSide

ASSOCIATION_GATE_MM = 12.0  # two readings further off than this are not of one disc in one place
UNMOVED_MM = 0.8  # two readings of a still disc agree this well, beyond their own errors
SET_UP_OVER_LINE_MM = 2.0  # a disc this far over the shooting line is being set up, or is dead


@dataclass(frozen=True)
class SinceLastRest:
    """What the background model says of each place. With none, nothing is known of any."""

    is_undisturbed: Callable[[Point], bool] = lambda xy_mm: False
    is_hidden: Callable[[Point], bool] = lambda xy_mm: False
    slack_mm: float = 0.0  # by which every disc may seem to have moved


def carry_over(last: Reading, now: Reading, since: SinceLastRest) -> Reading:
    """`now`, but a disc that has not moved stays just as it was, with its id.

    Discs that are out of play, or in the hole, are left out.
    """
    old, new = last.position, now.position
    seen = list(new.on_surface)
    kept = [disc for disc in old.on_surface if _has_stayed(disc, seen, since)]
    moved = [disc for disc in old.discs if disc not in kept]

    def is_new(xy_mm: Point) -> bool:
        if since.is_hidden(xy_mm) or _is_at_one_of(xy_mm, kept):
            return False
        return not since.is_undisturbed(xy_mm) or _is_at_one_of(xy_mm, moved)

    arrived = [disc for disc in seen if is_new(disc.xy_mm) and _may_be_in_play(disc, new)]
    new_ids = {disc.id: number for number, disc in enumerate(arrived, old.last_id + 1)}
    sizes = old if kept else new  # that the kept discs were judged by, or a value could flicker
    position = replace(
        new,
        rings=sizes.rings,
        disc_radius_mm=sizes.disc_radius_mm,
        colors=tuple(dict.fromkeys((*old.colors, *new.colors))),
        discs=(*kept, *(replace(disc, id=new_ids[disc.id]) for disc in arrived)),
        last_id=old.last_id + len(arrived),
    )
    findings = _still_open(last.findings, kept, since) + _newly_open(now.findings, new_ids, is_new)
    return Reading(position, tuple(findings))


def remeasured(old: Position, better: Position) -> Position:
    """The same discs, placed as a longer look at the still board has them."""

    def placed_anew(disc: Disc) -> Disc:
        for twin in better.discs:
            if math.dist(twin.xy_mm, disc.xy_mm) < 2 * UNMOVED_MM:
                return replace(disc, xy_mm=twin.xy_mm, error_mm=twin.error_mm)
        return disc

    return replace(old, discs=tuple(map(placed_anew, old.discs)))


def _has_stayed(disc: Disc, seen: list[Disc], since: SinceLastRest) -> bool:
    if since.is_hidden(disc.xy_mm):
        return True
    twin = min(seen, key=lambda other: math.dist(disc.xy_mm, other.xy_mm), default=None)
    if twin is None or math.dist(disc.xy_mm, twin.xy_mm) > ASSOCIATION_GATE_MM:
        return since.is_undisturbed(disc.xy_mm)  # if so, it was only missed this time
    shift_mm = math.dist(disc.xy_mm, twin.xy_mm)
    limit_mm = UNMOVED_MM + since.slack_mm + (disc.error_mm or 0.0)
    if since.is_undisturbed(disc.xy_mm):
        return shift_mm < 2 * limit_mm
    return shift_mm < limit_mm and twin.color == disc.color


def _is_at_one_of(xy_mm: Point, discs: list[Disc]) -> bool:
    return any(math.dist(xy_mm, disc.xy_mm) < ASSOCIATION_GATE_MM for disc in discs)


def _may_be_in_play(disc: Disc, position: Position) -> bool:
    return position.value(disc) > 0 or position.line_call(disc).gap_mm > -SET_UP_OVER_LINE_MM


def _still_open(
    findings: Iterable[Finding], kept: list[Disc], since: SinceLastRest
) -> list[Finding]:
    """The last rest's findings about discs, counted or not, that have stayed."""
    kept_ids = {disc.id for disc in kept}
    return [
        found
        for found in findings
        if isinstance(found, MaybeDisc | UnclearSide)
        and (
            found.disc.id in kept_ids
            if found.is_counted
            else since.is_undisturbed(found.disc.xy_mm)
        )
    ]


def _newly_open(
    findings: Iterable[Finding], new_ids: dict[int, int], is_new: Callable[[Point], bool]
) -> list[Finding]:
    """This picture's findings about the whole board, and about what has arrived on it."""
    opened: list[Finding] = []
    for found in findings:
        if not isinstance(found, MaybeDisc | UnclearSide):
            opened.append(found)
        elif not found.is_counted:
            if is_new(found.disc.xy_mm):
                opened.append(found)
        elif found.disc.id in new_ids:
            opened.append(replace(found, disc=replace(found.disc, id=new_ids[found.disc.id])))
    return opened
