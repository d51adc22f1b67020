"""What the night does to loans: minimums are collected or fees added, and the next day adds interest."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Decision
from commands.engine.house_rules import house_rule
from commands.universe.common.notation import describe
from commands.universe.days.steps import Handing
from commands.universe.debt.repayments import repayment
from commands.universe.debt.terms import (
    CEILING,
    at_ceiling,
    charge,
    interest_due,
    money_step,
    still_due,
)
from ledger.base.answers import Section
from ledger.base.errors import Breach
from ledger.base.wording import amount, counted, listed
from ledger.log.events import Event
from ledger.log.postings import DEBT, FEES, GOODS, MONEY, Id, Posting
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.debt import (
    LOANS,
    InterestCharged,
    LateFeeCharged,
    Loan,
    LoanRepaid,
    SecuredPaymentMissed,
    collateral_of,
    open_loans,
    owed,
)


def add_interest(state: State, clerk: Clerk) -> Decision:
    charges = list(interest_due(state))
    added = listed(f"{amount(_charge(it))} on {name_of(state, it.loan)}" for it in charges)
    return Decision(f"Interest: {added}." if charges else "", charges, _at_ceiling(state, charges))


def collect(state: State, clerk: Clerk) -> Decision:
    outcomes = list(_outcomes(state))
    payments = [it for it in outcomes if isinstance(it, LoanRepaid)]
    fees = [it for it in outcomes if isinstance(it, LateFeeCharged)]
    forfeit = [state[LOANS][it.loan] for it in outcomes if isinstance(it, SecuredPaymentMissed)]
    done = [
        *([f"{counted(len(payments), 'payment')} collected"] if payments else []),
        *(f"a late fee of {amount(_charge(it))} on {name_of(state, it.loan)}" for it in fees),
    ]
    return Decision(
        listed(done) if done else "",
        outcomes,
        _at_ceiling(state, fees),
        details=lambda after: _slip(after, payments, fees, forfeit),
    )


def _at_ceiling(state: State, charges: Iterable[InterestCharged | LateFeeCharged]) -> list[Breach]:
    balances = ((it.loan, owed(state, it.loan) + _charge(it)) for it in charges)
    full = (it for it in balances if it[1] >= CEILING)
    return [it for loan, balance in full for it in at_ceiling(name_of(state, loan), balance)]


def _outcomes(state: State) -> Iterator[LoanRepaid | LateFeeCharged | SecuredPaymentMissed]:
    automatic = house_rule(state, "collect") == "automatic"
    # Only spending is counted, since money received in a settlement cannot be spent in it.
    spent: Counter[Id] = Counter()
    after = state.fork()  # What is carried goes last, so each payment must see the one before.
    for loan in open_loans(state):
        if not (due := still_due(state, loan)):
            continue
        terms = loan.terms
        if automatic and state.balance(GOODS, loan.debtor, MONEY) - spent[loan.debtor] >= due:
            spent[loan.debtor] += due
            paid = repayment(after, loan, due, collected=True)
            after.evolve(Event(postings=tuple([it for it in paid.postings if it.book != DEBT])))
            yield paid
            continue
        if collateral_of(state, loan):
            yield SecuredPaymentMissed(loan.id, due)
        if fee := charge(terms.principal, terms.late_fee, money_step(state), owed(state, loan.id)):
            postings = (Posting(DEBT, loan.id, FEES, fee),)
            yield LateFeeCharged(loan.id, due, terms.principal, terms.late_fee, postings=postings)


def _charge(charged: Event) -> int:
    return charged.postings[0].amount


def _slip(
    state: State,
    payments: Sequence[LoanRepaid],
    fees: Sequence[LateFeeCharged],
    forfeit: Sequence[Loan],
) -> Iterator[Section]:
    for paid in payments:
        what = f"{amount(paid.amount)} money, due on {name_of(state, paid.loan)}."
        yield Handing.of(name_of(state, paid.debtor), name_of(state, paid.lender), what)
    for fee in fees:
        yield (
            f"{name_of(state, state[LOANS][fee.loan].debtor)} did not pay the {amount(fee.missed)} due "
            f"on {name_of(state, fee.loan)}. Late fee: {amount(fee.rate)} % of {amount(fee.base)} "
            f"= {amount(_charge(fee))}."
        )
    for loan in forfeit:
        name, things = name_of(state, loan.id), describe(state, collateral_of(state, loan))
        yield f"A payment on {name} was missed, so {name_of(state, loan.lender)} may take {things}: `seize {name}`."
