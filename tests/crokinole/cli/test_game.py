"""The commands that act on one game."""

import csv
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.crokinole.cli.games import booked
from tests.support import PLAIN


def test_a_game_from_start_to_rematch(game):
    assert "Bob starts round 2. Ann has the hammer." in game("round", "--totals", "60-45").out
    game("round", "--totals", "5, 5")
    game("undo")
    game("round", "--totals", "90,0", "--twenties", "blue=2")
    state = game("show", "--json").json
    assert (state["finished"], state["winner"], state["next_starter"]) == (True, "Ann", None)
    assert state["sides"][0] == {"name": "Ann", "color": "blue", "points": 105}
    assert "is over" in game("round", "--totals", "0,0").err
    assert "Undo the later rounds" in game("edit", "1", "--totals", "100,0").err
    assert game("stats", "--json").lines[0] == {
        "name": "Ann",
        "games": 1,
        "wins": 1,
        "rounds": 2,
        "points_per_round": 75,
        "twenties_per_round": 1,
        "draws": 0,
        "match_points": 4,
        "twenties": 2,
        "rank": 1,
        "tiebreak": "",
    }
    rematch = game("rematch", "--json").json
    assert (rematch["id"], rematch["next_starter"], rematch["rounds"]) == (2, "Ann", [])
    assert not game("edit", "1", "--totals", "45,45", "--game", "1", "--json").json["finished"]
    assert [line["id"] for line in game("list", "--json").lines] == [2, 1]


@pytest.mark.parametrize(
    "arguments",
    [
        *(["round", "--totals", totals] for totals in ("-5,0", "7,0", "500,0", "5", "5,5,5", "x")),
        ["round"],
        ["round", "--totals", "20,0", "--twenties", "blue=2"],
        ["round", "--totals", "20,0", "--twenties", "green=1"],
        ["round", "missing.jpg"],
        ["round", "--totals", "5,5", "--game", "9" * 30],
        ["new", "--players", "Ann,ann"],
        ["undo"],
        ["edit", "1", "--totals", "5,5"],
        ["confirm"],
        ["redo"],
        ["round", "--totals", "20,0", "--twenties", "Cy=1"],
        ["round", "--totals", "40,0", "--twenties", "Ann=1,blue=1"],
        ["round", PLAIN, "missing.jpg"],
        ["round", PLAIN, PLAIN, "--twenties", "Ann=1"],
        ["round", *[PLAIN] * 51],
        ["show", "--game", "1", "--table", "1"],
        ["show", "--table", "2"],
        ["new", "--players", "Ann,Bob", "--table", "\u200b"],
        ["new", "--players", "Ann,Bob", "--head-start", "Ann=lots"],
        ["colors", "red,blue,green"],
        ["colors", "red,crimson"],
        ["delete"],
        ["rename", "Ann", "bob"],
        ["rename", "Cy", "Di"],
        ["rename", "Ann", "\u200b"],
        ["list", "--since", "03/04/2026"],
        ["list", "--player", "\udcff"],
        ["export", "--all", "--game", "1"],
        ["export", "--since", "2026"],
    ],
)
def test_bad_input_changes_nothing_and_says_why(game, home, arguments):
    before = (home / "games.sqlite").read_bytes()
    done = game(*arguments)
    assert (done.code > 0, len(done.err) > 20) == (True, True)
    assert (home / "games.sqlite").read_bytes() == before


def test_no_game_yet(cli):
    assert "game new" in cli("game", "show").err


def test_the_first_shot_is_drawn(cli):
    starters = {
        cli("game", "new", "--players", "A,B", "--json").json["next_starter"] for _ in range(30)
    }
    assert starters == {"A", "B"}


def test_names_stay_text(cli):
    names = ["Zo\u00eb [red]", "=1+1", "O'Neil"]
    cli("game", "new", "--players", ",".join(names))
    shown = cli("game", "round", "--totals", "5,10,15").out
    assert all(name in shown for name in names)
    sheet = cli("game", "export", "--format", "csv").out
    assert sheet.startswith("\ufeff")
    assert [row["side"] for row in csv.DictReader(sheet.splitlines())] == [
        names[0],
        "'=1+1",
        names[2],
    ]


def test_eight_commands_at_once_all_land(spawn, cli):
    with ThreadPoolExecutor(8) as pool:
        started = list(pool.map(lambda n: spawn("game", "new", "--players", f"A,B{n}"), range(8)))
        played = list(
            pool.map(lambda n: spawn("game", "round", "--totals", f"{5 * n},{5 * n}"), range(8))
        )
    assert [done.code for done in started + played] == [0] * 16
    newest = cli("game", "show", "--json").json
    assert (newest["id"], sorted(r["totals"][0] for r in newest["rounds"])) == (
        8,
        list(range(0, 40, 5)),
    )


@pytest.mark.parametrize("who", ["black", "Bob", "BOB", "dark"])
def test_a_photos_total_follows_its_twenties_and_a_typed_one_stays(game, who):
    game("round", PLAIN)
    assert "65-30 is now 65-70" in game("edit", "1", "--twenties", f"{who}=2").err
    game("edit", "1", "--twenties", f"{who}=1")
    assert booked(game) == [[65, 50]]
    game("edit", "1", "--totals", "65,55")
    assert "stay at 65-55" in game("edit", "1", "--twenties", f"{who}=2").err
    (played,) = game("show", "--json").json["rounds"]
    assert (played["totals"], played["twenties"]) == ([65, 55], [0, 2])


def test_undo_can_be_redone_until_another_round_is_booked(game):
    for totals in ("10,0", "20,0"):
        game("round", "--totals", totals)
    for command in ("undo", "undo", "redo", "redo"):
        assert game(command).code == 0
    assert booked(game) == [[10, 0], [20, 0]]
    game("undo")
    game("round", "--totals", "25,0")
    assert (game("redo").code, booked(game)) == (2, [[10, 0], [25, 0]])


def test_commands_stay_with_the_first_table_unless_another_is_named(game):
    game("new", "--players", "Cy,Di", "--table", "Table Porch")
    game("round", "--totals", "10,0")
    game("round", "--totals", "0,100", "--table", "porch")
    assert game("rematch", "--table", "PORCH", "--json").json["table"] == "Porch"
    assert booked(game) == [[10, 0]]
    assert [(g["id"], g["table"]) for g in game("tables", "--json").lines] == [
        (1, "1"),
        (3, "Porch"),
    ]


def test_one_board_never_meets_the_word_table(game):
    commands = "round --totals 5,0", "new --players C,D", "show", "list", "stats", "resume --game 1"
    for command in commands:
        done = game(*command.split())
        assert (done.code, "table" in (done.out + done.err).lower()) == (0, False)


def test_resume_abandon_recolor_and_delete(game):
    game("round", "--totals", "10,0")
    assert "resume --game 1" in game("new", "--players", "Cy,Di").err
    assert game("abandon", "--game", "1", "--json").json["status"] == "abandoned"
    assert "Resume it" in game("round", "--totals", "5,0", "--game", "1").err
    assert {player["name"] for player in game("stats", "--json").lines} == {"Cy", "Di"}
    game("resume", "--game", "1")
    game("colors", "black,blue")
    game("round", PLAIN)
    assert booked(game) == [[10, 0], [30, 65]]
    for number in (1, 2):
        assert game("delete", "--game", number, "--yes").code == 0
    assert game("new", "--players", "A,B", "--json").json["id"] == 3


def test_a_head_start_is_kept_for_the_rematch_and_is_in_the_export(cli):
    cli(
        "game",
        "new",
        "--players",
        "Mum,Player 2,Jo",
        "--colors",
        "red,blue",
        "--head-start",
        "player 2=40",
    )
    cli("game", "round", "--totals", "0,60")
    rows = csv.DictReader(cli("game", "export").out.splitlines())
    assert [(row["side"], row["score"]) for row in rows] == [("Mum", "0"), ("Player 2 & Jo", "100")]
    assert [side["points"] for side in cli("game", "rematch", "--json").json["sides"]] == [0, 40]
