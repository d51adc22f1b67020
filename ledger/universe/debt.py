"""Loans, whose balances are sums of postings in the debt book, and goods that are lent."""

import re
from collections import Counter
from typing import NamedTuple

from attrs import evolve, field, frozen

from ledger.base.errors import NotUnderstoodError
from ledger.base.wording import amount, counted, listed
from ledger.general.days import today
from ledger.log.events import Event, event
from ledger.log.places import Place
from ledger.log.postings import BORROWED, DEBT, GOODS, Id
from ledger.state.lookup import HOLDERS, Lookup
from ledger.state.names import SUBJECTS, Subject, is_gone
from ledger.state.records import Register, State
from ledger.universe.goods import Goods, GoodsMoved

OPEN_LOANS = Register("open loans", bool)
# For each named thing, the loans that it was ever pledged for.
PLEDGES = Register("pledges", bool)
# The last day on which a payment was missed, for each loan with collateral.
MISSED = Register("payments missed", int)


@frozen
class Terms:
    """What a loan was signed with. Rates are in hundredths of a percent."""

    principal: int
    interest: int
    minimum: int
    late_fee: int
    compound: bool = False
    grace_days: int = 0
    due_day: int | None = None
    text: str | None = None

    def in_words(self) -> str:
        base = "the balance" if self.compound else amount(self.principal)
        clauses = [
            f"{amount(self.interest)} % of {base} is added each day",
            f"at least {amount(self.minimum)} % of {amount(self.principal)} is due each day",
            f"a missed day adds {amount(self.late_fee)} % of {amount(self.principal)}",
            self.grace_days and f"nothing is due for the first {counted(self.grace_days, 'day')}",
            self.due_day is not None and f"all of it is due from day {self.due_day}",
            self.text,
        ]
        return "; ".join(str(clause) for clause in clauses if clause) + "."


class Activity(NamedTuple):
    """What has happened to a loan on one day."""

    day: int
    charged: bool = False
    paid: int = 0
    forgiven: int = 0


@frozen
class Loan:
    id: Id
    lender: Id
    debtor: Id
    terms: Terms
    signed_day: int
    signed_place: Place
    collateral: dict[Id, int]


LOANS = Register("loans", Loan)


# Kept apart from the loans, since it changes twice a day for each.
LATEST = Register("loan activity", Activity)


def collateral_of(state: State, loan: Loan) -> Goods:
    """Give what still secures a loan. What has been destroyed does not."""
    return {item: count for item, count in loan.collateral.items() if not is_gone(state, item)}


def secured_by(state: State, item: Id) -> list[Loan]:
    loans = (state[LOANS][id] for id in state[PLEDGES.of(item)] if id in state[OPEN_LOANS])
    return [it for it in loans if item in it.collateral]


def open_loans(state: State) -> list[Loan]:
    """Give the loans with something owing, oldest first."""
    loans = [state[LOANS][id] for id in state[OPEN_LOANS]]
    return sorted(loans, key=lambda loan: loan.signed_place)


def owed(state: State, loan: Id) -> int:
    return state.total(DEBT, loan)


def activity_today(state: State, loan: Loan) -> Activity:
    latest, day = state[LATEST].get(loan.id), today(state).number
    return latest if latest and latest.day == day else Activity(day)


def _note(state: State, id: Id, *, charged: bool = False, paid: int = 0, forgiven: int = 0) -> None:
    if id not in state[LOANS]:
        return
    latest, day = state[LATEST], today(state).number
    if (was := latest.get(id)) and was.day == day:
        charged, paid, forgiven = was.charged or charged, was.paid + paid, was.forgiven + forgiven
    latest[id] = Activity(day, charged, paid, forgiven)
    if (is_open := owed(state, id) > 0) != (id in state[OPEN_LOANS]):
        state[OPEN_LOANS][id] = is_open or None


@event("loan_signed")
class LoanSigned(Event):
    loan: Id
    lender: Id
    debtor: Id
    terms: Terms
    carried_in: bool  # It was already running when the ledger heard of it.
    collateral: dict[Id, int] = field(factory=dict)

    def evolve(self, state: State) -> None:
        day = today(state).number
        state[LOANS][self.loan] = Loan(
            self.loan, self.lender, self.debtor, self.terms, day, state.place, self.collateral
        )
        for item in self.collateral:
            state[PLEDGES.of(item)][self.loan] = True
        _note(state, self.loan, charged=True)


@event("interest_charged")
class InterestCharged(Event):
    loan: Id
    base: int
    rate: int

    def evolve(self, state: State) -> None:
        _note(state, self.loan, charged=True)


@event("late_fee_charged")
class LateFeeCharged(Event):
    loan: Id
    missed: int
    base: int
    rate: int


@event("secured_payment_missed")
class SecuredPaymentMissed(Event):
    """A loan with collateral was not paid what was due, whether or not that earned a fee."""

    loan: Id
    missed: int

    def evolve(self, state: State) -> None:
        state[MISSED][self.loan] = today(state).number


@event("loan_repaid")
class LoanRepaid(Event):
    loan: Id
    debtor: Id
    lender: Id
    amount: int
    collected: bool  # Settlement took it.

    def evolve(self, state: State) -> None:
        _note(state, self.loan, paid=self.amount)


@event("loan_paid_in_goods")
class LoanPaidInGoods(GoodsMoved):
    loan: Id
    debtor: Id
    lender: Id
    amount: int  # What the goods count for.
    seized: bool  # They were its collateral, and the lender took them.

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        _note(state, self.loan, paid=self.amount)
        # Collateral that the lender has been paid with secures the loan no longer.
        handed = {
            item: count for book, _, item, count in self.postings if book == GOODS and count > 0
        }
        state[LOANS].amend(
            self.loan,
            lambda it: evolve(it, collateral=dict(Counter(it.collateral) - Counter(handed))),
        )


@event("loan_forgiven")
class LoanForgiven(Event):
    loan: Id
    amount: int

    def evolve(self, state: State) -> None:
        _note(state, self.loan, forgiven=self.amount)


@event("loan_passed_on")
class LoanPassedOn(Event):
    """An heir took a dead character's side of a loan."""

    loan: Id
    lender: Id
    debtor: Id

    def evolve(self, state: State) -> None:
        loan = state[LOANS].get(self.loan)
        # A debt that was at rest with the dead grows again only from the next day.
        _note(state, self.loan, charged=loan is not None and loan.debtor != self.debtor)
        state[LOANS].amend(self.loan, lambda it: evolve(it, lender=self.lender, debtor=self.debtor))


@frozen
class Borrowing:
    """All that one borrower has yet to give back to one lender."""

    lender: Id
    borrower: Id
    goods: dict[Id, int]


BORROWINGS = Register("borrowings", Borrowing)


def still_out(state: State, lender: Id, borrower: Id) -> Goods:
    borrowing = state[BORROWINGS].get(f"{lender} to {borrower}")
    return dict(borrowing.goods) if borrowing else {}


def borrowings_of(state: State, party: Id) -> list[Borrowing]:
    return [it for it in state[BORROWINGS].values() if party in (it.lender, it.borrower)]


@event("")
class BorrowingChanged(GoodsMoved):
    """Its postings in the borrowed book say by how much."""

    lender: Id
    borrower: Id

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        goods = still_out(state, self.lender, self.borrower)
        for book, _, item, count in self.postings:
            if book == BORROWED:
                goods[item] = goods.get(item, 0) + count
        left = {item: count for item, count in goods.items() if count > 0}
        state[BORROWINGS][f"{self.lender} to {self.borrower}"] = (
            Borrowing(self.lender, self.borrower, left) if left else None
        )


@event("goods_lent")
class GoodsLent(BorrowingChanged):
    terms: str | None


@event("goods_returned")
class GoodsReturned(BorrowingChanged):
    pass


@event("goods_waived")
class GoodsWaived(BorrowingChanged):
    """The lender no longer wants them back."""


@event("borrowing_passed_on")
class BorrowingPassedOn(BorrowingChanged):
    """An heir took a dead character's side. One such event ends the old pair, and one begins the new."""


def loan_called(lookup: Lookup, text: str) -> Subject:
    """Find a loan by its number, or by a debtor who has just one open."""
    if re.fullmatch(r"\s*[Ll]\d+\s*", text):
        return lookup.find(text, ["loan"])
    state, debtor = lookup.state, lookup.find(text, HOLDERS)
    loans = [state[SUBJECTS][it.id] for it in open_loans(state) if it.debtor == debtor.id]
    if len(loans) > 1:
        raise NotUnderstoodError(
            f"{debtor.name} has {len(loans)} open loans.",
            f"Name {listed((loan.name for loan in loans), 'or')}.",
        )
    if not loans:
        raise NotUnderstoodError(
            f"{debtor.name} has no open loan.", "`debts --all` lists every loan by its number."
        )
    return loans[0]


def sides_of(state: State, loan: Id) -> list[Id]:
    return [it.lender, it.debtor] if (it := state[LOANS].get(loan)) else []
