"""Write every public view as a table: in one DuckDB file, or a Parquet or CSV file each."""

import codecs
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import duckdb

from ledger.base.wording import FORMULA
from ledger.store.disk import move
from projections.database.catalogue import literal
from projections.database.scratch import writable_by_duckdb

# Left to itself, DuckDB writes a format that no 1.x client opens.
_OLDEST_CLIENT = "v1.0.0"
_ORDER = ("entry", "stated_in", "n")


class ViewColumn(NamedTuple):
    name: str
    type: str
    comment: str | None

    @property
    def quoted(self) -> str:
        return f'"{self.name}"'


class View(NamedTuple):
    name: str
    comment: str | None
    columns: list[ViewColumn]

    def query(self, value: Callable[[ViewColumn], str]) -> str:
        """Select every row, in an order that is the same each time."""
        names = [column.name for column in self.columns]
        order = ", ".join(f'v."{name}"' for name in [*(it for it in _ORDER if it in names), *names])
        values = ", ".join(f"{value(column)} AS {column.quoted}" for column in self.columns)
        return f'SELECT {values} FROM main."{self.name}" v ORDER BY {order}'


def write_duckdb(db: duckdb.DuckDBPyConnection, file: Path) -> None:
    """Store rows, not the views' SQL, which an older client might not understand."""
    with writable_by_duckdb(file) as path:
        _copy_into(db, path)


def _copy_into(db: duckdb.DuckDBPyConnection, file: Path) -> None:
    views = _public_views(db)
    db.execute(
        f"ATTACH IF NOT EXISTS {literal(str(file))} AS copy (STORAGE_VERSION '{_OLDEST_CLIENT}')"
    )
    for view in views:
        table = f'copy.main."{view.name}"'
        db.execute(f"CREATE OR REPLACE TABLE {table} AS {view.query(_exact)}")
        db.execute(f"COMMENT ON TABLE {table} IS {literal(view.comment or '')}")
        for column in view.columns:
            db.execute(
                f"COMMENT ON COLUMN {table}.{column.quoted} IS {literal(column.comment or '')}"
            )
    db.execute("CHECKPOINT copy; DETACH copy")


def write_parquet(db: duckdb.DuckDBPyConnection, folder: Path) -> None:
    for view in _public_views(db):
        file = literal(str(folder / f"{view.name}.parquet"))
        db.execute(f"COPY ({view.query(_exact)}) TO {file} (FORMAT parquet, ROW_GROUP_SIZE 30000)")


def write_csv(db: duckdb.DuckDBPyConnection, folder: Path) -> None:
    for view in _public_views(db):
        file = folder / f"{view.name}.csv"
        db.execute(f"COPY ({view.query(_inert)}) TO {literal(str(file))} (FORMAT csv, HEADER)")
        _mark_as_utf8(file)


def _public_views(db: duckdb.DuckDBPyConnection) -> list[View]:
    rows = db.execute(
        """SELECT v.view_name, v.comment,
               list([c.column_name, c.data_type, c.comment] ORDER BY c.column_index)
           FROM duckdb_views v JOIN duckdb_columns c ON c.table_oid = v.view_oid
           WHERE v.schema_name = 'main' GROUP BY ALL ORDER BY 1"""
    ).fetchall()
    return [View(name, about, [ViewColumn(*it) for it in columns]) for name, about, columns in rows]


def _exact(column: ViewColumn) -> str:
    # Parquet has no type for DuckDB's widest whole numbers, and would make floats of them.
    return f"{column.quoted}::BIGINT" if column.type == "HUGEINT" else column.quoted


def _inert(column: ViewColumn) -> str:
    """Put an apostrophe before text that looks like a formula. Numbers keep their signs."""
    if not column.type.startswith(("VARCHAR", "JSON", "STRUCT")):
        return column.quoted
    return f"regexp_replace({column.quoted}::VARCHAR, {literal(FORMULA)}, '\\1''\\2', 'g')"


def _mark_as_utf8(file: Path) -> None:
    """Excel garbles accents without a byte-order mark. A file with none is better left plain."""
    marked = file.with_suffix(".marked")
    with file.open("rb") as plain:
        if all(block.isascii() for block in iter(partial(plain.read, 1 << 20), b"")):
            return
        plain.seek(0)
        with marked.open("wb") as out:
            out.write(codecs.BOM_UTF8)
            shutil.copyfileobj(plain, out)
    move(marked, file)
