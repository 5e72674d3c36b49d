import pytest

from crokinole.cli.options import with_bare_game


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("watch --game", "watch --game newest"),
        ("watch --game --lan", "watch --game newest --lan"),
        ("watch --game match.mp4", "watch --game newest match.mp4"),
        ("watch --game 3", "watch --game 3"),
        ("watch --game newest", "watch --game newest"),
        ("game show --game", "game show --game"),
        ("", ""),
    ],
)
def test_only_watch_takes_game_without_a_number(typed, meant):
    assert with_bare_game(typed.split()) == meant.split()
