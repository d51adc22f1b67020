"""A server's own copy of the views, which it keeps open, since to open them costs more than most pages."""

import threading
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from typing import Any, TypeVar

import duckdb
from attrs import evolve

from ledger.base.answers import Table
from ledger.state.moments import Moment
from ledger.store.store import Store
from projections.database.files import VIEWS_FILE, copy_views, with_views
from projections.database.loader import catch_up, position
from projections.database.sandbox import OFFLINE
from projections.database.scratch import temporary_folder
from projections.database.views import Views

T = TypeVar("T")
Query = tuple[str, dict[str, object]]
_REMEMBERED = 50  # Pages.


class KeptViews:
    """Draws one page at a time. The queries that it needed last time are begun together, on two cores."""

    def __init__(self) -> None:
        self._lock, self._opened = threading.Lock(), ExitStack()
        self._db: duckdb.DuckDBPyConnection | None = None
        self._needs: dict[Hashable, dict[str, Query]] = {}

    def read(
        self,
        page: Hashable,
        store: Store,
        work: Callable[[Views], T],
        moment: Moment,
        progress: None = None,
    ) -> T:
        with self._lock:
            try:
                with closing(self._caught_up(store).cursor()) as db, ThreadPoolExecutor(2) as pool:
                    views = _Foreseeing(db, store, moment, pool, self._needs.pop(page, {}))
                    result = work(views)
                self._needs = {**dict([*self._needs.items()][-_REMEMBERED:]), page: views.asked}
            except (OSError, duckdb.Error):  # Such as a full disk, which the usual way can explain.
                self._discard()
            else:
                return result
        return with_views(store, work, moment)

    def close(self) -> None:
        """A page that is still being drawn is not waited for."""
        if self._lock.acquire(timeout=1):
            self._discard()
            self._lock.release()

    def _discard(self) -> None:
        self._db = None
        with suppress(OSError, duckdb.Error):
            self._opened.close()

    def _caught_up(self, store: Store) -> duckdb.DuckDBPyConnection:
        if self._db is None:
            copy = self._opened.enter_context(temporary_folder()) / VIEWS_FILE
            with_views(store, lambda views: copy_views(views.file(), copy))
            self._db = self._opened.enter_context(duckdb.connect(copy, config=OFFLINE))
        if position(self._db) != store.log.seal():
            catch_up(self._db, store.log)
        return self._db


class _Foreseeing(Views):
    def __init__(
        self,
        db: duckdb.DuckDBPyConnection,
        store: Store,
        moment: Moment,
        pool: ThreadPoolExecutor,
        likely: dict[str, Query],
    ) -> None:
        self._pool, self._likely = pool, likely
        self._begun: dict[str, Future[Table]] = {}
        self.asked: dict[str, Query] = {}
        super().__init__(db, store, moment)
        self.asked.clear()

    def keep_secrets_from(self, players: Sequence[str]) -> None:
        """Nothing is begun, or remembered, until it is known what must be kept from it."""
        likely, self._likely = self._likely, {}
        super().keep_secrets_from(players)
        self._likely, self.asked = likely, {}

    def table(self, query: str, title: str = "", empty: str = "", **parameters: object) -> Table:
        key = repr((query, parameters))
        self.asked[key] = query, parameters
        if key in self._likely and not self._begun:
            self._begun = {
                it: self._pool.submit(self._apart, *each) for it, each in self._likely.items()
            }
        if key in self._begun:
            return evolve(self._begun[key].result(), title=title, empty=empty)
        return super().table(query, title, empty, **parameters)

    def _apart(self, query: str, parameters: dict[str, Any]) -> Table:
        with closing(self.db.cursor()) as db:
            db.execute("; ".join(["SET enable_progress_bar = false", *self.settings]))
            result = db.execute(query, parameters or None)
            return Table(tuple(it[0] for it in result.description), result.fetchall())
