"""Long searches, such as the solver's. None is ever made under the recording lock.

A rule asks for one with `found`. If it is being decided under the lock, that raises
`SearchNeededError`: `transact` gives up the lock, makes the search, and decides again.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, NamedTuple

from ledger.errors import LimitError

_REMEMBERED = 64
_GRACE_SECONDS = 10  # For a search to notice that its time is up.


class Search(NamedTuple):
    """A call that depends on its arguments alone, and can be sent to another process."""

    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]
    seconds: float  # A worker that takes much longer than this is stopped.

    def run(self) -> Any:
        return self.function(*self.arguments)


def in_a_worker(search: Search) -> Any:
    """Make a search in another process, where it slows no other request."""
    from ledger.workers import WORKERS, KilledError, Task

    name = f"{search.function.__module__}:{search.function.__name__}"
    try:
        return WORKERS.run(Task(name, search.arguments, search.seconds + _GRACE_SECONDS))
    except KilledError as error:
        raise LimitError(
            "The solver was stopped before it had an answer.",
            "Nothing was recorded. Try again in a moment.",
        ) from error


class SearchNeededError(Exception):
    def __init__(self, search: Search) -> None:
        self.search = search


Results = dict[Search, Any]
Searcher = Callable[[Search], Any]

_searchers: list[Searcher] = [Search.run]
_recent: OrderedDict[Search, Any] = OrderedDict()
_recent_lock = threading.Lock()
_transaction: ContextVar[tuple[Results, bool] | None] = ContextVar("searches", default=None)


def found(search: Search) -> Any:
    """Give a search's result. Recent ones are remembered, so a preview spares its entry the wait."""
    results, is_locked = _transaction.get() or ({}, False)
    with _recent_lock, suppress(KeyError):
        return results[search] if search in results else results.setdefault(search, _recent[search])
    if is_locked:
        raise SearchNeededError(search)
    results[search] = _searchers[-1](search)
    with _recent_lock:
        _recent[search] = results[search]
        if len(_recent) > _REMEMBERED:
            _recent.popitem(last=False)
    return results[search]


@contextmanager
def keeping(results: Results, *, is_locked: bool) -> Iterator[None]:
    """Keep every result that one transaction needs, however many, for each time that it is tried."""
    token = _transaction.set((results, is_locked))
    try:
        yield
    finally:
        _transaction.reset(token)


@contextmanager
def searching_with(searcher: Searcher) -> Iterator[None]:
    """Have all of this process's searches made by something else, such as worker processes."""
    _searchers.append(searcher)
    try:
        yield
    finally:
        _searchers.remove(searcher)
