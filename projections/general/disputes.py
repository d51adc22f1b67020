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
# For a disputed figure of a loan, its newest fee stands in for a cited entry.
_CHARGES = """
    SELECT subject AS id, name AS loan, entry, day, item, amount FROM base.postings JOIN base.names ON id = subject
    WHERE book = 'debt' AND type IN ('late_fee_charged', 'interest_charged') AND (
        list_contains($entries::INTEGER[], entry) AND subject IN (SELECT id FROM base.parties WHERE party = $claimant)
        OR item = 'fees' AND list_contains($figure::VARCHAR[], subject))
    QUALIFY row_number() OVER (PARTITION BY subject ORDER BY place DESC) = 1 ORDER BY name
"""
# The loan's signing, its payments, and whatever moved its debtor's money on that day.
_CAUSES = f"""
    WITH charge AS (FROM base.statements WHERE entry = $charged)
    SELECT entry, day, summary, note, late, fixed_by FROM entries WHERE entry IN (
        SELECT p.entry FROM base.postings p, charge c WHERE p.place < c.place AND (
            p.subject = $loan AND p.type NOT IN ('late_fee_charged', 'interest_charged')
            OR p.day = c.day AND p.book = 'goods' AND p.item = 'money'
                AND p.subject IN (SELECT debtor FROM base.loans WHERE id = $loan))
    ) AND entry NOT IN (SELECT entry FROM base.events WHERE type = 'day_settled')
    ORDER BY entry = split_part($loan, ':', 1)::INTEGER DESC, place DESC LIMIT {_DEALINGS}
"""
# What led to the parts of some settlements that concern the claimant, such as a contract.
_OTHER_CAUSES = f"""
    SELECT entry, day, summary, note, late, fixed_by FROM entries WHERE entry IN (
        SELECT cause FROM base.causes WHERE list_contains($entries::INTEGER[], entry)
            AND (party = $party OR party IN (SELECT id FROM base.parties WHERE party = $party))
    ) ORDER BY place DESC LIMIT {_DEALINGS}
"""


class FullEntry(NamedTuple):
    row: Any
    sections: list[Section]
    changes: list[corrections.Revision]
    disputes: list[str]
    is_a_days_bound: bool  # It follows from other entries, so to change it cannot help.


class Case(NamedTuple):
    dispute: Any
    entries: list[FullEntry]
    working: Working | None
    dealings: Rows  # The newest entries that moved the figures of all its parties.
    charges: Rows  # The claimant's loans that a cited opening or settlement charged.
    causes: Rows  # The entries that led to those charges, or to a bill.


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
        bool(
            views.row(
                "FROM base.events WHERE entry = $entry AND type IN ('day_opened', 'day_settled')",
                entry=entry,
            )
        ),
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
    charges = views.rows(
        _CHARGES, entries=dispute.entries, claimant=opened.claimant, figure=opened.figure or []
    )
    cited = [*dispute.entries, *(dispute.corrections or ())]
    worked = _disputed_working(views, opened.figure or [])
    causes = [
        it for each in charges for it in views.rows(_CAUSES, loan=each.id, charged=each.entry)
    ]
    causes += views.rows(
        _OTHER_CAUSES,
        entries=[*dispute.entries, *(it.entry for it in (worked.steps if worked else ()))],
        party=worked.figure.subject.id if worked else opened.claimant,
    )
    return Case(
        dispute,
        [full_entry(views, it) for it in dict.fromkeys(cited)],
        worked,
        [] if opened.figure else _dealings(views, [opened.claimant, opened.against]),
        charges,
        causes,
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
