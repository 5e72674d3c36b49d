"""Stand-ins for what gives frames: a file, a webcam and a camera on the network."""

import struct
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np

SECRET = "s3cret"
YUYV = cv2.VideoWriter.fourcc(*"YUYV")


def frame_of(clip):
    return cv2.VideoCapture(str(clip)).read()[1]


def video_of(path, bgr, frames=12, codec="MJPG", fps=10):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), fps, bgr.shape[1::-1])
    for _ in range(frames):
        writer.write(bgr)
    writer.release()
    return path


def until(done, limit_s=90):
    """Waits for `done` to give something true, and gives that."""
    deadline_s = time.monotonic() + limit_s
    while not (outcome := done()):
        assert time.monotonic() < deadline_s
        time.sleep(0.02)
    return outcome


class Webcam:
    """`cv2.VideoCapture` on a typical V4L2 webcam: at 720p, 10 frames a second unless in MJPG."""

    devices = (0, "/dev/video0", "/dev/v4l/by-id/usb-cam-video-index0")
    name = "Table Cam"
    empty_buffers = ()
    bgr = None

    def __init__(self, device, backend=cv2.CAP_ANY):
        self.is_open, self.count = device in self.devices, 0
        self.takes_settings = isinstance(device, int) or backend == cv2.CAP_V4L2
        self.settings = {
            cv2.CAP_PROP_FOURCC: YUYV,
            cv2.CAP_PROP_FRAME_WIDTH: 640,
            cv2.CAP_PROP_FRAME_HEIGHT: 480,
            cv2.CAP_PROP_FPS: 30,
        }

    def set(self, setting, value):
        if self.takes_settings:
            self.settings[setting] = value
            is_raw = self.get(cv2.CAP_PROP_FOURCC) == YUYV
            most = 10 if is_raw and self.get(cv2.CAP_PROP_FRAME_WIDTH) > 640 else 30
            self.settings[cv2.CAP_PROP_FPS] = min(self.get(cv2.CAP_PROP_FPS), most)

    def get(self, setting):
        if setting == cv2.CAP_PROP_POS_MSEC:
            return 86_400_000 + 1000 * self.count / self.get(cv2.CAP_PROP_FPS)
        return self.settings.get(setting, 0)

    def read(self):
        if not self.is_open:
            return False, None
        time.sleep(1 / self.get(cv2.CAP_PROP_FPS))
        self.count += 1
        if self.count in self.empty_buffers:
            cv2.imdecode(np.zeros(0, np.uint8), cv2.IMREAD_COLOR)  # raises, as inside `read`
        size = self.get(cv2.CAP_PROP_FRAME_HEIGHT), self.get(cv2.CAP_PROP_FRAME_WIDTH), 3
        return True, np.zeros(size, np.uint8) if self.bgr is None else self.bgr

    def release(self):
        self.is_open = False


def batch(*frames):
    """What a phone sends of these (time in seconds, picture or bytes) pairs."""
    jpegs = [
        (
            1000 * time_s,
            sent if isinstance(sent, bytes) else cv2.imencode(".jpg", sent)[1].tobytes(),
        )
        for time_s, sent in frames
    ]
    return b"".join(struct.pack(">dI", time_ms, len(jpeg)) + jpeg for time_ms, jpeg in jpegs)


def jpeg_part(bgr):
    jpeg = cv2.imencode(".jpg", bgr)[1].tobytes()
    return b"--f\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (
        len(jpeg),
        jpeg,
    )


class StreamServer(ThreadingHTTPServer):
    """On loopback. Each client gets the `chunks`, one every `every_s`, and none while stalled."""

    def __init__(
        self, chunks, every_s=0.05, kind="multipart/x-mixed-replace; boundary=f", port=0, tls=None
    ):
        self.stalled, self.stopped, self.requests = False, threading.Event(), 0

        class Handler(BaseHTTPRequestHandler):
            def do_GET(handler):
                self.requests += 1
                handler.send_response(200)
                handler.send_header("Content-Type", kind)
                handler.end_headers()
                started_s = time.monotonic()
                for count, chunk in enumerate(chunks):
                    if self.stopped.wait(started_s + count * every_s - time.monotonic()):
                        return
                    handler.wfile.write(b"" if self.stalled else chunk)

            def log_message(*_):
                pass

        super().__init__(("127.0.0.1", port), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://ann:{SECRET}@127.0.0.1:{self.server_port}/video"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def handle_error(self, *_):
        pass

    def __exit__(self, *_):
        self.stopped.set()
        self.shutdown()
        self.server_close()
