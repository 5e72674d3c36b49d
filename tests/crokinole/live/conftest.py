"""Scripted boards as a server's cameras."""

import pytest

from crokinole.games.records import Place
from crokinole.live.options import WatchOptions
from crokinole.live.session import Session
from tests.crokinole.live.club import FilmedBoard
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


@pytest.fixture
def filmed(api):
    """Under one of the server's own cameras, in a game of three discs a side."""
    new_game(api, discs=3, first="Ann")
    return FilmedBoard(api)
