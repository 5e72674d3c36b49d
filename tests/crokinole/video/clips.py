"""Making and inspecting videos."""

import subprocess

from imageio_ffmpeg import get_ffmpeg_exe

from crokinole import samples

BEEP_AT_S = 3.0


def ffmpeg(*arguments):
    command = [get_ffmpeg_exe(), "-hide_banner", *map(str, arguments)]
    return subprocess.run(command, capture_output=True)


def described(path):
    return ffmpeg("-i", path).stderr.decode()


def beeping_clip(folder):
    """The sample's first shot, a 20, with a beep. It is upright, and of an odd width."""
    path = folder / "it's a -clip.mkv"
    beep = f"-f lavfi -i sine=d=0.2,adelay={1000 * BEEP_AT_S:.0f}"
    pictures = "-vf format=yuv444p,crop=701:720:250:0,pad=701:900,scale=421:540 -preset ultrafast"
    ffmpeg("-t", 8.5, "-i", samples.CLIP, *beep.split(), *pictures.split(), path).check_returncode()
    return path
