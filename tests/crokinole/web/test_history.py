"""The routes over many games."""

import pytest

from tests.crokinole.games.histories import write_many_games


@pytest.fixture
def many(home):
    write_many_games(home)


def test_the_history_pages_through_every_game(api, many):
    pages = [api.get("/games").json()]
    while older := pages[-1]["older"]:
        pages.append(api.get("/games", params={"before": older}).json())
    games = [game for page in pages for game in page["games"]]
    assert ([game["id"] for game in games], len(pages)) == (list(range(450, 0, -1)), 3)
    assert sum(player["rounds"] for player in pages[0]["players"]) == 450 * 2 * 2
    own = api.get("/games", params={"player": "player 7"}).json()["games"]
    assert own == [game for game in games if "Player 7" in game["players"]] != []


def test_an_export_of_nothing_and_of_a_damaged_file(api, home):
    assert api.get("/export?format=json").json() == {"format_version": 1, "games": []}
    home.mkdir()
    (home / "games.sqlite").write_text("Ann 60, Bob 45")
    assert [api.get(f"/export?format={kind}").status_code for kind in ("csv", "json")] == [503] * 2
