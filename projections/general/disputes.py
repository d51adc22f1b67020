"""An entry or a dispute in full, with the evidence that goes beside it."""

from contextlib import suppress
from typing import Any, NamedTuple

from ledger.base.answers import Section
from ledger.base.errors import MissingError, NotUnderstoodError
from ledger.state.figures import figure_with_ids
from ledger.state.names import name_key
from projections.database.views import Rows, Views
from projections.general import corrections
from projections.general.entries import particulars, postings_and_dice
from projections.general.workings import Working, working

_DEALINGS = 12


class FullEntry(NamedTuple):
    row: Any
    sections: list[Section]
    changes: list[corrections.Revision]
    disputes: list[str]


class Case(NamedTuple):
    dispute: Any
    entries: list[FullEntry]
    working: Working | None
    dealings: Rows  # The newest entries that moved the figures of all its parties.


def full_entry(views: Views, entry: int) -> FullEntry:
    row = views.row("FROM entries WHERE entry = $entry", entry=entry)
    if row is None:
        raise MissingError(f"There is no entry {entry}.", "The history lists them all.")
    disputes = views.rows(
        """SELECT dispute FROM disputes
           WHERE list_contains(entries || coalesce(corrections, []) || [entry, ruled_in], $entry)
           ORDER BY entry""",
        entry=entry,
    )
    return FullEntry(
        row,
        [*filter(None, particulars(views, row)), *postings_and_dice(views, entry)],
        corrections.around_entry(views, entry),
        [it.dispute for it in disputes],
    )


def case(views: Views, name: str) -> Case:
    dispute = views.row(
        "SELECT d.*, note FROM disputes d JOIN entries USING (entry) WHERE lower(dispute) = $name",
        name=name_key(name),
    )
    if dispute is None:
        raise MissingError(f'There is no dispute "{name[:40]}".', "It may have been voided.")
    opened = views.row(
        """SELECT data ->> 'claimant' AS claimant, data ->> 'against' AS against,
               from_json(data -> 'figure', '["VARCHAR"]') AS figure
           FROM base.events WHERE entry = $entry AND type = 'dispute_opened'""",
        entry=dispute.entry,
    )
    cited = [*dispute.entries, *(dispute.corrections or ())]
    return Case(
        dispute,
        [full_entry(views, it) for it in dict.fromkeys(cited)],
        _disputed_working(views, opened.figure or []),
        [] if opened.figure else _dealings(views, [opened.claimant, opened.against]),
    )


def _disputed_working(views: Views, ids: list[str]) -> Working | None:
    if not ids:
        return None
    with suppress(NotUnderstoodError):  # What it was about may have left the game.
        return working(views, views.consult(lambda _, known: figure_with_ids(known, *ids)))
    return None


def _dealings(views: Views, parties: list[str | None]) -> Rows:
    return views.rows(
        f"""WITH parties AS (
                SELECT party, party AS id FROM unnest($parties) AS _(party)
                UNION SELECT data ->> 'player', data ->> 'character' FROM base.events
                WHERE type = 'character_created' AND list_contains($parties, data ->> 'player')
            )
            SELECT entry, day, summary, note, late, fixed_by FROM entries WHERE entry IN (
                SELECT entry FROM base.postings JOIN parties ON id = subject WHERE book <> 'days'
                GROUP BY entry HAVING count(DISTINCT party) = len($parties)
            ) ORDER BY place DESC LIMIT {_DEALINGS}""",
        parties=list(dict.fromkeys(filter(None, parties))),
    )
