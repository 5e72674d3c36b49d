"""One player shoots at the hole, again and again. Nothing is booked."""

from collections import Counter
from dataclasses import dataclass, field

from scoring.shot_facts import Outcome

MISSES = (Outcome.SHORT, Outcome.LONG, Outcome.LEFT, Outcome.RIGHT)
LEAST_FOR_A_HABIT = 3


@dataclass(frozen=True)
class Practice:
    counts: Counter[Outcome] = field(default_factory=Counter)
    last: Outcome | None = None
    streak: int = 0
    best_streak: int = 0

    @property
    def tried(self) -> int:
        return self.counts.total()

    @property
    def habit(self) -> Outcome | None:
        """The way that more than half of the misses fall, once there are a few."""
        usual = max(MISSES, key=self.counts.__getitem__)
        most = 2 * self.counts[usual] > sum(self.counts[miss] for miss in MISSES)
        return usual if most and self.counts[usual] >= LEAST_FOR_A_HABIT else None

    def after(self, outcome: Outcome) -> "Practice":
        streak = self.streak + 1 if outcome is Outcome.TWENTY else 0
        counts = self.counts + Counter([outcome])
        return Practice(counts, outcome, streak, max(streak, self.best_streak))
