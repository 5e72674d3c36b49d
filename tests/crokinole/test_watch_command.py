import shutil
import threading
import time
from contextlib import closing
from dataclasses import asdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from crokinole import samples
from crokinole.live import sources
from crokinole.live.session import Session
from crokinole.live.sources import Source, display_name
from tests.support import PLAIN, PLAIN_TOTALS, picture, totals, truth

CLIP = truth("round")
SECRET = "s3cret"


def scoring(sides):
    return {color: total for color, total in sides.items() if total}


def test_the_clip_is_scored_called_and_booked_once(cli, tmp_path):
    cli("game", "new", "--players", "Ann,Bob", "--colors", "black,red", "--discs", 4)
    done = cli("watch", samples.CLIP, "--json", "--game")
    scores, shots, rounds = (
        [e for e in done.lines if e["event"] == k] for k in ("score", "shot", "round")
    )
    assert done.code == 0
    for rest in CLIP["rests"][1:]:
        last = [event for event in scores if event["time_s"] <= rest["from_s"] + 0.7][-1]
        assert scoring(totals(last)) == scoring(rest["totals"])
    assert len(shots) == len(CLIP["shots"])
    for shot, true in zip(shots, CLIP["shots"]):
        assert (shot["color"], shot["foul"]) == (true["color"], true["call"] == "miss")
    assert [(totals(event), event["status"]) for event in rounds] == [
        (CLIP["rounds"][0]["totals"], "ok")
    ]
    (booked,) = cli("game", "show", "--json").json["rounds"]
    assert (booked["totals"], booked["twenties"], booked["has_picture"]) == ([45, 30], [0, 1], True)

    cli("game", "round", "--totals", "5,5")
    copy = shutil.copy(samples.CLIP, tmp_path / "renamed.mp4")
    twice = cli("watch", copy, "--json", "--game")
    assert (twice.code, twice.out, "--again" in twice.err) == (1, "", True)
    other = video_of(tmp_path / "other.avi", frame_of(samples.CLIP))
    assert cli("watch", other, "--json", "--game").code == 0
    assert cli("watch", copy, "--json", "--game", "--again").code == 0
    assert len(cli("game", "show", "--json").json["rounds"]) == 3


def frame_of(clip):
    return cv2.VideoCapture(str(clip)).read()[1]


def video_of(path, bgr, frames=12):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, bgr.shape[1::-1])
    for _ in range(frames):
        writer.write(bgr)
    writer.release()
    return path


def test_the_overlay_is_saved_and_overwrites_nothing(cli, tmp_path):
    clip, saved = video_of(tmp_path / "still.avi", picture("overhead")), tmp_path / "out.mp4"
    assert "black 30, blue 65" in cli("watch", clip, "--no-open", "--annotate", saved).out
    assert cv2.VideoCapture(str(saved)).get(cv2.CAP_PROP_FRAME_COUNT) == 12
    assert "not overwritten" in cli("watch", clip, "--json", "--annotate", clip).err


@pytest.mark.parametrize("name", ["turned-squeezed-hevc.mp4", "variable-rate.mp4"])
def test_phone_videos(cli, request, name):
    (event,) = cli("watch", request.config.rootpath / "tests" / "data" / name, "--json").lines
    assert totals(event) == PLAIN_TOTALS
    assert event["time_s"] < 1.5


def test_non_square_pixels_are_made_square_in_a_turned_video(request):
    path = request.config.rootpath / "tests" / "data" / "turned-squeezed-hevc.mp4"
    with closing(Source(str(path))) as source:
        height, width = next(filter(None, source.frames())).bgr.shape[:2]
    assert max(width, height) / min(width, height) == pytest.approx(4 / 3, abs=0.01)


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (PLAIN, "crokinole score"),
        ("gone.mp4", "no video"),
        (__file__, "as a video"),
        ("99", "permission"),
    ],
)
def test_a_source_that_gives_no_video(cli, source, advice):
    done = cli("watch", source, "--json")
    assert (done.code, done.out) == (1, "")
    assert advice in done.err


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


class Camera(ThreadingHTTPServer):
    """An MJPEG server on loopback."""

    def __init__(self, port=0):
        self.stalled, self.stopped = False, threading.Event()
        jpeg = cv2.imencode(".jpg", cv2.resize(picture("overhead"), None, fx=0.6, fy=0.6))[
            1
        ].tobytes()
        part = b"--f\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (
            len(jpeg),
            jpeg,
        )

        class Handler(BaseHTTPRequestHandler):
            def do_GET(handler):
                handler.send_response(200)
                handler.send_header("Content-Type", "multipart/x-mixed-replace; boundary=f")
                handler.end_headers()
                while not self.stopped.wait(0.05):
                    handler.wfile.write(part * (not self.stalled))

            def log_message(*_):
                pass

        super().__init__(("127.0.0.1", port), Handler)
        self.url = f"http://ann:{SECRET}@127.0.0.1:{self.server_port}/video"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_):
        pass

    def stop(self):
        self.stopped.set()
        self.shutdown()
        self.server_close()


def test_a_stream_that_stalls_and_restarts_keeps_the_round():
    camera, session = Camera(), Session()
    with closing(Source(camera.url)) as source:
        frames = source.frames()

        def watch_until(done):
            deadline = time.monotonic() + 60
            while not done():
                assert time.monotonic() < deadline
                if frame := next(frames):
                    session.see(frame)

        watch_until(lambda: session.state().sides)
        session.change_twenties("black", 1)
        camera.stalled = True
        watch_until(lambda: not source.connected)
        camera.stop()
        camera, lost_at_s = Camera(camera.server_port), session.time_s
        watch_until(lambda: session.time_s > lost_at_s + 3 and not session.state().waiting_for)
    camera.stop()
    assert totals(asdict(session.state())) == {"blue": 65, "black": 50}


def test_a_stream_that_refuses_is_named_without_its_password(spawn):
    camera = Camera()
    camera.stop()
    done = spawn("watch", camera.url, "--json")
    assert (done.code, SECRET in done.out + done.err) == (1, False)
    assert f"127.0.0.1:{camera.server_port}" in done.err


def test_a_slow_reader_of_a_live_source_skips_frames(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "BACKLOG_S", 0.1)
    clip = video_of(tmp_path / "clip.avi", np.zeros((64, 64, 3), np.uint8), frames=20)
    with closing(Source(str(clip), real_time=True)) as source:
        seen = [time.sleep(0.4) for frame in source.frames() if frame]
    assert len(seen) + source.dropped == 20
    assert source.dropped > 10
