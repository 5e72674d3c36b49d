"""Single key presses, without waiting and without Enter."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

OTHER_KEY = "\x1b"  # an arrow, a function key, or any other that is no plain character
SEQUENCE_WAIT_S = 0.05  # for a key's next byte, which over a network may come apart from the first
# The start of a key that has more to come: ECMA-48's control sequences, the Linux console's
# `ESC [ [`, and the `ESC O` of F1 to F4. With Alt, a second ESC may come first.
_UNFINISHED = re.compile(rb"\x1b+(\[\[|[\[O][0-?]*)?")


def windows_key(next_character: Callable[[], str]) -> str:
    """Windows gives a special key as a prefix and a letter: PageDown is no Q."""
    character = next_character()
    if character in ("\x00", "\xe0"):
        next_character()
        return OTHER_KEY
    return character


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def key_presses() -> Iterator[Callable[[], str]]:
        def next_character() -> str:
            return msvcrt.getch().decode("latin-1") if msvcrt.kbhit() else ""

        yield lambda: windows_key(next_character)

else:
    import select
    import termios
    import tty

    @contextmanager
    def key_presses() -> Iterator[Callable[[], str]]:
        terminal = sys.stdin.fileno()
        settings = termios.tcgetattr(terminal)
        tty.setcbreak(terminal)

        def next_byte(wait_s: float) -> bytes:
            ready, _, _ = select.select([terminal], [], [], wait_s)
            return os.read(terminal, 1) if ready else b""

        def pressed() -> str:
            """The next key; empty if none waits."""
            key = next_byte(0)
            while _UNFINISHED.fullmatch(key) and (more := next_byte(SEQUENCE_WAIT_S)):
                key += more
            return key.decode() if len(key) <= 1 and key.isascii() else OTHER_KEY

        try:
            yield pressed
        finally:
            termios.tcsetattr(terminal, termios.TCSADRAIN, settings)
