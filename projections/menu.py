"""Every report that reads the views, by its words, under the heading that help shows it in."""

from projections import legoverse, runners

MENU: dict[str, dict[str, str]] = {
    "See how things stand": {
        "status": "projections.reports.overview:Status",
        "sheet": "projections.reports.sheet:Sheet",
        "league": "projections.reports.league:League",
        "log": "projections.reports.log:Log",
        "flags": "projections.reports.entry:Flags",
    },
    "Settle an argument": {
        "dispute list": "projections.reports.entry:Disputes",
        "show": "projections.reports.entry:Show",
        "statement": "projections.reports.goods:Statement",
        "trace": "projections.reports.goods:Trace",
        "why debt": "projections.reports.why_money:WhyDebt",
        "why score": "projections.reports.why_money:WhyScore",
        "why converted": "projections.reports.why_money:WhyConverted",
        "why entity": "projections.reports.why_entity:WhyEntity",
        "why health": "projections.reports.why_play:WhyHealth",
        "why absent": "projections.reports.why_play:WhyAbsent",
        "why rules": "projections.reports.why_play:WhyRules",
    },
    **legoverse.MENU,
    **runners.MENU,
    "Query": {
        "sql": "projections.reports.sql:Sql",
        "schema": "projections.reports.sql:Schema",
    },
}
