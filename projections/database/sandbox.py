"""Run a user's own query, which can read the views and nothing else. A worker process does this."""

import re
from contextlib import closing
from typing import Any

import duckdb

from ledger.base.errors import NotUnderstoodError, StoreError
from ledger.base.limits import SQL_RESULT_BYTES, SQL_ROWS, TASK_BYTES

Result = tuple[tuple[str, ...], list[tuple[Any, ...]]]  # Its columns and its rows.

# The game room has no internet, and a query has no business with Python's variables.
OFFLINE: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}
# These must be made in this order, and DuckDB applies `config=` in an order of its own.
READ_ONLY = f"""
    SET enable_progress_bar = false;
    SET temp_directory = '';
    SET memory_limit = '{TASK_BYTES * 3 // 4}B';
    SET enable_external_access = false;
"""
# These can hide inside an EXPLAIN or around a PIVOT.
_WRITING = {
    "analyze",
    "analyse",
    "alter",
    "copy",
    "create",
    "delete",
    "insert",
    "merge",
    "set",
    "update",
}
_TOO_BIG = "the result is too big for Brickledger"


class BrokenFileError(StoreError):
    """The fault is the file's, and not the query's, so the file is made again."""


def answer_on_file(file: str, variables: dict[str, int], query: str) -> Result:
    with closing(duckdb.connect(file, read_only=True, config=OFFLINE)) as db:
        settings = "".join(f"SET VARIABLE {name} = {value};" for name, value in variables.items())
        return answer(db.execute(f"{READ_ONLY} {settings} SET lock_configuration = true"), query)


def answer(db: duckdb.DuckDBPyConnection, query: str) -> Result:
    try:
        return _run(db, query)
    except duckdb.Error as error:
        raise _explained(error) from error
    except (OverflowError, ValueError) as error:
        raise NotUnderstoodError(
            f"The result cannot be shown: {error}", "Cast it to text."
        ) from error


def _explained(error: duckdb.Error) -> Exception:
    if _TOO_BIG in str(error):
        return NotUnderstoodError(
            f"The result is over {SQL_RESULT_BYTES // 10**6} MB.", "Add a LIMIT, or use `export`."
        )
    if isinstance(error, duckdb.OutOfMemoryException):
        return MemoryError()
    if isinstance(error, duckdb.PermissionException):
        return NotUnderstoodError(
            "A query cannot reach files or the network.",
            "To join other data, use `export --to duckdb`.",
        )
    if isinstance(error, duckdb.IOException) and "checksum" in str(error):
        return BrokenFileError(str(error))
    first, *rest = filter(str.strip, str(error).splitlines())
    see = "`brickledger schema` lists the views and their columns."
    return NotUnderstoodError(f"The query failed. {first}", *rest, see)


def _run(db: duckdb.DuckDBPyConnection, query: str) -> Result:
    _must_be_one_query(db, query)
    result = db.sql(query)
    # Python can hold a time with a zone only with the help of a further package.
    picked = (
        f"#{n}::VARCHAR" if "WITH TIME ZONE" in str(kind) else f"#{n}"
        for n, kind in enumerate(result.types, 1)
    )
    rows = _within_its_size(result.select(", ".join(picked)).limit(SQL_ROWS + 1)).fetchall()
    if len(rows) > SQL_ROWS:
        raise NotUnderstoodError(
            f"The result has over {SQL_ROWS:,} rows.", "Add a LIMIT, or use `export`."
        )
    return tuple(result.columns), rows


def _within_its_size(result: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """Count a result as it is made, since DuckDB's limit on memory leaves the result out."""
    sizes = (_size(f"#{n}", str(kind)) for n, kind in enumerate(result.types, 1))
    columns = [f"#{n} AS c{n}" for n in range(1, len(result.types) + 1)]
    so_far = f"sum(list_sum([{', '.join(sizes)}])) OVER (ROWS UNBOUNDED PRECEDING) AS so_far"
    counted = result.select(", ".join([*columns, so_far]))
    within = counted.filter(f"if(so_far > {SQL_RESULT_BYTES}, error('{_TOO_BIG}'), true)")
    return within.select(", ".join(columns))


def _size(column: str, kind: str) -> str:
    if re.match(r"(U?(TINY|SMALL|BIG|HUGE)?INT\w*|DECIMAL\(.*\)|DOUBLE|FLOAT|BOOLEAN|DATE)$", kind):
        return "8"
    as_text = f"coalesce(strlen({column}::VARCHAR), 0)"
    if kind.endswith("]"):  # A long list is slow to make text of.
        return f"if(len({column}) > {SQL_ROWS * 5}, {SQL_RESULT_BYTES + 1}, {as_text})"
    return as_text


def _must_be_one_query(db: duckdb.DuckDBPyConnection, query: str) -> None:
    kinds = [statement.type for statement in db.extract_statements(query)]
    keywords = {
        re.split(r"\W", query.encode()[at : at + 8].decode(errors="ignore"))[0].lower()
        for at, token in duckdb.tokenize(query)
        if token == duckdb.token_type.keyword
    }
    if kinds == [duckdb.StatementType.MULTI] and not keywords & _WRITING:
        return  # DuckDB makes several statements of a PIVOT.
    explains = kinds == [duckdb.StatementType.EXPLAIN] and not keywords & _WRITING
    if not explains and any(kind != duckdb.StatementType.SELECT for kind in kinds):
        raise NotUnderstoodError(
            "SQL can only read the campaign.",
            "Write a SELECT. To change history, use `fix` or `void`.",
        )
    if len(kinds) != 1:
        raise NotUnderstoodError("Give exactly one query.", "Run them one at a time.")
