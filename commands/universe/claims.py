"""A lender's claim on a named thing that someone else has: it is borrowed, or it is collateral."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.names import name_of
from ledger.postings import Id
from ledger.state import State
from ledger.universe.borrowing import BORROWINGS
from ledger.universe.debt import secured_by
from ledger.universe.goods import is_unique


class Claim(NamedTuple):
    lender: Id
    debtor: Id
    quantity: int  # Only plants come in numbers.
    loan: Id | None  # The loan that it is collateral for, or None if it is borrowed.


def claims_on(state: State, item: Id) -> Iterator[Claim]:
    """Give none for pieces and shares, since any of the same kind will do."""
    if not is_unique(state, item):
        return
    for it in state[BORROWINGS].values():
        if item in it.goods:
            yield Claim(it.lender, it.borrower, it.goods[item], None)
    for loan in secured_by(state, item):
        yield Claim(loan.lender, loan.debtor, loan.collateral[item], loan.id)


def claims_lost(state: State, items: Iterable[Id]) -> Iterator[str]:
    """Say what it means for their lenders that some things are destroyed."""
    for item in items:
        for claim in claims_on(state, item):
            name, lender, debtor = (name_of(state, it) for it in (item, claim.lender, claim.debtor))
            yield (
                f"{name} was collateral for {name_of(state, claim.loan)}, which {debtor} still owes."
                if claim.loan
                else f"{name} was only borrowed. {debtor} owes it until {lender} lets it go, with `waive`."
            )
