import pytest

from crokinole.games.records import Place
from crokinole.live.session import Session
from scoring.game import set_up
from scoring.rules import Rules
from scoring.shooters import shooter
from tests.page import start_game
from tests.scripted import ScriptedBoard


def test_a_retry_books_once_and_a_second_phone_is_told(web):
    game = web.post("/api/games", json={"players": ["A", "B"]}).json()
    entry = {"totals": [60, 45], "revision": game["revision"], "request": "tap"}
    assert [web.post("/api/games/1/rounds", json=entry).status_code for _ in range(2)] == [200, 200]
    assert web.post("/api/games/1/rounds", json=entry | {"request": "other"}).status_code == 409
    assert len(web.get("/api/games/1").json()["rounds"]) == 1


DOUBLES = ["Jennifer", "Stephanie", "Michael", "Robert"]


def test_a_hidden_score_is_not_sent_until_the_round_is_over(api):
    start_game(DOUBLES, rules=Rules.TOURNAMENT, discs=2)
    api.sessions.append(Session(place=Place()))
    board = ScriptedBoard(api.sessions[0].tell, ("blue", "black"))

    def shown(**query):
        sides = api.get("/state", params=query).json()["scoreboard"]["sides"]
        return [(side["running"], *side["tags"]) for side in sides]

    board.play(15, 10)
    assert shown() == [(None, "Michael to shoot", "1 left"), (None, "1 left")]
    assert shown(hide=0) == [(15, "Michael to shoot", "1 left"), (10, "Hammer", "1 left")]
    board.play(5, 5)
    api.post("/live/end")
    assert shown() == [(20,), (15, "Stephanie starts")]
    assert api.get("/state").json()["live"]["shot"]["caption"].startswith("Robert: ")


@pytest.mark.parametrize(
    ("players", "rounds_before", "shots", "who"),
    [
        ("AB", 1, "y", "B"),
        ("AB", 0, "y", "B"),
        ("ABCD", 0, "xyx", "C"),
        ("ABCD", 3, "yxy", "B"),
        ("ABCD", 0, "xx", "A & C"),
        ("ABCD", 1, "xyx", "A & C"),
        ("ABC", 2, "yxy", "B"),
        ("AB", 0, "z", None),
    ],
)
def test_a_partner_is_named_only_while_the_turns_are_in_order(players, rounds_before, shots, who):
    setup = set_up(players, first=0, colors="xy")
    assert shooter(setup, rounds_before, shots) == who
