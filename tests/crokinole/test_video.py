"""The video to share, its highlights, and `crokinole.watch`."""

import re
import subprocess
import time

import cv2
import numpy as np
import pytest
from imageio_ffmpeg import get_ffmpeg_exe
from PIL import Image, ImageDraw

import crokinole
from crokinole import samples
from crokinole.video.ffmpeg import Encoder
from crokinole.video.highlights import Highlights
from crokinole.video.scorebug import draw_caption
from scoring.events import EndRound
from tests.scoring.table import B, N, Table

BEEP_AT_S = 3.0
PLAYS = """video => new Promise((resolve) => {
    video.onerror = () => resolve(0);
    video.ontimeupdate = () => video.currentTime > 0.3 && resolve(video.videoWidth);
    video.muted = true;
    video.play();
})"""


def ffmpeg(*arguments):
    command = [get_ffmpeg_exe(), "-hide_banner", *map(str, arguments)]
    return subprocess.run(command, capture_output=True)


def described(path):
    return ffmpeg("-i", path).stderr.decode()


def length_s(path):
    capture, count = cv2.VideoCapture(str(path)), 0
    while capture.grab():
        count += 1
    return count / capture.get(cv2.CAP_PROP_FPS)


def beep_at_s(path):
    sound = np.frombuffer(
        ffmpeg("-i", path, *["-f", "s16le", "-ac", "1", "-ar", "8000", "-"]).stdout, np.int16
    )
    return np.flatnonzero(sound > 1500)[0] / 8000


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    """The sample's first shot, a 20, with a beep. It is upright, and of an odd width."""
    path = tmp_path_factory.mktemp("clip") / "it's a -clip.mkv"
    beep = f"-f lavfi -i sine=d=0.2,adelay={1000 * BEEP_AT_S:.0f}"
    pictures = "-vf format=yuv444p,crop=701:720:250:0,pad=701:900,scale=421:540 -preset ultrafast"
    ffmpeg("-t", 8.5, "-i", samples.CLIP, *beep.split(), *pictures.split(), path).check_returncode()
    return path


def test_the_video_and_its_highlights_have_sound_and_play_in_a_browser(cli, clip, tmp_path, visit):
    whole, best = tmp_path / "-whole: 1.mp4", tmp_path / "best.mp4"
    done = cli("watch", clip, "--json", "--annotate", whole, "--highlights", best)
    assert (done.code, "Red: open 20s 1 of 1 (100%)" in done.err) == (0, True)
    (shot,) = (event for event in done.lines if event["event"] == "shot")
    assert (shot["open"], shot["twenty"], shot["takeouts"]) == (True, True, 0)
    assert length_s(whole) == pytest.approx(8.5, abs=0.1)
    assert beep_at_s(whole) == pytest.approx(BEEP_AT_S, abs=0.05)
    assert 3 < length_s(best) < 6
    assert beep_at_s(best) == pytest.approx(BEEP_AT_S - (shot["time_s"] - 1.5), abs=0.12)
    for path in (whole, best):
        assert re.search("Video: h264 .*yuv420p.*Audio: aac", described(path), re.DOTALL)
        assert visit(path.as_uri()).locator("video").evaluate(PLAYS) == 420
    assert sorted(tmp_path.glob(".*")) == []


def test_a_killed_run_leaves_a_video_that_plays(command, clip, tmp_path):
    saved = tmp_path / "cut.mp4"
    arguments = ["watch", str(clip), "--json", "--real-time", "--annotate", str(saved)]
    with subprocess.Popen([*command, *arguments], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.kill()
    give_up_at_s = time.monotonic() + 30
    while not (saved.exists() and b"mfra" in saved.read_bytes()[-4096:]):  # the closing index
        assert time.monotonic() < give_up_at_s
        time.sleep(0.1)
    assert 3 < length_s(saved) < 8.5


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


def test_highlights_are_twenties_multiple_take_outs_and_round_ends():
    table, highlights, times_s = Table(discs=9), Highlights(), []
    table.has_a_target = False

    def shoot(*shot, **how):
        table.wait(10)
        times_s.append(table.time_s)
        known, disc = len(table.events), table.shoot(*shot, **how)
        for event in table.events[known:]:
            highlights.note(event, table.time_s)
        return disc

    table.lift(shoot(B, 20))
    two = shoot(N, 15), shoot(N, 10)
    shoot(N, 5, takes_out=[shoot(B, 5, takes_out=two)])
    table.lift(shoot(B, 20, foul=True))
    shoot(N, 5)
    table.tell(EndRound())
    highlights.note(table.events[-1], table.time_s)
    shown = [any(start < at < end for start, end in highlights.spans_s()) for at in times_s]
    assert shown == [True, False, False, True, False, False, True]


@pytest.mark.parametrize("size_wh", [(1280, 720), (720, 1280), (180, 320)])
def test_a_caption_stays_inside_any_frame(size_wh):
    layer = Image.new("RGBA", size_wh)
    draw_caption(ImageDraw.Draw(layer), size_wh, f"Foul by {'W' * 90}: " + "a miss, " * 40)
    left, top, right, bottom = layer.getbbox()
    assert 0 < left < right < size_wh[0]
    assert size_wh[1] / 2 < top < bottom < size_wh[1]


def test_the_api_yields_what_the_command_prints(cli, clip):
    events = list(crokinole.watch(clip, discs=4))
    kinds = crokinole.ShotReport, crokinole.ScoreReport, crokinole.RoundEndReport
    assert tuple(map(type, events)) == kinds
    printed = cli("watch", clip, "--json", "--discs", 4).lines
    assert [(e.event, e.time_s, e.caption) for e in events] == [
        (e["event"], e["time_s"], e["caption"]) for e in printed
    ]
    with pytest.raises(crokinole.InputError, match="classic"):
        crokinole.watch(clip, rules="mine")
    with pytest.raises(crokinole.CrokinoleError, match="no video"):
        next(crokinole.watch("gone.mp4"))
