"""Frames with their times, from a video file, a camera, a stream, a browser or a trace."""

from pathlib import Path

from crokinole.live.sources.base import Frame, Source, SourceError
from crokinole.live.sources.camera import COMMAND_ADVICE, Webcam, device_of
from crokinole.live.sources.stream import Stream
from crokinole.live.sources.trace import Trace
from crokinole.live.sources.video import Video
from crokinole.live.trace_file import is_trace

__all__ = ["Frame", "Source", "SourceError", "open_source"]


def open_source(typed: str, *, real_time: bool = False) -> Source:
    """Whatever was typed at this computer's terminal. Never for what comes over the network."""
    if "://" in typed:
        return Stream(typed)
    if (device := device_of(typed)) is None:
        path = Path(typed)
        return (Trace if is_trace(path) else Video)(path, real_time=real_time)
    try:
        return Webcam(device)
    except SourceError as error:
        raise SourceError(f"{error} {COMMAND_ADVICE}") from None
