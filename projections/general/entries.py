"""One entry in full, and the lists of flags and disputes."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from ledger.base.answers import Answer, Section, Table
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, Heading, argument, form, option
from projections.database.views import ViewReport, Views


def local_time(recorded_at: datetime) -> str:
    return f"{recorded_at.replace(tzinfo=UTC).astimezone():%Y-%m-%d %H:%M}"


def agreement(views: Views, entry: int) -> str:
    """Say who asked for an entry and who agreed, if it was a player's request."""
    it = views.row("FROM base.agreed JOIN entries USING (entry) WHERE entry = $entry", entry=entry)
    if it and it.fixed_by:
        return f"{it.words}, but to what it said before it was fixed: {it.original_command}"
    return f"{it.words}." if it else ""


def particulars(views: Views, it: Any) -> Iterator[str]:
    """Say how a row of `entries` came to be recorded."""
    yield f"Command: {it.command}"
    yield f"Recorded{' late' * it.late} by {it.recorded_by} on {local_time(it.recorded_at)}."
    yield agreement(views, it.entry)
    yield it.note and f"Note: {it.note}"
    for flag in views.rows("FROM flags WHERE entry = $entry ORDER BY rule", entry=it.entry):
        yield f"Flagged ({flag.rule}): {flag.detail} Reason: {flag.reason}"


def postings_and_dice(views: Views, entry: int) -> list[Table]:
    postings = """SELECT book, subject, item, sum(amount) AS change FROM postings WHERE entry = $entry
                  GROUP BY ALL HAVING change <> 0 ORDER BY book, item, change"""
    dice = "SELECT purpose, roller, die, roll, source, voided FROM dice WHERE entry = $entry ORDER BY ALL"
    tables = views.table(postings, "Postings", entry=entry), views.table(dice, "Dice", entry=entry)
    return [it for it in tables if it.rows]


@form("show", example="show 12", access=Access.PLAYERS)
class Show(ViewReport):
    """Show all there is to know of one entry: its figures, dice, flags and corrections."""

    entry: int = argument("The entry's number.")

    def answer(self, views: Views) -> Answer:
        return Answer(self._sections(views))

    def _sections(self, views: Views) -> Iterator[Section]:
        it = views.row("FROM entries WHERE entry = $entry", entry=self.entry)
        if it is None:
            raise NotUnderstoodError(
                f"There is no entry {self.entry}.", "`brickledger log` lists them."
            )
        yield f"Entry {it.entry}, day {it.day}{' (VOID)' * it.voided}: {it.summary}"
        yield from particulars(views, it)
        yield from self._corrections(views)
        yield from postings_and_dice(views, self.entry)
        tables = (
            views.table(
                """SELECT stated_in, command, if(voided, 'void', summary) AS outcome FROM base.every_statement
                   WHERE entry = $entry AND base.is_known(stated_in) QUALIFY count(*) OVER () > 1 ORDER BY 1""",
                "How it has read",
                entry=self.entry,
            ),
            views.table(
                """SELECT entry, if(voided, 'void', summary) AS outcome FROM base.every_statement
                   WHERE stated_in = $entry AND entry <> $entry ORDER BY place""",
                "Entries that it changed",
                entry=self.entry,
            ),
        )
        yield from (table for table in tables if table.rows)

    def _corrections(self, views: Views) -> Iterator[str]:
        for it in views.rows(
            "FROM corrections WHERE target = $entry ORDER BY entry", entry=self.entry
        ):
            yield (
                f"{'Voided' if it.action == 'void' else 'Fixed'} by {it.recorded_by} in entry {it.entry} "
                f"on {local_time(it.recorded_at)}{' (since taken back)' * it.voided}"
                + (f": {it.reason}" if it.reason else ".")
            )
        query = "FROM disputes WHERE list_contains(entries || corrections, $entry) ORDER BY entry"
        for it in views.rows(query, entry=self.entry):
            yield f"Dispute {it.dispute} ({it.status}): {it.ruling or it.claim}"


@form("flags", example="flags", access=Access.PLAYERS, heading=Heading.STANDING)
class Flags(ViewReport):
    """List every breach of the rules that stands, and why it was let stand."""

    def answer(self, views: Views) -> Answer:
        query = "SELECT entry, day, rule, detail, reason FROM flags ORDER BY entry, rule"
        return Answer([views.table(query, empty="No flags: every entry keeps the rules.")])


@form("dispute list", example="dispute list", access=Access.PLAYERS)
class Disputes(ViewReport):
    """List the disputes and their rulings."""

    open: bool = option("Only those with no ruling yet.", default=False)

    def answer(self, views: Views) -> Answer:
        query = """SELECT dispute, claimant, claim, array_to_string(entries, ', ') AS entries, status, ruling,
                       array_to_string(corrections, ', ') AS corrections
                   FROM disputes WHERE status = 'open' OR NOT $open ORDER BY entry"""
        return Answer([views.table(query, empty="No disputes.", open=self.open)])
