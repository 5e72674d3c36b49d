"""A clip as Chromium's fake camera, which plays a Y4M file from the start when it is opened."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np


def camera_flags(y4m: Path) -> list[str]:
    return ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={y4m}"]


def decoded(clip: Path) -> Iterator[np.ndarray]:
    capture = cv2.VideoCapture(str(clip))
    while (frame := capture.read()[1]) is not None:
        yield frame


def padded(frames: Iterable[np.ndarray], before: int, after: int) -> Iterator[np.ndarray]:
    """With the first and the last frame held, for the time to aim and for the round to end."""
    rest = iter(frames)
    yield from [bgr := next(rest)] * (before + 1)
    for bgr in rest:
        yield bgr
    yield from [bgr] * after


def write_y4m(path: Path, frames: Iterable[np.ndarray], fps: int) -> None:
    with path.open("wb") as file:
        for bgr in frames:
            if not file.tell():
                height, width = bgr.shape[:2]
                file.write(f"YUV4MPEG2 W{width} H{height} F{fps}:1 Ip A1:1 C420\n".encode())
            file.write(b"FRAME\n" + cv2.cvtColor(bgr, cv2.COLOR_BGR2YUV_I420).tobytes())
