"""A live round as a log of what was seen and said. Its state is the fold of that log."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from scoring.events import (
    EndRound,
    Event,
    Happening,
    KnockedOut,
    RoundEvent,
    Said,
    ScoreEvent,
    Shot,
    Sunk,
    Tick,
)
from scoring.play import advance
from scoring.round_state import Play, round_event
from scoring.totals import SideTotal


@dataclass(frozen=True, eq=False)
class Entry:
    time_s: float
    happening: Happening
    before: Play


@dataclass(frozen=True)
class RoundLog:
    """Each step gives a new log, and the events to announce."""

    play: Play
    entries: tuple[Entry, ...] = ()
    announced_sides: tuple[SideTotal, ...] = ()
    announced_round: RoundEvent | None = None

    def after(self, happening: Happening, time_s: float) -> tuple["RoundLog", list[Event]]:
        log, events = self._adding(happening, time_s)
        if isinstance(happening, Shot | Sunk | KnockedOut) or happening == Tick(busy=True):
            return log._announcing_rounds(events)  # the score waits for the discs to rest
        amends = isinstance(happening, Said) or log.play.settings != self.play.settings
        return log._announcing(events, time_s, may_amend=amends)

    @property
    def last_said(self) -> Entry | None:
        """What undo would drop. Nothing from before a round's end, while that end stands."""
        said = (entry for entry in reversed(self.entries) if isinstance(entry.happening, Said))
        last = next(said, None)
        return last if last and last.before.over == self.play.over else None

    def without(self, dropped: Entry, time_s: float) -> tuple["RoundLog", list[Event]]:
        kept = (entry for entry in self.entries if entry is not dropped)
        return self._folded(self.entries[0].before, kept, time_s)

    def reopened(self, time_s: float) -> tuple["RoundLog", list[Event]]:
        """As if the round had not been ended. Only a person or the clearing will end it now."""
        kept = (entry for entry in self.entries if not isinstance(entry.happening, EndRound))
        log = replace(self, announced_round=None)
        return log._folded(replace(self.entries[0].before, reopened=True), kept, time_s)

    def _adding(self, happening: Happening, time_s: float) -> tuple["RoundLog", list[Event]]:
        before, entries = self.play, self.entries
        play, events = advance(before, happening, time_s)
        if isinstance(happening, Said) and replace(before, calm_since_s=time_s) == play:
            return self, []  # it changed nothing, so there is nothing to undo
        entry = Entry(time_s, happening, before)
        if isinstance(happening, Tick) and entries and entries[-1].happening == happening:
            entries, entry = entries[:-1], replace(entry, before=entries[-1].before)  # one will do
        log = replace(self, play=play, entries=(*entries, entry))
        if play.number != before.number or not (play.begun or log.last_said):
            log = replace(log, entries=())
        return log, events

    def _folded(
        self, opening: Play, entries: Iterable[Entry], time_s: float
    ) -> tuple["RoundLog", list[Event]]:
        log = replace(self, play=opening, entries=())
        ended: dict[int, RoundEvent] = {}
        for entry in entries:
            log, events = log._adding(entry.happening, entry.time_s)
            ended |= {e.number: e for e in events if isinstance(e, RoundEvent)}
        cleared: list[Event] = [e for number, e in ended.items() if number < log.play.number]
        return log._announcing(cleared, time_s, may_amend=True)

    def _announcing(
        self, events: list[Event], time_s: float, *, may_amend: bool
    ) -> tuple["RoundLog", list[Event]]:
        if may_amend and self.play.over:
            events = [*events, round_event(self.play, time_s)]
        log, events = self._announcing_rounds(events)
        sides = log.play.position.sides
        if _figures(sides) == _figures(log.announced_sides):
            return log, events
        return replace(log, announced_sides=sides), [*events, ScoreEvent(time_s, sides)]

    def _announcing_rounds(self, events: list[Event]) -> tuple["RoundLog", list[Event]]:
        """A round that was announced before is left out, or marked as amended if it has changed."""
        last, news = self.announced_round, list[Event]()
        for event in events:
            if isinstance(event, RoundEvent):
                if last and last.number == event.number:
                    if replace(event, time_s=last.time_s, amended=last.amended) == last:
                        continue
                    event = replace(event, amended=True)
                last = event
            news.append(event)
        return replace(self, announced_round=last), news


def _figures(sides: tuple[SideTotal, ...]) -> set[tuple[str, int, int]]:
    return {(side.color, side.total, side.twenties) for side in sides if side.total}
