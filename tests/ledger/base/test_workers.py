"""Worker processes are killed at their limits, and replaced."""

import os
import threading
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import closing

import psutil
import pytest

from ledger.base.errors import LimitError
from ledger.base.workers import KilledError, Task, Workers

WHO = Task("os:getpid", (), 60)
ASLEEP = Task("time:sleep", (600,), 600)


@pytest.fixture
def workers():
    with closing(Workers(at_once=1, waiting=0)) as workers:
        yield workers


def test_a_worker_is_another_process_that_is_kept_and_a_fault_in_it_is_passed_on(workers):
    first = workers.run(WHO)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        workers.run(Task("builtins:divmod", (1, 0), 60))
    workers.run(Task("os:write", (1, b"chatter"), 60))
    assert os.getpid() != first == workers.run(WHO)


@pytest.mark.parametrize(
    ("task", "why"),
    [
        (ASLEEP._replace(seconds=0.05), "time"),
        (
            Task(
                "builtins:exec",
                ("import time; a = b'x' * 10**8; time.sleep(600)", {}),
                600,
                9 * 10**7,
            ),
            "memory",
        ),
        (Task("os:_exit", (1,), 60), "died"),
    ],
)
def test_a_task_past_a_limit_is_killed_and_its_worker_replaced(workers, task, why):
    first = psutil.Process(workers.run(WHO))
    with pytest.raises(KilledError, match=why):
        workers.run(task)
    first.wait(30)
    assert workers.run(Task("builtins:abs", (-2,), 60)) == 2


def test_a_task_can_be_stopped(workers):
    threading.Timer(0.1, (stop := threading.Event()).set).start()
    with pytest.raises(KilledError, match="stopped"):
        workers.run(ASLEEP, stop)


def test_one_task_too_many_is_refused_and_closing_ends_the_other(workers):
    workers.run(WHO)
    with ThreadPoolExecutor() as pool:
        both = [pool.submit(workers.run, ASLEEP) for _ in range(2)]
        wait(both, 60, FIRST_COMPLETED)
        while wait(both, 0.1).not_done:
            workers.close()
    assert {type(it.exception()) for it in both} == {LimitError, KilledError}
