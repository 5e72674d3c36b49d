"""Writing a video."""

import numpy as np
import pytest

from crokinole import samples
from crokinole.video.ffmpeg import Encoder
from tests.crokinole.video.clips import described, ffmpeg


@pytest.mark.parametrize(
    ("suffix", "codec"), [(".avi", "mjpeg"), (".MOV", "h264"), (".mkv", "h264")]
)
def test_each_container_keeps_the_colours(tmp_path, suffix, codec):
    path, red = tmp_path / f"a{suffix}", np.full((720, 64, 3), (40, 44, 190), np.uint8)
    encoder = Encoder(path, (64, 720), 10, samples.CLIP)  # which has no sound
    for _ in range(5):
        encoder.write(red)
    encoder.close()
    decoded = ffmpeg("-i", path, *["-f", "rawvideo", "-pix_fmt", "bgr24", "-"]).stdout
    assert f"Video: {codec}" in described(path)
    assert (
        np.abs(np.frombuffer(decoded, np.uint8).reshape(5, *red.shape) - red.astype(int)).max() < 5
    )


def test_a_video_that_cannot_be_written_is_refused_before_any_work(cli, tmp_path):
    (tmp_path / "file").touch()
    for options, words in [
        (["--highlights", "best.gif"], "ending in .mp4"),
        (["--annotate", tmp_path / "a.mp4", "--highlights", tmp_path / "a.mp4"], "same file"),
        (["--highlights", tmp_path / "file" / "a.mp4"], "Cannot write"),
    ]:
        done = cli("watch", samples.CLIP, "--json", *options)
        assert (bool(done.code), done.out, words in done.err) == (True, "", True)
