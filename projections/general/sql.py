"""The user's own queries, and the map of the views that they read."""

import threading

from ledger.base.answers import Answer, Table
from ledger.base.errors import NotUnderstoodError, RefusedError
from ledger.base.files import ENCODING_HELP, read_text
from ledger.base.forms import Heading, Role, argument, form, option
from ledger.base.limits import SQL_SECONDS, TASK_BYTES
from ledger.base.services import Services
from ledger.base.workers import KilledError
from ledger.state.names import name_key, unknown_name
from projections.database.views import SANDBOX, ViewReport, Views


class StoppedQueryError(RefusedError):
    """Whoever ran a query has stopped it."""


@form(
    "sql",
    example='sql "SELECT player, score FROM score_per_day WHERE day = 1"',
    heading=Heading.QUERY,
)
class Sql(ViewReport):
    """Run one query in DuckDB's SQL. It can read the views and nothing else."""

    query: str | None = argument("The query.", default=None)
    file: str | None = option("Read the query from this file.", default=None, role=Role.READS)
    timeout: int = option(
        "Give up after this many seconds.", default=SQL_SECONDS, metavar="SECONDS"
    )
    encoding: str | None = option(ENCODING_HELP, default=None, metavar="NAME")
    raw: bool = option(
        "In CSV, give exact values, even those that a spreadsheet would run.", default=False
    )
    safe: bool = option(
        "In CSV, guard text that a spreadsheet would run. This is the default.", default=False
    )

    @classmethod
    def prepare(cls, services: Services) -> None:
        services.workers.warm_up(SANDBOX)

    def answer(self, views: Views, stop: threading.Event | None = None) -> Answer:
        if (self.query is None) == (self.file is None):
            raise NotUnderstoodError("Give one query.", "Write it in quotes, or name a --file.")
        if not 0 < self.timeout <= 86_400:
            raise NotUnderstoodError(
                f"--timeout cannot be {self.timeout}.", "Give 1 to 86400 seconds."
            )
        if self.raw and self.safe:
            raise NotUnderstoodError("--raw and --safe are opposites.", "Give one.")
        query = (
            read_text(views.store.services.files, self.file, self.encoding)
            if self.file is not None
            else self.query or ""
        )
        try:
            return Answer([views.own_query(query, self.timeout, stop)])
        except KilledError as killed:
            raise self._explained(killed.why) from None

    def _explained(self, why: str) -> Exception:
        if why == "stopped":
            return StoppedQueryError("The query was stopped.")
        if why == "time":
            return NotUnderstoodError(
                f"The query was stopped after {self.timeout} seconds.",
                "Simplify it, or raise --timeout.",
            )
        return NotUnderstoodError(
            f"The query needs more than {TASK_BYTES // 10**9}GB of memory."
            if why == "memory"
            else "The query made DuckDB crash.",
            "Simplify it, or query an `export`.",
        )


@form("schema", example="schema debt_balances", heading=Heading.QUERY)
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
                self.view or "",
                "view",
                {row[0] for row in columns.rows},
                "`brickledger schema` lists them.",
            )
        return Answer([Table(columns.columns, rows)])
