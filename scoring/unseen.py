"""What must have happened at the board unseen, judged from the rests before and after."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.events import Outage, OutageCause, Rest
from scoring.position import Disc, Position

QUICKEST_TURN_S = 3.0
MOST_TAKEN_OUT = 2  # more than this are seldom lost to the shots of one outage
UNTIMED_TURNS = 3

_WHAT = {
    OutageCause.DARK: "It was too dark to see the board",
    OutageCause.COVERED: "The board was covered",
    OutageCause.SHAKING: "The camera moved too much",
    OutageCause.NO_FRAMES: "No picture came",
}


def describe(outage: Outage) -> str:
    what = _WHAT.get(outage.cause, "The view of the board was lost")
    return f"{what} for {max(round(outage.duration_s), 1)} s"


def _scoring(position: Position) -> list[Disc]:
    return [disc for disc in position.discs if position.value(disc)]


@dataclass(frozen=True)
class BoardChange:
    """Of the discs that score, one in the hole among them."""

    before: Position
    after: Position

    @property
    def arrived(self) -> list[Disc]:
        known = {disc.id for disc in self.before.discs}
        return [disc for disc in _scoring(self.after) if disc.id not in known]

    @property
    def left(self) -> list[Disc]:
        known = {disc.id for disc in self.after.discs}
        return [disc for disc in _scoring(self.before) if disc.id not in known]

    @property
    def is_all_new(self) -> bool:
        return len(self.left) == len(_scoring(self.before))

    @property
    def arrived_ids(self) -> set[int]:
        return {disc.id for disc in self.arrived if not disc.in_hole}

    @property
    def after_counts(self) -> Counter[str]:
        return Counter(disc.color for disc in _scoring(self.after))

    @property
    def gained(self) -> Counter[str]:
        """By side. Each is a shot at least."""
        return Counter(d.color for d in self.arrived) - Counter(d.color for d in self.left)

    @property
    def lost(self) -> Counter[str]:
        return Counter(d.color for d in self.left) - Counter(d.color for d in self.arrived)


def what_was_missed(rest: Rest, change: BoardChange, *, by_shot: bool) -> str:
    """Why the way to this rest cannot be vouched for. Empty if it can."""
    check = "check the score and the 20s."
    if rest.is_first:
        return f"The watch began on a board in play: {check}" if change.arrived else ""
    on_surface = [disc for disc in change.left if not disc.in_hole]
    if rest.outage and (by_shot or change.arrived or on_surface):
        return f"{describe(rest.outage)} while play went on: {check}"
    if by_shot and change.gained.total() > 1:
        return f"More discs came than shots were seen: {check}"
    if not (by_shot or rest.handled or rest.outage) and (change.gained or change.lost):
        return f"Discs came or went with no shot or hand seen: {check}"
    return ""


def odd_twenty(rest: Rest, change: BoardChange, just_sunk: Sequence[str]) -> str:
    """A question about the hole, at a rest that no shot led to. Empty if there is none."""
    left = [disc.color for disc in change.left if not disc.in_hole]
    if just_sunk:
        dropped_in = left == list(just_sunk)  # it hung over the hole
        unseen = f"A 20 was counted for {just_sunk[0]}, but no shot was seen to sink it."
        return "" if dropped_in else unseen
    if left and rest.handled:
        return ""  # the board is being cleared
    for disc in change.arrived:
        if disc.in_hole:
            return f"A {disc.color} disc lay in the hole with no shot seen, and was not counted."
    return ""


def was_cleared(change: BoardChange, shots_due: int, outage: Outage | None) -> bool:
    """Whether the board was cleared unseen, as against its discs being shot off.

    `shots_due` is the fewest that the round can still have had to come.
    """
    before, after = _scoring(change.before), _scoring(change.after)
    if not (before and change.is_all_new):
        return False
    if len(before) - len(after) > MOST_TAKEN_OUT:
        return True
    clearing_turns = 1
    has_time = shots_due + clearing_turns + len(after) <= turns_in(outage)
    return len(after) < len(before) and has_time


def turns_in(outage: Outage | None) -> int:
    """The most that it can have hidden. With no outage, the picture has jumped."""
    return math.ceil(outage.duration_s / QUICKEST_TURN_S) if outage else UNTIMED_TURNS
