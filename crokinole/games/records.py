"""A stored game, and the ways to name one."""

import re
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from scoring.game import Round, Setup
from scoring.names import checked_name, name_key
from scoring.standing import Standing, round_points, standing

FIRST_TABLE = "1"


def table_name(typed: str | None) -> str:
    """`Table 2`, `board 2` and `2` are one table. With no name it is the first."""
    if typed is None:
        return FIRST_TABLE
    return re.sub(r"(?i)^(?:table|board)\s+(?=\w)", "", checked_name(typed, "table"))


@dataclass(frozen=True)
class Place:
    """One game by its id, or else whichever game is at a table."""

    game_id: int | None = None
    table: str = FIRST_TABLE

    def is_same(self, other: "Place") -> bool:
        return self.game_id == other.game_id and name_key(self.table) == name_key(other.table)


@dataclass(frozen=True)
class Selection:
    """Which games to list. A game's date is when it started."""

    player: str | None = None
    table: str | None = None
    since: datetime | None = None
    before: datetime | None = None


@dataclass(frozen=True)
class Evidence:
    """What is kept of the picture that a round was scored from."""

    discs: list[dict[str, Any]]
    picture: bytes  # a small annotated JPEG
    digest: str | None = None  # of the photo or the video, to notice the same one twice
    board_memory: str | None = None  # JSON: what the game knew of its board after this photo


class StoredRound(NamedTuple):  # quicker to make than a frozen dataclass, in a long history
    id: int
    played_at: str
    played: Round
    held_for: str | None  # why it waits for a person; None once it counts
    has_picture: bool
    from_discs: bool  # the totals were added up from known discs, and not typed
    edited: bool  # a person has changed or confirmed it, so its sender no longer may
    request: str | None  # its sender's name for it, so that a retry is no second round
    has_shots: bool

    @property
    def is_held(self) -> bool:
        return self.held_for is not None


class GameStatus(StrEnum):
    IN_PLAY = "in_play"
    WAITING = "waiting"  # it has ended, but a held round may change the result
    FINISHED = "finished"
    ABANDONED = "abandoned"


@dataclass(frozen=True)
class Game:
    """A game as it was read at one moment. A round is booked, held, or taken back."""

    id: int
    started_at: str
    table: str
    setup: Setup
    revision: int  # rises with every change
    abandoned: bool
    all_rounds: tuple[StoredRound, ...]  # booked and held, as they were played
    taken_back: tuple[StoredRound, ...]  # the last of them is the next to redo

    @cached_property
    def rounds(self) -> tuple[StoredRound, ...]:
        """Those that are booked."""
        return tuple(stored for stored in self.all_rounds if not stored.is_held)

    @cached_property
    def held(self) -> tuple[StoredRound, ...]:
        return tuple(stored for stored in self.all_rounds if stored.is_held)

    @cached_property
    def standing(self) -> Standing:
        played = [None if stored.is_held else stored.played for stored in self.all_rounds]
        now = standing(self.setup, played)
        if self.abandoned:  # nobody has won it, and nobody starts
            return Standing(now.points, now.decided_after)
        return now

    @property
    def status(self) -> GameStatus:
        if self.abandoned:
            return GameStatus.ABANDONED
        if self.standing.decided_after is None:
            return GameStatus.IN_PLAY
        return GameStatus.FINISHED if self.standing.finished else GameStatus.WAITING

    @property
    def after_the_end(self) -> tuple[StoredRound, ...]:
        decided_after = self.standing.decided_after
        return () if decided_after is None else self.all_rounds[decided_after:]

    @property
    def winner(self) -> str | None:
        """A side's name. None until the game is finished, and for a draw."""
        side = self.standing.winner
        return None if side is None else self.setup.side_names[side]

    @property
    def verdict(self) -> str:
        """Of a finished game."""
        return f"The game goes to {self.winner}." if self.winner else "The game is a draw."

    @property
    def points_label(self) -> str:
        """Such as "Ann 30, Bob 0"."""
        sides = zip(self.setup.side_names, self.standing.points)
        return ", ".join(f"{name} {points}" for name, points in sides)

    @property
    def title(self) -> str:
        return " v ".join(self.setup.side_names)

    def points_of(self, stored: StoredRound) -> tuple[int, ...]:
        return round_points(self.setup.rules, stored.played.totals)

    def label_of(self, stored: StoredRound) -> str:
        totals = stored.played.label
        if stored in self.rounds:
            return f"round {self.rounds.index(stored) + 1} ({totals})"
        return f"the held round of {totals}" if stored.is_held else f"the round of {totals}"
