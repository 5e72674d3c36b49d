"""A game in the terminal."""

from crokinole.cli.terminal import emit, out, plain, say, table
from crokinole.games.records import Game
from scoring.game import TOURNAMENT_ROUNDS, Round

ROUNDS_SHOWN = 20


def totals_text(played: Round) -> str:
    return "-".join(map(str, played.totals))


def outcome(game: Game) -> str:
    now, setup = game.standing, game.setup
    if now.starter is not None and now.hammer is not None:
        number = len(game.rounds) + len(game.held) + 1
        starter, hammer = setup.players[now.starter], setup.players[now.hammer]
        return f"{starter} starts round {number}. {hammer} has the hammer."
    if now.winner is None:
        return "The game is a draw."
    return f"The game goes to {setup.side_names[now.winner]}."


def print_game(game: Game, as_json: bool) -> None:
    if as_json:
        emit(game.as_dict())
        return
    setup = game.setup
    length = f"to {setup.target}" if setup.target else f"{TOURNAMENT_ROUNDS} rounds"
    say(f"Game {game.id}: {setup.rules.value}, {length}, {setup.discs} discs a side", "dim")
    rows: list[list[object]] = []
    for number, stored in list(enumerate(game.rounds, 1))[-ROUNDS_SHOWN:]:
        sides = zip(stored.played.totals, stored.played.twenties, game.points_of(stored))
        rows.append([number, *(_cell(*side) for side in sides)])
    grid = table(["round", *map("{} ({})".format, setup.side_names, setup.colors)], rows)
    grid.add_section()
    grid.add_row(*(plain(cell, "bold") for cell in ("points", *game.standing.points)))
    out.print(grid)
    say(outcome(game), "bold green" if game.standing.finished else "bold")
    for stored in game.held:
        say(f"Held, {totals_text(stored.played)}: {stored.held_for}", "yellow")
    if game.held:
        say("`crokinole game confirm` books the first held round; --discard drops it.", "dim")


def _cell(total: int, twenties: int, points: int) -> str:
    return f"{f'({twenties} x 20) ' if twenties else ''}{total} {f'+{points}' if points else '':>4}"
