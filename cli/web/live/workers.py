"""Worker processes for the solver's searches, which would otherwise slow every other request."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from commands.searches import Search
from ledger.errors import LimitError, StoreError
from ledger.limits import MAX_SEARCHES, MAX_SEARCHES_WAITING, SEARCH_WAIT_SECONDS

_GRACE_SECONDS = 10  # For a search to notice that its time is up.
_AGAIN = "Nothing was recorded. Try again in a moment."


class Workers:
    """Started when first needed, and kept. A pool from the library cannot stop one that hangs."""

    def __init__(
        self,
        at_once: int | None = None,
        waiting: int = MAX_SEARCHES_WAITING,
        grace: float = _GRACE_SECONDS,
    ) -> None:
        # Two at least, so that one long search does not keep a hint waiting.
        at_once = at_once or min(max((os.cpu_count() or 1) - 1, 2), MAX_SEARCHES)
        self._turns = threading.Semaphore(at_once)
        self._places = threading.Semaphore(at_once + waiting)  # Each holds a thread of the server.
        self._grace = grace
        self._lock = threading.Lock()
        self._all: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._is_closed = False

    def run(self, search: Search) -> Any:
        with _holding(self._places, 0), _holding(self._turns, SEARCH_WAIT_SECONDS):
            for _ in range(2):  # A worker may have died, even while it was idle.
                with suppress(EOFError, OSError), self._worker() as worker:
                    return worker.run(search, search.seconds + self._grace)
        raise StoreError("The solver stopped before it had an answer.", _AGAIN)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for worker in self._all:
                worker.stop()

    @contextmanager
    def _worker(self) -> Iterator["_Worker"]:
        with self._lock:
            if self._is_closed:
                raise StoreError("The server is stopping.", "Nothing was recorded.")
            worker = self._idle.pop() if self._idle else _Worker()
            self._all.add(worker)
        try:
            yield worker
        except BaseException:
            with self._lock:
                self._all.remove(worker)
                worker.stop()
            raise
        with self._lock:
            self._idle.append(worker)


@contextmanager
def _holding(semaphore: threading.Semaphore, seconds: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=seconds):
        raise LimitError("The solver is busy with other levels.", _AGAIN)
    try:
        yield
    finally:
        semaphore.release()


class _Worker:
    def __init__(self) -> None:
        # Windows can only spawn, and elsewhere a fork would copy the server's locks and sockets.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=[theirs], daemon=True)
        with theirs:
            self._process.start()
        self._is_ready = False

    def run(self, search: Search, seconds: float) -> Any:
        if not self._is_ready:  # Until it is, sending a big board could block for ever.
            self._is_ready = self._received(SEARCH_WAIT_SECONDS)
        self._pipe.send(search)
        result, error = self._received(seconds)
        if error:
            raise RuntimeError(f"The search failed: {error}")
        return result

    def stop(self) -> None:
        self._process.kill()
        self._process.join()

    def _received(self, seconds: float) -> Any:
        # On Windows, the pipe of a worker that dies as it starts is never closed.
        ready = wait([self._pipe, self._process.sentinel], seconds)
        if not ready:
            raise LimitError("The solver took too long, and was stopped.", _AGAIN)
        if self._pipe not in ready:
            raise EOFError
        return self._pipe.recv()


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops us.
    if sys.platform != "win32":
        os.nice(5)  # Where cores are few, a tap comes first.
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    with suppress(EOFError, OSError):
        pipe.send(True)
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(search: Search) -> tuple[Any, str | None]:
    try:
        return search.run(), None
    except Exception:  # noqa: BLE001
        return None, traceback.format_exc()


def _end_with_the_server() -> None:
    """However it ends: one that is killed has no chance to stop its workers."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
