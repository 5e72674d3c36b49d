"""Practice with a camera: what it sees as outcomes, and their tally in figures and words."""

from dataclasses import dataclass

from scoring.events import Rest, Seen, Shot, Sunk
from scoring.figures import Share
from scoring.practice import MISSES, Practice
from scoring.shot_facts import Outcome, outcome_of

_WORDS = {
    Outcome.TWENTY: "Twenty",
    Outcome.SHORT: "Short",
    Outcome.LONG: "Long",
    Outcome.LEFT: "Left",
    Outcome.RIGHT: "Right",
    Outcome.UNCLEAR: "A miss",
}
HABIT_EVERY = 5  # shots: said more often, it nags


class Practising:
    def __init__(self) -> None:
        self.practice = Practice()
        self._has_sunk = False  # since the last shot or rest

    def take(self, seen: Seen) -> bool:
        """Whether it made one more shot. A 20 counts even if its flick was not seen."""
        if isinstance(seen, Sunk):
            self._has_sunk = True
        if not (isinstance(seen, Shot) or (isinstance(seen, Rest) and self._has_sunk)):
            return False
        outcome = Outcome.TWENTY
        if isinstance(seen, Shot) and not self._has_sunk:
            outcome = outcome_of(seen.record)
        self.practice, self._has_sunk = self.practice.after(outcome), False
        return True


@dataclass(frozen=True)
class PracticeTally:
    twenties: Share
    streak: int
    best_streak: int
    last: Outcome | None
    misses: dict[str, int]  # short, long, left and right
    habit: str  # the way that most of them fall, as a sentence
    words: str  # of the last shot


def tally_of(practice: Practice) -> PracticeTally:
    twenties = Share.of(practice.counts[Outcome.TWENTY], practice.tried)
    habit = f"Most misses fall {practice.habit}." if practice.habit else ""
    words = []
    if practice.last:
        words = [f"{_WORDS[practice.last]}.", f"{twenties.made} of {twenties.tried}."]
        if practice.streak > 1:
            words.append(f"{practice.streak} in a row.")
        if habit and practice.tried % HABIT_EVERY == 0:
            words.append(habit)
    return PracticeTally(
        twenties=twenties,
        streak=practice.streak,
        best_streak=practice.best_streak,
        last=practice.last,
        misses={miss.value: practice.counts[miss] for miss in MISSES},
        habit=habit,
        words=" ".join(words),
    )


def practice_summary(tally: PracticeTally) -> str:
    made = tally.twenties
    if not made.tried:
        return "No shot was seen."
    misses = ", ".join(f"{count} {way}" for way, count in tally.misses.items() if count)
    return (
        f"{made.made} of {made.tried} ({made.percent}%), at best {tally.best_streak} in a row."
        + f" Misses: {misses}." * bool(misses)
    )
