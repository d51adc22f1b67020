"""Every report that reads the views, by its words, under the heading that help shows it in."""

from projections import legoverse, runners

MENU: dict[str, dict[str, str]] = {
    "See how things stand": {
        "status": "projections.reports.overview:Status",
        "standings": "projections.reports.overview:Standings",
        "sheet": "projections.reports.sheet:Sheet",
        "log": "projections.reports.log:Log",
    },
    **legoverse.MENU,
    **runners.MENU,
    "Query": {
        "sql": "projections.reports.sql:Sql",
        "schema": "projections.reports.sql:Schema",
    },
}
