"""What goes into live play, and what comes out of it."""

from dataclasses import dataclass

from scoring.position import Position, Status
from scoring.shots import Ruling, ShotRecord
from scoring.totals import SideTotal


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


@dataclass(frozen=True)
class Rest:
    """The discs are still and in view. One that has not moved keeps its id."""

    position: Position
    handled: bool = False  # a hand reached over the board since the last rest or shot


@dataclass(frozen=True)
class Tick:
    busy: bool = False  # something is moving, or a hand is over the board


@dataclass(frozen=True)
class ChangeTwenties:
    color: str
    by: int


@dataclass(frozen=True)
class Corrected:
    position: Position


@dataclass(frozen=True)
class Overrule:
    """The last shot was a foul after all, or was not."""

    foul: bool


@dataclass(frozen=True)
class EndRound:
    pass


Happening = (
    Shot | Sunk | KnockedOut | Rest | Tick | ChangeTwenties | Corrected | Overrule | EndRound
)


@dataclass(frozen=True)
class ScoreEvent:
    time_s: float
    sides: tuple[SideTotal, ...]


@dataclass(frozen=True)
class RoundEvent:
    time_s: float
    position: Position  # as it stood before the clearing, with the 20s and every doubt

    @property
    def status(self) -> Status:
        return self.position.status


@dataclass(frozen=True)
class ShotEvent:
    record: ShotRecord
    ruling: Ruling
    notes: tuple[str, ...] = ()
    overruled: bool = False


Event = ScoreEvent | RoundEvent | ShotEvent
