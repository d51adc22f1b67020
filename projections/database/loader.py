"""Bring the DuckDB tables level with the log. DuckDB parses the entries, a page at a time."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import duckdb

from ledger.base.codec import not_installed
from ledger.log.entries import Seal, hash_of
from ledger.log.events import event_names
from ledger.store.log import EMPTY, EntryLog
from projections.database.catalogue import (
    LOAD,
    create_tables,
    create_views,
    tables_version,
    views_version,
)
from projections.database.scratch import temporary_folder
from projections.database.views import POSITION

Progress = Callable[[int, int], None]

_PAGE_BYTES = 16_000_000
_LINES_A_WRITE = 200
# In a transaction this long, DuckDB writes its rows once, and not also to its own log.
_COMMIT_EVERY = 125_000


class _Page(NamedTuple):
    file: Path
    longest_line: int
    reaches: Seal


def position(db: duckdb.DuckDBPyConnection, version: str | None = None) -> Seal | None:
    """Give the entry that the tables stand at, if this code made them and the views."""
    try:
        row = db.execute(POSITION).fetchone()
    except (duckdb.CatalogException, duckdb.BinderException):
        return None
    return Seal(*row[1:]) if row and str(row[0]).endswith(version or views_version()) else None


def catch_up(
    db: duckdb.DuckDBPyConnection,
    log: EntryLog,
    *,
    afresh: bool = False,
    progress: Progress | None = None,
) -> None:
    """Load what is new. Rows are saved together with the position that they reach."""
    seen, head = None if afresh else position(db, tables_version()), log.seal()
    if seen is None or not (seen == EMPTY or log.holds(seen)):
        seen = start_again(db)
    load(db, log.lines(seen.entry, head.entry), seen, head.entry, progress)


def start_again(db: duckdb.DuckDBPyConnection) -> Seal:
    create_tables(db.begin())
    _commit(db, tables_version(), EMPTY)
    return EMPTY


def load(
    db: duckdb.DuckDBPyConnection,
    lines: Iterator[bytes],
    saved: Seal,
    upto: int,
    progress: Progress | None,
    *,
    commented: bool = True,
) -> None:
    """Load the lines that follow a seal, and make the views if they are not this code's.

    DuckDB inserts on one core. So making the views, reading the next page, and compressing the
    rows of the last transaction are all done meanwhile.
    """
    load_page, reached = LOAD.read_text(encoding="utf-8"), saved
    with temporary_folder() as folder, ExitStack() as cursors, ThreadPoolExecutor(2) as pool:

        def begin() -> duckdb.DuckDBPyConnection:
            cursor = cursors.enter_context(closing(db.cursor()))
            return cursor.execute("SET enable_progress_bar = false").begin()

        if (
            is_new_code := position(db) is None
        ):  # Should this stop half way, no code must trust the views.
            db.execute("UPDATE raw.position SET version = ?", [tables_version()])
        committing = pool.submit(_make_views, begin(), commented) if is_new_code else None
        read_ahead = partial(pool.submit, next, _pages(lines, saved.entry, folder), None)
        coming, rows = read_ahead(), begin()
        while page := coming.result():
            coming, reached = read_ahead(), page.reaches
            rows.execute(load_page, [str(page.file), max(page.longest_line, 1_000_000)])
            if reached.entry - saved.entry >= _COMMIT_EVERY and reached.entry < upto:
                _wait_for(committing)
                committing = pool.submit(_commit, rows, views_version(), reached)
                saved, rows = reached, begin()
            if progress:
                progress(reached.entry, upto)
        _wait_for(committing)
        if is_new_code:
            _must_know_every_event(rows)
        _commit(rows.execute("DELETE FROM raw.position"), views_version(), reached)


def _must_know_every_event(db: duckdb.DuckDBPyConnection) -> None:
    """Without its game's views, a figure would be silently wrong."""
    for (name,) in db.execute("SELECT DISTINCT type FROM raw.events ORDER BY type").fetchall():
        if name not in event_names():
            raise not_installed(f"an event called {name}")


def _wait_for(work: Future[None] | None) -> None:
    if work:
        work.result()


def _commit(db: duckdb.DuckDBPyConnection, version: str, reached: Seal) -> None:
    db.execute("INSERT INTO raw.position VALUES (?, ?, ?)", [version, *reached]).commit()


def _make_views(db: duckdb.DuckDBPyConnection, commented: bool) -> None:
    create_views(db, commented=commented)
    db.commit()


def _pages(lines: Iterator[bytes], entry: int, folder: Path) -> Iterator[_Page | None]:
    for file in cycle((folder / "odd.jsonl", folder / "even.jsonl")):
        longest, last = 0, None
        # Writing over a file costs less than emptying it first.
        with file.open("r+b" if file.exists() else "wb") as out:
            while out.tell() < _PAGE_BYTES and (some := list(islice(lines, _LINES_A_WRITE))):
                entry, longest, last = entry + len(some), max(longest, *map(len, some)), some[-1]
                out.write(b"\n".join([*some, b""]))
            out.truncate()
        if last is None:
            return
        yield _Page(file, longest + 1, Seal(entry, hash_of(last)))
