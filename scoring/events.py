"""What goes into live play, and what comes out of it."""

from dataclasses import dataclass, field
from enum import Enum, auto

from scoring.area import NOWHERE, Area
from scoring.position import Correction, Position, Status
from scoring.practice import Practice
from scoring.rules import Rules
from scoring.shot_facts import RoundShots
from scoring.shots import FoulRules, Ruling, ShotRecord
from scoring.totals import MAX_DISCS_A_SIDE, SideTotal


@dataclass(frozen=True)
class RoundSettings:
    rules: Rules = Rules.CLASSIC
    foul_rules: FoulRules = field(default_factory=lambda: FoulRules.of(Rules.CLASSIC))
    discs: int = MAX_DISCS_A_SIDE
    doubles: bool = False
    referee: bool = True
    game_id: int | None = None  # the game that the round belongs to


@dataclass(frozen=True)
class NewSettings:
    """They apply from the next round that begins, or `at_once`."""

    settings: RoundSettings
    at_once: bool = False


@dataclass(frozen=True)
class Shot:
    record: ShotRecord
    quadrant: int | None = None  # None if it came from the border of two, or was not seen


@dataclass(frozen=True)
class Sunk:
    """A disc came to lie in the hole, and no hand put it there."""

    color: str


@dataclass(frozen=True)
class KnockedOut:
    """A disc left the hole, and no hand took it."""

    color: str


class OutageCause(Enum):
    NO_BOARD = auto()
    CUT_OFF = auto()
    TOO_LOW = auto()
    DARK = auto()
    COVERED = auto()
    LOST = auto()  # it was in view, and is not
    SHAKING = auto()
    NO_FRAMES = auto()


@dataclass(frozen=True)
class Outage:
    """A time in which play could have gone on unseen."""

    cause: OutageCause
    duration_s: float


@dataclass(frozen=True)
class Rest:
    """The discs are still and in view. One that has not moved keeps its id."""

    position: Position
    handled: bool = False  # a hand reached over the board since the last rest or shot
    changed: Area = NOWHERE  # where the board does not look as it did at the last rest
    outage: Outage | None = None  # since the last rest
    is_first: bool = False  # of the watch
    is_rebound: bool = False  # the last shot had not finished: a disc has come back since


@dataclass(frozen=True)
class Tick:
    busy: bool = False  # something is moving, or a hand is over the board


@dataclass(frozen=True)
class ChangeTwenties:
    color: str
    by: int


@dataclass(frozen=True)
class Corrected:
    correction: Correction


@dataclass(frozen=True)
class Overrule:
    """The last shot was a foul after all, or was not."""

    foul: bool


@dataclass(frozen=True)
class EndRound:
    cut_short: bool = False  # because the frames have ended


Seen = Shot | Sunk | KnockedOut | Rest | Tick
Said = ChangeTwenties | Corrected | Overrule | EndRound
Happening = Seen | Said | NewSettings


@dataclass(frozen=True)
class ScoreEvent:
    time_s: float
    sides: tuple[SideTotal, ...]


@dataclass(frozen=True)
class RoundEvent:
    time_s: float
    number: int  # of the rounds that were watched, from 0
    game_id: int | None
    position: Position  # as it stood before the clearing, with the 20s and every doubt
    amended: bool = False  # this round has been announced before
    shots: RoundShots = field(default_factory=RoundShots)

    @property
    def status(self) -> Status:
        return self.position.status


@dataclass(frozen=True)
class ShotEvent:
    record: ShotRecord
    ruling: Ruling
    notes: tuple[str, ...] = ()
    overruled: bool = False


@dataclass(frozen=True)
class UndoEvent:
    time_s: float
    label: str


@dataclass(frozen=True)
class PracticeEvent:
    time_s: float
    practice: Practice


Event = ScoreEvent | RoundEvent | ShotEvent | UndoEvent | PracticeEvent
