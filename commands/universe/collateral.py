"""Collateral: named things that stay with a debtor, and that the lender may seize after a missed payment."""

from collections.abc import Iterator

from commands.clerk import Clerk
from commands.command import Command, Decision, Parties, Roles
from commands.universe.owning import must_own
from commands.universe.presence import must_be_playing
from commands.universe.reading import describe
from commands.universe.repaying import LOAN_HELP, find_loan, payment_in_goods, with_the_loan
from ledger.errors import Breach
from ledger.forms import Access, argument, form
from ledger.lookup import HOLDERS
from ledger.names import name_of
from ledger.state import State
from ledger.universe.debt import MISSED, Loan, collateral_of, open_loans, owed
from ledger.wording import amount


@form("seize", example="seize L1", access=Access.ATTESTED)
class Seize(Command):
    """Take a loan's collateral, after a missed payment. That closes the loan: what was left counts as paid."""

    says = (
        "<_lender:holder> (SEIZE | REPOSSESS) (<_thing:building,thing,animal,plant> | (the | "
        "<_debtor:holder> 's) collateral | <loan:loan>) {from <_debtor:holder> ; (on | for) <loan:loan>}",
        "<_lender:holder> TAKE (the | <_debtor:holder> 's) collateral {from <_debtor:holder> ; (on | for) "
        "<loan:loan>}",
    )

    loan: str = argument(LOAN_HELP, suggests=("loan", *HOLDERS))

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        thing = roles.get("_thing")
        secured = [
            it
            for it in open_loans(state)
            if (thing.id in it.collateral if thing else it.collateral)
        ]
        return with_the_loan(roles, state, secured)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        loan = find_loan(clerk, self.loan)
        return Parties([loan.lender], [loan.debtor])

    def decide(self, state: State, clerk: Clerk) -> Decision:
        loan = find_loan(clerk, self.loan)
        name, lender, debtor = (name_of(state, it) for it in (loan.id, loan.lender, loan.debtor))
        balance, goods = owed(state, loan.id), collateral_of(state, loan)
        breaches = [*must_be_playing(state, loan.lender), *must_be_forfeit(state, loan)]
        if balance <= 0 or not goods:
            return Decision(f"{lender} found nothing to seize on {name}.", [], breaches)
        return Decision(
            f"{lender} seized {describe(state, goods)} from {debtor}, which pays the {amount(balance)} left "
            f"on {name}.",
            [payment_in_goods(state, loan, balance, goods, seized=True)],
            [*breaches, *must_own(state, loan.debtor, goods)],
            details=lambda _: [f"{name} is closed."],
        )


def must_be_forfeit(state: State, loan: Loan) -> Iterator[Breach]:
    name, rule = (
        name_of(state, loan.id),
        "Debt, collateral may be seized after a missed payment, while the loan is open.",
    )
    if owed(state, loan.id) <= 0:
        yield Breach("nothing-to-seize", f"{name} is closed.", rule, "Nothing more is owed")
    elif not collateral_of(state, loan):
        cause = (
            f"The collateral for {name} has left the game."
            if loan.collateral
            else f"{name} has no collateral."
        )
        yield Breach("nothing-to-seize", cause, rule, "Wait to be paid, or agree to take goods")
    elif loan.id not in state[MISSED]:
        cause = f"{name_of(state, loan.debtor)} has missed no payment on {name}."
        yield Breach("no-missed-payment", cause, rule, "Wait until a day is settled without one")
