"""Each player's record over many games, and the standings."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import permutations

from crokinole.games.records import Game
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
    scored: int = 0
    twenties: int = 0
    match_points: int = 0
    lead_over: Counter[str] = field(default_factory=Counter)  # rounds won less lost, by opponent


def _records(games: Iterable[Game]) -> dict[str, _Record]:
    records: dict[str, _Record] = {}
    for game in games:
        if game.abandoned:
            continue
        now, rounds = game.standing, [stored.played for stored in game.rounds]
        paid = [match_points(played.totals) for played in rounds]
        seats = [(side, name) for side, team in enumerate(game.setup.teams) for name in team]
        for side, name in seats:
            record = records.setdefault(name_key(name), _Record(name))
            record.games += now.finished
            record.wins += now.winner == side
            record.draws += now.finished and now.winner is None
            record.rounds += len(rounds)
            record.scored += sum(played.totals[side] for played in rounds)
            record.twenties += sum(played.twenties[side] for played in rounds)
            record.match_points += sum(points[side] for points in paid)
        for (side, name), (other, opponent) in permutations(seats, 2):
            won = sum(played.totals[side] > played.totals[other] for played in rounds)
            records[name_key(name)].lead_over[name_key(opponent)] += won
            records[name_key(opponent)].lead_over[name_key(name)] -= won
    return records


def _ranks(records: dict[str, _Record]) -> dict[str, int]:
    """By match points, then by the rounds among those who are level on them, then by 20s."""
    level = defaultdict(set)
    for key, record in records.items():
        level[record.match_points].add(key)

    def merit(record: _Record) -> tuple[int, int, int]:
        rivals = level[record.match_points]
        head_to_head = sum(lead for key, lead in record.lead_over.items() if key in rivals)
        return record.match_points, head_to_head, record.twenties

    merits = {key: merit(record) for key, record in records.items()}
    places: dict[tuple[int, int, int], int] = {}
    for place, figures in enumerate(sorted(merits.values(), reverse=True), 1):
        places.setdefault(figures, place)
    return {key: places[figures] for key, figures in merits.items()}


def player_stats(games: Iterable[Game], *, standings: bool = False) -> list[PlayerReport]:
    """Most wins first, or by rank. Partners share their side's figures.

    Only finished games count as games, but every booked round of a game in play counts.
    """
    records = _records(games)
    ranks = _ranks(records)
    reports = [
        PlayerReport(
            name=record.name,
            games=record.games,
            wins=record.wins,
            rounds=record.rounds,
            points_per_round=round(record.scored / max(record.rounds, 1), 1),
            twenties_per_round=round(record.twenties / max(record.rounds, 1), 2),
            draws=record.draws,
            match_points=record.match_points,
            twenties=record.twenties,
            rank=ranks[key],
        )
        for key, record in records.items()
    ]
    return sorted(reports, key=lambda r: (r.rank if standings else -r.wins, name_key(r.name)))
