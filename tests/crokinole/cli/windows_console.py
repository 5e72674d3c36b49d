"""Runs the command in a console like Windows', which is closed when standard input ends.

As Microsoft documents HandlerRoutine: handlers are called on a new thread, the newest first, and
the process is ended as soon as they return. A Ctrl-C comes first, which none of them may take.
"""

import os
import signal
import threading

from crokinole.cli import stopping
from crokinole.cli.main import main

CTRL_C_EVENT, CTRL_CLOSE_EVENT, KILLED = 0, 2, 58
handlers, console_lock = [], threading.Lock()


def set_handler(handler, add):
    with console_lock:
        (handlers.append if add else handlers.remove)(handler)


def close_console():
    os.read(0, 1)
    threading.Timer(60, os._exit, [KILLED]).start()  # Windows waits 5 s; a busy machine needs more
    with console_lock:
        for event in (CTRL_C_EVENT, CTRL_CLOSE_EVENT):
            any(handler(event) for handler in reversed(handlers))
    os._exit(KILLED)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    stopping.set_console_handler = set_handler
    threading.Thread(target=close_console, daemon=True).start()
    main()
