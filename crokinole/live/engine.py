"""Frames in, events out, apart from any camera or display."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from scoring.events import (
    ChangeTwenties,
    Corrected,
    EndRound,
    Event,
    Happening,
    RoundEvent,
    ScoreEvent,
)
from scoring.play import Play, Terms, advance
from scoring.position import Position
from scoring.totals import SideTotal
from scoring.values import TWENTY
from vision.live.watcher import Watcher


class Engine:
    def __init__(
        self, terms: Terms, colors: Sequence[str] | None = None, overhang_mm: float | None = None
    ) -> None:
        self.watcher = Watcher(colors, overhang_mm)
        self.play = Play(terms, self.watcher.position, self.watcher.position)
        self.time_s = 0.0

    def see(self, bgr: np.ndarray, time_s: float) -> list[Event]:
        self.time_s = time_s
        return self.apply(self.watcher.see(bgr, time_s))

    def apply(self, happenings: Iterable[Happening]) -> list[Event]:
        events = []
        for happening in happenings:
            self.play, announced = advance(self.play, happening, self.time_s)
            events += announced
        return events

    def correct(self, after: Position) -> list[Event]:
        """Take the position as a person corrected it. That holds until the disc is moved."""
        before, self.watcher.table.position = self.watcher.position, after
        # A disc in the hole is counted among the 20s, which outlast it.
        twenties = [
            ChangeTwenties(disc.color, by)
            for by, position, other in ((-1, before, after), (1, after, before))
            for disc in position.discs
            if disc.in_hole and position.value(disc) == TWENTY and disc not in other.discs
        ]
        return self.apply([*twenties, Corrected(after)])

    def finish(self) -> list[Event]:
        """The frames have ended. A round whose discs are all shot ends with them."""
        return self.apply([EndRound()] if self.play.used_up else [])


def sides_json(sides: Iterable[SideTotal]) -> list[dict[str, Any]]:
    return [asdict(side) | {"total": side.total} for side in sides]


def event_json(event: Event) -> dict[str, Any]:
    """What `crokinole watch --json` prints."""
    if isinstance(event, ScoreEvent):
        return {
            "event": "score",
            "time_s": round(event.time_s, 3),
            "sides": sides_json(event.sides),
        }
    if isinstance(event, RoundEvent):
        return {
            "event": "round",
            "time_s": round(event.time_s, 3),
            "status": event.status.value,
            "message": event.position.message,
            "sides": sides_json(event.position.sides),
        }
    record, ruling = event.record, event.ruling
    return {
        "event": "overrule" if event.overruled else "shot",
        "time_s": round(record.time_s, 3),
        "color": record.color,
        "call": ruling.call.value,
        "foul": ruling.foul,
        "notes": list(event.notes),
        "contacts": [asdict(contact) for contact in record.contacts],
        "to_ditch": [
            {
                "color": path.color,
                "xy_mm": [round(mm, 1) for mm in path.end_mm or ()],
                "twenty": path.sunk,
            }
            for path in ruling.to_ditch
        ],
    }
