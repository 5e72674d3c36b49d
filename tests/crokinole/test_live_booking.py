"""Where a camera's rounds go, and what people can do to them."""

from dataclasses import replace

import pytest

from crokinole.cli.live_board import press
from crokinole.games import booking
from crokinole.games.database import StorageError
from crokinole.games.records import Place
from crokinole.live import session as sessions
from crokinole.live.session import Session, WatchOptions
from scoring.position import Action, Correction
from tests.scripted import ScriptedBoard

ROUND, TOTALS = (15, 10, 5, 5), [20, 15]


@pytest.fixture
def watch(api):
    def start(place=None, colors=("black", "natural")):
        api.sessions.append(session := Session(WatchOptions(discs=2), place=place))
        board = ScriptedBoard(session.tell, colors)
        board.session = session
        return board

    return start


@pytest.fixture
def board(api, watch):
    new_game(api)
    return watch(Place())


def new_game(api, **terms):
    return api.post("/games", json={"players": ["Ann", "Bob"], "discs": 2} | terms).json()


def totals(api, game_id=1, kind="rounds"):
    return [played["totals"] for played in api.get(f"/games/{game_id}").json()[kind]]


def live(api, **place):
    return api.get("/state", params=place).json()["live"]


def shown(api):
    return [side["total"] for side in live(api)["sides"]]


def change(api, path, game_id=1, **body):
    revision = api.get(f"/games/{game_id}").json()["revision"]
    return api.post(f"/games/{game_id}/{path}", json=body | {"revision": revision})


def play_round(board, values=ROUND):
    board.play(*values)
    board.lift()


def test_a_round_belongs_to_the_game_in_which_it_began(api, board):
    board.play(*ROUND[:2])
    new_game(api, players=["Cy", "Di"])
    board.play(*ROUND[2:])
    warning = live(api).get("warning")
    board.lift()
    assert (totals(api, 1), totals(api, 2)) == ([TOTALS], [])
    assert "game 1, in which it began" in warning


@pytest.mark.parametrize("first", [15, 20])
def test_a_stray_shot_books_no_round_of_the_next_players_into_the_old_game(api, board, first):
    board.shoot("natural")
    new_game(api, players=["Cy", "Di"])
    play_round(board, (first, 10, 5, 5))
    assert (totals(api), totals(api, kind="held")) == ([], [[first + 5, 15]])
    assert api.get("/state").json()["earlier"]["id"] == 1


def test_the_next_game_brings_its_own_colours_rules_and_discs(api, board):
    new_game(api, colors=["red", "black"], rules="tournament", discs=1)
    board.board = replace(board.board, colors=("red", "black"))
    board.lift()
    board.shoot("red", 15, foul=True)  # a carom, which these rules allow
    board.shoot("black", 5)
    board.wait(5)
    assert (totals(api, 1), totals(api, 2)) == ([], [[15, 5]])
    assert board.session.watcher.position.colors == ("red", "black")


def test_each_camera_stays_with_its_table_and_one_given_a_game_with_that(api, watch):
    for table in "123":
        new_game(api, table=table, to=5)
    boards = watch(Place()), watch(Place(table="2")), watch(Place(3))
    for round_number in range(2):
        for board, last in zip(boards, (5, None, 10)):
            play_round(board, (15, 10, 15, last))
        for game_id in (1, 2, 3) if not round_number else ():
            api.post(f"/games/{game_id}/rematch", json={})
    assert [totals(api, game_id) for game_id in range(1, 7)] == [
        *([[30, 15]], [[30, 10]], [[30, 20]]),
        *([[30, 15]], [[30, 10]], []),
    ]
    assert totals(api, 3, "held") == [[30, 20]]
    api.post("/live/twenty?table=2", json={"color": "black", "by": 1})
    assert [live(api, table=table)["sides"][0]["total"] for table in "12"] == [0, 20]
    assert api.post("/live/end?table=3").status_code == 404


def test_a_camera_that_books_nothing_says_so_and_offers_to(api, watch):
    board = watch()
    new_game(api, colors=["white", "black"])
    play_round(board)
    assert ("not being booked" in live(api).get("warning", ""), totals(api)) == (True, [])
    board.play(*ROUND)
    board.wait(5)
    assert api.post("/live/book").json()["warning"] == ""
    assert totals(api) == [TOTALS[::-1]]


def test_discs_that_are_not_the_games_are_held(api, watch):
    board = watch(colors=("red", "natural"))
    new_game(api)
    board.play(*ROUND)
    api.post("/live/book")
    board.lift()
    (held,) = api.get("/games/1").json()["held"]
    assert (held["totals"], "red 20" in held["message"]) == (TOTALS, True)


def test_a_camera_waits_for_its_tables_first_game(api, watch):
    board = watch(Place(table="7"))
    board.shoot("black", 15)
    assert "no game" in live(api, table=7)["warning"]
    new_game(api, table="7")
    board.shoot("natural", 10)
    board.lift()
    assert totals(api) == [[15, 10]]


def test_a_round_whose_game_is_deleted_is_held_in_the_next(api, board):
    board.play(*ROUND)
    change(api, "delete")
    new_game(api)
    board.lift()
    assert totals(api, 2, "held") == [TOTALS]


def test_undo_after_an_overrule_undoes_that_and_nothing_else(api, board):
    play_round(board)
    board.shoot("black", 15, foul=True)
    api.post("/live/overrule", json={"foul": False})
    offer = live(api).get("undo")
    api.post("/live/undo")
    assert (live(api)["shot"]["foul"], totals(api)) == (True, [TOTALS])
    assert (offer["label"], offer["asks_first"]) == ('Undo "Not a foul"', False)
    assert api.post("/live/undo", json={"step": offer["step"]}).status_code == 409  # a second tap
    assert totals(api) == [TOTALS]


@pytest.mark.parametrize("cleared", [False, True])
def test_a_round_that_is_taken_back_can_be_redone(api, board, cleared):
    board.play(*ROUND)
    board.lift() if cleared else board.wait(5)
    offer = live(api).get("undo")
    api.post("/live/undo")
    assert totals(api) == []
    api.post("/live/redo")
    assert totals(api) == [TOTALS]
    assert (offer["label"].startswith("Take back round 1 (20-15)"), offer["asks_first"]) == (
        True,
        True,
    )
    board.lift()
    assert totals(api) == [TOTALS]


def test_a_round_that_was_ended_too_soon_is_played_on(api, board):
    board.play(*ROUND[:2])
    api.post("/live/end")
    board.play(*ROUND[2:])
    api.post("/live/undo")
    board.lift()
    assert totals(api) == [TOTALS]


def test_the_keys_ask_before_they_take_a_round_back(api, board):
    def keys(typed, asked=None):
        for key in typed:
            asked = press(board.session, key, asked)

    board.play(*ROUND[:2])
    keys("11522u")
    assert shown(api) == [35, 30]
    keys("e")
    for typed, left in (("u", 1), ("un", 1), ("uu", 1), ("uy", 0), ("r", 1)):
        keys(typed)
        assert len(totals(api, kind="held")) + len(totals(api)) == left


def test_what_is_said_after_the_end_reaches_the_game(api, board):
    first, *_ = board.play(15, None, 5, 5)
    board.wait(5)
    api.post("/live/twenty", json={"color": "natural", "by": 1})
    assert totals(api) == [shown(api)] == [[20, 25]]
    board.session.correct(Correction(Action.DECIDE, first.id, value=10))
    assert totals(api) == [shown(api)] == [[15, 25]]
    for _ in range(2):
        api.post("/live/undo")
    assert totals(api) == [shown(api)] == [[20, 5]]


def test_a_late_twenty_can_change_the_winner(api, watch):
    new_game(api, to=10)
    board = watch(Place())
    board.play(15, None, 5, 5)
    board.wait(5)
    assert api.get("/games/1").json()["winner"] == "Ann"
    api.post("/live/twenty", json={"color": "natural", "by": 1})
    assert api.get("/games/1").json()["finished"] is False


def test_a_twenty_that_is_corrected_to_fifteen_scores_fifteen(api, board):
    board.session.correct(Correction(Action.DECIDE, board.shoot("black", 20).id, value=15))
    assert shown(api) == [15, 0]


def test_a_round_that_is_corrected_in_the_game_is_shown_and_kept_so(api, board):
    board.play(*ROUND)
    board.wait(5)
    change(api, "rounds/1", totals=[10, 15])
    assert shown(api) == [10, 15]
    api.post("/live/twenty", json={"color": "black", "by": 1})
    assert (
        "Correct it in the game"
        in api.post("/live/overrule", json={"foul": True}).json()["message"]
    )
    assert totals(api) == [shown(api)] == [[30, 15]]
    change(api, "undo")
    assert api.post("/live/twenty", json={"color": "black", "by": 1}).status_code == 400
    board.lift()
    assert totals(api) == []


@pytest.mark.parametrize(
    ("path", "body", "winner", "late"),
    [
        ("rounds/1", {"totals": [0, 5]}, "Ann", []),
        ("rounds/1", {"totals": [0, 40]}, "Bob", [[40, 0]]),
        ("rounds/1/discard", {}, "Ann", []),
    ],
)
def test_no_winner_while_an_earlier_round_is_held(api, watch, path, body, winner, late):
    new_game(api, to=40)
    watch(Place()).play(15)
    api.post("/live/end")  # with too few shots
    game = change(api, "rounds", totals=[40, 0]).json()
    assert (game["finished"], game["winner"]) == (False, None)
    assert "held" in change(api, "rounds", totals=[5, 0]).json()["message"]
    assert change(api, path, **body).json()["winner"] == winner
    assert totals(api, kind="held") == late


def test_a_round_after_the_win_is_held_and_can_go_to_the_rematch(api, watch):
    new_game(api, to=5)
    board = watch(Place())
    for _ in range(2):
        play_round(board)
    assert (totals(api), totals(api, kind="held")) == ([TOTALS], [TOTALS])
    assert api.get("/games/1").json()["winner"] == "Ann"
    assert "Move the round" in change(api, "rounds/2", totals=TOTALS).json()["message"]
    new_game(api, colors=["natural", "black"])
    assert api.get("/state").json()["earlier"]["id"] == 1
    change(api, "rounds/2/move", into=2)
    assert (totals(api, 2), api.get("/state").json()["earlier"]) == ([TOTALS[::-1]], None)


def test_a_round_past_what_the_discs_can_make_is_held(api, board, cli):
    board.play(*ROUND)
    for _ in range(2):
        api.post("/live/twenty", json={"color": "black", "by": 1})
    board.lift()
    assert totals(api, kind="held") == [[60, 15]]
    assert "more than 2 discs" in cli("game", "confirm").err
    assert cli("game", "confirm", "--totals", "40,15").code == 0
    assert "Booked as round 1 (40-15)" in live(api)["notice"]


def test_a_round_outlasts_a_games_file_that_cannot_be_written(api, board, monkeypatch):
    def refuse(*_, **__):
        raise StorageError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(booking, "book", refuse)
        for _ in range(2):
            play_round(board)
    assert ("disk is full" in live(api)["notice"], totals(api)) == (True, [])
    monkeypatch.setattr(sessions, "RETRY_S", 0)
    board.lift()
    assert (totals(api), board.session.keeper.unsaved) == ([TOTALS] * 2, {})


def test_screens_do_not_wait_for_the_frame_loop(api, watch):
    new_game(api)
    board, seen = watch(Place()), []
    board.session._announce = lambda event: seen.append(api.get("/state").status_code)
    play_round(board)  # events are announced while the loop holds the session's lock
    assert set(seen) == {200}
