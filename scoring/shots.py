"""The call on a shot, from the record of what it did."""

import math
from dataclasses import dataclass, field
from enum import StrEnum

from scoring.position import Point, Position
from scoring.rules import RULE_SETS, Call, Rules


class Struck(StrEnum):
    DISC = "disc"
    PEG = "peg"
    RAIL = "rail"


SWITCHABLE = (Call.CAROM, Call.COMBINATION, Call.HIDDEN)


@dataclass(frozen=True)
class Contact:
    struck: Struck
    xy_mm: Point  # where the moving disc's centre was
    color: str | None = None  # of a struck disc


@dataclass(frozen=True)
class Path:
    """One disc's travel. With no `end_mm` it left play."""

    color: str
    points_mm: tuple[Point, ...] = ()
    end_mm: Point | None = None
    sunk: bool = False
    came_back: bool = False  # from the shooting line or beyond
    struck_rail: bool = False  # or a dead disc


@dataclass(frozen=True)
class ShotRecord:
    time_s: float
    color: str
    before: Position
    paths: tuple[Path, ...]  # the shot disc's first
    contacts: tuple[Contact, ...] = ()  # in order
    origin_mm: Point | None = None
    first_contact_known: bool = True
    all_moves_known: bool = True  # no disc can have been struck that is not in `paths`
    after: Position = field(default_factory=Position)  # with a disc that sank, even if snatched
    pegs_mm: tuple[Point, ...] = ()


@dataclass(frozen=True)
class FoulRules:
    """The rules in force for shots."""

    fouls: frozenset[Call]
    any_return_is_out: bool

    @classmethod
    def of(
        cls,
        rules: Rules,
        *,
        foul: frozenset[Call] = frozenset(),
        allow: frozenset[Call] = frozenset(),
    ) -> "FoulRules":
        usual = RULE_SETS[rules]
        return cls((usual.fouls | foul) - allow, usual.any_return_is_out)


@dataclass(frozen=True)
class Ruling:
    call: Call
    foul: bool
    to_ditch: tuple[Path, ...] = ()  # those that are `sunk` are 20s that do not count

    @property
    def leaves_all_in_play(self) -> bool:
        return not (self.foul or self.to_ditch or self.call is Call.UNSURE)


def _touches_the_15(path: Path, board: Position) -> bool:
    reach_mm = board.rings.radii_mm[0] + board.rings.line_width_mm / 2 + board.disc_radius_mm
    return path.sunk or (path.end_mm is not None and math.hypot(*path.end_mm) <= reach_mm)


def is_open(record: ShotRecord) -> bool:
    """Whether no opposing disc was in play."""
    before = record.before
    return not any(
        disc.color != record.color and not disc.in_hole and before.value(disc)
        for disc in before.discs
    )


def _fits(record: ShotRecord) -> dict[Call, bool | None]:
    """Whether each call fits, in the order of the rules; None where the record cannot say."""
    before = record.before
    opposed = not is_open(record)
    missed = opposed and all(path.color == record.color for path in record.paths)
    hid = not opposed and not any(_touches_the_15(path, before) for path in record.paths)
    first = record.contacts[0] if record.contacts else None
    own_moved = sum(path.color == record.color for path in record.paths) > 1
    known = record.first_contact_known
    return {
        Call.MISS: missed and (record.all_moves_known or None),
        Call.CAROM: bool(first and first.struck is Struck.PEG) if known else None,
        Call.COMBINATION: own_moved
        and (bool(first and first.color == record.color) if known else None),
        Call.HIDDEN: hid and (record.all_moves_known or None),
        Call.BOUNCE_BACK: any(path.came_back for path in record.paths),
    }


def rule_on(record: ShotRecord, foul_rules: FoulRules) -> Ruling:
    """The first call that fits and is a foul, or else the first that fits.

    The call is `unsure` when one that comes before it cannot be ruled out.
    """
    fits = _fits(record)
    in_order = sorted(fits, key=lambda call: call not in foul_rules.fouls)
    first = next((call for call in in_order if fits[call] is not False), Call.VALID)
    return ruling_for(record, foul_rules, Call.UNSURE if fits.get(first, True) is None else first)


def ruling_for(record: ShotRecord, foul_rules: FoulRules, call: Call) -> Ruling:
    """What follows from a call, whether the referee or a player made it."""
    foul = call in foul_rules.fouls
    to_ditch = tuple(
        path
        for path in record.paths
        if path.end_mm is not None
        and (
            (foul and path.color == record.color)
            or (path.came_back and (foul_rules.any_return_is_out or path.struck_rail))
        )
    )
    return Ruling(call, foul, to_ditch)
