"""Bring the DuckDB tables level with the log. DuckDB parses the entries, a page at a time."""

import tempfile
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import duckdb

from ledger.entries import Seal, hash_of
from ledger.store.log import EMPTY, Log
from projections.catalogue import SQL, create_all, views_version

Progress = Callable[[int, int], None]


class Pace(NamedTuple):
    page_bytes: int
    commit_every: int


# In a transaction this long, DuckDB writes its rows once, and not also to its own log.
QUICK = Pace(page_bytes=16_000_000, commit_every=125_000)
FRUGAL = Pace(page_bytes=2_000_000, commit_every=1)


class _Page(NamedTuple):
    file: Path
    longest_line: int
    reaches: Seal


def position(db: duckdb.DuckDBPyConnection) -> Seal | None:
    """Give the entry that the tables stand at, if this code made them."""
    try:
        row = db.execute("SELECT version, entry, hash FROM raw.position").fetchone()
    except (duckdb.CatalogException, duckdb.BinderException):
        return None
    return Seal(*row[1:]) if row and row[0] == views_version() else None


def catch_up(
    db: duckdb.DuckDBPyConnection,
    log: Log,
    *,
    afresh: bool = False,
    pace: Pace = QUICK,
    progress: Progress | None = None,
) -> None:
    """Load what is new. Rows are saved together with the position that they reach."""
    seen, head = None if afresh else position(db), log.seal()
    is_sound = seen is not None and (seen == EMPTY or log.holds(seen))
    saved = seen.entry if seen and is_sound else 0
    read_page, insert_rows = (SQL / "load.sql").read_text(encoding="utf-8").split(";\n", 1)
    db.begin()
    if not is_sound:
        create_all(db)
        db.execute("INSERT INTO raw.position VALUES (?, ?, ?)", [views_version(), *EMPTY])
    with closing(_read_ahead(log, saved, head.entry, pace)) as pages:
        for page in pages:
            db.execute(read_page, [str(page.file), max(page.longest_line, 1_000_000)])
            db.execute(insert_rows)
            db.execute("UPDATE raw.position SET entry = ?, hash = ?", page.reaches)
            if page.reaches.entry - saved >= pace.commit_every:
                db.commit().begin()
                saved = page.reaches.entry
            if progress:
                progress(page.reaches.entry, head.entry)
    db.commit()


def _read_ahead(log: Log, after: int, upto: int, pace: Pace) -> Generator[_Page, None, None]:
    """Give each page while another thread writes the next."""
    with (
        tempfile.TemporaryDirectory(prefix="brickledger-", ignore_cleanup_errors=True) as folder,
        ThreadPoolExecutor(1) as pool,
    ):
        pages = _pages(log, after, upto, Path(folder), pace)
        coming = pool.submit(next, pages, None)
        while page := coming.result():
            coming = pool.submit(next, pages, None)
            yield page


def _pages(log: Log, entry: int, upto: int, folder: Path, pace: Pace) -> Iterator[_Page | None]:
    lines = log.lines(entry, upto)
    for file in cycle((folder / "odd.jsonl", folder / "even.jsonl")):
        page, size = [], 0
        for line in lines:
            page.append(line)
            if (size := size + len(line)) > pace.page_bytes:
                break
        if not page:
            return
        entry += len(page)
        file.write_bytes(b"\n".join(page))
        yield _Page(file, max(map(len, page)) + 1, Seal(entry, hash_of(page[-1])))
