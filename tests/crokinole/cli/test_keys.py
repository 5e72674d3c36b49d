"""Single key presses."""

import os
import sys

import pytest

from crokinole.cli.keys import OTHER_KEY, key_presses, windows_key

SPECIAL_KEYS = {
    "Shift-Up": "\x1b[1;2A",
    "PageUp": "\x1b[5~",
    "F2": "\x1bOQ",
    "Shift-F2": "\x1bO2Q",
    "F5 on the Linux console": "\x1b[[E",
    "Shift-Delete in rxvt": "\x1b[3$",
    "Alt-q": "\x1bq",
    "Alt-PageUp": "\x1b\x1b[5~",
}


@pytest.mark.skipif(sys.platform == "win32", reason="no pseudo-terminal")
@pytest.mark.parametrize("name", SPECIAL_KEYS)
def test_a_special_key_is_one_key_and_no_command(monkeypatch, name):
    keyboard, terminal = os.openpty()
    with open(keyboard, "wb", 0) as typing, open(terminal) as stdin:  # noqa: PTH123
        monkeypatch.setattr(sys, "stdin", stdin)
        with key_presses() as pressed:
            typing.write(f"1{SPECIAL_KEYS[name]}u.".encode())
            assert list(filter(None, iter(pressed, "."))) == ["1", OTHER_KEY, "u"]


def test_a_special_key_on_windows_is_no_command():
    page_down_then_u = iter("\xe0Qu")
    assert [windows_key(page_down_then_u.__next__) for _ in range(2)] == [OTHER_KEY, "u"]
