"""Simulated shots, from their observations to their calls."""

import pytest

from benchmarks.shot_physics import play_shot
from benchmarks.shots import false_fouls, tally
from scoring.rules import Call

COUNT = 300


@pytest.fixture(scope="module")
def shots():
    return [play_shot(seed) for seed in range(COUNT)]


@pytest.mark.parametrize(("fps", "least_right"), [(60, 0.81), (30, 0.73), (15, 0.52)])
def test_simulated_shots_are_called_right_or_unsure_and_never_a_false_foul(shots, fps, least_right):
    calls = tally(shots, fps)
    assert false_fouls(calls) == 0
    assert sum(calls[call, call] for call in Call) >= least_right * COUNT
    assert all(calls[call, call] for call in Call if call is not Call.UNSURE)
