"""What a person should look at before trusting a score, and the corrections that answer it."""

from dataclasses import dataclass
from enum import StrEnum

from scoring.values import Point


class Status(StrEnum):
    OK = "ok"
    REVIEW = "review"  # scored, but there is a doubt
    NO_BOARD = "no_board"
    UNREADABLE = "unreadable"


class DoubtKind(StrEnum):
    # Of a disc.
    LINE = "line"  # a close call
    DISC = "disc"  # whether it is one
    HOLE = "hole"  # whether the hole holds one
    SIDE = "side"  # whose it is
    # Of a board, or of its picture.
    COLORS = "colors"  # the sides' colours do not fit the discs
    COUNT = "count"  # more discs or shots than a side has
    TWENTIES = "twenties"
    CROPPED = "cropped"
    GLARE = "glare"
    HIDDEN = "hidden"  # something may hide a disc
    FIT = "fit"  # the calibration is weak
    BOARDS = "boards"  # another board is in view
    # Of a live round.
    SHOTS = "shots"  # some are missing
    FOUL = "foul"  # what a foul made is still counted
    HAND = "hand"  # discs were lifted, and it is not plain why
    GAME = "game"  # whether the round belongs to this game
    UNSEEN = "unseen"  # play went on out of sight


class Action(StrEnum):
    """Beside each stand the fields of `Correction` that it needs."""

    ADD = "add"  # xy_mm, color
    REMOVE = "remove"  # disc
    MOVE = "move"  # disc, xy_mm
    RECOLOR = "recolor"  # disc, color
    DECIDE = "decide"  # disc, value
    DISMISS = "dismiss"  # doubt


@dataclass(frozen=True)
class Correction:
    """One change by a person. Any action may also name the `doubt` that it settles."""

    action: Action
    disc: int | None = None
    color: str | None = None
    value: int | None = None
    xy_mm: Point | None = None
    doubt: str | None = None


@dataclass(frozen=True)
class Choice:
    """An answer to a doubt, as a button offers it."""

    label: str
    correction: Correction


@dataclass(frozen=True)
class Doubt:
    """Something to look at. One that is only a `remark` leaves the status `ok`."""

    id: str
    kind: DoubtKind
    message: str
    xy_mm: Point | None = None
    disc: int | None = None
    choices: tuple[Choice, ...] = ()
    gap_mm: float | None = None  # of a close call: from the disc to the line
    remark: bool = False


def general_doubt(
    kind: DoubtKind, message: str, xy_mm: Point | None = None, key: str = ""
) -> Doubt:
    """A doubt about no one disc, which a person can only check and dismiss.

    `key` tells it from others of its kind.
    """
    doubt_id = kind + key
    checked = Choice("I have checked", Correction(Action.DISMISS, doubt=doubt_id))
    return Doubt(doubt_id, kind, message, xy_mm, choices=(checked,))
