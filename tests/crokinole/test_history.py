"""Many games: standings, names, paging and the export."""

import csv
import json
import sqlite3
from contextlib import closing

import pytest

from benchmarks.history import write_version_1
from crokinole.games import booking, seating
from crokinole.games.stats import player_stats
from crokinole.games.store import Store
from scoring.game import Round, set_up
from scoring.rules import Rules

WON, LOST, TIED = (40, 20), (20, 40), (20, 20)


def play(players, *rounds, twenties=(0, 0), on=None):
    store = Store()
    game = seating.start(store, set_up(players, first=0, rules=Rules.TOURNAMENT))
    for totals in rounds:
        booking.book(store, game.id, Round(totals, twenties))
    if on:
        with closing(sqlite3.connect(store.path)) as db, db:
            db.execute(
                "UPDATE games SET started_at = ? WHERE id = ?", [f"{on}T12:00:00+00:00", game.id]
            )


def ranks():
    return [(player.name, player.rank) for player in player_stats(Store().games(), standings=True)]


def test_standings_go_by_match_points_then_head_to_head_then_twenties(cli):
    play("AZ", WON, LOST, LOST, LOST, twenties=(1, 0))
    play("AB", WON, WON, WON, TIED)
    play("ZC", WON, TIED, LOST, LOST, twenties=(0, 1))
    play("BD", WON, WON, LOST, LOST)
    play("EF", TIED)
    lines = cli("game", "stats", "--standings", "--json").lines
    fields = "name", "rank", "match_points", "twenties", "games", "wins", "draws"
    assert [tuple(line[field] for field in fields) for line in lines] == [
        ("Z", 1, 9, 0, 2, 1, 0),  # beat A, who has more 20s
        ("A", 2, 9, 4, 2, 1, 0),
        ("C", 3, 5, 4, 1, 1, 0),  # never met B
        ("B", 4, 5, 0, 2, 0, 1),
        ("D", 5, 4, 0, 1, 0, 1),
        ("E", 6, 1, 0, 0, 0, 0),
        ("F", 6, 1, 0, 0, 0, 0),
    ]


def test_three_who_beat_each_other_in_a_ring_go_by_twenties():
    for players, twenties in (("AB", (0, 0)), ("BC", (1, 0)), ("CA", (2, 0))):
        play(players, WON, twenties=twenties)
    assert ranks() == [("C", 1), ("B", 2), ("A", 3)]


def test_partners_share_their_sides_figures():
    play("ABCD", LOST)
    assert ranks() == [("B", 1), ("D", 1), ("A", 3), ("C", 3)]


def test_games_are_chosen_by_date_and_player(cli):
    for players, day in (("AB", "2025-12-20"), ("AC", "2026-01-10"), ("BC", "2026-02-10")):
        play(players, WON, on=day)

    def listed(*options):
        return [game["id"] for game in cli("game", "list", "--json", *options).lines]

    assert listed("--since", "2026") == [3, 2]
    assert listed("--until", "2026-01") == [2, 1]
    assert listed("--player", " b", "--limit", 1) == [3]
    assert cli("game", "stats", "--json", "--since", "2026-02-01").lines[0]["match_points"] == 2
    assert "No game fits" in cli("game", "list", "--player", "Q").out


def test_renaming_joins_records_unless_they_shared_a_game(cli, api):
    for players in (["Ann", "Bob"], ["Anne", "Cy"], ["Di", "Anne"]):
        play(players, WON)
    assert (
        api.post("/players/rename", json={"old": "Anne", "new": "ann", "ask": True}).status_code
        == 409
    )
    assert cli("game", "rename", "Anne", "Di").code == 2
    assert "2 games" in cli("game", "rename", "anne", "ANN").err
    assert ranks()[0] == ("ANN", 1)
    assert [game.title for game in Store().games()] == ["Di v ANN", "ANN v Cy", "ANN v Bob"]


@pytest.fixture
def many(home):
    home.mkdir()
    write_version_1(home / "games.sqlite", 450, 2, b"")


def test_the_history_pages_through_every_game(api, many):
    pages = [api.get("/games").json()]
    while older := pages[-1]["older"]:
        pages.append(api.get("/games", params={"before": older}).json())
    games = [game for page in pages for game in page["games"]]
    assert ([game["id"] for game in games], len(pages)) == (list(range(450, 0, -1)), 3)
    assert sum(player["rounds"] for player in pages[0]["players"]) == 450 * 2 * 2
    own = api.get("/games", params={"player": "player 7"}).json()["games"]
    assert own == [game for game in games if "Player 7" in game["players"]] != []


def test_everything_is_exported_as_one_file(api, cli, many):
    sheet, one = cli("game", "export", "--all").out, cli("game", "export", "--game", 1).out
    assert sheet.startswith(one)
    assert len(list(csv.DictReader(sheet.splitlines()))) == 450 * 2 * 2
    assert api.get("/export").content.decode() == sheet
    whole = cli("game", "export", "--all", "--format", "json").json
    last = cli("game", "export", "--format", "json").json
    assert (len(whole["games"]), whole["games"][-1] | {"format_version": 1}) == (450, last)
    assert json.loads(api.get("/export?format=json").content) == whole


def test_an_export_of_nothing_and_of_a_damaged_file(api, home):
    assert api.get("/export?format=json").json() == {"format_version": 1, "games": []}
    home.mkdir()
    (home / "games.sqlite").write_text("Ann 60, Bob 45")
    assert [api.get(f"/export?format={kind}").status_code for kind in ("csv", "json")] == [503] * 2


def test_a_terminal_gets_the_newest_games_and_a_pipe_gets_all(cli, many, monkeypatch):
    assert len(cli("game", "list").out.splitlines()) == 1 + 450
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    *rows, hint = cli("game", "list").out.splitlines()
    assert (len(rows), rows[1].split()[0], "--limit" in hint) == (1 + 50, "450", True)
