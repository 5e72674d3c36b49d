"""A game in the terminal."""

from crokinole.cli.terminal import emit, out, plain, say, table
from crokinole.games.records import FIRST_TABLE, Game, GameStatus
from crokinole.games.report import report_of
from scoring.game import Round
from scoring.rules import RULE_SETS

ROUNDS_SHOWN = 20


def totals_text(played: Round) -> str:
    return "-".join(map(str, played.totals))


def outcome(game: Game) -> str:
    now, setup = game.standing, game.setup
    if now.starter is not None and now.hammer is not None:
        starter, hammer = setup.players[now.starter], setup.players[now.hammer]
        return f"{starter} starts round {len(game.all_rounds) + 1}. {hammer} has the hammer."
    if game.status is GameStatus.ABANDONED:
        return "The game was abandoned."
    if game.status is GameStatus.WAITING:
        return "The result waits for a held round."
    if now.winner is None:
        return "The game is a draw."
    return f"The game goes to {setup.side_names[now.winner]}."


def print_game(game: Game, as_json: bool) -> None:
    if as_json:
        emit(report_of(game))
        return
    setup = game.setup
    length = f"to {setup.target}" if setup.target else f"{RULE_SETS[setup.rules].rounds} rounds"
    where = "" if game.table == FIRST_TABLE else f" at table {game.table}"
    say(f"Game {game.id}{where}: {setup.rules.value}, {length}, {setup.discs} discs a side", "dim")
    rows: list[list[object]] = []
    if any(setup.head_start):
        rows.append(
            ["head start", *(f"+{points}" if points else "" for points in setup.head_start)]
        )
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
        say(
            f"`crokinole game confirm --game {game.id}` books the first held round; "
            "--discard drops it, and --into ID books it in another game.",
            "dim",
        )


def _cell(total: int, twenties: int, points: int) -> str:
    return f"{f'({twenties} x 20) ' if twenties else ''}{total} {f'+{points}' if points else '':>4}"
