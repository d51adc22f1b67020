"""Bring the DuckDB tables level with the log. DuckDB parses the entries, a page at a time."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import duckdb

from ledger.entries import Seal, hash_of
from ledger.store.log import EMPTY, Log
from projections.catalogue import SQL, create_tables, create_views, tables_version, views_version
from projections.scratch import temporary_folder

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
        row = db.execute("SELECT version, entry, hash FROM raw.position").fetchone()
    except (duckdb.CatalogException, duckdb.BinderException):
        return None
    return Seal(*row[1:]) if row and str(row[0]).endswith(version or views_version()) else None


def catch_up(
    db: duckdb.DuckDBPyConnection,
    log: Log,
    *,
    afresh: bool = False,
    progress: Progress | None = None,
) -> None:
    """Load what is new. Rows are saved together with the position that they reach."""
    seen, head = None if afresh else position(db, tables_version()), log.seal()
    is_sound = seen is not None and (seen == EMPTY or log.holds(seen))
    saved = seen.entry if seen and is_sound else 0
    if not is_sound:
        start_again(db)
    load(db, log.lines(saved, head.entry), saved, head.entry, progress)


def start_again(db: duckdb.DuckDBPyConnection) -> None:
    create_tables(db.begin())
    db.execute("INSERT INTO raw.position VALUES (?, ?, ?)", [tables_version(), *EMPTY]).commit()


def load(
    db: duckdb.DuckDBPyConnection,
    lines: Iterator[bytes],
    saved: int,
    upto: int,
    progress: Progress | None,
) -> None:
    """Load the lines that follow entry `saved`, and make the views if they are not this code's.

    DuckDB inserts on one core. Meanwhile another makes the views, and reads the next page.
    """
    load_page = (SQL / "load.sql").read_text(encoding="utf-8")
    with temporary_folder() as folder, ThreadPoolExecutor(2) as pool:
        views = None if position(db) else pool.submit(_make_views, db.cursor())
        read_ahead = partial(pool.submit, next, _pages(lines, saved, folder), None)
        coming = read_ahead()
        db.begin()
        while page := coming.result():
            coming = read_ahead()
            db.execute(load_page, [str(page.file), max(page.longest_line, 1_000_000)])
            db.execute("UPDATE raw.position SET entry = ?, hash = ?", page.reaches)
            if page.reaches.entry - saved >= _COMMIT_EVERY:
                db.commit().begin()
                saved = page.reaches.entry
            if progress:
                progress(page.reaches.entry, upto)
        if views:
            views.result()
            db.execute("UPDATE raw.position SET version = ?", [views_version()])
        db.commit()


def _make_views(db: duckdb.DuckDBPyConnection) -> None:
    with closing(db):
        create_views(db.begin())
        db.commit()


def _pages(lines: Iterator[bytes], entry: int, folder: Path) -> Iterator[_Page | None]:
    for file in cycle((folder / "odd.jsonl", folder / "even.jsonl")):
        longest, last = 0, None
        file.touch()
        with file.open("r+b") as out:  # Writing over a file costs far less than emptying it first.
            while out.tell() < _PAGE_BYTES and (some := list(islice(lines, _LINES_A_WRITE))):
                entry, longest, last = entry + len(some), max(longest, *map(len, some)), some[-1]
                out.write(b"\n".join([*some, b""]))
            out.truncate()
        if last is None:
            return
        yield _Page(file, longest + 1, Seal(entry, hash_of(last)))
