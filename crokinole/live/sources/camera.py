"""A camera of this computer."""

import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import islice, pairwise
from statistics import median

import cv2

from crokinole.live.sources.base import SourceError
from crokinole.live.sources.capture import LiveCapture

CAMERAS_TRIED = 8
TIMED_FRAMES = 12
CAMERA_ADVICE = (
    "Check that it is plugged in, that no other program is using it, and that this terminal has "
    "permission to use a camera. `crokinole cameras` lists those that open; "
    "`crokinole demo --live` needs none."
)


def device_of(typed: str) -> int | str | None:
    """A camera's number or its path on Linux; None for anything else."""
    if typed.isdecimal() and len(typed) < 4:
        return int(typed)
    return typed if typed.startswith(("/dev/video", "/dev/v4l/")) else None


class Camera(LiveCapture):
    def __init__(self, device: int | str) -> None:
        self._device, name = device, f"camera {device}"
        failure = f"Cannot open {name}. {CAMERA_ADVICE}"
        if sys.platform == "darwin":
            failure += " If macOS has just asked for permission, run the command again."
        super().__init__(name, is_live=True, failure=failure)

    def _open(self) -> cv2.VideoCapture:
        # Given a path, OpenCV tries FFmpeg first, which takes no settings.
        backend = cv2.CAP_V4L2 if isinstance(self._device, str) else cv2.CAP_ANY
        capture, mjpg = cv2.VideoCapture(self._device, backend), cv2.VideoWriter.fourcc(*"MJPG")
        for setting, value in (
            (cv2.CAP_PROP_FOURCC, mjpg),  # V4L2 keeps the rate that it granted to the old format
            (cv2.CAP_PROP_FRAME_WIDTH, 1280),
            (cv2.CAP_PROP_FRAME_HEIGHT, 720),
            (cv2.CAP_PROP_FPS, 60),
            (cv2.CAP_PROP_FOURCC, mjpg),  # on Windows, the other settings reset it
        ):
            capture.set(setting, value)
        return capture


def list_cameras() -> Iterator[dict[str, int]]:
    """Those that open, with the size and the rate that really arrive."""
    for index in range(CAMERAS_TRIED):
        try:
            camera = Camera(index)
        except SourceError:
            continue
        with closing(camera):
            # The count takes in the waits, so a camera that stalls cannot hold up the list.
            frames = list(filter(None, islice(camera.frames(), TIMED_FRAMES)))
        height, width = frames[0].bgr.shape[:2]
        steps_s = [after.time_s - before.time_s for before, after in pairwise(frames)]
        fps = round(1 / median(steps_s)) if steps_s else 0
        yield {"index": index, "width": width, "height": height, "fps": fps}
