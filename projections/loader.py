"""Bring the DuckDB tables level with the log. DuckDB parses the entries, a page at a time."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import duckdb

from ledger.entries import Seal, hash_of
from ledger.store.log import EMPTY, Log
from projections.catalogue import SQL, create_all, tables_version, views_version
from projections.scratch import temporary_folder

Progress = Callable[[int, int], None]

_PAGE_BYTES = 16_000_000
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
    db.begin()
    if not is_sound:
        start_again(db)
    elif position(db) is None:
        create_all(db, keeping_tables=True)
        db.execute("UPDATE raw.position SET version = ?", [views_version()])
    load(db, log.lines(saved, head.entry), saved, head.entry, progress)


def start_again(db: duckdb.DuckDBPyConnection) -> None:
    create_all(db)
    db.execute("INSERT INTO raw.position VALUES (?, ?, ?)", [views_version(), *EMPTY])


def load(
    db: duckdb.DuckDBPyConnection,
    lines: Iterator[bytes],
    saved: int,
    upto: int,
    progress: Progress | None,
    *,
    are_slow: bool = False,
) -> None:
    """Load the lines that follow entry `saved`, in a transaction that has been begun.

    DuckDB parses on every core and inserts on one. So the next page is read while it inserts,
    unless the lines `are_slow` to come, and so must be read all the time.
    """
    read_page, insert_rows = (SQL / "load.sql").read_text(encoding="utf-8").split(";\n", 1)
    with temporary_folder() as folder, ThreadPoolExecutor(1) as pool:
        read_ahead = partial(pool.submit, next, _pages(lines, saved, folder), None)
        coming = read_ahead()
        while page := coming.result():
            early = read_ahead() if are_slow else None
            db.execute(read_page, [str(page.file), max(page.longest_line, 1_000_000)])
            coming = early or read_ahead()
            db.execute(insert_rows)
            db.execute("UPDATE raw.position SET entry = ?, hash = ?", page.reaches)
            if page.reaches.entry - saved >= _COMMIT_EVERY:
                db.commit().begin()
                saved = page.reaches.entry
            if progress:
                progress(page.reaches.entry, upto)
    db.commit()


def _pages(lines: Iterator[bytes], entry: int, folder: Path) -> Iterator[_Page | None]:
    for file in cycle((folder / "odd.jsonl", folder / "even.jsonl")):
        page, size = [], 0
        for line in lines:
            page.append(line)
            if (size := size + len(line)) > _PAGE_BYTES:
                break
        if not page:
            return
        entry += len(page)
        file.write_bytes(b"\n".join(page))
        yield _Page(file, max(map(len, page)) + 1, Seal(entry, hash_of(page[-1])))
