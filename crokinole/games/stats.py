"""Each player's record over many games."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from crokinole.games.records import Game
from scoring.game import name_key


@dataclass
class _Record:
    name: str
    games: int = 0
    wins: int = 0
    rounds: int = 0
    scored: int = 0
    twenties: int = 0


def player_stats(games: Iterable[Game]) -> list[dict[str, Any]]:
    """Most wins first. Only finished games count as games; partners share their side's figures."""
    records: dict[str, _Record] = {}
    for game in games:
        for seat, name in enumerate(game.setup.players):
            side = seat % len(game.setup.colors)
            record = records.setdefault(name_key(name), _Record(name))
            record.games += game.standing.finished
            record.wins += game.standing.winner == side
            record.rounds += len(game.rounds)
            record.scored += sum(stored.played.totals[side] for stored in game.rounds)
            record.twenties += sum(stored.played.twenties[side] for stored in game.rounds)
    return [
        {
            "name": record.name,
            "games": record.games,
            "wins": record.wins,
            "rounds": record.rounds,
            "points_per_round": round(record.scored / max(record.rounds, 1), 1),
            "twenties_per_round": round(record.twenties / max(record.rounds, 1), 2),
        }
        for record in sorted(records.values(), key=lambda r: (-r.wins, name_key(r.name)))
    ]
