"""Chooses the moments worth seeing again: 20s, multiple take-outs and the end of each round."""

from scoring.events import Event, RoundEvent, ShotEvent
from scoring.shot_facts import is_twenty, takeouts

LEAD_IN_S, LEAD_OUT_S = 1.5, 1.5
LONGEST_SHOT_S = 5.0  # a shot that is read late, past an arm, was over long before
RESULT_S = 2.5
LEAST_CUT_S = 1.0  # a shorter one is only a jolt

Span = tuple[float, float]


class Highlights:
    def __init__(self) -> None:
        self._spans_s: list[Span] = []
        self._last_shot_s: Span | None = None

    def note(self, event: Event, now_s: float) -> None:
        if isinstance(event, ShotEvent) and not event.overruled:
            record = event.record
            end_s = min(now_s, record.time_s + LONGEST_SHOT_S) + LEAD_OUT_S
            self._last_shot_s = record.time_s - LEAD_IN_S, end_s
            is_feat = is_twenty(record) or takeouts(record, event.ruling) > 1
            if is_feat and not event.ruling.foul:
                self._spans_s.append(self._last_shot_s)
        elif isinstance(event, RoundEvent) and not event.amended:
            self._spans_s += filter(None, [self._last_shot_s, (now_s - 0.5, now_s + RESULT_S)])
            self._last_shot_s = None

    def spans_s(self) -> list[Span]:
        """In order, with those that nearly meet joined."""
        joined: list[Span] = []
        for start_s, end_s in sorted(self._spans_s):
            if joined and start_s < joined[-1][1] + LEAST_CUT_S:
                joined[-1] = joined[-1][0], max(end_s, joined[-1][1])
            else:
                joined.append((max(start_s, 0), end_s))
        return joined
