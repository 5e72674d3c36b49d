"""The keys of the live scoreboard in the terminal."""

from crokinole.cli.live_board import press
from crokinole.games.records import Place
from crokinole.games.store import Store
from crokinole.live.session import Session
from tests.page import start_game
from tests.scripted import ScriptedBoard


def test_the_keys_ask_before_they_take_a_round_back():
    start_game(colors=["black", "natural"], discs=2)
    session = Session(place=Place())

    def keys(typed, asked=None):
        for key in typed:
            asked = press(session, key, asked)

    ScriptedBoard(session.tell).play(15, 10)
    keys("11522u")
    assert [side.total for side in session.state().sides] == [35, 30]
    keys("e")
    for typed, rounds in (("u", 1), ("un", 1), ("uu", 1), ("uy", 0), ("r", 1)):
        keys(typed)
        assert len(Store().game().all_rounds) == rounds
