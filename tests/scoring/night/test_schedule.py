"""A round robin's plan, for any roster and any number of tables."""

import math
from collections import Counter
from itertools import chain, combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.night.schedule import plan

sizes, table_counts = st.integers(3, 32), st.integers(1, 17)
quickly = settings(max_examples=30)


def pairings_in(turns):
    return [pairing for turn in turns for pairing in turn.pairings]


def meetings_in(turns):
    return [frozenset(pairing.entrants) for pairing in pairings_in(turns)]


def check_each_turn(turns, present, tables):
    for turn in turns:
        playing = [one for pairing in turn.pairings for one in pairing.entrants]
        assert sorted([*playing, *turn.byes]) == sorted(present)
        used = [pairing.table for pairing in turn.pairings]
        assert len(set(used)) == len(used) > 0
        assert set(used) <= set(range(1, tables + 1))


@quickly
@given(sizes, table_counts)
def test_all_meet_once_in_the_fewest_turns_with_even_starts_and_tables(count, tables):
    turns, in_use = plan(range(count), tables), min(tables, count // 2)
    check_each_turn(turns, range(count), tables)
    assert Counter(meetings_in(turns)) == Counter(map(frozenset, combinations(range(count), 2)))
    assert len(turns) == math.ceil(math.comb(count, 2) / in_use)
    starts = Counter(pairing.entrants[0] for pairing in pairings_in(turns))
    visits = Counter((one, at.table) for at in pairings_in(turns) for one in at.entrants)
    for one in range(count):
        assert abs(2 * starts[one] - (count - 1)) <= 1
        assert max(visits[one, n + 1] for n in range(in_use)) <= (count - 1) / in_use + 2.5


@quickly
@given(sizes, table_counts, st.integers(1, 12))
def test_a_night_that_is_cut_short_keeps_its_tables_full_and_shares_the_byes(count, tables, most):
    turns, in_use = plan(range(count), tables, most_turns=most), min(tables, count // 2)
    check_each_turn(turns, range(count), tables)
    meetings = meetings_in(turns)
    assert len(set(meetings)) == len(meetings) == min(in_use * most, math.comb(count, 2))
    games = Counter(chain(*meetings))
    assert max(games.values()) - min(games[one] for one in range(count)) <= 1


@quickly
@given(st.integers(3, 14), st.integers(1, 7), st.randoms(use_true_random=False))
def test_however_people_come_and_go_no_two_meet_twice_and_those_who_stay_all_meet(
    count, tables, rng
):
    present, played = list(range(count)), []
    for newcomer in range(count, count + 4):
        played += plan(present, tables, played)[: rng.randint(0, 3)]
        if len(present) > 2 and rng.random() < 0.5:
            present.remove(rng.choice(present))
        else:
            present.append(newcomer)
    rest = plan(present, tables, played)
    check_each_turn(rest, present, tables)
    meetings = meetings_in([*played, *rest])
    assert len(set(meetings)) == len(meetings)
    assert set(map(frozenset, combinations(present, 2))) <= set(meetings)


def test_a_late_arrival_plays_in_the_next_turn():
    played = plan(range(7), 3)[:2]
    assert 7 not in plan(range(8), 3, played)[0].byes


def test_with_fewer_than_two_present_there_is_nothing_to_plan():
    assert plan([], 2) == plan([4], 2) == []
