"""Advice on aiming a camera."""

import cv2
import numpy as np
import pytest

from crokinole.live.aiming import aim_of, rings_px
from crokinole.live.session import Session
from crokinole.live.sources import Frame
from tests.support import picture, with_glare


def looking_at(bgr):
    session = Session()
    for count in range(20):
        session.see(frame := Frame(np.ascontiguousarray(bgr), count / 10))
    return session, frame


def shrunk(bgr, factor=0.5):
    return cv2.resize(bgr, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)


def test_a_well_placed_camera_is_ready_if_enough_frames_come():
    view = looking_at(shrunk(picture("overhead")))
    for fps, is_behind, ready, advice in (
        (30, False, True, "Ready. Play"),
        (15, False, True, "to call fouls. More light"),
        (15, True, True, "too busy"),
        (6, False, False, "to keep the score"),
        (None, False, False, "Keep the camera still"),
    ):
        aim = aim_of(*view, fps, is_behind=is_behind)
        assert (aim.ready, advice in aim.advice) == (ready, True), aim


def test_the_rings_follow_a_camera_that_is_being_moved():
    session, frame = looking_at(shrunk(picture("overhead")))
    before = rings_px(session)
    for step in range(1, 7):
        session.see(Frame(np.roll(frame.bgr, 2 * step, axis=1), frame.time_s + step / 10))
    assert (rings_px(session) - before).mean((0, 1)) == pytest.approx([12, 0], abs=1)


def test_one_piece_of_advice_at_a_time(monkeypatch):
    glare = shrunk(with_glare())
    cropped = glare[len(glare) // 4 :]
    monkeypatch.setattr("crokinole.live.aiming.LOWEST_VIEW_DEG", 45)  # no sample is low enough
    for bgr, advice in (
        (cropped // 6, "too dark"),
        (np.full_like(glare, 140), "all three rings"),
        (cropped, "further back"),
        (shrunk(picture("low")), "higher"),
        (shrunk(picture("overhead"), 0.2), "closer"),
        (glare, "reflection"),
    ):
        aim = aim_of(*looking_at(bgr), 5, is_behind=False)
        assert (aim.ready, advice in aim.advice) == (False, True), aim
