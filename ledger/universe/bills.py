"""Bills, which contracts and taxes make. Only the unpaid are kept, and the bills book has each payer's sum."""

from attrs import evolve, frozen

from ledger.log.events import Event, event
from ledger.log.postings import Id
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


@frozen
class Arrears:
    """One payer's unpaid bills in sum, so that a long list of them need seldom be read."""

    owed: dict[Id, int]  # To each payee.
    least: int  # No bill is for less.


ARREARS = Register("arrears", Arrears)
_UNPAID = Register("unpaid bills", Bill)


def unpaid_by(state: State, payer: Id) -> list[Bill]:
    """Give the oldest first."""
    return state[_UNPAID.of(payer)].values() if payer in state[ARREARS] else []


def unpaid_to(state: State, payee: Id) -> list[Bill]:
    payers = (payer for payer, it in state[ARREARS].items() if payee in it.owed)
    bills = (it for payer in payers for it in unpaid_by(state, payer) if it.payee == payee)
    return sorted(bills, key=lambda it: it.id)


def _add(state: State, bill: Bill) -> None:
    state[_UNPAID.of(bill.payer)][bill.id] = bill
    was = state[ARREARS].get(bill.payer) or Arrears({}, bill.amount)
    owed = {**was.owed, bill.payee: was.owed.get(bill.payee, 0) + bill.amount}
    state[ARREARS][bill.payer] = Arrears(owed, min(was.least, bill.amount))


def _remove(state: State, bill: Bill) -> None:
    unpaid = state[_UNPAID.of(bill.payer)]
    if bill.id not in unpaid:
        return
    unpaid[bill.id], was = None, state[ARREARS][bill.payer]
    left = {**was.owed, bill.payee: was.owed.get(bill.payee, 0) - bill.amount}
    owed = {payee: money for payee, money in left.items() if money > 0}
    state[ARREARS][bill.payer] = Arrears(owed, was.least) if owed else None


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
