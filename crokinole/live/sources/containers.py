"""What a video file says of itself, where OpenCV does not pass it on."""

import os
import struct
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path
from typing import BinaryIO

_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free", b"skip")
_EBML_ID = b"\x1a\x45\xdf\xa3"


class Container(Enum):
    MP4 = auto()  # with QuickTime and 3GP
    MATROSKA = auto()  # with WebM
    AVI = auto()


def container_of(head: bytes) -> Container | None:
    """By a file's first twelve bytes."""
    if head[4:8] in _FIRST_BOXES:
        return Container.MP4
    if head.startswith(_EBML_ID):
        return Container.MATROSKA
    return Container.AVI if (head[:4], head[8:12]) == (b"RIFF", b"AVI ") else None


def stated_length_s(path: Path, nominal_s: float) -> float | None:
    """How long the pictures should last, or None if the file does not say.

    `nominal_s` is OpenCV's count of frames over its rate. That counts what a phone has trimmed
    off an MP4, and in other files may be the length of the sound.
    """
    with path.open("rb") as file:
        container, size_bytes = container_of(file.read(12)), file.seek(0, os.SEEK_END)
        try:
            if container is Container.MP4:
                return _video_track_s(file, size_bytes)
            if container is Container.MATROSKA:
                return nominal_s if _segment_end(file) > size_bytes else None
        except (struct.error, LookupError, ZeroDivisionError):  # a damaged header
            return None
    return nominal_s if container is Container.AVI else None


def _boxes(file: BinaryIO, start: int, end: int, kind: bytes) -> Iterator[tuple[int, int]]:
    """Where the content of each MP4 box of that kind starts and ends."""
    while start + 8 <= end:
        file.seek(start)
        size, found = struct.unpack(">I4s", file.read(8))
        if size == 1:
            (size,) = struct.unpack(">Q", file.read(8))
        if size < 8:
            return
        if found == kind:
            yield file.tell(), start + size
        start += size


def _header(file: BinaryIO, parent: tuple[int, int], kind: bytes) -> bytes:
    for start, end in _boxes(file, *parent, kind):
        return file.read(min(end - start, 128))
    raise LookupError(kind)


def _video_track_s(file: BinaryIO, size_bytes: int) -> float | None:
    """ISO 14496-12: a track's header has its length after edits. Version 1 has 64-bit times."""
    for movie in _boxes(file, 0, size_bytes, b"moov"):
        header = _header(file, movie, b"mvhd")
        (ticks_a_second,) = struct.unpack_from(">I", header, 20 if header[0] else 12)
        for track in _boxes(file, *movie, b"trak"):
            header = _header(file, track, b"tkhd")
            (ticks,) = struct.unpack_from(">28xq" if header[0] else ">20xi", header)
            if any(header[-8:]):  # width and height, which sound has not
                return ticks / ticks_a_second
    return None


def _segment_end(file: BinaryIO) -> int:
    """Matroska is a header and a segment, each an id, a size and the content."""
    end = 0
    for _ in range(2):
        file.seek(end + 4)
        first = file.read(1)
        length = 9 - first[0].bit_length()  # the leading zeros count the bytes that follow
        unknown = 2 ** (7 * length) - 1  # as a recorder writes that cannot go back
        size = int.from_bytes(first + file.read(length - 1)) & unknown
        end = file.tell() + (0 if size == unknown else size)
    return end
