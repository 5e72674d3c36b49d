"""Who plays, what a round pays, who starts and who has won."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.errors import InputError
from scoring.game import Round, check_round, fewest_twenties, round_points, set_up, standing
from scoring.rules import Rules

TOTAL = st.integers(0, 32).map(lambda fives: 5 * fives)


def rounds(*totals):
    return [played and Round(tuple(played), (0,) * len(played)) for played in totals]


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
        ({"head_start": {"b": 30}}, [(0, 70)], (0, 100), True, 1),
        ({"head_start": {"A": 2}, "rules": Rules.TOURNAMENT}, [(0, 5)], (2, 2), False, None),
        ({}, [None, (100, 0)], (100, 0), False, None),  # the held round may turn it
        ({}, [(100, 0), None, (0, 50)], (100, 0), True, 0),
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
        ("ABC", {"colors": ["red", "blue"]}, ("A", "B & C"), 12),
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
        *(
            (["Ann", blank], {})
            for blank in ("\u200b", "\u2060\ufeff", "\u3164", "\u2800", "\ufe0f")
        ),
        (["Ann", "Ann\u200b"], {}),
        ("AB", {"head_start": {"A": 100}}),
        ("AB", {"head_start": {"A": -5}}),
        ("AB", {"head_start": {"Cy": 5}}),
        ("AB", {"head_start": {"A": 5, "black": 5}}),
        ("AB", {"head_start": {"A": 8}, "rules": Rules.TOURNAMENT}),
    ],
)
def test_impossible_games(players, terms):
    with pytest.raises(InputError):
        game(players, **terms)


@pytest.mark.parametrize(("discs", "hammers"), [(12, "CAAC"), (5, "BAAB")])
def test_one_against_two_has_every_other_shot(discs, hammers):
    setup = game("ABC", colors=["red", "blue"], discs=discs)
    turns = [standing(setup, rounds(*[(0, 0)] * played)) for played in range(4)]
    assert "".join(setup.players[now.starter] for now in turns) == "ABCA"
    assert "".join(setup.players[now.hammer] for now in turns) == hammers


@pytest.mark.parametrize(
    ("typed", "side"), [("RED", 1), ("ivory", 1), ("white", 0), ("cy", 0), ("red & cy", 0)]
)
def test_a_side_is_named_by_its_colour_then_by_a_player_then_by_a_like_colour(typed, side):
    setup = game(["Red", "Ivory", "Cy", "Di"], colors=["natural", "red"])
    assert setup.by_side({typed: 1}) == {side: 1}


def test_a_name_of_symbols_alone_is_a_name():
    assert game(["\U0001f469\u200d\U0001f680", "?"]).side_names[1] == "?"


@given(st.integers(1, 12), st.integers(0, 48))
def test_the_fewest_twenties_are_enough_and_needed(discs, fives):
    total = min(5 * fives, 20 * discs)
    enough = [n for n in range(discs + 1) if 20 * n + 15 * (discs - n) >= total]
    assert fewest_twenties(total, discs) == enough[0]


@pytest.mark.parametrize(
    ("choices", "label"),
    [
        ({}, "Classic, to 100"),
        ({"rules": Rules.TOURNAMENT}, "Tournament, 4 rounds"),
        ({"rules": Rules.TOURNAMENT, "target": 9}, "Tournament, to 9"),
    ],
)
def test_the_rules_and_the_length_in_words(choices, label):
    assert game(**choices).rules_label == label
