"""The routes of a game's shots."""

import pytest

import crokinole
from scoring.rules import Call
from tests.crokinole.games.histories import watched_game


@pytest.fixture
def board():
    return watched_game()


def test_a_corrected_call_changes_the_figures_and_outlasts_the_camera(api, board):
    review = api.get("/games/1/shots").json()
    path, revision = (
        f"/games/1/rounds/{review['rounds'][0]['id']}/shots",
        review["game"]["revision"],
    )
    now = api.post(f"{path}/3", json={"call": "carom", "revision": revision}).json()
    assert now["players"][0]["figures"]["takeouts"] == {"made": 0, "tried": 1, "percent": 0}
    assert now["game"]["rounds"][0]["totals"] == [30, 0]
    refused = [
        api.post(f"{path}/3", json={"call": "valid", "revision": revision}),
        api.post(f"{path}/9", json={"call": "valid"}),
        api.post(f"{path}/3", json={"call": "lucky"}),
    ]
    assert [reply.status_code for reply in refused] == [409, 400, 400]
    board.lift()
    assert crokinole.read_shots(1)[0].shots[2].call is Call.CAROM
