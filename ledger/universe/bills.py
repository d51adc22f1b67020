"""Bills, which contracts and taxes make. Only the unpaid are kept, and the bills book has their sums."""

from attrs import evolve, frozen

from ledger.log.events import Event, event
from ledger.log.postings import BILLS, Id
from ledger.state.records import Register, State


@frozen
class Bill:
    id: str  # Bills sort by it, the oldest first.
    payer: Id
    payee: Id
    purpose: str
    amount: int
    source: str  # The contract, or a tax's base.

    @property
    def day(self) -> int:
        return int(self.id.partition(".")[0])


# For each payer with unpaid bills, a sum that none is below, so that a long list need seldom be read.
ARREARS = Register("arrears", int)
_UNPAID = Register("unpaid bills", Bill)


def arrears(state: State, party: Id | None = None) -> list[tuple[Id, Id, int]]:
    """Give each payer, payee and sum of unpaid bills: one party's, or everyone's."""
    return [
        (payer, payee, money)
        for payer in state[ARREARS]
        for payee, money in state.account(BILLS, payer).items()
        if party in (None, payer, payee)
    ]


def unpaid_by(state: State, payer: Id) -> list[Bill]:
    """Give the oldest first."""
    return state[_UNPAID.of(payer)].values() if payer in state[ARREARS] else []


def unpaid_to(state: State, payee: Id) -> list[Bill]:
    payers = (payer for payer, to, _ in arrears(state, payee) if to == payee)
    bills = (it for payer in payers for it in unpaid_by(state, payer) if it.payee == payee)
    return sorted(bills, key=lambda it: it.id)


def _add(state: State, bill: Bill) -> None:
    state[_UNPAID.of(bill.payer)][bill.id] = bill
    state[ARREARS][bill.payer] = min(state[ARREARS].get(bill.payer) or bill.amount, bill.amount)


def _remove(state: State, bill: Bill) -> None:
    state[_UNPAID.of(bill.payer)][bill.id] = None
    if not state.total(BILLS, bill.payer):
        state[ARREARS][bill.payer] = None


@frozen
class Assessment:
    """How a percentage tax was worked out."""

    taxed: int  # What the payer mined, sold or had.
    above: int
    rate: int


@event("bill_made")
class BillMade(Event):
    bill: Bill
    assessment: Assessment | None

    def evolve(self, state: State) -> None:
        _add(state, self.bill)


@event("bill_paid")
class BillPaid(Event):
    bill: Bill
    collected: bool  # Settlement took it.

    def evolve(self, state: State) -> None:
        _remove(state, self.bill)


@event("bill_forgiven")
class BillForgiven(Event):
    bill: Bill

    def evolve(self, state: State) -> None:
        _remove(state, self.bill)


@event("bill_passed_on")
class BillPassedOn(Event):
    """An heir took a dead character's side of a bill."""

    bill: Bill  # As it was.
    payer: Id
    payee: Id

    def evolve(self, state: State) -> None:
        _remove(state, self.bill)
        _add(state, evolve(self.bill, payer=self.payer, payee=self.payee))
