"""Each player's record over many games, and the standings."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from crokinole.games.records import Game, Selection
from scoring.figures import twenties_per_round
from scoring.names import name_key
from scoring.rules import match_points


@dataclass(frozen=True)
class PlayerReport:
    name: str
    games: int
    wins: int
    rounds: int
    points_per_round: float
    twenties_per_round: float
    draws: int
    match_points: int
    twenties: int
    rank: int  # in the standings; players whom nothing separates share one


@dataclass
class _Record:
    name: str
    games: int = 0
    wins: int = 0
    draws: int = 0
    rounds: int = 0
    scored: int = 0  # the sum of the rounds' totals
    twenties: int = 0
    match_points: int = 0
    lead_over: Counter[str] = field(default_factory=Counter)  # rounds won less lost, by opponent

    def add(self, game: Game, side: int, chosen: Selection) -> None:
        """A game in which this player was on that side. Its result dates from its last round."""
        if game.standing.finished and chosen.includes(game.rounds[-1]):
            self.games += 1
            if game.standing.winner == side:
                self.wins += 1
            elif game.standing.winner is None:
                self.draws += 1
        rounds = [stored.played for stored in game.rounds if chosen.includes(stored)]
        self.rounds += len(rounds)
        self.scored += sum(played.totals[side] for played in rounds)
        self.twenties += sum(played.twenties[side] for played in rounds)
        self.match_points += sum(match_points(played.totals)[side] for played in rounds)
        for other, team in enumerate(game.setup.teams):
            if other == side:
                continue
            won = sum(played.totals[side] > played.totals[other] for played in rounds)
            lost = sum(played.totals[side] < played.totals[other] for played in rounds)
            for opponent in team:
                self.lead_over[name_key(opponent)] += won - lost


def _records(games: Iterable[Game], chosen: Selection) -> dict[str, _Record]:
    """By each player's `name_key`."""
    records: dict[str, _Record] = {}
    for game in games:
        if game.abandoned:
            continue
        for side, team in enumerate(game.setup.teams):
            for name in team:
                if name_key(name) not in records:
                    records[name_key(name)] = _Record(name)
                records[name_key(name)].add(game, side, chosen)
    return records


def _ranks(records: dict[str, _Record]) -> dict[str, int]:
    """By match points, then by the rounds among those who are level on them, then by 20s."""

    def sort_key(record: _Record) -> tuple[int, int, int]:
        head_to_head = sum(
            lead
            for opponent, lead in record.lead_over.items()
            if records[opponent].match_points == record.match_points
        )
        return record.match_points, head_to_head, record.twenties

    sort_keys = {player: sort_key(record) for player, record in records.items()}
    first_rank_with: dict[tuple[int, int, int], int] = {}
    for rank, key in enumerate(sorted(sort_keys.values(), reverse=True), 1):
        first_rank_with.setdefault(key, rank)
    return {player: first_rank_with[key] for player, key in sort_keys.items()}


def player_stats(
    games: Iterable[Game], chosen: Selection = Selection(), *, standings: bool = False
) -> list[PlayerReport]:
    """Most wins first, or by rank. Partners share their side's figures.

    Only finished games count as games, but every booked round of a game in play counts, if it
    is of the `chosen` dates.
    """
    records = _records(games, chosen)
    ranks = _ranks(records)
    reports = [
        PlayerReport(
            name=record.name,
            games=record.games,
            wins=record.wins,
            rounds=record.rounds,
            points_per_round=round(record.scored / max(record.rounds, 1), 1),
            twenties_per_round=twenties_per_round(record.twenties, record.rounds),
            draws=record.draws,
            match_points=record.match_points,
            twenties=record.twenties,
            rank=ranks[key],
        )
        for key, record in records.items()
    ]
    if standings:
        return sorted(reports, key=lambda report: (report.rank, name_key(report.name)))
    return sorted(reports, key=lambda report: (-report.wins, name_key(report.name)))
