"""A player's statistics, as pure functions of rounds and their shots."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scoring.game import Round, Setup, hammer_of
from scoring.shooters import shooter
from scoring.shot_facts import RoundShots, ShotFacts
from scoring.totals import lead


@dataclass(frozen=True)
class Share:
    made: int = 0
    tried: int = 0
    percent: int | None = None  # None until something has been tried

    @classmethod
    def of(cls, made: int, tried: int) -> "Share":
        return cls(made, tried, round(100 * made / tried) if tried else None)

    @classmethod
    def among(cls, outcomes: Iterable[bool]) -> "Share":
        listed = list(outcomes)
        return cls.of(sum(listed), len(listed))

    def __add__(self, other: "Share") -> "Share":
        return Share.of(self.made + other.made, self.tried + other.tried)


@dataclass(frozen=True)
class Figures:
    """They add up. What a foul achieved is not made."""

    open_twenties: Share = Share()  # of the shots with no opposing disc in play
    takeouts: Share = Share()  # of the other shots
    fouls: Share = Share()  # of all shots
    with_hammer: Share = Share()  # rounds won
    without_hammer: Share = Share()
    rounds: int = 0
    twenties: int = 0  # the side's
    unsure_shots: int = 0  # left out, as are the next two
    partner_shots: int = 0  # of which it is not known which partner took them
    unseen_stretches: int = 0

    @property
    def twenties_per_round(self) -> float | None:
        return round(self.twenties / self.rounds, 2) if self.rounds else None

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(**{name: own + vars(other)[name] for name, own in vars(self).items()})


def shot_figures(shots: Sequence[ShotFacts]) -> Figures:
    sure = [shot for shot in shots if not shot.is_unsure]
    return Figures(
        open_twenties=Share.among(s.twenty and not s.foul for s in sure if s.open),
        takeouts=Share.among(s.takeouts > 0 and not s.foul for s in sure if not s.open),
        fouls=Share.among(shot.foul for shot in sure),
        unsure_shots=len(shots) - len(sure),
    )


def shooter_of(shot: ShotFacts, shots: RoundShots, setup: Setup, rounds_before: int) -> str | None:
    return shooter(setup, rounds_before, shots.turns[: shot.turn + 1])


def shots_by(name: str, shots: RoundShots, setup: Setup, rounds_before: int) -> list[ShotFacts]:
    """`name` is a player's; or a team's, for the shots that could be either partner's."""
    return [s for s in shots.facts if shooter_of(s, shots, setup, rounds_before) == name]


def round_figures(
    player: str, setup: Setup, rounds_before: int, played: Round, shots: RoundShots | None
) -> Figures:
    """A photo's or a typed round has no `shots`, and gives what its totals can."""
    side = next(index for index, team in enumerate(setup.teams) if player in team)
    won = Share.among([lead(played.totals)[0] == side])
    has_hammer = setup.players[hammer_of(setup, rounds_before)] in setup.teams[side]
    figures = Figures(
        with_hammer=won if has_hammer else Share(),
        without_hammer=Share() if has_hammer else won,
        rounds=1,
        twenties=played.twenties[side],
    )
    if shots is None:
        return figures
    team = setup.side_names[side]
    untold = shots_by(team, shots, setup, rounds_before) if team != player else []
    left_out = Figures(partner_shots=len(untold), unseen_stretches=shots.unseen_stretches)
    return figures + shot_figures(shots_by(player, shots, setup, rounds_before)) + left_out
