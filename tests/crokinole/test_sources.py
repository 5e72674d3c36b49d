import os
import shutil
import time
from contextlib import closing
from dataclasses import asdict
from itertools import islice, repeat
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from crokinole.live.session import Session
from crokinole.live.sources import SourceError, backlog, capture, open_source
from crokinole.live.sources.stream import display_name
from crokinole.live.sources.timeline import Timeline
from crokinole.live.watch import Watch
from tests.cameras import SECRET, StreamServer, Webcam, jpeg_part, until, video_of
from tests.support import picture, totals

DATA = Path(__file__).parent.parent / "data"
NOISE = np.random.default_rng(0).integers(0, 255, (96, 128, 3), np.uint8)


def first_frames(typed, count):
    with closing(open_source(str(typed))) as source:
        return list(islice(filter(None, source.frames()), count))


def steps_s(frames):
    return np.diff([frame.time_s for frame in frames])


@pytest.mark.parametrize("device", Webcam.devices)
def test_a_webcam_gives_its_full_rate_at_720p(webcam, device):
    frames = first_frames(device, 4)
    assert frames[0].bgr.shape == (720, 1280, 3)
    assert steps_s(frames).min() == pytest.approx(1 / 30)


def test_cameras_are_listed_with_what_arrives(webcam, cli):
    found = cli("cameras", "--json").json
    assert found == {"index": 0, "name": Webcam.name, "width": 1280, "height": 720, "fps": 30}


def test_an_empty_buffer_costs_one_frame(webcam, monkeypatch):
    monkeypatch.setattr(Webcam, "empty_buffers", (1, 4))
    monkeypatch.setattr(backlog, "BACKLOG_S", 60)
    assert steps_s(first_frames(0, 4)) * 30 == pytest.approx([1, 2, 1])


def test_a_fault_while_reading_reaches_whoever_watches(webcam, monkeypatch):
    with closing(Watch(open_source("0"), Session())) as watch:
        monkeypatch.setattr(Webcam, "read", lambda self: 1 / 0)
        assert watch.ended.wait(60)
    assert isinstance(watch.fault, ZeroDivisionError)


def in_bursts(taken_s, burst_s=0.2):
    return np.ceil(taken_s / burst_s) * burst_s + 1000


def timed(timeline, stamps_s, arrivals_s):
    return np.array([timeline.time_of(*pair) for pair in zip(stamps_s, arrivals_s)])


@pytest.mark.parametrize("fps", [10, 30, 60])
@pytest.mark.parametrize("stamp", [None, 0.0, -1.0])
def test_frames_without_stamps_are_spread_over_their_bursts(fps, stamp):
    times_s = timed(Timeline(), repeat(stamp), in_bursts(np.arange(600) / fps))
    assert np.diff(times_s[90:]) == pytest.approx(1 / fps, abs=0.008)
    assert times_s[-1] == pytest.approx(600 / fps, abs=0.3)


@pytest.mark.parametrize(
    ("stamps_after", "reopened"),
    [(0, True), (2.1, True), (9.5, True), (0, False), (9.5, False), (5e4, False), (None, False)],
)
def test_a_gap_is_as_long_as_it_was_whatever_the_senders_clock_does(stamps_after, reopened):
    timeline, taken_s = Timeline(), np.arange(61) / 30
    before = timed(timeline, repeat(None) if stamps_after is None else taken_s, taken_s)
    if reopened:
        timeline.restart()
    stamps_s = repeat(None) if stamps_after is None else taken_s + stamps_after
    after = timed(timeline, stamps_s, taken_s + 9.5)
    assert np.r_[before, after] == pytest.approx(np.r_[taken_s, taken_s + 9.5])


@given(st.lists(st.tuples(st.none() | st.floats(), st.floats(0, 20), st.booleans()), min_size=2))
def test_times_always_rise(frames):
    timeline, arrived_s, times_s = Timeline(), 0.0, []
    for stamp_s, waited_s, reopened in frames:
        if reopened:
            timeline.restart()
        times_s.append(timeline.time_of(stamp_s, arrived_s := arrived_s + waited_s))
    assert times_s[0] == 0
    assert np.diff(times_s).min() > 0


def test_a_stream_in_bursts_keeps_its_own_times_and_the_gap_when_it_restarts(tmp_path, monkeypatch):
    monkeypatch.setattr(backlog, "BACKLOG_S", 60)
    monkeypatch.setattr(capture, "LIVE_FRAMES_WAITING", 100)
    content = video_of(tmp_path / "clip.mkv", NOISE, 30, "mp4v", 30).read_bytes()
    bursts = [part.tobytes() for part in np.array_split(np.frombuffer(content, np.uint8), 5)]
    with StreamServer(bursts, 0.2, "video/x-matroska") as server:
        steps = steps_s(first_frames(server.url, 40))
    assert np.delete(steps, 29) == pytest.approx(1 / 30, abs=0.002)
    assert steps[29] >= capture.RECONNECT_S


def test_jpegs_over_http_are_not_timed_at_the_rate_that_ffmpeg_makes_up():
    with StreamServer(repeat(jpeg_part(NOISE)), 0.2) as server:
        assert first_frames(server.url.replace("http", " HTTP"), 10)[-1].time_s > 2 * 9 / 25


def test_a_stream_that_stalls_and_restarts_keeps_the_round(monkeypatch):
    monkeypatch.setattr(capture, "STALL_MS", 1000)
    parts = repeat(jpeg_part(cv2.resize(picture("overhead"), None, fx=0.6, fy=0.6)))
    session = Session()
    with StreamServer(parts) as server, closing(Watch(open_source(server.url), session)):
        until(lambda: session.state().sides)
        session.change_twenties("black", 1)
        server.stalled = True
        until(lambda: "to come back" in session.trouble)
        server.stalled, lost_at_s = False, session.time_s
        until(lambda: session.time_s > lost_at_s + 3 and not session.state().waiting_for)
        assert totals(asdict(session.state())) == {"blue": 65, "black": 50}


@pytest.mark.parametrize(
    "address",
    [
        f"rtsp://ann:{SECRET}@camera:554/live",
        f"rtsp://ann:x@{SECRET}/y@camera/live",
        f"http://camera/video?password={SECRET}",
        f"http://camera/video?user=a@{SECRET}",
        f"rtsp://camera/user=ann_password={SECRET}",
        f"ann:{SECRET}@camera/live",
    ],
)
def test_a_streams_name_holds_no_password(address):
    assert SECRET not in display_name(address)


def test_a_slow_reader_of_a_live_source_skips_frames(tmp_path, monkeypatch):
    monkeypatch.setattr(backlog, "BACKLOG_S", 0.05)
    clip = video_of(tmp_path / "clip.avi", NOISE, frames=20, fps=40)
    with closing(open_source(str(clip), real_time=True)) as source:
        seen = [time.sleep(0.2) for frame in source.frames() if frame]
    assert len(seen) + source.dropped == 20
    assert source.dropped > 10


def test_non_square_pixels_are_made_square_in_a_turned_video():
    height, width = first_frames(DATA / "turned-squeezed-hevc.mp4", 1)[0].bgr.shape[:2]
    assert max(width, height) / min(width, height) == pytest.approx(4 / 3, abs=0.01)


@pytest.mark.parametrize(
    "name", ["long-sound.mp4", "long-sound.mkv", "trimmed.mov", "slowing.webm", "variable-rate.mp4"]
)
def test_a_whole_file_is_not_taken_for_cut_short(name):
    assert first_frames(DATA / name, None)


@pytest.mark.parametrize("name", ["long-sound.mp4", "long-sound.mkv", "slowing.webm"])
def test_a_file_that_is_cut_short_is_noticed(tmp_path, name):
    clip = Path(shutil.copy(DATA / name, tmp_path))
    os.truncate(clip, clip.stat().st_size * 6 // 10)
    with pytest.raises(SourceError, match="cut short"):
        first_frames(clip, None)


def test_damage_is_read_past_unless_it_lasts_to_the_end(tmp_path):
    content, clip = bytearray((DATA / "long-sound.mp4").read_bytes()), tmp_path / "damaged.mp4"
    middle = len(content) * 6 // 10
    clip.write_bytes(content[:middle] + bytes(1000) + content[middle + 1000 :])
    assert first_frames(clip, None)[-1].time_s > 3.8
    clip.write_bytes(content[:middle].ljust(len(content), b"\0"))
    with pytest.raises(SourceError, match="damaged"):
        first_frames(clip, None)
