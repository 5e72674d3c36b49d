"""Scripted boards as a server's cameras."""

import pytest

from crokinole.games.records import Place
from crokinole.live.options import WatchOptions
from crokinole.live.session import Session
from tests.crokinole.live.routes import new_game
from tests.scripted import ScriptedBoard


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
