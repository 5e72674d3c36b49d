"""`crokinole game figures`."""

from collections.abc import Mapping

from rich.table import Table

from crokinole.cli import options
from crokinole.cli.game_history import Player, Since, Until
from crokinole.cli.terminal import emit, out, say, table
from crokinole.games.figures import player_figures
from crokinole.games.store import Store
from crokinole.parsing import parse_place, parse_selection
from scoring.errors import InputError
from scoring.figures import Figures, Share

PLAYERS_ABREAST = 4


def share_text(share: Share) -> str:
    return f"{share.made} of {share.tried} ({share.percent}%)" if share.tried else "-"


def _cells(figures: Figures) -> dict[str, object]:
    return {
        "open 20s": share_text(figures.open_twenties),
        "take-outs": share_text(figures.takeouts),
        "fouls": share_text(figures.fouls),
        "20s a round": f"{figures.twenties_per_round} ({figures.twenties} in {figures.rounds})",
        "won with hammer": share_text(figures.with_hammer),
        "won without": share_text(figures.without_hammer),
        "left out: unsure shots": figures.unsure_shots,
        "left out: either partner's": figures.partner_shots,
        "left out: unseen stretches": figures.unseen_stretches,
    }


def _abreast(columns: Mapping[str, Figures]) -> Table:
    cells = list(map(_cells, columns.values()))
    rows = ([row, *(column[row] for column in cells)] for row in cells[0])
    return table(("", *columns), (row for row in rows if any(row[1:])))


def figures(
    player: Player = None,
    since: Since = None,
    until: Until = None,
    game_id: options.GameId = None,
    as_json: options.AsJson = False,
) -> None:
    """Show each player's open 20s, take-outs, fouls and hammer, over all games or in one."""
    store = Store()
    if game_id is not None and (since or until):
        raise InputError("Give --game or dates, not both.")
    if game_id is None:
        games = store.games(parse_selection(player, None, since, until), oldest_first=True)
    else:
        games = iter([store.game(parse_place(game_id, None))])
    players = player_figures(store, games, player)
    if as_json:
        for record in players:
            emit(record)
    elif not players:
        say("No booked round fits. Play one, or try another name or date.")
    else:
        for start in range(0, len(players), PLAYERS_ABREAST):
            some = players[start : start + PLAYERS_ABREAST]
            out.print(_abreast({record.name: record.figures for record in some}))
