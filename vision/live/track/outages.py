"""Keeps account of the time in which the board could not be watched, and of why."""

from collections import defaultdict

from scoring.events import Outage, OutageCause

MIN_OUTAGE_S = 1.0  # less is too short to sink a 20 and lift it out
LASTING_S = 1.5  # of recent blindness, before anyone is told
FORGIVEN_SHARE = 0.7  # of the time in view: so a view that keeps failing is told of too


class Outages:
    def __init__(self) -> None:
        self.lasting: OutageCause | None = None  # what is wrong now, and has been for a while
        self._present_s: dict[OutageCause, float] = defaultdict(float)
        self._unreported_s: dict[OutageCause, float] = defaultdict(float)
        self._recent_s = 0.0  # a leaky bucket of blindness

    def note_watched(self, duration_s: float) -> None:
        self._end_present()
        self._recent_s = max(self._recent_s - FORGIVEN_SHARE * duration_s, 0)
        if self._recent_s < LASTING_S / 2:
            self.lasting = None

    def note_blind(self, cause: OutageCause, duration_s: float) -> None:
        self._present_s[cause] += duration_s
        if cause is OutageCause.NO_FRAMES:  # which is over by the time that it is known
            return
        self._recent_s = min(self._recent_s + duration_s, LASTING_S)
        is_established = self.lasting is None or self._present_s[cause] >= LASTING_S
        if self._recent_s >= LASTING_S and is_established:
            self.lasting = cause

    @property
    def main_cause(self) -> OutageCause | None:
        """Of all that is not yet reported."""
        causes = [*self._present_s, *self._unreported_s]
        return max(
            causes,
            key=lambda cause: self._present_s.get(cause, 0) + self._unreported_s.get(cause, 0),
            default=None,
        )

    @property
    def has_one_to_report(self) -> bool:
        """That is over."""
        return bool(self._unreported_s) and not self._present_s

    def report(self) -> Outage | None:
        """All since the last report, as one."""
        self._end_present()
        cause, duration_s = self.main_cause, sum(self._unreported_s.values())
        self._unreported_s.clear()
        return Outage(cause, duration_s) if cause else None

    def _end_present(self) -> None:
        if sum(self._present_s.values()) >= MIN_OUTAGE_S:
            for cause, seconds in self._present_s.items():
                self._unreported_s[cause] += seconds
        self._present_s.clear()
