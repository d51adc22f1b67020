"""The gamemaster's SQL page: run a query, stop it, chart it, download it and save it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby

from starlette.responses import HTMLResponse, Response

from cli.app.general.saved_queries import manual_queries, remove_query, save_query, saved_queries
from cli.app.general.text import csv_text
from cli.web.desk.plots import plot
from cli.web.html.charts import tint
from cli.web.html.renderer import render
from cli.web.server.pages import done, page, reply, tints
from cli.web.server.routes import GAMEMASTER, Visit, route
from cli.web.site.slider import slider_of
from ledger.base.answers import Row, Table
from ledger.base.errors import NotUnderstoodError
from ledger.state.names import name_of
from projections.database.files import with_views
from projections.general.sql import Schema, Sql, StoppedQueryError

_schema: dict[str, list[Row]] = {}  # The same for every campaign.


class RunningQueries:
    """Each query that is under way, as the signal that stops it, and the device that sent it."""

    def __init__(self) -> None:
        self._queries: dict[threading.Event, int] = {}

    @contextmanager
    def one(self, device: int) -> Iterator[threading.Event]:
        self._queries[stop := threading.Event()] = device
        try:
            yield stop
        finally:
            del self._queries[stop]

    def stop(self, device: int) -> None:
        for stop, sender in self._queries.copy().items():
            if sender == device:
                stop.set()


def sql_page(visit: Visit) -> Response:
    store = visit.table.store
    Sql.prepare(store.services)
    if not _schema:
        rows = with_views(store, Schema().answer).tables[0].rows
        _schema.update({view: list(its) for view, its in groupby(sorted(rows, key=_view), _view)})
    return page(
        visit,
        "sql",
        slider=slider_of(visit),
        query=visit.query.get("q", ""),
        name=visit.query.get("name", ""),
        schema=_schema,
        manual=manual_queries(),
        saved=saved_queries(store.log),
    )


def _view(column: Row) -> str:
    return str(column[0])


def run_query(visit: Visit) -> Response:
    started, table = time.monotonic(), _result(visit)
    if table is None:
        return reply(["The query was stopped."])
    if visit.text("show") == "csv":
        headers = {"Content-Disposition": 'attachment; filename="query.csv"'}
        # Without the mark at its start, Excel takes UTF-8 for the machine's own code page.
        return Response(csv_text(table).encode("utf-8-sig"), 200, headers, "text/csv")
    chosen = visit.text("chart.of"), visit.text("chart.by")
    chart = plot(table, *chosen) if visit.text("show") == "chart" and table.rows else None
    own = visit.table.store.look(lambda it: {name_of(it, id): c for id, c in tints(it).items()})
    names = dict.fromkeys(it.name for it in chart.points) if chart else {}
    colours = {name: own.get(name, tint(n)) for n, name in enumerate(names)}
    ms = round(1000 * (time.monotonic() - started))
    return HTMLResponse(
        render("live/result.html", table=table, plot=chart, chosen=chosen, tints=colours, ms=ms)
    )


def _result(visit: Visit) -> Table | None:
    """Run the query that was sent, or give None if it is stopped."""
    if (text := visit.text("q")) is None:
        raise NotUnderstoodError("There is no query.", "Type one, or choose one to start from.")
    report, moment = Sql(text), slider_of(visit).moment
    with visit.kept(RunningQueries).one(_device(visit)) as stop, suppress(StoppedQueryError):
        return with_views(
            visit.table.store, lambda views: report.answer(views, stop).tables[0], moment
        )
    return None


def stop_query(visit: Visit) -> Response:
    visit.kept(RunningQueries).stop(_device(visit))
    return reply()


def _device(visit: Visit) -> int:
    return visit.device.id if visit.device else 0


def save(visit: Visit) -> Response:
    store, name = visit.table.store, visit.text("name") or ""
    was = saved_queries(store.log).get(name)
    if was not in (None, visit.text("q")) and not visit.text("sure"):
        return reply(
            loss=f"{name} is saved already, as: {was}",
            again_at="/sql/save",
            refusal="Keep that one",
        )
    save_query(store, name, visit.text("q") or "")
    return done([f"Saved as {name}.", *([f"It was: {was}"] if was else [])])


def remove(visit: Visit) -> Response:
    remove_query(visit.table.store, name := visit.text("name") or "")
    return done([f"Removed {name}."])


ROUTES = [
    route("GET /sql", sql_page, GAMEMASTER, is_slow=True),
    route("POST /sql", run_query, GAMEMASTER, is_slow=True),
    route("POST /sql/stop", stop_query, GAMEMASTER),
    route("POST /sql/save", save, GAMEMASTER),
    route("POST /sql/remove", remove, GAMEMASTER),
]
