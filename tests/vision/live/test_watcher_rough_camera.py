"""The watcher with a camera that sways, hunts, flickers or is covered."""

import cv2
import numpy as np
import pytest

from scoring.events import OutageCause, Shot, Sunk, Tick
from tests.vision.live.film import (
    EMPTY_S,
    FPS,
    ONE_DISC_S,
    TWENTY_S,
    TWO_DISCS_S,
    Film,
    behind_someone,
    frame_at,
    moved,
)
from vision.live.track.tracker import Phase, UnwordedRest
from vision.live.watcher import Watcher

ROUGH_FROM_S = 0.7


def hunting(bgr, time_s):
    hunt = abs(np.sin(2.6 * time_s)) * (time_s < 2.4)
    return cv2.GaussianBlur(moved(bgr, zoom=1 + 0.02 * hunt), (0, 0), 0.1 + 4 * hunt)


def flickering(bgr, time_s):
    gain = 1 + 0.12 * np.sin(np.linspace(0, 22, len(bgr), dtype=np.float32) + 8 * time_s)
    return cv2.convertScaleAbs(bgr * gain.astype(np.float32)[:, None, None])


def lamp_switched(bgr, time_s):
    gain = np.linspace(0.4, 0.75, bgr.shape[1], dtype=np.float32)[:, None] * np.float32(
        [1.2, 1, 0.85]
    )
    return cv2.convertScaleAbs(bgr * gain) if time_s % 1.6 < 0.9 else bgr


CAMERAS = {
    "sway": lambda bgr, t: moved(bgr, 1.5 * np.sin(3 * t), 1.5 * np.sin(2.3 * t)),
    "in a hand": lambda bgr, t: moved(
        bgr, 9 * np.sin(t) + np.sin(19 * t), 7 * np.sin(0.8 * t), 0.6 * np.sin(t), 1 + 0.004 * t
    ),
    "jogs": lambda bgr, t: moved(bgr, *np.array([8, 4]) * np.sin(25 * t) * (t % 1.2 < 0.5)),
    "focus": hunting,
    "flicker": flickering,
    "flicker, on its side": lambda bgr, t: cv2.transpose(flickering(cv2.transpose(bgr), t)),
    "lamp": lamp_switched,
}


@pytest.mark.parametrize("kind", CAMERAS)
def test_what_the_camera_does_is_no_event_and_hides_none(kind):
    def camera(bgr, time_s):
        return CAMERAS[kind](bgr, time_s - ROUGH_FROM_S) if time_s > ROUGH_FROM_S else bgr

    film = Film(frame_at(EMPTY_S), camera).show(frame_at(EMPTY_S), 1)
    assert (film.of(Shot), film.of(Sunk), film.values) == ([], [], [])
    film.play(2.8, 4.4).show(frame_at(TWENTY_S), 0.8)
    assert [shot.record.color for shot in film.of(Shot)] == ["red"]
    assert (film.of(Sunk), film.values, film.watcher.lasting_outage_cause) == (
        [Sunk("red")],
        [20],
        None,
    )
    assert not any(at_rest.rest.outage for at_rest in film.of(UnwordedRest))


@pytest.mark.parametrize("hunt_from_s", [1.3, 1.4, 1.5])
def test_a_twenty_that_sinks_out_of_focus_is_judged_before_the_board_is_read(hunt_from_s):
    """Or the background would learn the disc as the hole's floor, and a pale one be lost."""

    def hunting_once(bgr, time_s):
        hunt = np.sin(np.pi * np.clip((time_s - hunt_from_s) / 1.2, 0, 1))
        return cv2.GaussianBlur(bgr, (0, 0), 0.1 + 4 * hunt)

    film = Film(frame_at(EMPTY_S), hunting_once).play(2.8, 4.4).show(frame_at(TWENTY_S), 1)
    told = [type(event) for event in film.events if not isinstance(event, Tick)]
    assert (told[:3], film.values) == ([Sunk, Shot, UnwordedRest], [20])


@pytest.mark.parametrize(
    ("hidden", "cause"),
    [
        (behind_someone, (OutageCause.COVERED, OutageCause.LOST)),
        (lambda bgr: bgr // 20, (OutageCause.DARK,)),
    ],
    ids=["covered", "dark"],
)
def test_a_lost_view_is_told_of_while_it_lasts_and_goes_with_the_next_rest(hidden, cause):
    film = Film(frame_at(ONE_DISC_S))
    kept = film.watcher.position.discs
    assert film.show(hidden(frame_at(ONE_DISC_S)), 1).watcher.lasting_outage_cause is None
    assert film.show(hidden(frame_at(ONE_DISC_S)), 1).watcher.lasting_outage_cause in cause
    assert (film.of(UnwordedRest), film.watcher.position.discs) == ([], kept)
    film.show(frame_at(TWO_DISCS_S), 1.5)
    outage = film.of(UnwordedRest)[0].rest.outage
    assert (outage.cause in cause, round(outage.duration_s)) == (True, 2)
    assert (film.values, film.of(Shot), film.watcher.lasting_outage_cause) == ([15, 15], [], None)


def test_a_gap_in_the_frames_is_an_outage_and_a_twenty_found_after_it_counts():
    film = Film(frame_at(EMPTY_S))
    film.count += 5 * FPS
    film.show(frame_at(TWENTY_S), 1)
    assert film.of(UnwordedRest)[0].rest.outage.cause is OutageCause.NO_FRAMES
    assert (film.of(Sunk), film.of(Shot)) == ([Sunk("red")], [])


def test_a_camera_that_is_waved_about_is_told_so():
    bgr, rng, watcher = frame_at(TWO_DISCS_S), np.random.default_rng(0), Watcher()
    for count in range(3 * FPS):
        watcher.see(moved(bgr, *rng.uniform(-70, 70, 2), rng.uniform(-6, 6)), count / FPS)
    assert watcher.lasting_outage_cause is OutageCause.SHAKING


@pytest.mark.parametrize("degrees", [4, 25, 28])
def test_discs_keep_their_places_when_the_picture_turns(degrees):
    bgr = frame_at(TWO_DISCS_S)
    film = Film(bgr)
    before = film.watcher.position.discs
    film.show(moved(bgr, degrees=degrees), 2)
    assert film.watcher.phase is Phase.AT_REST
    assert (film.watcher.position.discs, film.of(Shot), film.of(Sunk)) == (before, [], [])


def test_one_frame_a_second_is_still_scored():
    watcher = Watcher()
    for time_s, shown_s in enumerate([EMPTY_S] * 3 + [ONE_DISC_S] * 2):
        watcher.see(frame_at(shown_s), time_s)
    assert len(watcher.position.discs) == 1
