"""The watcher's state machine."""

from dataclasses import dataclass
from enum import Enum, auto


class Phase(Enum):
    NO_VIEW = auto()  # the board is not found, or the frame cannot be registered to it
    FIRST_LOOK = auto()  # it is in view, but there is no rest to compare it with
    AT_REST = auto()
    MOVING = auto()  # something has changed, and the discs have not been read since
    HAND = auto()  # and a hand is over the discs in play


@dataclass(frozen=True)
class Cues:
    """What one frame shows."""

    in_view: bool = True
    has_background: bool = True
    hand: bool = False
    change: bool = False


def next_phase(phase: Phase, cues: Cues) -> Phase:
    """No frame leads to `AT_REST`. Only reading the discs does."""
    if not cues.in_view:
        return Phase.NO_VIEW
    if not cues.has_background:
        return Phase.FIRST_LOOK
    if cues.hand:
        return Phase.HAND
    if phase is Phase.AT_REST and not cues.change:
        return Phase.AT_REST
    return Phase.MOVING
