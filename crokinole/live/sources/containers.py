"""What a video file says of itself, where OpenCV does not pass it on."""

import os
import struct
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path
from typing import BinaryIO, NamedTuple

_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free", b"skip")
_EBML_ID = b"\x1a\x45\xdf\xa3"
_BOX_HEADER = struct.Struct(">I4s")  # its size, with this header, and its kind
_LARGE_SIZE_FOLLOWS = 1
_MAX_HEADER_BYTES = 128  # a movie's has 112 at most, and a track's 96
# Where these fields stand, by a header's version, which is its first byte.
_TIMESCALE = {0: ">12xI", 1: ">20xI"}
_DURATION = {0: ">20xi", 1: ">28xq"}


class _Span(NamedTuple):
    """Of a file's bytes."""

    start: int
    end: int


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
    if head.startswith(b"RIFF") and head[8:12] == b"AVI ":
        return Container.AVI
    return None


def stated_length_s(path: Path, nominal_s: float | None) -> float | None:
    """How long the pictures should last, or None if the file does not say.

    `nominal_s` is OpenCV's count of frames over its rate. That counts what a phone has trimmed
    off an MP4, and in other files may be the length of the sound.
    """
    with path.open("rb") as file:
        container = container_of(file.read(12))
        size_bytes = file.seek(0, os.SEEK_END)
        try:
            if container is Container.MP4:
                return _video_track_s(file, size_bytes)
            if container is Container.MATROSKA:
                is_truncated = _segment_end(file) > size_bytes
                return nominal_s if is_truncated else None
        except (struct.error, LookupError, ZeroDivisionError):  # a damaged header
            return None
    return nominal_s if container is Container.AVI else None


def _boxes(file: BinaryIO, parent: _Span, kind: bytes) -> Iterator[_Span]:
    """The content of each MP4 box of that kind."""
    start = parent.start
    while start + _BOX_HEADER.size <= parent.end:
        file.seek(start)
        size, found = _BOX_HEADER.unpack(file.read(_BOX_HEADER.size))
        if size == _LARGE_SIZE_FOLLOWS:
            (size,) = struct.unpack(">Q", file.read(8))
        if size < _BOX_HEADER.size:
            return
        if found == kind:
            yield _Span(file.tell(), start + size)
        start += size


def _header(file: BinaryIO, parent: _Span, kind: bytes) -> bytes:
    for box in _boxes(file, parent, kind):
        return file.read(min(box.end - box.start, _MAX_HEADER_BYTES))
    raise LookupError(kind)


def _video_track_s(file: BinaryIO, size_bytes: int) -> float | None:
    """ISO 14496-12: a track's header has its length after edits, in the movie's ticks."""
    for movie in _boxes(file, _Span(0, size_bytes), b"moov"):
        movie_header = _header(file, movie, b"mvhd")
        (ticks_a_second,) = struct.unpack_from(_TIMESCALE[movie_header[0]], movie_header)
        for track in _boxes(file, movie, b"trak"):
            track_header = _header(file, track, b"tkhd")
            (ticks,) = struct.unpack_from(_DURATION[track_header[0]], track_header)
            if any(track_header[-8:]):  # width and height, which sound has not
                return ticks / ticks_a_second
    return None


def _segment_end(file: BinaryIO) -> int:
    """Matroska is two elements: a header, and a segment that holds all the rest."""
    header_end = _element_end(file, 0)
    return _element_end(file, header_end)


def _element_end(file: BinaryIO, start: int) -> int:
    """An EBML element is an id, a size of variable length, and the content."""
    file.seek(start + len(_EBML_ID))
    first = file.read(1)
    more_bytes = 8 - first[0].bit_length()  # its leading zeros count the bytes that follow
    all_ones = 2 ** (7 * (1 + more_bytes)) - 1
    size = int.from_bytes(first + file.read(more_bytes)) & all_ones
    if size == all_ones:  # unknown, as a recorder writes that cannot go back
        return file.tell()
    return file.tell() + size
