"""Charges: the bills that tonight will make, as things stand, and what paying one posts."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from commands.universe.common.ownership import money_moves
from ledger.base.manifests import HookTable
from ledger.general.days import today
from ledger.log.postings import BILLS, Id, Posting
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.bills import Assessment, Bill, BillForgiven, BillPaid

TAX = "tax"


class Charge(NamedTuple):
    payer: Id
    payee: Id
    purpose: str
    amount: int
    source: str
    assessment: Assessment | None = None


# Each gives the charges to or from one party, or with None all. Bills are made in the order of the keys.
CHARGES = HookTable[Callable[[State, Id | None], Iterable[Charge]]]("commands", "CHARGES")


def charges_tonight(state: State, party: Id | None = None) -> list[Charge]:
    keys = sorted(CHARGES) if today(state).is_open else []
    return [it for key in keys for it in CHARGES[key](state, party)]


def what_for(state: State, it: Bill | Charge) -> str:
    """Write `rent (C2)` or `head tax`."""
    if it.purpose == TAX:
        return f"{it.source} {TAX}"
    return f"{it.purpose} ({name_of(state, it.source)})"


def owing(it: Bill | Charge, sign: int = 1) -> Posting:
    return Posting(BILLS, it.payer, it.payee, sign * it.amount)


def payment(state: State, bill: Bill, *, collected: bool) -> BillPaid:
    moves = money_moves(state, bill.payer, bill.payee, bill.amount)
    return BillPaid(bill, collected, postings=(*moves, owing(bill, -1)))


def forgiveness(bill: Bill) -> BillForgiven:
    return BillForgiven(bill, postings=(owing(bill, -1),))
