"""The whole history, and the entries behind each figure."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ledger.answers import Row
from ledger.entries import Seal
from ledger.wording import listed
from projections.pages.restatements import KnockOn, knock_ons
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
    last = views.row(
        "SELECT day, coalesce(date, opened_on), settled_in IS NULL FROM days ORDER BY day DESC LIMIT 1"
    )
    day, date, is_open = last or (0, None, False)
    return Stamp(it.name, day, date, is_open, views.seal())


def played(views: Views) -> Any:
    """Say whether there are any `battles` (or fights, or armies) to show, `puzzles`, or a `league`."""
    return views.row(
        """SELECT EXISTS (FROM fights) OR EXISTS (FROM armies) AS battles,
               EXISTS (FROM puzzle_attempts) AS puzzles,
               EXISTS (FROM base.events WHERE type IN ('contest_ended', 'battle_ended')) AS league"""
    )


def order(views: Views) -> tuple[Row, ...]:
    """Give each entry's number and day, in the order that `log` lists them."""
    return views.table(
        "SELECT entry, day FROM entries ORDER BY coalesce(place, printf('%08d~', entry))"
    ).rows


def count(views: Views) -> int:
    return int(views.row("SELECT count(*) AS entries FROM base.statements").entries)


def lines(views: Views, entries: Sequence[int] | None = None) -> list[Line]:
    """Give what `log` lists of some entries, or of all, with how each was typed and by whom."""
    typed = views.table(
        """SELECT entry, command, recorded_by, voided FROM entries
           WHERE $entries IS NULL OR entry IN (SELECT unnest($entries::INTEGER[]))""",
        entries=entries,
    )
    details = {entry: rest for entry, *rest in typed.rows}
    logged = history(views, entries).rows  # It adds their corrections, wherever those stand.
    changed = knock_ons(views)
    found = (Line(*row, *details[row[0]]) for row in logged if row[0] in details)
    return [_marked(it, changed[it.entry]) if it.entry in changed else it for it in found]


def _marked(line: Line, change: KnockOn) -> Line:
    causes = listed(f"entry {it}" for it in change.causes)
    earlier = "" if change.summary == line.what else f"it first read: {change.summary}"
    return line._replace(
        remarks="; ".join(filter(None, (line.remarks, f"changed by {causes}", earlier)))
    )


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
