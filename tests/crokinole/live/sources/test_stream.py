"""A camera on the network."""

from itertools import repeat

import numpy as np
import pytest

from crokinole.live.sources import backlog, capture
from crokinole.live.sources.stream import display_name
from tests.cameras import SECRET, StreamServer, jpeg_part, video_of
from tests.crokinole.live.sources.frames import NOISE, first_frames, steps_s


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
