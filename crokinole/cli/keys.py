"""Single key presses, without waiting and without Enter."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def key_presses() -> Iterator[Callable[[], str]]:
        yield lambda: msvcrt.getwch() if msvcrt.kbhit() else ""

else:
    import select
    import termios
    import tty

    @contextmanager
    def key_presses() -> Iterator[Callable[[], str]]:
        terminal = sys.stdin.fileno()
        settings = termios.tcgetattr(terminal)
        tty.setcbreak(terminal)

        def pressed() -> str:
            ready, _, _ = select.select([terminal], [], [], 0)
            return os.read(terminal, 1).decode(errors="ignore") if ready else ""

        try:
            yield pressed
        finally:
            termios.tcsetattr(terminal, termios.TCSADRAIN, settings)
