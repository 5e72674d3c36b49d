import numpy as np
import pytest

from benchmarks.shot_physics import play_shot
from benchmarks.shots import false_fouls, tally
from scoring.position import Position
from scoring.rules import Call
from vision.shots.tracks import Observation, find_flick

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


@pytest.mark.parametrize(("stays", "length"), [(False, 2), (True, 0)])
def test_marks_that_appear_and_stay_are_no_flick(stays, length):
    places_mm = np.array([[0.0, -270], [0.0, -180]])
    shown = [places_mm, places_mm] if stays else [places_mm[:1], places_mm[1:]]
    frames = [[Observation(n / 15, xy_mm, 2.5) for xy_mm in frame] for n, frame in enumerate(shown)]
    assert len(find_flick(frames, Position())) == length
