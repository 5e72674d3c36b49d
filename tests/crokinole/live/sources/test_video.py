"""A video file."""

import os
import shutil
import time
from contextlib import closing
from pathlib import Path

import pytest

from crokinole.live.sources import SourceError, backlog, open_source
from tests.cameras import video_of
from tests.crokinole.live.sources.frames import NOISE, first_frames

DATA = Path(__file__).parents[3] / "data"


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
