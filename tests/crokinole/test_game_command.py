import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import cv2
import pytest

from crokinole.cli import game_round
from tests.support import PLAIN, picture, with_close_call


@pytest.fixture
def game(cli):
    assert (
        cli("game", "new", "--players", "Ann,Bob", "--colors", "blue,black", "--first", "ann").code
        == 0
    )
    return lambda *arguments: cli("game", *arguments)


@pytest.fixture
def close_call(tmp_path):
    cv2.imwrite(str(tmp_path / "close.png"), with_close_call())
    return tmp_path / "close.png"


def booked(game):
    return [played["totals"] for played in game("show", "--json").json["rounds"]]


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
        **{"name": "Ann", "games": 1, "wins": 1, "rounds": 2},
        **{"points_per_round": 75, "twenties_per_round": 1},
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


def test_a_photo_is_tied_to_the_sides_kept_and_questioned_when_repeated(game, tmp_path):
    game("round", PLAIN, "--twenties", "black=1")
    assert "same photo" in game("round", PLAIN).err
    assert game("round", PLAIN, "--again").code == 0
    cv2.imwrite(str(tmp_path / "dusk.png"), (picture("overhead") * [0.4, 0.5, 0.6]).astype("u1"))
    game("round", tmp_path / "dusk.png")
    assert booked(game) == [[65, 50], [65, 30], [65, 30]]
    first = json.loads(game("export", "--format", "json").out)["rounds"][0]
    assert (first["twenties"], len(first["discs"]), first["has_picture"]) == ([0, 1], 9, True)


def test_without_a_terminal_a_review_needs_yes(game, close_call):
    assert "--yes" in game("round", close_call).err
    assert not booked(game)
    assert game("round", close_call, "--yes").code == 0
    assert len(booked(game)) == 1


def test_in_a_terminal_the_players_give_the_twenties_and_the_call(game, close_call, monkeypatch):
    monkeypatch.setattr(game_round, "can_ask", lambda: True)
    for call in "12":
        monkeypatch.setattr("sys.stdin", io.StringIO(f"99\n0\n1\n{call}\n"))
        assert "Close call" in game("round", close_call, "--again").err
    clear, touching = map(sum, booked(game))
    assert (clear, touching) == (95 + 20, 90 + 20)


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
