"""The call on a shot, from the record of what it did."""

import math
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from scoring.position import Position
from scoring.rules import RULE_SETS, Call, Rules
from scoring.values import Point


class Struck(StrEnum):
    """What a moving disc ran into."""

    DISC = "disc"
    PEG = "peg"
    RAIL = "rail"


SWITCHABLE = (Call.CAROM, Call.COMBINATION, Call.HIDDEN)  # houses differ on whether these are fouls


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
    """What the camera made of a shot. `color` is the shooter's, and `time_s` the flick's."""

    time_s: float
    color: str
    before: Position
    paths: tuple[Path, ...]  # the shot disc's first
    contacts: tuple[Contact, ...] = ()  # in order
    origin_mm: Point | None = None  # where it was flicked from, if that was seen
    first_contact_known: bool = True
    all_moves_known: bool = True  # no disc can have been struck that is not in `paths`
    after: Position = field(default_factory=Position)  # with a disc that sank, even if snatched
    pegs_mm: tuple[Point, ...] = ()

    @property
    def first_contact(self) -> Contact | None:
        return self.contacts[0] if self.contacts else None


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
    """A call, and what follows from it."""

    call: Call
    foul: bool
    to_ditch: tuple[Path, ...] = ()

    @property
    def may_cost_discs(self) -> bool:
        """Whether players can be expected to lift discs after it."""
        return self.foul or bool(self.to_ditch) or self.call is Call.UNSURE

    @property
    def lost_twenties(self) -> tuple[str, ...]:
        """The colours of the discs that were sunk, and do not count."""
        return tuple(path.color for path in self.to_ditch if path.sunk)


class _Fit(Enum):
    """Whether a call describes a shot."""

    YES = auto()
    NO = auto()
    UNKNOWN = auto()  # the record cannot say

    @classmethod
    def of(cls, fits: bool, *, is_known: bool = True) -> "_Fit":
        if not is_known:
            return cls.UNKNOWN
        return cls.YES if fits else cls.NO


def is_open(record: ShotRecord) -> bool:
    """Whether no opposing disc was in play."""
    return all(disc.color == record.color for disc in record.before.in_play)


def rule_on(record: ShotRecord, foul_rules: FoulRules) -> Ruling:
    """The first call that fits and is a foul, or else the first that fits.

    The call is `unsure` only when a foul cannot be ruled out.
    """
    fits = {
        Call.MISS: _miss(record),
        Call.CAROM: _carom(record),
        Call.COMBINATION: _combination(record),
        Call.HIDDEN: _hidden(record),
        Call.BOUNCE_BACK: _Fit.of(any(path.came_back for path in record.paths)),
    }
    fouls_first = sorted(fits, key=lambda call: call not in foul_rules.fouls)
    for call in fouls_first:
        if fits[call] is _Fit.YES:
            return ruling_for(record, foul_rules, call)
        if fits[call] is _Fit.UNKNOWN and call in foul_rules.fouls:
            return ruling_for(record, foul_rules, Call.UNSURE)
    return ruling_for(record, foul_rules, Call.VALID)


def ruling_for(record: ShotRecord, foul_rules: FoulRules, call: Call) -> Ruling:
    """What follows from a call, whether the referee or a player made it."""
    foul = call in foul_rules.fouls

    def is_out(path: Path) -> bool:
        if foul and path.color == record.color:
            return True
        return path.came_back and (foul_rules.any_return_is_out or path.struck_rail)

    still_on_the_board = (path for path in record.paths if path.end_mm is not None)
    return Ruling(call, foul, to_ditch=tuple(filter(is_out, still_on_the_board)))


def _miss(record: ShotRecord) -> _Fit:
    if is_open(record) or any(path.color != record.color for path in record.paths):
        return _Fit.NO
    return _Fit.YES if record.all_moves_known else _Fit.UNKNOWN


def _carom(record: ShotRecord) -> _Fit:
    first = record.first_contact
    struck_a_peg = first is not None and first.struck is Struck.PEG
    return _Fit.of(struck_a_peg, is_known=record.first_contact_known)


def _combination(record: ShotRecord) -> _Fit:
    own_discs_moved = sum(path.color == record.color for path in record.paths)
    if own_discs_moved < 2:  # the shot disc is one
        return _Fit.NO
    first = record.first_contact
    struck_its_own = first is not None and first.color == record.color
    return _Fit.of(struck_its_own, is_known=record.first_contact_known)


def _hidden(record: ShotRecord) -> _Fit:
    if not is_open(record) or any(_touches_the_15(path, record.before) for path in record.paths):
        return _Fit.NO
    return _Fit.YES if record.all_moves_known else _Fit.UNKNOWN


def _touches_the_15(path: Path, board: Position) -> bool:
    if path.sunk:
        return True
    line_outer_edge_mm = board.rings.radii_mm[0] + board.rings.line_width_mm / 2
    furthest_mm = line_outer_edge_mm + board.disc_radius_mm
    return path.end_mm is not None and math.hypot(*path.end_mm) <= furthest_mm
