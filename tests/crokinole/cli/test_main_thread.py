import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from crokinole.cli.main_thread import MainThreadQueue
from scoring.errors import CrokinoleError


def test_a_call_is_made_on_this_thread_and_its_outcome_goes_back():
    queue = MainThreadQueue()
    with ThreadPoolExecutor(1) as other:
        where = other.submit(queue.call, threading.current_thread)
        failure = other.submit(queue.call, lambda: 1 / 0)
        queue.run_one(30)
        queue.run_one(30)
    assert where.result() is threading.current_thread()
    assert isinstance(failure.exception(), ZeroDivisionError)


def test_nobody_waits_on_a_closed_queue():
    queue = MainThreadQueue()
    queue.close()
    with pytest.raises(CrokinoleError, match="stopping"):
        queue.call(print)
