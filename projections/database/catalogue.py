"""Make the tables and views that the numbered SQL files of every folder declare, in the order of their names.

A public view lists its columns one a line, each with a comment. Those comments, and the one
above the view, are stored in DuckDB, where `schema` and other clients find them.

`{base.results}` stands for the rows of all views named `base.results__GAME`, whichever there are.
`{classic}` stands for the text that a manifest's CONSTANTS give under that name.
"""

import re
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from itertools import filterfalse
from pathlib import Path

import duckdb

from ledger.base.installation import ROOT
from ledger.base.manifests import HookTable

LOAD = Path(__file__).with_name("load.sql")
CONSTANTS = HookTable[Callable[[], str]]("projections", "CONSTANTS")
_TABLES = Path(__file__).with_name("00_tables.sql")

_VIEW = re.compile(r"((?:^-- .*\n)+)CREATE VIEW (\w+) \(\n((?:.*\n)*?)\) AS", re.MULTILINE)
# Only a view with comments need be bound before it is read.
_UNBOUND = "WITH (DEFER_BINDING)"
_BASE_VIEW = re.compile(r"^(CREATE VIEW base\.\w+) AS", re.MULTILINE)
_RAW = re.compile(r"^CREATE (SCHEMA|TABLE) raw\b", re.MULTILINE)
_UNION = re.compile(r"\{(base\.\w+)\}")
_CONSTANT = re.compile(r"\{(\w+)\}")
_COMMENT = re.compile(r"-- .*")
_COLUMN = re.compile(r'^\s*("?\w+"?),?\s+-- (.+)$', re.MULTILINE)


@cache
def views_version() -> str:
    return f"{zlib.crc32(''.join(_declared()).encode()):08x} {tables_version()}"


@cache
def tables_version() -> str:
    """Fingerprint only what decides the rows of the schema raw, which are slow to load."""
    words = _COMMENT.sub("", " ".join([*_tables(), *_statements(LOAD)])).split()
    return f"over {zlib.crc32(' '.join(words).encode()):08x} on DuckDB {duckdb.__version__}"


def create_tables(db: duckdb.DuckDBPyConnection) -> None:
    """Start again from empty tables."""
    db.execute(";\n".join(["DROP SCHEMA IF EXISTS raw CASCADE", *_tables()]))


def create_views(db: duckdb.DuckDBPyConnection, *, commented: bool = True) -> None:
    """Make the views again, over the tables as they are. Without comments it is far quicker."""
    for (view,) in db.execute(
        "SELECT view_name FROM duckdb_views WHERE schema_name = 'main'"
    ).fetchall():
        db.execute(f'DROP VIEW "{view}"')
    db.execute("DROP SCHEMA IF EXISTS base CASCADE")
    statements = filterfalse(_RAW.search, _declared())
    db.execute(";\n".join(each for it in statements for each in _as_run(it, commented)))


@cache
def _declared() -> list[str]:
    files = sorted((ROOT / "projections").rglob("[0-9]*.sql"), key=lambda it: it.name)
    statements = [it for file in files for it in _statements(file)]

    def union(whole: re.Match[str]) -> str:
        parts = re.findall(rf"CREATE VIEW ({whole[1]}__\w+)", "".join(statements))
        return f"({' UNION ALL BY NAME '.join(f'FROM {it}' for it in parts)})"

    filled = (_CONSTANT.sub(lambda it: literal(CONSTANTS[it[1]]()), it) for it in statements)
    return [_UNION.sub(union, it) for it in filled]


def _tables() -> Iterator[str]:
    return filter(_RAW.search, _statements(_TABLES))


def _statements(file: Path) -> list[str]:
    return file.read_text(encoding="utf-8").split(";\n")


def _as_run(statement: str, commented: bool) -> Iterator[str]:
    view = _VIEW.search(statement)
    if view is None:
        yield _BASE_VIEW.sub(rf"\1 {_UNBOUND} AS", statement)
        return
    about, name, columns = view.groups()
    # DuckDB files a comment under the query's own name for the column, so that must be unique.
    query = f"FROM ({statement[view.end() :]}\n) AS named ({columns})"
    if not commented:
        yield f"CREATE VIEW {name} {_UNBOUND} AS {query}"
        return
    yield f"CREATE VIEW {name} AS {query}"
    about = " ".join(line.removeprefix("-- ") for line in about.splitlines())
    yield f"COMMENT ON VIEW {name} IS {literal(about)}"
    for column, comment in _COLUMN.findall(columns):
        yield f"COMMENT ON COLUMN {name}.{column} IS {literal(comment)}"


def literal(text: str) -> str:
    """Quote text for the few statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"
