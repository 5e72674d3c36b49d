"""The watcher on scripted frames, made from the clip's own empty board and its first discs."""

from functools import cache

import cv2
import numpy as np
import pytest

from calibration.find import calibrate
from crokinole import samples
from crokinole.doubts import worded
from scoring.events import Shot, Sunk
from vision.live.phase import Phase
from vision.live.reader import AtRest
from vision.live.watcher import Watcher

FPS = 15
EMPTY_S, TWENTY_S, ONE_DISC_S, TWO_DISCS_S = 1.0, 4.3, 10.5, 14.5
SKIN = (70, 100, 160)


@cache
def frame_at(time_s):
    capture = cv2.VideoCapture(str(samples.CLIP))
    capture.set(cv2.CAP_PROP_POS_MSEC, 1000 * time_s)
    return capture.read()[1]


@cache
def camera():
    return calibrate(frame_at(EMPTY_S)).camera


def with_arm(bgr, tip_mm, from_mm=(0, -520), width_px=52):
    start, end = (
        np.rint(camera().to_pixels(np.array([from_mm, tip_mm], float))).astype(int).tolist()
    )
    return cv2.line(bgr.copy(), start, end, SKIN, width_px, cv2.LINE_AA)


def shaded(bgr, x_px):
    shade = np.clip((np.arange(bgr.shape[1]) - x_px) / 160, 0, 1)
    return (bgr * (0.6 + 0.4 * shade)[:, None]).astype(np.uint8)


def dim_and_noisy(bgr, seed):
    noise = np.random.default_rng(seed).standard_normal((360, 640, 3), np.float32)
    return cv2.convertScaleAbs(0.4 * bgr + 5 * cv2.resize(noise, (1280, 720)))


class Film:
    def __init__(self, first):
        self.watcher, self.count, self.happenings = Watcher(), 0, []
        self.show(first, 1)
        assert self.watcher.phase is Phase.AT_REST
        self.happenings.clear()

    def show(self, picture, seconds):
        for step in range(round(seconds * FPS)):
            self.count += 1
            bgr = picture(step) if callable(picture) else picture
            self.happenings += self.watcher.see(bgr, self.count / FPS)
        return self

    def of(self, kind):
        return [happening for happening in self.happenings if isinstance(happening, kind)]

    @property
    def status(self):
        return worded(self.of(AtRest)[-1].reading).status

    @property
    def values(self):
        position = self.watcher.position
        return sorted(position.value(disc) for disc in position.discs)


def test_it_starts_in_mid_round():
    assert Film(frame_at(TWO_DISCS_S)).values == [15, 15]


@pytest.mark.parametrize(
    "disturbed",
    [
        lambda bgr: lambda step: cv2.convertScaleAbs(bgr, alpha=1 - 0.02 * min(step, 20)),
        lambda bgr: lambda step: shaded(bgr, 300 + 12 * step),
        lambda bgr: lambda step: with_arm(bgr, (0, 90 - 2 * step)),
        lambda bgr: np.roll(bgr, (9, 25), (0, 1)),
        lambda bgr: np.zeros_like(bgr),
        lambda bgr: lambda step: dim_and_noisy(bgr, step),
        lambda bgr: cv2.resize(bgr, (960, 540), interpolation=cv2.INTER_AREA),
    ],
    ids=[
        "exposure",
        "shadow",
        "lingering hand",
        "knock",
        "covered lens",
        "noise",
        "new frame size",
    ],
)
def test_nothing_but_a_disc_changes_the_discs(disturbed):
    bgr = frame_at(TWO_DISCS_S)
    film = Film(bgr)
    before = film.watcher.position.discs
    film.show(disturbed(bgr), 3).show(bgr, 3)
    assert all(rest.reading.position.discs == before for rest in film.of(AtRest))
    assert (film.of(Shot), film.of(Sunk), film.watcher.phase) == ([], [], Phase.AT_REST)


def test_an_arm_fidgeting_on_the_rail_does_not_hold_the_score_up():
    def fidgeting(time_s):
        return lambda step: with_arm(frame_at(time_s), (10 * (step % 3), -300))

    film = Film(frame_at(EMPTY_S)).show(fidgeting(EMPTY_S), 1).show(fidgeting(ONE_DISC_S), 0.7)
    assert film.values == [15]


def test_a_doubt_about_the_shooters_hand_goes_when_the_hand_does():
    film = Film(frame_at(EMPTY_S)).show(with_arm(frame_at(ONE_DISC_S), (0, -262), width_px=60), 1)
    assert (film.values, film.status) == ([15], "review")
    assert film.show(frame_at(ONE_DISC_S), 1).status == "ok"


def test_a_twenty_snatched_before_any_rest_is_seen_once():
    empty, sunk = frame_at(EMPTY_S), frame_at(TWENTY_S)
    film = Film(empty).show(sunk, 0.2).show(with_arm(sunk, (0, 10)), 0.3).show(empty, 2)
    assert (film.of(Sunk), film.values) == ([Sunk("red")], [])


def test_a_twenty_is_seen_in_a_small_blurred_picture_and_an_empty_hole_is_not():
    empty, sunk, other = (
        cv2.resize(frame_at(time_s), (640, 360), interpolation=cv2.INTER_AREA)
        for time_s in (EMPTY_S, TWENTY_S, ONE_DISC_S)
    )
    assert Film(empty).show(sunk, 1).of(Sunk) == [Sunk("red")]
    assert not Film(empty).show(other, 1).of(Sunk)


@pytest.mark.parametrize("saturation", [1, 0.5])
def test_a_side_first_seen_in_the_hole_keeps_its_own_discs(saturation):
    def paled(time_s):
        return cv2.transform(frame_at(time_s), saturation * np.eye(3) + (1.2 - saturation) / 3)

    film = Film(paled(EMPTY_S)).show(paled(TWENTY_S), 1).show(paled(ONE_DISC_S), 1)
    (sunk,), (other,) = film.of(Sunk), film.watcher.position.discs
    assert sunk.color != other.color


@pytest.mark.parametrize(("time_s", "values"), [(ONE_DISC_S, [15]), (TWENTY_S, [20])])
def test_a_disc_put_down_by_hand_is_no_shot(time_s, values):
    empty = frame_at(EMPTY_S)
    film = Film(empty).show(lambda step: with_arm(empty, (0, min(40 * step - 330, 90))), 1)
    film.show(frame_at(time_s), 1)
    assert (film.values, film.of(Shot), film.of(Sunk)) == (values, [], [])
    assert film.of(AtRest)[-1].rest.handled


def test_a_disc_swept_off_is_no_shot_though_something_ran_ahead_of_the_hand():
    one, empty = frame_at(ONE_DISC_S), frame_at(EMPTY_S)
    film = Film(one)
    place_mm = np.array(film.watcher.position.discs[0].xy_mm)
    outward = place_mm / np.hypot(*place_mm)

    def fingertip(step):
        centre = np.rint(camera().to_pixels(outward * (300 - 45 * step))).astype(int).tolist()
        return cv2.circle(one.copy(), centre, 14, SKIN, -1, cv2.LINE_AA)

    film.show(fingertip, 4 / FPS).show(one, 0.2)
    film.show(with_arm(one, place_mm, outward * 520), 0.3).show(empty, 1)
    assert (film.values, film.of(Shot)) == ([], [])


def test_marks_that_a_small_knock_shifts_are_no_shot():
    empty = frame_at(EMPTY_S)

    def glint(step):
        centre = np.rint(camera().to_pixels(np.array([0.0, 45 * step - 300]))).astype(int).tolist()
        return cv2.circle(empty.copy(), centre, 14, SKIN, -1, cv2.LINE_AA)

    film = Film(empty).show(glint, 4 / FPS).show(np.roll(empty, 2, 1), 2)
    assert not film.of(Shot)
