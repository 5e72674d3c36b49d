"""What the tests of `crokinole game` start from."""

import pytest


@pytest.fixture
def game(cli):
    assert (
        cli("game", "new", "--players", "Ann,Bob", "--colors", "blue,black", "--first", "ann").code
        == 0
    )
    return lambda *arguments: cli("game", *arguments)
