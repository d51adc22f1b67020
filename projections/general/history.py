"""The whole history, the entries of each episode in it, and those behind each figure."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from ledger.base.answers import Row
from ledger.base.wording import listed
from ledger.log.entries import Seal
from ledger.log.postings import entry_of
from projections.database.views import Rows, Views, grouped
from projections.general.corrections import KnockOn, knock_ons
from projections.general.log import history


class Stamp(NamedTuple):
    """Which campaign a page tells of, and as at when."""

    campaign: str
    day: int
    date: Any
    is_open: bool
    seal: Seal


class HistoryLine(NamedTuple):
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


def played(views: Views) -> set[str]:
    """Say which of `battles`, `league` and the like there are to show."""
    return {it.what for it in views.rows("FROM base.played")}


def order(views: Views) -> tuple[Row, ...]:
    """Give each entry's number and day, in the order that `log` lists them."""
    return views.table(
        "SELECT entry, day FROM entries ORDER BY coalesce(place, printf('%08d~', entry))"
    ).rows


def count(views: Views) -> int:
    return int(views.row("SELECT count(*) AS entries FROM base.statements").entries)


def lines(views: Views, entries: Sequence[int] | None = None) -> list[HistoryLine]:
    """Give what `log` lists of some entries, or of all, with how each was typed and by whom."""
    typed = views.table(
        """SELECT entry, command, recorded_by, voided FROM entries
           WHERE $entries IS NULL OR entry IN (SELECT unnest($entries::INTEGER[]))""",
        entries=entries,
    )
    details = {entry: rest for entry, *rest in typed.rows}
    logged = history(views, entries).rows  # It adds their corrections, wherever those stand.
    changed = knock_ons(views)
    found = (HistoryLine(*row, *details[row[0]]) for row in logged if row[0] in details)
    return [_marked(it, changed[it.entry]) if it.entry in changed else it for it in found]


def _marked(line: HistoryLine, change: KnockOn) -> HistoryLine:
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


def entries_of(views: Views, kind: str, *, by_id: bool = False) -> dict[Any, list[int]]:
    """Give the entries of each episode of a kind, such as `fight`, voided ones too, in order of play.

    Each is known by the entry that started it, or else `by_id`.
    """
    rows = views.rows(
        """WITH steps AS (
               SELECT entry, data ->> $kind AS id FROM base.events
               UNION SELECT entry, data ->> $kind FROM event_log
               WHERE entry IN (SELECT entry FROM base.statements WHERE voided)
           )
           SELECT id, list(entry ORDER BY place) AS entries FROM steps JOIN base.statements USING (entry)
           WHERE id IS NOT NULL AND NOT base.is_secret(entry) GROUP BY id""",
        kind=kind,
    )
    return defaultdict(
        list,
        {it.id if by_id else entry_of(it.id): it.entries for it in rows},
    )


def breaches(views: Views) -> dict[int, Rows]:
    """Give the broken rules that stand, by entry. It breaks none to leave an entity vacant."""
    return grouped(views.rows("FROM flags WHERE rule <> 'vacant' ORDER BY ALL"), "entry")
