"""What a shot achieved, and the record of a round's shots that is kept with it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from scoring.position import Disc, Point, Position
from scoring.rules import Call
from scoring.shots import Ruling, ShotRecord, Struck


def is_twenty(record: ShotRecord) -> bool:
    """Whether it sank a disc of its own colour."""
    return any(d.in_hole and d.color == record.color for d in _new_in_hole(record))


def takeouts(record: ShotRecord, ruling: Ruling) -> int:
    """The opposing discs that it put out of play. One that it sank scores, and is not out."""

    def opposing(position: Position) -> int:
        on_surface = (disc for disc in position.discs if not disc.in_hole and position.value(disc))
        return sum(disc.color != record.color for disc in on_surface)

    sunk = sum(disc.color != record.color for disc in _new_in_hole(record))
    came_back = sum(
        path.color != record.color and bool(record.after.value(Disc(0, path.color, path.end_mm)))
        for path in ruling.to_ditch
        if path.end_mm
    )
    return max(opposing(record.before) - opposing(record.after) - sunk + came_back, 0)


def _new_in_hole(record: ShotRecord) -> list[Disc]:
    return [d for d in record.after.discs if d.in_hole and d not in record.before.discs]


def as_the_shooter_sees(xy_mm: Point, origin_mm: Point) -> Point:
    """To the right of the hole, and beyond it.

    >>> as_the_shooter_sees((10, 30), (0, -305)), as_the_shooter_sees((10, 30), (305, 0))
    ((10.0, 30.0), (30.0, -10.0))
    """
    ahead_x, ahead_y = (-mm / math.hypot(*origin_mm) for mm in origin_mm)
    x, y = xy_mm
    return round(x * ahead_y - y * ahead_x, 1), round(x * ahead_x + y * ahead_y, 1)


def stop_mm(record: ShotRecord) -> Point | None:
    """Where the shot disc stopped, as the shooter sees it. None if it left, or came unseen."""
    end_mm = record.paths[0].end_mm if record.paths else None
    return as_the_shooter_sees(end_mm, record.origin_mm) if end_mm and record.origin_mm else None


class Outcome(StrEnum):
    """Of a shot at the hole."""

    TWENTY = "twenty"
    SHORT = "short"
    LONG = "long"
    LEFT = "left"
    RIGHT = "right"
    UNCLEAR = "unclear"  # it missed, and its flick was not seen


def outcome_of(record: ShotRecord) -> Outcome:
    """A miss falls the way that it is furthest off. One that struck a peg first was wide."""
    if is_twenty(record):
        return Outcome.TWENTY
    if not (record.origin_mm and record.paths and record.paths[0].points_mm):
        return Outcome.UNCLEAR
    first = record.contacts[0] if record.contacts else None
    if first and first.struck is Struck.PEG:
        right_mm, beyond_mm = as_the_shooter_sees(first.xy_mm, record.origin_mm)
        if beyond_mm < 0:
            return Outcome.RIGHT if right_mm > 0 else Outcome.LEFT
        return Outcome.LONG
    right_mm, beyond_mm = as_the_shooter_sees(record.paths[0].points_mm[-1], record.origin_mm)
    if abs(right_mm) > abs(beyond_mm):
        return Outcome.RIGHT if right_mm > 0 else Outcome.LEFT
    has_left = record.paths[0].end_mm is None
    return Outcome.LONG if beyond_mm > 0 or has_left else Outcome.SHORT


@dataclass(frozen=True)
class ShotFacts:
    """All that the statistics need of a shot."""

    turn: int  # among the round's shots, from 0, those that were not seen included
    time_s: float
    color: str
    call: Call
    foul: bool
    overruled: bool  # the call is a person's
    open: bool
    twenty: bool
    takeouts: int
    stop_mm: Point | None
    totals: dict[str, int]  # the running score, once the players had lifted what they had to

    @property
    def is_unsure(self) -> bool:
        return self.call is Call.UNSURE and not self.overruled


@dataclass(frozen=True)
class DrawnDisc:
    color: str
    xy_mm: Point
    value: int


@dataclass(frozen=True)
class DrawnPath:
    color: str
    points_mm: tuple[Point, ...]


@dataclass(frozen=True)
class ShotDrawing:
    before: tuple[DrawnDisc, ...]
    after: tuple[DrawnDisc, ...]
    paths: tuple[DrawnPath, ...]  # the shot disc's first


@dataclass(frozen=True)
class DrawnBoard:
    rings_mm: tuple[float, ...]
    disc_radius_mm: float
    pegs_mm: tuple[Point, ...]


@dataclass(frozen=True)
class RoundShots:
    facts: tuple[ShotFacts, ...] = ()
    turns: tuple[str, ...] = ()  # the colour of each shot, seen or not
    unseen_stretches: int = 0
    fouls: frozenset[Call] = frozenset()  # under the rules that the round was played by
    drawings: tuple[ShotDrawing, ...] = ()  # one for each of `facts`, if they were asked for
    board: DrawnBoard | None = None

    def with_call(self, turn: int, call: Call) -> "RoundShots":
        """As a person calls it. If they are `unsure` too, it is left out of the statistics."""
        foul, overruled = call in self.fouls, call is not Call.UNSURE
        facts = (
            replace(shot, call=call, foul=foul, overruled=overruled) if shot.turn == turn else shot
            for shot in self.facts
        )
        return replace(self, facts=tuple(facts))

    def recolored(self, names: Mapping[str, str]) -> "RoundShots":
        """With the sides under other names."""

        def named(color: str) -> str:
            return names.get(color, color)

        def facts(shot: ShotFacts) -> ShotFacts:
            totals = {named(color): total for color, total in shot.totals.items()}
            return replace(shot, color=named(shot.color), totals=totals)

        def drawing(shot: ShotDrawing) -> ShotDrawing:
            return ShotDrawing(
                tuple(replace(disc, color=named(disc.color)) for disc in shot.before),
                tuple(replace(disc, color=named(disc.color)) for disc in shot.after),
                tuple(replace(path, color=named(path.color)) for path in shot.paths),
            )

        return replace(
            self,
            facts=tuple(map(facts, self.facts)),
            turns=tuple(map(named, self.turns)),
            drawings=tuple(map(drawing, self.drawings)),
        )
