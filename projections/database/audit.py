"""Check the DuckDB tables in use against tables loaded afresh from the log."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing, contextmanager

import duckdb

from ledger.base.errors import RefusedError
from ledger.store.store import Store
from projections.database.files import with_views
from projections.database.loader import Progress, load, start_again
from projections.database.sandbox import OFFLINE
from projections.database.scratch import temporary_folder

_TABLES = ("statements", "events", "postings", "names", "restated")
_DEFINITIONS = """SELECT schema_name, view_name, sql FROM duckdb_views
                  UNION ALL SELECT schema_name, function_name, macro_definition FROM duckdb_functions()
                  WHERE schema_name = 'base' ORDER BY ALL"""


@contextmanager
def loaded_afresh(
    lines: Iterator[bytes], upto: int, progress: Progress | None = None
) -> Iterator[duckdb.DuckDBPyConnection]:
    """Give tables made from lines, which are read on another core while DuckDB works."""
    # A file is used even for these, so that a long campaign need not fit in memory.
    with temporary_folder() as folder:
        file = folder / "fresh.duckdb"
        with closing(duckdb.connect(file, config=OFFLINE)) as fresh:
            load(fresh, lines, start_again(fresh), upto, progress, commented=False)
        # DuckDB words a view differently once it has read it back from a file.
        with closing(duckdb.connect(file, config=OFFLINE)) as fresh:
            yield fresh


def check_views(store: Store, fresh: duckdb.DuckDBPyConnection, upto: int) -> None:
    difference = with_views(store, lambda views: _first_difference(views.db, fresh, upto))
    if difference:
        raise RefusedError(
            f"The SQL views differ from a full replay, first {difference}.",
            "The log itself is sound. `brickledger rebuild` makes them again.",
        )


def _first_difference(
    kept: duckdb.DuckDBPyConnection, fresh: duckdb.DuckDBPyConnection, upto: int
) -> str | None:
    def agree(last: int) -> bool:
        sums = (
            f"(SELECT sum(hash(t)) FROM raw.{table} t WHERE stated_in <= $1)" for table in _TABLES
        )
        query = f"SELECT {', '.join(sums)}"
        return kept.execute(query, [last]).fetchall() == fresh.execute(query, [last]).fetchall()

    if not agree(upto):
        return f"at entry {bisect_left(range(upto), True, key=lambda last: not agree(last))}"
    return None if _definitions(kept) == _definitions(fresh) else "in their definitions"


def _definitions(db: duckdb.DuckDBPyConnection) -> list[list[str]]:
    # DuckDB does not write every list back in the order that it was given.
    return [sorted(re.findall(r"\w+|\S", str(row))) for row in db.execute(_DEFINITIONS).fetchall()]
