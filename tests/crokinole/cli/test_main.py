"""What holds for every command."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from tests.support import PLAIN

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def test_a_place_that_cannot_be_written(cli):
    done = cli("score", PLAIN, "--annotate", PLAIN)
    assert done.code == 1
    assert "Cannot write" in done.err


def test_a_console_with_no_colour_and_no_utf8(spawn, tmp_path):
    photo = shutil.copy(PLAIN, tmp_path / "\u56fe.jpg")
    done = spawn("score", photo, env={"PYTHONIOENCODING": "ascii"})
    assert done.code == 0
    assert "blue wins" in done.out
    assert "\x1b" not in done.out
    forced = {"FORCE_COLOR": "1", "TERM": "xterm"}
    assert "31m" in spawn("game", "show", env=forced).err
    assert "31m" not in spawn("game", "show", env=forced | {"NO_COLOR": "1"}).err


@posix_only
@pytest.mark.parametrize("ending", ["closed pipe", "ctrl-c"])
def test_a_closed_pipe_and_ctrl_c_end_quietly(command, ending):
    with subprocess.Popen(
        [*command, "score", *[str(PLAIN)] * 300, "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline()
        if ending == "ctrl-c":
            os.kill(process.pid, signal.SIGINT)
        else:
            process.stdout.close()
        assert process.stderr.read().strip() == b""
        assert process.wait(60) != 0


def test_the_version(cli):
    assert cli("--version").out.startswith("crokinole 0.")
