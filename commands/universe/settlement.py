"""Settlement: the end of a day, when each loan's minimum is collected or its fee is added."""

from collections import Counter
from collections.abc import Iterator, Sequence

from commands.clerk import Clerk
from commands.command import Command, Decision, NothingToDoError
from commands.house_rules import house_rule
from commands.universe.harm import ending
from commands.universe.loan_terms import at_ceiling, charge, money_step, still_due
from commands.universe.reading import describe
from commands.universe.repaying import repayment
from commands.universe.scoring import standings_table
from ledger.answers import Section
from ledger.days import DaySettled, today
from ledger.errors import RefusedError
from ledger.events import Event
from ledger.forms import form
from ledger.lookup import Lookup
from ledger.names import name_of
from ledger.postings import DEBT, GOODS, MONEY, Id, Posting
from ledger.state import State
from ledger.universe.combat import FIGHTS, FightEnded
from ledger.universe.debt import (
    FEES,
    LOANS,
    LateFeeCharged,
    Loan,
    LoanRepaid,
    SecuredPaymentMissed,
    collateral_of,
    open_loans,
    owed,
)
from ledger.wording import amount, counted, listed


@form("settle", example="settle")
class Settle(Command):
    """End the day: collect what is due, add late fees, and show the standings and the seal."""

    says = (
        "[we] (END | FINISH | CLOSE | SETTLE [up] | WRAP up) [the | this] day",
        "SETTLE [up]",
        "CALL it a day",
        "(we (are | 're) [all] (done | finished) | that (is | 's) (it | all)) for (today | the day)",
        "[the] day (is (over | done | finished) | END)",
        "[that (is | 's)] [the] end of [the] day",
    )

    bounds_a_day = True

    def decide(self, state: State, clerk: Clerk) -> Decision:
        day = today(state)
        if day.number == 0:
            raise RefusedError("No day has been opened yet.", "Start one with `day open`.")
        if not day.is_open:
            raise NothingToDoError(f"Day {day.number} is already settled. Nothing was charged.")
        outcomes = list(_collect(state))
        payments = [it for it in outcomes if isinstance(it, LoanRepaid)]
        fees = [it for it in outcomes if isinstance(it, LateFeeCharged)]
        forfeit = [state[LOANS][it.loan] for it in outcomes if isinstance(it, SecuredPaymentMissed)]
        done = [
            *([f"{counted(len(payments), 'payment')} collected"] if payments else []),
            *(f"a late fee of {amount(_fee(it))} on {name_of(state, it.loan)}" for it in fees),
        ]
        return Decision(
            f"Day {day.number} is settled{f', with {listed(done)}' if done else ''}.",
            [*outcomes, *_fights_ended(state), DaySettled(day.number)],
            [
                breach
                for it in fees
                for breach in at_ceiling(name_of(state, it.loan), owed(state, it.loan) + _fee(it))
            ],
            details=lambda after: _slip(after, payments, fees, forfeit),
        )


def _collect(state: State) -> Iterator[LoanRepaid | LateFeeCharged | SecuredPaymentMissed]:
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


def _fights_ended(state: State) -> list[FightEnded]:
    return [ending(state, fight) for fight in state[FIGHTS].values()]


def _fee(charged: LateFeeCharged) -> int:
    return charged.postings[0].amount


def _slip(
    state: State,
    payments: Sequence[LoanRepaid],
    fees: Sequence[LateFeeCharged],
    forfeit: Sequence[Loan],
) -> Iterator[Section]:
    for paid in payments:
        yield (
            f"{name_of(state, paid.debtor)} hands {name_of(state, paid.lender)} "
            f"{amount(paid.amount)} money, due on {name_of(state, paid.loan)}."
        )
    for fee in fees:
        yield (
            f"{name_of(state, state[LOANS][fee.loan].debtor)} did not pay the {amount(fee.missed)} due "
            f"on {name_of(state, fee.loan)}. Late fee: {amount(fee.rate)} % of {amount(fee.base)} "
            f"= {amount(_fee(fee))}."
        )
    for loan in forfeit:
        name, things = name_of(state, loan.id), describe(state, collateral_of(state, loan))
        yield f"A payment on {name} was missed, so {name_of(state, loan.lender)} may take {things}: `seize {name}`."
    yield standings_table(Lookup(state))
