"""The discs on a board at rest: their score, what is in doubt, and corrections to them."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from scoring.colors import counts_by_side, side_meant
from scoring.errors import InputError
from scoring.totals import MAX_DISCS_A_SIDE, SideTotal, add_up
from scoring.values import (
    DISC_RADIUS_MM,
    HOLE_RADIUS_MM,
    RING_VALUES,
    TWENTY,
    LineCall,
    Rings,
    call_line,
)

Point = tuple[float, float]

CLOSE_CALL_ERRORS = 2
HIDDEN_EDGE_MM = 2.0  # how far inside its outline a rounded disc's bottom edge may be
MAX_OVERHANG_MM = 5.0
SURFACE_REACH_MM = 45.0  # no playing surface reaches further past its outer ring
RING_NAMES = ("inner", "middle", "outer")


class Status(StrEnum):
    OK = "ok"
    REVIEW = "review"
    NO_BOARD = "no_board"
    UNREADABLE = "unreadable"


class DoubtKind(StrEnum):
    LINE = "line"
    DISC = "disc"
    HOLE = "hole"
    SIDE = "side"
    COLORS = "colors"
    COUNT = "count"
    TWENTIES = "twenties"
    CROPPED = "cropped"
    GLARE = "glare"
    HIDDEN = "hidden"
    FIT = "fit"
    BOARDS = "boards"
    SHOTS = "shots"
    FOUL = "foul"
    HAND = "hand"
    GAME = "game"
    UNSEEN = "unseen"


class Action(StrEnum):
    ADD = "add"  # xy_mm, color
    REMOVE = "remove"  # disc
    MOVE = "move"  # disc, xy_mm
    RECOLOR = "recolor"  # disc, color
    DECIDE = "decide"  # disc, value
    DISMISS = "dismiss"  # doubt


@dataclass(frozen=True)
class Correction:
    """One change by a person. Any action may also name the `doubt` that it settles."""

    action: Action
    disc: int | None = None
    color: str | None = None
    value: int | None = None
    xy_mm: Point | None = None
    doubt: str | None = None


@dataclass(frozen=True)
class Choice:
    label: str
    correction: Correction


@dataclass(frozen=True)
class Doubt:
    """Something to look at. One that is only a `remark` leaves the status `ok`."""

    id: str
    kind: DoubtKind
    message: str
    xy_mm: Point | None = None
    disc: int | None = None
    choices: tuple[Choice, ...] = ()
    gap_mm: float | None = None
    remark: bool = False


@dataclass(frozen=True)
class Disc:
    id: int
    color: str
    xy_mm: Point  # the centre of its base
    error_mm: float = 0.0  # the standard error of its gap to the nearest line
    in_hole: bool = False
    decided: int | None = None  # a value that a person gave it


def clock(xy_mm: Point) -> str:
    """Where a point is in the picture, as people say it.

    >>> clock((0, 150)), clock((200, -10)), clock((5, 5))
    ("at 12 o'clock", "at 3 o'clock", 'at the hole')
    """
    if math.hypot(*xy_mm) < HOLE_RADIUS_MM:
        return "at the hole"
    return f"at {round(math.atan2(*xy_mm) * 6 / math.pi) % 12 or 12} o'clock"


def general_doubt(
    kind: DoubtKind, message: str, xy_mm: Point | None = None, key: str = ""
) -> Doubt:
    """A doubt about no one disc, which a person can only check and dismiss."""
    looked = Choice("I have checked", Correction(Action.DISMISS, doubt=kind + key))
    return Doubt(kind + key, kind, message, xy_mm, choices=(looked,))


def check_overhang(overhang_mm: float | None) -> None:
    if overhang_mm is not None and not 0 <= overhang_mm <= MAX_OVERHANG_MM:
        raise InputError(
            f"The overhang must be from 0 to {MAX_OVERHANG_MM:g} mm, not {overhang_mm:g}. "
            "It is how far a disc's rim reaches past its bottom edge."
        )


@dataclass(frozen=True)
class Position:
    rings: Rings = field(default_factory=Rings)
    colors: tuple[str, ...] = ()
    discs: tuple[Disc, ...] = ()
    disc_radius_mm: float = DISC_RADIUS_MM
    overhang_mm: float | None = None
    set_aside: Mapping[str, int] = field(default_factory=dict)
    discs_a_side: int = MAX_DISCS_A_SIDE
    suspicions: tuple[Doubt, ...] = ()  # what the picture left open; the rules add their own
    dismissed: frozenset[str] = frozenset()
    last_id: int = 0  # so that a removed disc's number is not used again

    @property
    def touching_radius_mm(self) -> float:
        return self.disc_radius_mm - (self.overhang_mm or 0)

    def line_call(self, disc: Disc) -> LineCall:
        return call_line(math.hypot(*disc.xy_mm), self.touching_radius_mm, self.rings)

    def value(self, disc: Disc) -> int:
        if disc.decided is not None:
            return disc.decided
        return TWENTY if disc.in_hole else self.line_call(disc).value

    @cached_property
    def sides(self) -> tuple[SideTotal, ...]:
        values = [(disc.color, self.value(disc)) for disc in self.discs]
        return add_up(self.colors, values, self.set_aside)

    @cached_property
    def doubts(self) -> tuple[Doubt, ...]:
        """All that is still open, those that call for a review first."""
        every = (*self._close_calls(), *self.suspicions, *self._surpluses())
        return tuple(
            sorted((d for d in every if d.id not in self.dismissed), key=lambda d: d.remark)
        )

    @property
    def status(self) -> Status:
        return Status.OK if all(doubt.remark for doubt in self.doubts) else Status.REVIEW

    @property
    def message(self) -> str:
        return " ".join(doubt.message for doubt in self.doubts)

    def _close_calls(self) -> Iterator[Doubt]:
        for disc in self.discs:
            if disc.in_hole or disc.decided is not None:
                continue
            call = self.line_call(disc)
            uncertain = abs(call.gap_mm) < CLOSE_CALL_ERRORS * disc.error_mm
            if not (uncertain or (self.overhang_mm is None and -HIDDEN_EDGE_MM < call.gap_mm <= 0)):
                continue
            higher, lower = call.either
            message = (
                f"Close call: the {disc.color} disc {clock(disc.xy_mm)} is "
                f"{abs(call.gap_mm):.1f} mm {'clear of' if call.gap_mm > 0 else 'over'} the "
                f"{RING_NAMES[call.ring]} line"
            )
            if uncertain:
                message += f", give or take {disc.error_mm:.1f}: {higher} or {lower}?"
            else:
                message += "; its bottom edge, hidden by the rim, may be clear."
            choices = (
                Choice(f"Clear: {higher}", Correction(Action.DECIDE, disc.id, value=higher)),
                Choice(f"Touching: {lower}", Correction(Action.DECIDE, disc.id, value=lower)),
            )
            place = disc.xy_mm, disc.id
            yield Doubt(
                f"line{disc.id}",
                DoubtKind.LINE,
                message,
                *place,
                choices,
                call.gap_mm,
                not uncertain,
            )

    def _surpluses(self) -> Iterator[Doubt]:
        for color in self.colors:
            count = sum(disc.color == color for disc in self.discs) + self.set_aside.get(color, 0)
            if count > self.discs_a_side:
                message = (
                    f"There are {count} {color} discs, 20s included, and a side has at most "
                    f"{self.discs_a_side}: check their colours, and for spare discs."
                )
                yield general_doubt(DoubtKind.COUNT, message, key=color)

    def check_twenties(self, twenties: Mapping[str, int]) -> None:
        for color, count in twenties.items():
            if not isinstance(count, int) or not 0 <= count <= self.discs_a_side:
                raise InputError(
                    f"{count} is not a possible number of 20s for {color}. "
                    f"Give a whole number from 0 to {self.discs_a_side}."
                )

    def with_twenties(self, twenties: Mapping[str, int]) -> "Position":
        """With these 20s set aside, by typed colour, in place of any given before."""
        self.check_twenties(twenties)
        counts = counts_by_side(twenties, self.colors)
        return replace(self._with_sides(*counts), set_aside=counts)

    def _with_sides(self, *colors: str) -> "Position":
        return replace(self, colors=tuple(dict.fromkeys((*self.colors, *colors))))

    def corrected(self, change: Correction) -> "Position":
        """The position after a person's correction. What it answers is no longer in doubt."""
        position = replace(self, dismissed=self.dismissed | {change.doubt or ""} - {""})
        if change.action is Action.DISMISS:
            return position
        color = side_meant(change.color, self.colors) if change.color else None
        position = position._with_sides(*[color] if color else [])
        if change.action is Action.ADD:
            return position._added(color, change.xy_mm)
        return position._changed(change, color)

    def _placed(self, disc: Disc, xy_mm: Point | None) -> Disc:
        reach_mm = self.rings.radii_mm[2] + SURFACE_REACH_MM
        if xy_mm is None or not math.hypot(*xy_mm) < reach_mm:
            raise InputError("That place is off the playing surface. Choose a point on the board.")
        # Within half the hole's radius a disc cannot lie on the surface.
        in_hole = math.hypot(*xy_mm) < HOLE_RADIUS_MM / 2
        return Disc(disc.id, disc.color, xy_mm, in_hole=in_hole)

    def _added(self, color: str | None, xy_mm: Point | None) -> "Position":
        if color is None:
            raise InputError("Say which colour the new disc is.")
        number = max([self.last_id, *(disc.id for disc in self.discs)]) + 1
        disc = self._placed(Disc(number, color, (0, 0)), xy_mm)
        return replace(self, discs=(*self.discs, disc), last_id=number)

    def _changed(self, change: Correction, color: str | None) -> "Position":
        old = next((disc for disc in self.discs if disc.id == change.disc), None)
        if old is None:
            known = ", ".join(str(disc.id) for disc in self.discs) or "none"
            raise InputError(f"There is no disc {change.disc}. The discs are: {known}.")
        new: Disc | None = None
        answered = {DoubtKind.DISC, DoubtKind.HOLE, DoubtKind.SIDE}
        if change.action is Action.MOVE:
            new, answered = self._placed(old, change.xy_mm), {DoubtKind.DISC, DoubtKind.HOLE}
        elif change.action is Action.RECOLOR:
            if color is None:
                raise InputError("Say which colour the disc is.")
            new, answered = replace(old, color=color), {DoubtKind.DISC, DoubtKind.SIDE}
        elif change.action is Action.DECIDE:
            if change.value not in (TWENTY, *RING_VALUES):
                raise InputError(f"A disc is worth 20, 15, 10, 5 or 0, not {change.value}.")
            new, answered = replace(old, decided=change.value), {DoubtKind.DISC, DoubtKind.HOLE}
        discs = (new if disc is old else disc for disc in self.discs)
        return replace(
            self,
            discs=tuple(disc for disc in discs if disc),
            suspicions=tuple(
                d for d in self.suspicions if d.disc != old.id or d.kind not in answered
            ),
            last_id=max(self.last_id, old.id),
        )
