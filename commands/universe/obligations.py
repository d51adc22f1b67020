"""What someone owes and is owed, in money and in goods."""

from collections.abc import Iterator

from commands.universe.reading import describe
from ledger.names import name_of
from ledger.postings import GOODS, MONEY, Id
from ledger.state import State
from ledger.universe.borrowing import borrowings_of
from ledger.universe.debt import open_loans, owed
from ledger.universe.entities import ENTITIES
from ledger.wording import amount


def debts_of(state: State, who: Id) -> Iterator[str]:
    """Each of these follows a name, as in "Bank owes Zed 5 on L1"."""
    for loan in (it for it in open_loans(state) if it.debtor == who):
        yield f"owes {name_of(state, loan.lender)} {amount(owed(state, loan.id))} on {name_of(state, loan.id)}"
    for it in (it for it in borrowings_of(state, who) if it.borrower == who):
        yield f"has yet to return {describe(state, it.goods)} to {name_of(state, it.lender)}"
    if (money := state.balance(GOODS, who, MONEY)) < 0:
        yield f"is {amount(-money)} overdrawn"


def claims_of(state: State, who: Id) -> Iterator[str]:
    for loan in (it for it in open_loans(state) if it.lender == who):
        yield f"is owed {amount(owed(state, loan.id))} by {name_of(state, loan.debtor)} on {name_of(state, loan.id)}"
    for it in (it for it in borrowings_of(state, who) if it.lender == who):
        yield f"has lent {describe(state, it.goods)} to {name_of(state, it.borrower)}"


def run_by(state: State, who: Id) -> list[Id]:
    """Give the entities of which someone is the executive, or on the council."""
    return [it.id for it in state[ENTITIES].values() if who in it.executives and not it.is_closed]
