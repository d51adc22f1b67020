"""Claims on what someone else holds: "I only lent it", and "That is my collateral"."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from ledger.base.wording import entries, listed
from ledger.log.postings import Id
from projections.database.views import Views

LENDING_RULE = "Rule: Debt, goods that are lent pass to the borrower, who owes the same back, with no interest."
COLLATERAL_RULE = (
    "Rule: Debt, collateral stays with the debtor. Once a payment has been missed the lender may "
    "seize it, which closes the loan."
)


def borrowed(
    views: Views, parties: Sequence[Id] | None = None, item: Id | None = None
) -> list[Any]:
    """Give the goods that are still out: all, or those of some parties, or of one item."""
    return views.rows(
        """FROM base.borrowed WHERE item_id = coalesce($item, item_id)
               AND ($parties IS NULL OR list_has_any($parties::VARCHAR[], [lender_id, borrower_id]))
           ORDER BY borrower, lender, lower(item)""",
        parties=parties,
        item=item,
    )


def borrowings_in_words(rows: Iterable[Any]) -> Iterator[str]:
    for (borrower, lender), pair in groupby(rows, lambda it: (it.borrower, it.lender)):
        goods = list(pair)
        yield (
            f"{borrower} must give {lender} back {listed(it.spoken for it in goods)}, "
            f"{_how_owed(goods)}."
        )


def _how_owed(goods: Sequence[Any]) -> str:
    """Say which entries lent some goods, and in which an heir took them on."""
    inherited = {entry for it in goods for entry in it.inherited_in}
    lent = {entry for it in goods for entry in it.lent_in} - inherited
    ways = {"lent": lent, "inherited": inherited}
    return listed(f"{way} in {entries(them)}" for way, them in ways.items() if them)


def pledges(views: Views, condition: str, **parameters: object) -> list[Any]:
    # Most campaigns have none, and asking that is much quicker than adding up every loan.
    if not views.row(
        "FROM base.events WHERE type = 'loan_signed' AND (data ->> 'collateral') <> '{}' LIMIT 1"
    ):
        return []
    query = f"FROM base.collateral WHERE {condition} ORDER BY signed_in, status, lower(item)"
    return views.rows(query, **parameters)


def pledges_in_words(rows: Iterable[Any]) -> Iterator[str]:
    for _, alike in groupby(rows, lambda it: (it.loan, it.status, it.handed_in)):
        things = list(alike)
        yield _fate(things[0], listed(it.spoken for it in things))


def _fate(it: Any, things: str) -> str:
    is_, was = (f"The collateral for {it.loan} {verb} {things}" for verb in ("is", "was"))
    missed = f"payment was missed on day {it.missed_day} (entry {it.missed_in})"
    why = f"because a {missed}" if it.missed_in else "though no payment had been missed"
    return {
        "pledged": f"{is_}, which {it.lender} may seize if {it.debtor} misses a payment.",
        "seizable": f"{is_}. A {missed}, so {it.lender} may take it: `seize {it.loan}`.",
        "seized": f"{was}, seized in entry {it.handed_in} {why}.",
        "paid with": f"{was}, handed over as a payment in entry {it.handed_in}.",
        "destroyed": f"{things} was collateral for {it.loan}, but has left the game.",
        "released": f"{was}, free again now that the loan is closed.",
    }[it.status]


def claims_concerning(views: Views, parties: Sequence[Id]) -> Iterator[str]:
    """Say what some characters or entities have borrowed, lent, pledged or been pledged."""
    yield from borrowings_in_words(borrowed(views, parties))
    theirs = "holds AND list_has_any($parties::VARCHAR[], [lender_id, debtor_id])"
    yield from pledges_in_words(pledges(views, theirs, parties=parties))
