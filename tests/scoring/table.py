"""A scripted board whose happenings are folded into a round's log."""

from scoring.events import (
    Corrected,
    RoundEvent,
    RoundSettings,
    ScoreEvent,
)
from scoring.position import Correction
from scoring.round_log import RoundLog
from scoring.round_state import Play
from tests.scripted import ScriptedBoard

B, N = "black", "natural"


class Table(ScriptedBoard):
    def __init__(self, discs=2, **settings):
        self.settings, self.events = RoundSettings(discs=discs, **settings), []
        self.log = RoundLog(Play(self.settings, self.settings))
        super().__init__(self._fold)

    def _fold(self, happenings, time_s):
        for happening in happenings:
            self._take(*self.log.after(happening, time_s))

    def _take(self, log, events):
        self.log = log
        self.events += events

    def correct(self, action, disc=None, **change):
        self.tell(Corrected(Correction(action, disc and disc.id, **change)))

    def undo(self):
        self._take(*self.log.without(self.log.last_said, self.time_s))

    def reopen(self):
        self._take(*self.log.reopened(self.time_s))

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def scores(self):
        return [tuple(side.total for side in event.sides) for event in self.of(ScoreEvent)]

    @property
    def rounds(self):
        return [(*(s.total for s in e.position.sides), e.status) for e in self.of(RoundEvent)]
