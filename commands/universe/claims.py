"""A lender's claim on a named thing that someone else has: it is borrowed, or it is collateral."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.postings import BIN, GAMEMASTER, GOODS, Id, Posting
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


def is_a_loss(posting: Posting) -> bool:
    """Say whether goods leave the game by it."""
    return posting.subject in (BIN, GAMEMASTER) and posting.book == GOODS and posting.amount > 0
