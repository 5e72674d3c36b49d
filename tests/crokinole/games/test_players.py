"""A player is a name."""

from crokinole.games.store import Store
from tests.crokinole.games.histories import WON, play, ranks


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
