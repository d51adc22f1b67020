"""What the night does with bills: the day's are made, and then all that can be are paid."""

from bisect import bisect_right, insort
from collections.abc import Iterator, Sequence
from operator import attrgetter

from commands.engine.clerk import Clerk
from commands.engine.command import Decision, Draft
from commands.universe.bills.charges import charges_tonight, owing, payment, what_for
from commands.universe.common.presence import is_absent
from ledger.base.answers import Section, Table
from ledger.base.wording import amount, counted, listed
from ledger.general.days import today
from ledger.log.postings import BILLS, GOODS, MONEY, Id, hundredths
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.bills import ARREARS, Bill, BillMade, unpaid_by
from ledger.universe.entities import is_no_more

_AGE = attrgetter("id")


def make_bills(state: State, clerk: Clerk) -> Decision:
    day = today(state).number
    made = [
        BillMade(
            Bill(f"{day:06}.{n:06}", *it[:-1]),
            it.assessment,
            postings=(owing(it),),
        )
        for n, it in enumerate(charges_tonight(state), 1)
    ]
    return Decision(f"{counted(len(made), 'bill')} made" if made else "", made)


def collect(state: State, clerk: Clerk) -> Decision:
    if not state[ARREARS].learn_keys():
        return Decision("", [])
    draft = Draft(state)
    paid = list(_rounds(draft))
    return Decision(
        f"{counted(len(paid), 'bill')} paid" if paid else "",
        draft.events,
        details=lambda after: _slip(after, paid),
    )


def _rounds(draft: Draft) -> Iterator[Bill]:
    """Go through the bills oldest first, again and again, until a round pays nothing."""
    state, queue, queued = draft.state, list[Bill](), set[Id]()

    def has(payer: Id, money: int) -> bool:
        return state.balance(GOODS, payer, MONEY) >= money

    def admit(payer: Id) -> None:
        """Old bills pile up on those who cannot pay, so they are read only once one might be paid."""
        least = None if payer in queued else state[ARREARS].get(payer)
        if least and has(payer, least):
            queued.add(payer)
            is_here = not (is_absent(state, payer) or is_no_more(state, payer))
            for bill in unpaid_by(state, payer) if is_here else ():
                insort(queue, bill, key=_AGE)

    for payer in state[ARREARS]:
        admit(payer)
    is_fruitful = True
    while is_fruitful:
        is_fruitful, at = False, 0
        while at < len(queue):
            bill, at = queue[at], at + 1
            if has(bill.payer, bill.amount):
                draft.add(payment(state, queue.pop(at - 1), collected=True))
                admit(bill.payee)
                is_fruitful, at = True, bisect_right(queue, bill.id, key=_AGE)
                yield bill


def _slip(state: State, paid: Sequence[Bill]) -> Iterator[Section]:
    day = today(state).number
    rows = [
        (
            name_of(state, it.payer),
            name_of(state, it.payee),
            what_for(state, it) + f" of day {it.day}" * (it.day != day),
            hundredths(it.amount),
        )
        for it in paid
    ]
    if rows:
        yield Table(("payer", "payee", "for", "amount"), rows, "Bills paid")
    for payer in state[ARREARS]:
        sums = state.account(BILLS, payer).items()
        owed = listed(f"{name_of(state, payee)} {amount(money)}" for payee, money in sums)
        yield f"{name_of(state, payer)} still owes {owed} in bills."
