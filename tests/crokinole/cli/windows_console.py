"""Runs a block in a console like Windows', and closes it with the event in its argument.

As Microsoft documents HandlerRoutine: handlers are called on a new thread, the newest first, and
the process is ended as soon as they return. A Ctrl-C comes first, which none of them may take.
"""

import os
import signal
import sys
import threading
import time
from contextlib import suppress

from crokinole.cli import stopping

CTRL_C_EVENT, KILLED = 0, 58
handlers, console_lock = [], threading.Lock()


def set_handler(handler, add):
    with console_lock:
        (handlers.append if add else handlers.remove)(handler)


def close_console():
    with console_lock:
        for event in (CTRL_C_EVENT, int(sys.argv[1])):
            print("event", event, flush=True)
            any(handler(event) for handler in reversed(handlers))
    os._exit(KILLED)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    stopping.set_console_handler = set_handler
    with suppress(KeyboardInterrupt), stopping.stopping_in_good_order(lambda: print("held")):
        threading.Thread(target=close_console, daemon=True).start()
        while True:
            time.sleep(0.01)
    time.sleep(0.1)  # as a video takes to be finished
    print("finished")
