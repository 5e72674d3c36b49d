"""A live round's shots as they are kept, with people's corrections carried through."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring.amendments import Amendments, is_added
from scoring.events import ShotEvent
from scoring.position import Point, Position
from scoring.shot_facts import (
    DrawnBoard,
    DrawnDisc,
    DrawnPath,
    ShotDrawing,
    ShotFacts,
    stop_mm,
    takeouts,
)
from scoring.shots import ShotRecord, is_open
from scoring.values import TWENTY

PATH_TOLERANCE_MM = 3.0
MAX_PATH_POINTS = 12


@dataclass(frozen=True)
class KeptShot:
    called: ShotEvent
    turn: int
    twenties_before: tuple[str, ...]
    twenties_after: tuple[str, ...]

    def sank(self, color: str) -> bool:
        return self.twenties_after.count(color) > self.twenties_before.count(color)

    @property
    def left_no_disc(self) -> bool:
        record = self.called.record

        def own(position: Position) -> int:
            return sum(d.color == record.color and not d.in_hole for d in position.discs)

        return own(record.after) <= own(record.before)


def changed_by(colors: tuple[str, ...], color: str, by: int) -> tuple[str, ...]:
    """With one more of that colour, or one fewer if there is one."""
    if by > 0:
        return (*colors, color)
    index = colors.index(color) if color in colors else len(colors)
    return colors[:index] + colors[index + 1 :]


def with_twenty(kept: Sequence[KeptShot], color: str, by: int) -> tuple[KeptShot, ...]:
    """A 20 that is added or struck goes to the latest shot that it can be of, or else to none."""

    def fits(shot: KeptShot) -> bool:
        if by < 0:
            return shot.sank(color)
        return shot.called.record.color == color and shot.left_no_disc and not shot.sank(color)

    index = next((n for n in reversed(range(len(kept))) if fits(kept[n])), None)
    first_before = len(kept) - 1 if index is None else index + 1
    first_after = len(kept) - 1 if index is None else index

    def changed(number: int, shot: KeptShot) -> KeptShot:
        if number >= first_before:
            shot = replace(shot, twenties_before=changed_by(shot.twenties_before, color, by))
        if number >= first_after:
            shot = replace(shot, twenties_after=changed_by(shot.twenties_after, color, by))
        return shot

    return tuple(changed(number, shot) for number, shot in enumerate(kept))


def corrected(kept: Sequence[KeptShot], change: Amendments) -> tuple[KeptShot, ...]:
    """A disc is corrected on every board that shows it. An added one came with the last shot."""
    of_seen = Amendments({key: disc for key, disc in change.discs.items() if not is_added(key)})

    def amended(shot: KeptShot) -> KeptShot:
        record = shot.called.record
        after = (change if shot is kept[-1] else of_seen).over(record.after)
        record = replace(record, before=of_seen.over(record.before), after=after)
        return replace(shot, called=replace(shot.called, record=record))

    return tuple(map(amended, kept))


def facts_of(kept: Sequence[KeptShot], final: Position, shots: int) -> tuple[ShotFacts, ...]:
    """`final` is the board at the round's end, after so many `shots`."""
    boards_before = {shot.turn: shot.called.record.before for shot in kept} | {shots: final}
    return tuple(
        _facts(shot, boards_before.get(shot.turn + 1, shot.called.record.after), final.colors)
        for shot in kept
    )


def _facts(shot: KeptShot, left: Position, colors: Sequence[str]) -> ShotFacts:
    record, ruling = shot.called.record, shot.called.ruling
    totals = {color: TWENTY * shot.twenties_after.count(color) for color in colors}
    for disc in left.discs:
        if not disc.in_hole and disc.color in totals:
            totals[disc.color] += left.value(disc)
    return ShotFacts(
        turn=shot.turn,
        time_s=round(record.time_s, 3),
        color=record.color,
        call=ruling.call,
        foul=ruling.foul,
        overruled=shot.called.overruled,
        open=is_open(record),
        twenty=shot.sank(record.color),
        takeouts=takeouts(record, ruling),
        stop_mm=stop_mm(record),
        totals=totals,
    )


def drawing_of(record: ShotRecord) -> ShotDrawing:
    def discs(position: Position) -> tuple[DrawnDisc, ...]:
        return tuple(DrawnDisc(d.color, _whole(d.xy_mm), position.value(d)) for d in position.discs)

    paths = (DrawnPath(p.color, tuple(map(_whole, _corners(p.points_mm)))) for p in record.paths)
    return ShotDrawing(discs(record.before), discs(record.after), tuple(paths))


def board_of(record: ShotRecord) -> DrawnBoard:
    rings_mm = tuple(round(radius_mm, 1) for radius_mm in record.after.rings.radii_mm)
    pegs_mm = tuple(map(_whole, record.pegs_mm))
    return DrawnBoard(rings_mm, round(record.after.disc_radius_mm, 1), pegs_mm)


def _whole(xy_mm: Point) -> Point:
    return round(xy_mm[0]), round(xy_mm[1])


def _corners(points_mm: Sequence[Point]) -> list[Point]:
    """The path without the points that a straight line passes anyway.

    >>> _corners([(0, 0), (50, 1), (100, 0), (100, 40), (101, 80)])
    [(0, 0), (100, 0), (101, 80)]
    """
    corners = list(points_mm)
    while len(corners) > 2:
        offsets_mm = [_off_the_way_mm(*corners[n : n + 3]) for n in range(len(corners) - 2)]
        if min(offsets_mm) > PATH_TOLERANCE_MM and len(corners) <= MAX_PATH_POINTS:
            break
        del corners[offsets_mm.index(min(offsets_mm)) + 1]
    return corners


def _off_the_way_mm(start: Point, point: Point, end: Point) -> float:
    """Half the width of the ellipse through `point` whose foci are the other two."""
    way_mm = math.dist(start, point) + math.dist(point, end)
    return math.sqrt(max(way_mm**2 - math.dist(start, end) ** 2, 0)) / 2
