"""The user's own queries, and the map of the views that they read."""

import re
import threading

import duckdb

from ledger.answers import Answer, Table
from ledger.errors import NotUnderstoodError
from ledger.forms import Role, argument, form, option
from ledger.limits import SQL_MEMORY, SQL_RESULT_BYTES, SQL_ROWS, SQL_SECONDS
from ledger.names import name_key, unknown_name
from ledger.textfiles import read_text
from projections.views import ViewReport, Views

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
# These work out constants beforehand, where no limit on time or memory applies.
_FOLDING = "expression_rewriter, statistics_propagation"
LOCK_SETTINGS = "SET lock_configuration = true"
_TOO_BIG = "the result is too big for Brickledger"
_SEE_SCHEMA = "`brickledger schema` lists the views and their columns."


@form("sql", example='sql "SELECT player, score FROM score_per_day WHERE day = 1"')
class Sql(ViewReport):
    """Run one query in DuckDB's SQL. It can read the views and nothing else."""

    query: str | None = argument("The query.", default=None)
    file: str | None = option("Read the query from this file.", default=None, role=Role.READS)
    timeout: int = option(
        "Give up after this many seconds.", default=SQL_SECONDS, metavar="SECONDS"
    )
    safe: bool = option("In CSV, guard text that a spreadsheet would run.", default=False)

    def answer(self, views: Views) -> Answer:
        if (self.query is None) == (self.file is None):
            raise NotUnderstoodError("Give one query.", "Write it in quotes, or name a --file.")
        if not 0 < self.timeout <= 86_400:
            raise NotUnderstoodError(
                f"--timeout cannot be {self.timeout}.", "Give 1 to 86400 seconds."
            )
        query = read_text(self.file) if self.file is not None else self.query or ""
        views.db.execute(f"SET disabled_optimizers = '{_FOLDING}'")
        views.db.execute(LOCK_SETTINGS)
        timer = threading.Timer(self.timeout, views.db.interrupt)
        timer.start()
        try:
            return Answer([_run(views.db, query)])
        except (duckdb.Error, MemoryError) as error:
            raise self._explained(error) from error
        except (OverflowError, ValueError) as error:
            raise NotUnderstoodError(
                f"The result cannot be shown: {error}", "Cast it to text."
            ) from error
        finally:
            timer.cancel()

    def _explained(self, error: Exception) -> Exception:
        if _TOO_BIG in str(error):
            return NotUnderstoodError(
                f"The result is over {SQL_RESULT_BYTES // 10**6} MB.",
                "Add a LIMIT, or use `export`.",
            )
        if isinstance(error, duckdb.InterruptException) or "Interrupted" in str(error):
            return NotUnderstoodError(
                f"The query was stopped after {self.timeout} seconds.",
                "Simplify it, or raise --timeout.",
            )
        if isinstance(error, duckdb.OutOfMemoryException | MemoryError):
            return NotUnderstoodError(
                f"The query needs more than {SQL_MEMORY} of memory.",
                "Simplify it, or query an `export`.",
            )
        if isinstance(error, duckdb.PermissionException):
            return NotUnderstoodError(
                "A query cannot reach files or the network.",
                "To join other data, use `export --to duckdb`.",
            )
        if isinstance(error, duckdb.IOException) and "checksum" in str(error):
            return error  # The file's fault, not the query's, so the file is made again.
        first, *rest = filter(str.strip, str(error).splitlines())
        return NotUnderstoodError(f"The query failed. {first}", *rest, _SEE_SCHEMA)


def _run(db: duckdb.DuckDBPyConnection, query: str) -> Table:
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
    return Table(tuple(result.columns), rows, rounded=False)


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


@form("schema", example="schema debt_balances")
class Schema(ViewReport):
    """List the SQL views and what each column means."""

    view: str | None = argument("Only this view.", default=None)

    def answer(self, views: Views) -> Answer:
        columns = views.table(
            """SELECT table_name AS view, column_name AS column, data_type AS type, comment AS meaning
               FROM duckdb_columns WHERE schema_name = 'main' ORDER BY table_oid, column_index"""
        )
        rows = [row for row in columns.rows if self.view is None or row[0] == name_key(self.view)]
        if not rows:
            raise unknown_name(
                self.view or "", "view", {row[0] for row in columns.rows}, _SEE_SCHEMA
            )
        return Answer([Table(columns.columns, rows)])
