"""Live events and the live state, as `watch --json` prints them and as the routes answer."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from crokinole.live.captions import round_caption, shot_caption, totals_caption
from crokinole.live.practice import PracticeTally, tally_of
from scoring.events import Event, PracticeEvent, RoundEvent, ScoreEvent, ShotEvent
from scoring.position import Point, Status
from scoring.rules import Call
from scoring.shot_facts import is_twenty, takeouts
from scoring.shots import Contact, is_open
from scoring.totals import SideTotal


@dataclass(frozen=True)
class SideScore:
    color: str
    twenties: int
    fifteens: int
    tens: int
    fives: int
    total: int


@dataclass(frozen=True)
class EventReport:
    event: str
    time_s: float
    caption: str


@dataclass(frozen=True)
class ScoreReport(EventReport):
    sides: list[SideScore]


@dataclass(frozen=True)
class RoundEndReport(ScoreReport):
    status: Status
    message: str


@dataclass(frozen=True)
class Ditched:
    color: str
    xy_mm: Point
    twenty: bool


@dataclass(frozen=True)
class ShotReport(EventReport):
    color: str
    call: Call
    foul: bool
    notes: tuple[str, ...]
    contacts: tuple[Contact, ...]
    to_ditch: list[Ditched]
    open: bool
    twenty: bool
    takeouts: int


@dataclass(frozen=True)
class PracticeReport(EventReport):
    practice: PracticeTally


@dataclass(frozen=True)
class LiveSide(SideScore):
    discs_left: int | None
    paint: str


@dataclass(frozen=True)
class UndoStep:
    label: str
    step: str  # changes whenever undo would do something else
    asks_first: bool = False  # it takes a round out of the game


@dataclass(frozen=True)
class LiveState:
    """All that a scoreboard shows."""

    time_s: float
    waiting_for: str | None
    trouble: str  # why play cannot be followed at present, and what to try
    ended: bool  # the video has, so the scorer may stop
    aiming: list[str]
    sides: list[LiveSide]
    turn: str | None
    shooter: str | None  # the player whose turn that is, in a game
    shooting: bool  # the round has had a shot, and is not over
    over: bool
    shot: ShotReport | None
    to_lift: list[int]
    fouled_twenties: tuple[str, ...]
    round: RoundEndReport | None
    round_id: int | None  # of that round, while it is in a game
    notice: str  # what became of it
    can_undo: bool
    undo: UndoStep | None
    redo: str | None
    tournament: bool
    booking: bool  # whether rounds go to a game at all
    game_id: int | None  # the game that the round on the board belongs to
    warning: str  # why that is not the table's game
    practice: PracticeTally | None  # while someone is practising, and no round is played


def side_scores(sides: Iterable[SideTotal]) -> list[SideScore]:
    return [SideScore(**asdict(side), total=side.total) for side in sides]


def round_report(event: RoundEvent) -> RoundEndReport:
    return RoundEndReport(
        event="amend" if event.amended else "round",
        time_s=round(event.time_s, 3),
        caption=round_caption(event),
        sides=side_scores(event.position.sides),
        status=event.status,
        message=event.position.message,
    )


def shot_report(event: ShotEvent, player: str | None = None) -> ShotReport:
    record, ruling = event.record, event.ruling
    return ShotReport(
        event="overrule" if event.overruled else "shot",
        time_s=round(record.time_s, 3),
        caption=shot_caption(event, player),
        color=record.color,
        call=ruling.call,
        foul=ruling.foul,
        notes=event.notes,
        contacts=record.contacts,
        to_ditch=[
            Ditched(path.color, (round(path.end_mm[0], 1), round(path.end_mm[1], 1)), path.sunk)
            for path in ruling.to_ditch
            if path.end_mm
        ],
        open=is_open(record),
        twenty=is_twenty(record),
        takeouts=takeouts(record, ruling),
    )


def event_report(event: Event) -> EventReport:
    if isinstance(event, RoundEvent):
        return round_report(event)
    if isinstance(event, ShotEvent):
        return shot_report(event)
    time_s = round(event.time_s, 3)
    if isinstance(event, ScoreEvent):
        return ScoreReport("score", time_s, totals_caption(event.sides), side_scores(event.sides))
    if isinstance(event, PracticeEvent):
        tally = tally_of(event.practice)
        return PracticeReport("practice", time_s, tally.words, tally)
    return EventReport("undo", time_s, event.label)
