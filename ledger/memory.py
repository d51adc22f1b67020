"""Keep Python's garbage collector from making long work longer."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_NEVER = 2**31 - 1
YOUNG = 50_000  # More objects than a page of the log makes, so most are gone before a collection.
_first = threading.Lock()


@contextmanager
def hoarding() -> Iterator[None]:
    """Do work that keeps millions of objects, which each full collection would go through in vain."""
    if not _first.acquire(blocking=False):
        yield
        return
    young, middle, old = gc.get_threshold()
    try:
        gc.set_threshold(YOUNG, middle, _NEVER)
        yield
    finally:
        gc.set_threshold(young, middle, old)
        _first.release()
