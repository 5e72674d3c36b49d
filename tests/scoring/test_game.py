import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.errors import InputError
from scoring.game import Round, Rules, check_round, round_points, set_up, standing

TOTAL = st.integers(0, 32).map(lambda fives: 5 * fives)


def rounds(*totals):
    return [Round(tuple(played), (0,) * len(played)) for played in totals]


def game(players="AB", **terms):
    return set_up(list(players), **{"first": 0} | terms)


@pytest.mark.parametrize(
    ("terms", "played", "points", "finished", "winner"),
    [
        ({}, [], (0, 0), False, None),
        ({}, [(60, 45), (30, 30), (0, 20)], (15, 20), False, None),
        ({}, [(100, 0)], (100, 0), True, 0),
        ({"target": 20}, [(5, 25)], (0, 20), True, 1),
        ({"rules": Rules.TOURNAMENT}, [(5, 0), (5, 5), (0, 5)], (3, 3), False, None),
        ({"rules": Rules.TOURNAMENT}, [(5, 0), (5, 5), (0, 5), (0, 0)], (4, 4), True, None),
        ({"rules": Rules.TOURNAMENT}, [(5, 0)] * 4, (8, 0), True, 0),
        ({"rules": Rules.TOURNAMENT, "target": 9}, [(5, 0)] * 4, (8, 0), False, None),
        ({"rules": Rules.SIMPLE}, [(100, 100)], (100, 100), False, None),  # level leaders play on
        ({"rules": Rules.SIMPLE}, [(100, 100), (0, 5)], (100, 105), True, 1),
        ({"players": "ABC"}, [(40, 110, 105)], (40, 110, 105), True, 1),
    ],
)
def test_standing(terms, played, points, finished, winner):
    now = standing(game(**terms), rounds(*played))
    assert (now.points, now.finished, now.winner) == (points, finished, winner)


@pytest.mark.parametrize(
    ("players", "terms", "sides", "discs"),
    [
        ("AB", {}, ("A", "B"), 12),
        ("AB", {"rules": Rules.TOURNAMENT}, ("A", "B"), 8),
        ("ABCD", {"rules": Rules.TOURNAMENT}, ("A & C", "B & D"), 12),
        ("ABC", {}, ("A", "B", "C"), 8),
        ("ABCD", {"colors": ["red", "blue", "green", "black"]}, ("A", "B", "C", "D"), 6),
    ],
)
def test_sides_and_discs(players, terms, sides, discs):
    setup = game(players, **terms)
    assert (setup.side_names, setup.discs) == (sides, discs)


@given(st.sampled_from(["AB", "ABC", "ABCD"]), st.integers(0, 3), st.integers(0, 9))
def test_the_start_passes_left_and_the_hammer_is_on_its_right(players, first, played):
    setup = game(players, first=first)
    now = standing(setup, rounds(*[(0,) * len(setup.colors)] * played))
    assert now.starter == (first + played) % len(players)
    assert (now.hammer + 1) % len(players) == now.starter


@given(st.sampled_from(Rules), TOTAL, TOTAL)
def test_swapping_totals_swaps_points(rules, one, other):
    assert round_points(rules, (one, other)) == round_points(rules, (other, one))[::-1]


@given(TOTAL, TOTAL)
def test_a_tournament_round_always_pays_two(one, other):
    assert sum(round_points(Rules.TOURNAMENT, (one, other))) == 2


@pytest.mark.parametrize(
    ("played", "cause"),
    [
        (Round((-5, 0), (0, 0)), "negative"),
        (Round((12, 0), (0, 0)), "multiple of 5"),
        (Round((245, 0), (0, 0)), "more than 12 discs"),
        (Round((35, 0), (2, 0)), "includes the 20s"),
        (Round((5,), (0,)), "needs 2 totals"),
    ],
)
def test_impossible_rounds(played, cause):
    with pytest.raises(InputError, match=cause):
        check_round(game(), played)


@pytest.mark.parametrize(
    ("players", "terms"),
    [
        (["Ann"], {}),
        (["Ann", " ann "], {}),
        (["Zo\u00eb", "Zoe\u0308"], {}),
        (["Ann", ""], {}),
        (["Ann", "B\x1b[2J"], {}),
        ("ABC", {"rules": Rules.CLASSIC}),
        ("AB", {"colors": ["red", "blue", "green"]}),
        ("AB", {"first": "Cy"}),
        ("AB", {"target": 0}),
    ],
)
def test_impossible_games(players, terms):
    with pytest.raises(InputError):
        game(players, **terms)
