"""A closed terminal, or the page, ends a command as Ctrl-C does: unfinished rounds are held."""

import _thread
import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

STOP_SIGNALS = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP")]
# Windows sends neither of those. It calls a handler with one of these, on a thread of its own.
CTRL_BREAK_EVENT, CTRL_CLOSE_EVENT = 1, 2
# BOOL HandlerRoutine(DWORD). 64-bit Windows has only one calling convention.
_HandlerRoutine = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_uint32)

set_console_handler: Callable[[object, bool], int] | None = None
if sys.platform == "win32":
    set_console_handler = ctypes.windll.kernel32.SetConsoleCtrlHandler


@contextmanager
def stopping_in_good_order(hold_rounds: Callable[[], None]) -> Iterator[None]:
    with ExitStack() as stack:
        for stop in STOP_SIGNALS:
            if signal.getsignal(stop) is signal.SIG_DFL:  # and not ignored, as under `nohup`
                signal.signal(stop, signal.default_int_handler)
                stack.callback(signal.signal, stop, signal.SIG_DFL)
        if set_console_handler:
            stack.enter_context(_handling_the_console(set_console_handler, hold_rounds))
        yield


def stop_from_another_thread() -> None:
    """Within `stopping_in_good_order`. Not by SIGINT, which a job in the background ignores."""
    _thread.interrupt_main(signal.SIGTERM)


@contextmanager
def _handling_the_console(
    set_handler: Callable[[object, bool], int], hold_rounds: Callable[[], None]
) -> Iterator[None]:
    is_closing = threading.Event()

    @_HandlerRoutine
    def handle(event: int) -> bool:
        if event not in (CTRL_BREAK_EVENT, CTRL_CLOSE_EVENT):
            return False  # Ctrl-C is Python's
        is_closing.set()
        hold_rounds()  # first, for Windows allows five seconds, and the page may take three to stop
        _thread.interrupt_main()
        return threading.Event().wait()  # for ever: Windows ends the process when this returns

    set_handler(handle, True)
    try:
        yield
    finally:
        if not is_closing.is_set():  # removing a handler may wait for it to return
            set_handler(handle, False)
