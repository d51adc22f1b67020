"""Bring the DuckDB tables level with the log. DuckDB parses the entries, a page at a time."""

from collections.abc import Callable
from itertools import islice

import duckdb

from ledger.entries import Seal, hash_of
from ledger.store.log import EMPTY, Log
from projections.catalogue import SQL, create_all, views_version

Progress = Callable[[int, int], None]

_PAGE = 10_000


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
    progress: Progress | None = None,
) -> None:
    """Load what is new. Each page is saved together with the position that it reaches."""
    seen, head = None if afresh else position(db), log.seal()
    if seen is None or not (seen == EMPTY or log.holds(seen)):
        db.begin()
        create_all(db)
        db.execute("INSERT INTO raw.position VALUES (?, ?, ?)", [views_version(), *EMPTY])
        db.commit()
        seen = EMPTY
    read_page, insert_rows = (SQL / "load.sql").read_text(encoding="utf-8").split(";\n", 1)
    lines, entry = log.lines(seen.entry, head.entry), seen.entry
    while page := list(islice(lines, _PAGE)):
        entry += len(page)
        db.begin()
        db.execute(read_page, [b"\n".join(page).decode()])
        db.execute(insert_rows)
        db.execute("UPDATE raw.position SET entry = ?, hash = ?", [entry, hash_of(page[-1])])
        db.commit()
        if progress:
            progress(entry, head.entry)
