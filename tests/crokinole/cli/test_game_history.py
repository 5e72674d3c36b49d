"""The commands that act on many games."""

import pytest

from tests.crokinole.games.histories import WON, play, write_many_games


def test_games_are_chosen_by_date_and_player(cli):
    for players, day in (("AB", "2025-12-20"), ("AC", "2026-01-10"), ("BC", "2026-02-10")):
        play(players, WON, on=day)

    def listed(*options):
        return [game["id"] for game in cli("game", "list", "--json", *options).lines]

    assert listed("--since", "2026") == [3, 2]
    assert listed("--until", "2026-01") == [2, 1]
    assert listed("--player", " b", "--limit", 1) == [3]
    assert cli("game", "stats", "--json", "--since", "2026-02-01").lines[0]["match_points"] == 2
    assert "No game fits" in cli("game", "list", "--player", "Q").out


@pytest.fixture
def many(home):
    write_many_games(home)


def test_a_terminal_gets_the_newest_games_and_a_pipe_gets_all(cli, many, monkeypatch):
    assert len(cli("game", "list").out.splitlines()) == 1 + 450
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    *rows, hint = cli("game", "list").out.splitlines()
    assert (len(rows), rows[1].split()[0], "--limit" in hint) == (1 + 50, "450", True)
