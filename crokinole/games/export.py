"""A game as CSV."""

from crokinole.games.records import Game
from crokinole.spreadsheet import START, csv_row

COLUMNS = ("game", "round", "played_at", "side", "color", "total", "twenties", "points", "score")


def game_csv(game: Game) -> bytes:
    """A row for each side in each round; `score` is the side's points so far."""
    rows = [START + csv_row(COLUMNS)]
    scores = [0] * len(game.setup.colors)
    for number, stored in enumerate(game.rounds, 1):
        played, points = stored.played, game.points_of(stored)
        scores = [score + gain for score, gain in zip(scores, points)]
        sides = game.setup.side_names, game.setup.colors, played.totals, played.twenties
        for side in zip(*sides, points, scores):
            rows.append(csv_row([game.id, number, stored.played_at, *side]))
    return b"".join(rows)
