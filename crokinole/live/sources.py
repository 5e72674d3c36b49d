"""Frames with their times, from a video file, a camera or a network stream."""

import hashlib
import os
import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, Full, Queue

import cv2
import numpy as np

from crokinole.photo import Photo, is_photo
from scoring.errors import CrokinoleError, InputError

OPEN_TIMEOUT_MS = 5000
STALL_MS = 3000
RECONNECT_S = 1.0
BACKLOG_S = 0.4  # frames wait at most this long while a rest is measured; older ones are dropped
MAX_WAITING_FRAMES = 24
CAMERAS_TRIED = 8
DIGEST_SAMPLES, SAMPLE_BYTES = 16, 2**18
STREAM_SCHEMES = ("rtsp", "rtsps", "http", "https")
CAMERA_ADVICE = (
    "Check that it is plugged in, that no other program is using it, and that this terminal has "
    "permission to use a camera. `crokinole cameras` lists those that open; "
    "`crokinole demo --live` needs none."
)


class SourceError(CrokinoleError):
    """A camera, stream or video gives no frames."""


@dataclass(frozen=True, eq=False)
class Frame:
    bgr: np.ndarray
    time_s: float


def display_name(source: str) -> str:
    """A stream's address without the parts that may hold a password: all but its host."""
    scheme, found, rest = source.partition("://")
    if not found:  # perhaps an address whose scheme was left out
        return (
            f"camera {source}" if source.isdecimal() else re.sub(r"[^/\\:]+:[^\\].*@", "", source)
        )
    # With an @ after a ?, either could be part of a password.
    if "@" in rest.partition("?")[2]:
        return "the stream"
    return f"{scheme}://{re.split('[/?#]', rest.rpartition('@')[2])[0]}"


def video_digest(source: str) -> str | None:
    """Tells one video file from another by its size and a few samples. None for what is live."""
    if not os.path.isfile(source):  # noqa: PTH113
        return None
    try:
        with Path(source).open("rb") as file:
            size_bytes = file.seek(0, os.SEEK_END)
            digest = hashlib.sha256(str(size_bytes).encode())
            for sample in range(DIGEST_SAMPLES):
                file.seek(size_bytes * sample // DIGEST_SAMPLES)
                digest.update(file.read(SAMPLE_BYTES))
    except OSError:  # `Source` says what is wrong with it
        return None
    return digest.hexdigest()


def open_camera(index: int) -> cv2.VideoCapture:
    capture = cv2.VideoCapture(index)
    for setting, value in (
        (cv2.CAP_PROP_FRAME_WIDTH, 1280),
        (cv2.CAP_PROP_FRAME_HEIGHT, 720),
        (cv2.CAP_PROP_FPS, 60),
        (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")),  # last: the others reset it
    ):
        capture.set(setting, value)
    return capture


def list_cameras() -> Iterator[dict[str, int]]:
    for index in range(CAMERAS_TRIED):
        capture = open_camera(index)
        got, bgr = capture.read()
        fps = round(capture.get(cv2.CAP_PROP_FPS))
        capture.release()
        if got:
            yield {"index": index, "width": bgr.shape[1], "height": bgr.shape[0], "fps": fps}


def _prepared(capture: cv2.VideoCapture, bgr: np.ndarray) -> np.ndarray:
    """With square pixels, and no more of them than a photo is given."""
    wide, tall = capture.get(cv2.CAP_PROP_SAR_NUM), capture.get(cv2.CAP_PROP_SAR_DEN)
    if wide > 0 and tall > 0 and wide != tall:
        if capture.get(cv2.CAP_PROP_ORIENTATION_META) % 180:  # the ratio is of the unturned frame
            wide, tall = tall, wide
        bgr = cv2.resize(bgr, None, fx=max(wide / tall, 1), fy=max(tall / wide, 1))
    return Photo.from_array(bgr).bgr


class Source:
    """Opens on the calling thread, as macOS needs, and reads on its own.

    A file is read as fast as it is taken, unless `real_time` plays it like a camera.
    """

    def __init__(self, source: str, *, real_time: bool = False) -> None:
        self._source, self.name = source, display_name(source)
        self._is_stream = "://" in source
        self._is_camera = source.isdecimal() and len(source) < 4
        self._is_file = not (self._is_stream or self._is_camera or source.startswith("/dev/video"))
        self.is_live = real_time or not self._is_file
        self.connected = True
        self.dropped = 0
        self._check()
        capture = self._open()
        got, first = capture.read()
        if not got:
            capture.release()
            raise SourceError(self._failure())
        rate = capture.get(cv2.CAP_PROP_FPS)
        self.fps = rate if 1 <= rate <= 240 else 30.0
        self._queue: Queue[tuple[Frame, float] | None] = Queue(
            MAX_WAITING_FRAMES if self.is_live else 8
        )
        self._closed = threading.Event()
        self._reader = threading.Thread(target=self._read, args=(capture, first), daemon=True)
        self._reader.start()

    def _check(self) -> None:
        if self._is_stream and self._source.partition(":")[0].lower() not in STREAM_SCHEMES:
            raise InputError("A stream's address starts with rtsp://, http:// or https://.")
        if self._is_file and not Path(self._source).is_file():
            raise SourceError(
                f"There is no video {self.name}. Give a camera's number, a stream's address "
                "starting with rtsp:// or http://, or a video file."
            )
        if self._is_file and is_photo(Path(self._source)):
            raise SourceError(f"{self.name} is a photo. Use `crokinole score` for it.")

    def _failure(self) -> str:
        if self._is_file:
            return f"{self.name} cannot be read as a video. Check that it plays, or save it as MP4."
        if self._is_stream:
            return f"No picture comes from {self.name}. Check its address, password and network."
        mac = " If macOS has just asked for permission, run the command again."
        return f"Cannot open {self.name}. {CAMERA_ADVICE}{mac * (sys.platform == 'darwin')}"

    def _open(self) -> cv2.VideoCapture:
        if self._is_camera:
            return open_camera(int(self._source))
        if not (self._is_file or self._is_stream):
            return cv2.VideoCapture(self._source)
        limits = [
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
            OPEN_TIMEOUT_MS,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC,
            STALL_MS,
        ]
        # Made absolute, so that FFmpeg takes no part of a file's name for a protocol.
        address = self._source if self._is_stream else str(Path(self._source).absolute())
        capture = cv2.VideoCapture(address, cv2.CAP_FFMPEG, limits)
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        return capture

    def _read(self, capture: cv2.VideoCapture, bgr: np.ndarray | None) -> None:
        started_s, time_s = time.monotonic(), -1.0
        try:
            while not self._closed.is_set():
                if bgr is not None:
                    time_s = self._timed(capture, time_s, time.monotonic() - started_s)
                    self._offer(Frame(_prepared(capture, bgr), time_s))
                elif self._is_file:
                    break
                else:
                    capture.release()
                    self.connected = False
                    if self._closed.wait(RECONNECT_S):
                        break
                    capture = self._open()
                got, bgr = capture.read()
                bgr, self.connected = bgr if got else None, got or self._is_file
        finally:
            capture.release()
            self._offer(None)

    def _timed(self, capture: cv2.VideoCapture, last_s: float, clock_s: float) -> float:
        """A file's own timestamps, since rates vary; the clock's for what is live."""
        if not self._is_file:
            return max(clock_s, last_s + 1e-3)
        time_s = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        time_s = time_s if time_s > last_s else last_s + 1 / self.fps
        if self.is_live:
            self._closed.wait(time_s - clock_s)
        return time_s

    def _offer(self, frame: Frame | None) -> None:
        while not self._closed.is_set():
            try:
                self._queue.put(
                    (frame, time.monotonic()) if frame else None, not self.is_live, timeout=0.1
                )
                return
            except Full:
                if self.is_live:
                    with suppress(Empty):
                        self._queue.get_nowait()
                    self.dropped += 1

    def frames(self) -> Iterator[Frame | None]:
        """Each frame in turn, and None now and then while none comes."""
        while True:
            try:
                item = self._queue.get(timeout=0.2)
            except Empty:
                yield None
                continue
            if item is None:
                return
            if self.is_live and time.monotonic() - item[1] > BACKLOG_S:
                self.dropped += 1
            else:
                yield item[0]

    def close(self) -> None:
        self._closed.set()
        self._reader.join((OPEN_TIMEOUT_MS + STALL_MS) / 1000)
