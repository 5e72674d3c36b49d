"""`crokinole game ...`."""

import secrets
import sys
from datetime import datetime
from enum import StrEnum
from typing import Annotated

import typer

from crokinole.cli import options
from crokinole.cli.game_round import Totals, book_round, typed_round
from crokinole.cli.scoreboard import print_game, totals_text
from crokinole.cli.terminal import emit, out, say, table, warn
from crokinole.games.export import game_csv
from crokinole.games.stats import player_stats
from crokinole.games.store import Store
from crokinole.typed import parse_colors, parse_names
from scoring.errors import InputError
from scoring.game import set_up

NO_GAMES = "There is no game yet. Start one: crokinole game new --players Ann,Bob"

app = typer.Typer(help="Keep the score of a whole game.", no_args_is_help=True)


class Format(StrEnum):
    CSV = "csv"
    JSON = "json"


@app.command()
def new(
    players: Annotated[str, typer.Option(metavar="A,B", help="Two to four, in clockwise order.")],
    colors: options.Colors = None,
    rules: options.RuleSet = None,
    to: Annotated[int | None, typer.Option(metavar="N", help="Make it a race to N points.")] = None,
    discs: options.Discs = None,
    first: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who starts. Default: drawn blind.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Start a game."""
    names = parse_names(players)
    setup = set_up(
        names,
        first=secrets.randbelow(len(names)) if first is None else first,
        colors=parse_colors(colors),
        rules=rules,
        target=to,
        discs=discs,
    )
    print_game(Store().start(setup), as_json)


app.command("round")(book_round)


@app.command()
def show(game_id: options.GameId = None, as_json: options.AsJson = False) -> None:
    """Show the scoreboard."""
    print_game(Store().game(game_id), as_json)


@app.command()
def undo(game_id: options.GameId = None, as_json: options.AsJson = False) -> None:
    """Take back the last round."""
    store = Store()
    game, played = store.undo(store.game(game_id).id)
    warn(f"Took back round {len(game.rounds) + 1}, {totals_text(played)}.")
    print_game(game, as_json)


@app.command()
def edit(
    number: Annotated[int, typer.Argument(metavar="ROUND", help="Its number, from 1.")],
    totals: Totals = None,
    twenties: options.Twenties = None,
    game_id: options.GameId = None,
    as_json: options.AsJson = False,
) -> None:
    """Correct an earlier round."""
    store = Store()
    game = store.game(game_id)
    if totals is None and not twenties:
        raise InputError("Say what to change: --totals 60,45 or --twenties black=1")
    if not 1 <= number <= len(game.rounds):
        raise InputError(f"There is no round {number}: game {game.id} has {len(game.rounds)}.")
    stored = game.rounds[number - 1]
    played = typed_round(game, totals, twenties, stored.played)
    print_game(store.rewrite(game, stored, played), as_json)


@app.command()
def confirm(
    totals: Totals = None,
    twenties: options.Twenties = None,
    discard: Annotated[bool, typer.Option("--discard", help="Drop it instead.")] = False,
    game_id: options.GameId = None,
    as_json: options.AsJson = False,
) -> None:
    """Book the first round that `watch` held for review, corrected if need be."""
    store = Store()
    game = store.game(game_id)
    if not game.held:
        raise InputError(f"Game {game.id} has no round that is held for review.")
    held = game.held[0]
    if discard:
        game = store.remove(game, held)
    else:
        game = store.rewrite(game, held, typed_round(game, totals, twenties, held.played))
    print_game(game, as_json)


@app.command()
def rematch(game_id: options.GameId = None, as_json: options.AsJson = False) -> None:
    """Start a game with the same players and rules."""
    print_game(Store().rematch(game_id), as_json)


@app.command("list")
def list_games(as_json: options.AsJson = False) -> None:
    """List the games, newest first."""
    games = Store().games()
    if as_json:
        for game in games:
            emit(game.as_dict())
        return
    rows = [
        (
            game.id,
            f"{datetime.fromisoformat(game.started_at).astimezone():%Y-%m-%d %H:%M}",
            " v ".join(game.setup.side_names),
            game.setup.rules.value,
            (game.as_dict()["winner"] or "draw") if game.standing.finished else "(in play)",
            "-".join(map(str, game.standing.points)),
        )
        for game in games
    ]
    headings = ("game", "started", "sides", "rules", "winner", "points")
    out.print(table(headings, rows, words=5) if rows else NO_GAMES)


@app.command()
def stats(as_json: options.AsJson = False) -> None:
    """Show each player's finished games, wins, and points and 20s a round."""
    players = player_stats(Store().games())
    if as_json:
        for player in players:
            emit(player)
    elif players:
        headings = ("player", "games", "wins", "rounds", "points a round", "20s a round")
        out.print(table(headings, (player.values() for player in players)))
    else:
        say(NO_GAMES)


@app.command()
def export(
    kind: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.CSV,
    game_id: options.GameId = None,
) -> None:
    """Print a game as CSV, or as JSON with each round's discs."""
    store = Store()
    game = store.game(game_id)
    if kind is Format.CSV:
        sys.stdout.buffer.write(game_csv(game))
        sys.stdout.buffer.flush()
        return
    record = game.as_dict()
    for played in record["rounds"]:
        evidence = store.evidence(played["id"])
        played["discs"] = evidence.discs if evidence else None
    emit({"format_version": 1} | record)
