"""The whole history, and the entries behind each figure."""

from typing import Any, NamedTuple

from ledger.answers import Row
from ledger.entries import Seal
from projections.pages.rows import Rows
from projections.reports.log import history
from projections.views import Views


class Stamp(NamedTuple):
    """Which campaign a page tells of, and as at when."""

    campaign: str
    day: int
    date: Any
    is_open: bool
    seal: Seal


class Line(NamedTuple):
    entry: int
    day: int
    what: str
    remarks: str
    command: str
    by: str
    voided: bool


def stamp(views: Views) -> Stamp:
    it = views.row(
        "SELECT data ->> 'name' AS name FROM base.events WHERE type = 'campaign_started'"
    )
    last = views.row("SELECT day, date, settled_in IS NULL FROM days ORDER BY day DESC LIMIT 1")
    day, date, is_open = last or (0, None, False)
    return Stamp(it.name, day, date, is_open, views.seal())


def lines(views: Views) -> list[Line]:
    """Give what `log` lists, in its order, with how each entry was typed and by whom."""
    typed = views.table("SELECT entry, command, recorded_by, voided FROM entries").rows
    details = {entry: rest for entry, *rest in typed}
    return [Line(*row, *details[row[0]]) for row in history(views, None).rows]


def disputes(views: Views) -> Rows:
    return views.rows("FROM disputes ORDER BY status, entry DESC")


def figures(views: Views) -> tuple[Row, ...]:
    """Give each figure's book, subject and item, its entries, and their changes in hundredths."""
    return views.table(
        """SELECT book, subject, item, list(entry ORDER BY entry), list(change ORDER BY entry)
           FROM (
               SELECT book, subject, item, entry, (sum(amount) * 100)::BIGINT AS change FROM postings
               WHERE subject_kind <> 'outside' AND NOT (book = 'goods' AND subject_kind = 'planet')
               GROUP BY ALL
           ) GROUP BY ALL ORDER BY ALL"""
    ).rows
