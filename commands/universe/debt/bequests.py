"""Loans of money and of goods pass to an heir, on either side."""

from collections.abc import Iterator

from commands.universe.common.affairs import Part
from commands.universe.common.notation import describe
from commands.universe.debt.lent_goods import owing
from commands.universe.debt.repayments import forgiveness
from ledger.base.wording import amount
from ledger.log.events import Event
from ledger.state.names import Subject, name_of
from ledger.state.records import State
from ledger.universe.debt import BorrowingPassedOn, LoanPassedOn, borrowings_of, open_loans, owed


def loans(state: State, dead: Subject, heir: Subject) -> Iterator[Part]:
    for loan in open_loans(state):
        if dead.id not in (loan.lender, loan.debtor):
            continue
        name, balance = name_of(state, loan.id), owed(state, loan.id)
        lender, debtor = (heir.id if it == dead.id else it for it in (loan.lender, loan.debtor))
        if lender == debtor:
            yield Part([forgiveness(loan, balance)], f"the other side of {name}, which cancels it")
        else:
            side = "a debt" if debtor == heir.id else "a claim"
            yield Part(
                [LoanPassedOn(loan.id, lender, debtor)], f"{side} of {amount(balance)} ({name})"
            )


def borrowings(state: State, dead: Subject, heir: Subject) -> Iterator[Part]:
    for it in borrowings_of(state, dead.id):
        lender, borrower = (heir.id if id == dead.id else id for id in (it.lender, it.borrower))
        ended: Event = BorrowingPassedOn(
            it.lender, it.borrower, postings=owing(it.borrower, it.goods, -1)
        )
        goods = describe(state, it.goods)
        if lender == borrower:
            yield Part([ended], f"the other side of the loan of {goods}, which cancels it")
            continue
        begun = BorrowingPassedOn(lender, borrower, postings=owing(borrower, it.goods))
        is_a_debt = borrower == heir.id
        yield Part(
            [ended, begun],
            (
                f"a debt of {goods} to {name_of(state, lender)}"
                if is_a_debt
                else f"a claim to {goods} from {name_of(state, borrower)}"
            ),
        )
