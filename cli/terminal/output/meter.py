"""The line on standard error that shows a long job is still going."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_PATIENCE = 0.7  # Seconds before a job counts as long.
_SCREEN = threading.RLock()
_running: list["Meter"] = []


class Meter:
    """Shows a count if the job gives one, and otherwise the time that it has taken."""

    def __init__(self, doing: str) -> None:
        self.finished = threading.Event()
        self._doing = doing
        self._since = time.monotonic()
        self._count = (0, 0)
        self._shown = 0

    def reach(self, done: int, total: int) -> None:
        self._count = (done, total)

    def tick(self) -> None:
        while not self.finished.wait(0.1):
            with _SCREEN:
                if _running[-1:] == [self] and time.monotonic() > self._since + _PATIENCE:
                    self._draw()

    def erase(self) -> None:
        """Clear the line, and leave it clear for a while."""
        if self._shown:
            print(f"\r{' ' * self._shown}\r", end="", file=sys.stderr, flush=True)
        self._shown, self._since = 0, time.monotonic()

    def _draw(self) -> None:
        done, total = self._count
        how_far = (
            f"{done:,} of {total:,}" if done < total else f"{time.monotonic() - self._since:.0f} s"
        )
        text = f"{self._doing}: {how_far}".ljust(self._shown)
        self._shown = len(text)
        print(f"\r{text}", end="", file=sys.stderr, flush=True)


@contextmanager
def metered(doing: str) -> Iterator[Meter]:
    meter = Meter(doing)
    with hushed():
        _running.append(meter)
    try:
        threading.Thread(target=meter.tick, daemon=True).start()
        yield meter
    finally:
        meter.finished.set()
        with hushed():
            _running.remove(meter)


@contextmanager
def hushed() -> Iterator[None]:
    """Keep the meter off the screen while something else is shown or asked."""
    with _SCREEN:
        for meter in _running:
            meter.erase()
        yield
        for meter in _running:
            meter.erase()
