"""Worker processes, for work that may run away: queries, workbooks and the solver's searches.

Only a process can be stopped wherever it is. The library's pools cannot stop one task, and on
Windows they run the user's own script again.
"""

import gc
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pkgutil import resolve_name
from typing import Any, NamedTuple

from ledger.base.errors import BrickledgerError, LimitError, StoreError
from ledger.base.limits import MAX_WORKERS, MAX_WORKERS_WAITING, WORKER_WAIT_SECONDS

_GLANCE = 0.03  # Seconds between looks at a task's time and memory.
_UNWATCHED = 0.15  # Most tasks are over by then, and none can have taken much.
_KEPT_BYTES = 300_000_000  # A worker that has grown past this is not kept for another task.
_AGAIN = "Nothing was recorded. Try again in a moment."
_ENDED = object()


class Task(NamedTuple):
    """A call, named as `module:function`, and the limits at which its process is killed."""

    function: str
    arguments: tuple[Any, ...]
    seconds: float
    memory: int = 2_000_000_000

    def run(self) -> Any:
        """Make the call in this process, with no limit."""
        return resolve_name(self.function)(*self.arguments)


class KilledError(Exception):
    """A task gave no result. `why` is "time", "memory", "stopped" or "died"."""

    def __init__(self, why: str) -> None:
        super().__init__(why)
        self.why = why


class Workers:
    """Each is started when it is first needed, and kept."""

    def __init__(self, at_once: int | None = None, waiting: int = MAX_WORKERS_WAITING) -> None:
        # Three at least, so that a long query and a long search do not keep a hint waiting.
        at_once = at_once or min(max((os.cpu_count() or 1) - 1, 3), MAX_WORKERS)
        self._turns = threading.Semaphore(at_once)
        self._places = threading.Semaphore(at_once + waiting)  # Each holds a thread of a server.
        self._lock = threading.Lock()
        self._all: set[_Worker] = set()
        self._idle: list[_Worker] = []

    def warm_up(self, module: str) -> None:
        """Have a worker load a module while the caller gets its task ready."""
        with self._lock:
            if not self._all:
                self._idle.append(worker := _Worker(module))
                self._all.add(worker)

    def run(self, task: Task, stop: threading.Event | None = None) -> Any:
        """Give a task's result, or raise its error. Setting `stop` ends it."""
        with _holding(self._places, 0), _holding(self._turns, WORKER_WAIT_SECONDS):
            worker, is_sound = self._take(task.function.partition(":")[0]), False
            try:
                result, error = worker.run(task, stop or threading.Event())
                is_sound = not worker.has_grown
            finally:
                with self._lock:
                    if is_sound and worker in self._all:
                        self._idle.append(worker)
                    else:
                        self._all.discard(worker)
                        worker.kill()
        if error:
            raise error
        return result

    def close(self) -> None:
        with self._lock:
            for worker in self._all:
                worker.kill()
            self._all, self._idle = set(), []

    def _take(self, module: str) -> "_Worker":
        with self._lock:
            while self._idle:
                if (worker := self._idle.pop()).is_alive():
                    return worker
                self._all.remove(worker)
                worker.kill()
            self._all.add(worker := _Worker(module))
            return worker


@contextmanager
def _holding(semaphore: threading.Semaphore, seconds: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=seconds):
        raise LimitError("This computer is busy with other queries, workbooks or levels.", _AGAIN)
    try:
        yield
    finally:
        semaphore.release()


class _Worker:
    def __init__(self, module: str) -> None:
        self.has_grown = False
        self._pid = 0  # On Windows, that of `_process` may be a launcher's.
        self._heard: queue.SimpleQueue[Any] = queue.SimpleQueue()
        try:
            self._process = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-c",
                    f"import gc; gc.disable(); from {__name__} import serve; serve({module!r})",
                ],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        except OSError as error:
            raise StoreError(f"Cannot start a worker process: {error.strerror}.", _AGAIN) from error
        threading.Thread(target=self._listen, daemon=True).start()

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def run(self, task: Task, stop: threading.Event) -> Any:
        assert self._process.stdin
        self._pid = self._pid or self._next(WORKER_WAIT_SECONDS, None, stop)
        with suppress(OSError, ValueError):  # It has died, which is heard next.
            pickle.dump(task, self._process.stdin)
            self._process.stdin.flush()
        return self._next(task.seconds, task.memory, stop)

    def kill(self) -> None:
        if self._pid and self._pid != self._process.pid and self.is_alive():
            with suppress(OSError):
                os.kill(self._pid, signal.SIGTERM)
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()

    def _next(self, seconds: float, memory: int | None, stop: threading.Event) -> Any:
        started = time.monotonic()
        while True:
            with suppress(queue.Empty):
                if (heard := self._heard.get(timeout=_GLANCE)) is _ENDED:
                    raise KilledError("died")
                return heard
            if stop.is_set():
                raise KilledError("stopped")
            if (waited := time.monotonic() - started) > seconds:
                raise KilledError("time")
            if memory and waited > _UNWATCHED and self._memory() > memory:
                raise KilledError("memory")

    def _memory(self) -> int:
        import psutil  # A task that is over at once need not wait for this.

        used = 0
        with suppress(psutil.Error):
            used = psutil.Process(self._pid).memory_info().rss
        self.has_grown |= used > _KEPT_BYTES
        return used

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as said, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._heard.put(pickle.load(said))
        self._heard.put(_ENDED)


def serve(module: str) -> None:
    """Be a worker, until the process that started it ends in any way."""
    signal.signal(
        signal.SIGINT, signal.SIG_IGN
    )  # Ctrl-C is for that process, which then stops this.
    replies, sys.stdout = os.fdopen(os.dup(1), "wb"), sys.stderr
    os.dup2(2, 1)  # A library's own chatter must not get among the replies.
    import_module(module)
    gc.freeze()  # Looking for garbage among modules as they load takes a fifth of the time.
    gc.enable()
    if sys.platform != "win32":
        os.nice(5)  # Where cores are few, a tap comes first.
    tasks: queue.SimpleQueue[Task] = queue.SimpleQueue()
    threading.Thread(target=_hear, args=[tasks], daemon=True).start()
    reply: object = os.getpid()
    while True:
        pickle.dump(reply, replies)
        replies.flush()
        del reply  # It may be large.
        reply = _outcome(tasks.get())


def _hear(tasks: "queue.SimpleQueue[Task]") -> None:
    try:
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _outcome(task: Task) -> tuple[Any, Exception | None]:
    try:
        return task.run(), None
    except BrickledgerError as error:
        return None, error
    except MemoryError:
        return None, KilledError("memory")
    except Exception:  # noqa: BLE001
        return None, RuntimeError(f"The task failed: {traceback.format_exc()}")
