"""Simulated shots, from their observations to their calls."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from benchmarks.shot_physics import SHOOTER, any_materials, play_shot
from benchmarks.shot_sightings import FROM_A_SEAT, FROM_ABOVE, Clock, film
from benchmarks.shots import calls_of, false_fouls, judged, share_right
from scoring.rules import Call, Rules
from vision.shots.record import record_shot

COUNT = 300
played = cache(play_shot)


@cache
def calls_at(seed, clock):
    return calls_of(played(seed), judged(played(seed), clock, FROM_ABOVE, seed), Rules.CLASSIC)


def tally(count, clock):
    return Counter(calls_at(seed, clock) for seed in range(count))


@pytest.mark.parametrize(("fps", "least_right"), [(60, 0.93), (30, 0.92), (15, 0.8)])
def test_simulated_shots_are_called_right_or_unsure_and_never_a_false_foul(fps, least_right):
    calls = tally(COUNT, Clock(fps))
    assert false_fouls(calls, Rules.CLASSIC) == 0
    assert share_right(calls) >= least_right
    assert all(calls[call, call] for call in Call if call is not Call.UNSURE)


@pytest.mark.parametrize("clock", [Clock(30, slowdown=8), Clock(30, unevenness=0.5)], ids=str)
def test_slow_motion_and_an_uneven_frame_rate_give_the_same_calls(clock):
    """But for a few that rattle between a peg and a disc, which any other noise turns too."""
    usual, calls = tally(60, Clock(30)), tally(60, clock)
    assert false_fouls(calls, Rules.CLASSIC) == 0
    assert (usual - calls).total() <= 5


@pytest.mark.parametrize(
    "seed",
    [233, 257, 629, 112, 1206, 1362, 10680, 12418, 10631, 13277],
    ids=[
        "it runs on past a peg",
        "its way after the strike is a longer run",
        "and that way ends at a peg",
        "it nudges a disc by nothing, and then strikes a peg",
        "it is first seen late and slow",
        "it stops just short of a peg",
        "it shifts a disc by a hair, and then strikes a peg",
        "and goes on to strike another",
        "a stray sighting comes as a struck disc is lost",
        "and as one leaves the board",
    ],
)
def test_a_fair_shot_that_looks_like_a_carom_or_a_bounce_back_is_not_called_one(seed):
    shot = play_shot(seed, materials=any_materials(seed))
    true, said = calls_of(shot, judged(shot, Clock(30), FROM_A_SEAT, seed), Rules.CLASSIC)
    assert true in (Call.VALID, Call.HIDDEN)
    assert said in (true, Call.UNSURE)


def test_with_no_sighting_at_all_what_moved_settles_a_tournaments_calls():
    calls = Counter()
    for seed in range(60):
        unseen = replace(film(played(seed), Clock(30), FROM_ABOVE, seed), frames=[], flick=[])
        calls[calls_of(played(seed), record_shot(unseen, SHOOTER, 0), Rules.TOURNAMENT)] += 1
    assert false_fouls(calls, Rules.TOURNAMENT) == 0
    assert not calls[Call.VALID, Call.UNSURE]
    assert calls[Call.MISS, Call.MISS] >= 0.8 * sum(
        true is Call.MISS for true, _ in calls.elements()
    )
