"""A stored game, as the commands and the page see it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scoring.game import Round, Setup, Standing, round_points, standing


@dataclass(frozen=True)
class Evidence:
    """What is kept of the picture that a round was scored from."""

    discs: list[dict[str, Any]]
    picture: bytes  # a small annotated JPEG
    digest: str | None = None  # of the photo's pixels, to notice the same one twice


@dataclass(frozen=True)
class StoredRound:
    id: int
    played_at: str
    played: Round
    held_for: str | None  # why it waits for a person; None once it counts
    has_picture: bool

    def as_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "played_at": self.played_at,
            "totals": list(self.played.totals),
            "twenties": list(self.played.twenties),
            "has_picture": self.has_picture,
        }


@dataclass(frozen=True)
class Game:
    id: int
    started_at: str
    setup: Setup
    revision: int  # rises with every change
    rounds: tuple[StoredRound, ...]
    held: tuple[StoredRound, ...]

    @cached_property
    def standing(self) -> Standing:
        return standing(self.setup, [stored.played for stored in self.rounds], len(self.held))

    def points_of(self, stored: StoredRound) -> tuple[int, ...]:
        return round_points(self.setup.rules, stored.played.totals)

    def as_dict(self) -> dict[str, Any]:
        """What `crokinole game show --json` prints."""
        setup, now = self.setup, self.standing
        return {
            "id": self.id,
            "rules": setup.rules.value,
            "finished": now.finished,
            "winner": None if now.winner is None else setup.side_names[now.winner],
            "next_starter": None if now.starter is None else setup.players[now.starter],
            "hammer": None if now.hammer is None else setup.players[now.hammer],
            "sides": [
                {"name": name, "color": color, "points": points}
                for name, color, points in zip(setup.side_names, setup.colors, now.points)
            ],
            "rounds": [r.as_dict() | {"points": list(self.points_of(r))} for r in self.rounds],
            "held": [r.as_dict() | {"message": r.held_for} for r in self.held],
            "players": list(setup.players),
            "to": setup.target,
            "discs": setup.discs,
            "started_at": self.started_at,
            "revision": self.revision,
        }
