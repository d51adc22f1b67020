"""Who owes whom, in money and in goods."""

from collections import Counter
from collections.abc import Iterator

from commands.engine.clerk import Clerk
from commands.engine.command import StateReport
from commands.universe.common.affairs import DEBTS, Debt, debts_between, sum_owed
from commands.universe.common.notation import describe
from commands.universe.debt.terms import is_paused, still_due
from ledger.base.answers import Answer, Section, Table
from ledger.base.forms import Access, form, option
from ledger.base.wording import amount, listed
from ledger.general.days import today
from ledger.general.people import is_dead
from ledger.log.postings import GOODS, MONEY, Id, figure, hundredths
from ledger.state.lookup import Lookup
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.debt import (
    BORROWINGS,
    LOANS,
    MISSED,
    Loan,
    borrowings_of,
    collateral_of,
    open_loans,
    owed,
)
from ledger.universe.entities import ENTITIES

Owing = Counter[tuple[Id, Id, Id]]  # By who owes, who is owed, and the item.


@form("debts", example="debts", access=Access.PLAYERS)
class Debts(StateReport):
    """List who owes whom, and what is still due today."""

    all: bool = option("Include closed loans.", default=False)
    net: bool = option("Set what each pair owe against each other.", default=False)

    def answer(self, state: State, clerk: Clerk) -> Answer:
        lookup = clerk.lookup
        borrowed = goods_owed(state)
        others = [f"{lookup.name(it.debtor)} {it.as_owed}." for it in other_debts(state)]
        nobody = "No money is owed on a loan." if borrowed or others else "Nobody owes anything."
        if self.net:
            return Answer([*_on_balance(lookup, nobody), *_goods(lookup, net(borrowed)), *others])
        loans = sorted(
            state[LOANS].values() if self.all else open_loans(state), key=lambda it: it.signed_place
        )
        rows = [
            (
                *map(lookup.name, (loan.id, loan.debtor, loan.lender)),
                hundredths(loan.terms.principal),
                hundredths(owed(state, loan.id)),
                hundredths(still_due(state, loan) if today(state).is_open else 0),
                _status(state, loan),
            )
            for loan in loans
        ]
        columns = ("loan", "debtor", "lender", "principal", "balance", "due_today", "status")
        return Answer(
            [
                Table(columns, rows, empty=nobody),
                *_collateral(lookup),
                *_goods(lookup, borrowed),
                *others,
            ]
        )


def _status(state: State, loan: Loan) -> str:
    if owed(state, loan.id) <= 0:
        return "closed"
    stands_still = is_paused(state, loan) if today(state).is_open else is_dead(state, loan.debtor)
    return "paused" if stands_still else "open"


def money_owed(state: State) -> Owing:
    owing = Owing()
    for loan in open_loans(state):
        owing[loan.debtor, loan.lender, MONEY] += owed(state, loan.id)
    return owing


def goods_owed(state: State) -> Owing:
    borrowings = state[BORROWINGS].values()
    return Counter(
        {(it.borrower, it.lender, item): n for it in borrowings for item, n in it.goods.items()}
    )


def net(owing: Owing) -> Owing:
    """Set what each pair owe against each other."""
    return owing - Counter(
        {(lender, debtor, item): n for (debtor, lender, item), n in owing.items()}
    )


def _on_balance(lookup: Lookup, nobody: str) -> Iterator[Section]:
    owing, standing = money_owed(lookup.state), Counter[Id]()
    for (debtor, lender, _), balance in owing.items():
        standing.update({lender: balance, debtor: -balance})
    rows = [
        (lookup.name(a), lookup.name(b), hundredths(n)) for (a, b, _), n in net(owing).most_common()
    ]
    yield Table(
        ("debtor", "lender", "balance"), rows, empty="The loans cancel out." if owing else nobody
    )
    if len(rows) > 1:
        each = (
            f"{lookup.name(who)} {'is owed' if n > 0 else 'owes'} {amount(abs(n))}"
            for who, n in standing.most_common()
            if n
        )
        yield f"In all, {listed(each)}." if any(standing.values()) else "In all, everyone is even."


def _collateral(lookup: Lookup) -> Iterator[str]:
    for loan in open_loans(lookup.state):
        if things := collateral_of(lookup.state, loan):
            may = f" A payment has been missed, so {lookup.name(loan.lender)} may seize it." * (
                loan.id in lookup.state[MISSED]
            )
            yield f"The collateral for {lookup.name(loan.id)} is {listed(map(lookup.name, things))}.{may}"


def _goods(lookup: Lookup, owing: Owing) -> Iterator[Section]:
    rows = sorted((*map(lookup.name, key), figure(GOODS, key[2], n)) for key, n in owing.items())
    if rows:
        yield Table(("borrower", "lender", "item", "quantity"), rows, "Borrowed goods")


def loans_between(state: State, who: Id | None) -> Iterator[Debt]:
    for loan in (it for it in open_loans(state) if who in (None, it.debtor, it.lender)):
        balance, name = amount(owed(state, loan.id)), name_of(state, loan.id)
        yield sum_owed(state, loan.debtor, loan.lender, balance, f"on {name}")
    for it in borrowings_of(state, who) if who else state[BORROWINGS].values():
        goods = describe(state, it.goods)
        yield Debt(
            it.borrower,
            it.lender,
            f"has yet to return {goods} to {name_of(state, it.lender)}",
            f"has lent {goods} to {name_of(state, it.borrower)}",
        )


def other_debts(state: State) -> list[Debt]:
    """Give all that are not loans."""
    return [it for debts in DEBTS if debts is not loans_between for it in debts(state, None)]


def debts_of(state: State, who: Id) -> Iterator[str]:
    yield from (it.as_owed for it in debts_between(state, who) if it.debtor == who)
    if (money := state.balance(GOODS, who, MONEY)) < 0:
        yield f"is {amount(-money)} overdrawn"


def claims_of(state: State, who: Id) -> Iterator[str]:
    return (it.as_claimed for it in debts_between(state, who) if it.creditor == who)


def run_by(state: State, who: Id) -> list[Id]:
    """Give the entities of which someone is the executive, or on the council."""
    return [it.id for it in state[ENTITIES].values() if who in it.executives and not it.is_closed]
