"""What unpaid bills mean for other rules: they are debts, pass with an estate, and come before points."""

from collections.abc import Iterator

from attrs import evolve

from commands.universe.bills.charges import charges_tonight, forgiveness, owing
from commands.universe.common.affairs import Debt, Part, due_tonight, sum_owed
from commands.universe.common.ownership import money_moves
from ledger.base.errors import Breach
from ledger.base.wording import amount
from ledger.log.events import Event
from ledger.log.postings import BILLS, BIN, GOODS, MONEY, Id
from ledger.state.lookup import Lookup
from ledger.state.names import Subject, name_of
from ledger.state.records import State
from ledger.universe.bills import Bill, BillPassedOn, arrears, unpaid_by, unpaid_to


def bills_between(state: State, who: Id | None) -> Iterator[Debt]:
    for payer, payee, money in arrears(state, who):
        yield sum_owed(state, payer, payee, amount(money), "in bills")


def bequests(state: State, dead: Subject, heir: Subject) -> Iterator[Part]:
    sides = {"debts": unpaid_by(state, dead.id), "claims": unpaid_to(state, dead.id)}
    for side, bills in sides.items():
        mutual = [it for it in bills if heir.id in (it.payer, it.payee)]
        if others := [it for it in bills if heir.id not in (it.payer, it.payee)]:
            passed: list[Event] = [_passed_on(it, dead.id, heir.id) for it in others]
            yield Part(passed, f"{side} of {amount(sum(it.amount for it in others))} in bills")
        if mutual:
            money = amount(sum(it.amount for it in mutual))
            words = f"the other side of {money} in bills, which cancels them"
            yield Part([*map(forgiveness, mutual)], words)


def _passed_on(bill: Bill, dead: Id, heir: Id) -> BillPassedOn:
    now = evolve(bill, payee=heir) if bill.payee == dead else evolve(bill, payer=heir)
    return BillPassedOn(bill, now.payer, now.payee, postings=(owing(bill, -1), owing(now)))


def due_in_bills(state: State, who: Id) -> int:
    charges = (it.amount for it in charges_tonight(state, who) if it.payer == who)
    return state.total(BILLS, who) + sum(charges)


def before_converting(state: State, who: Id, money: int) -> Iterator[Breach | str]:
    name = name_of(state, who)
    if unpaid := state.total(BILLS, who):
        yield Breach(
            "unpaid-bills",
            f"{name} has {amount(unpaid)} in unpaid bills.",
            "Bills, they are paid before any money is converted.",
            "Pay them first",
            how=f"Use `bills pay {Lookup(state).to_type(who)}` first",
        )
    elif due_in_bills(state, who):
        after = state.fork()  # A tax on wealth falls with it.
        after.evolve(Event(postings=money_moves(state, who, BIN, money)))
        left, due = after.balance(GOODS, who, MONEY), due_tonight(after, who)
        coming = sum(it.amount for it in charges_tonight(after, who) if it.payee == who)
        if 0 <= left < due:
            yield (
                f"{name} must pay {amount(due)} tonight, and this leaves only {amount(left)}."
                + f" {amount(coming)} should come in, if it is paid." * bool(coming)
            )


def meant_for_bills(state: State, giver: Id, receiver: Id) -> Iterator[str]:
    if owed := state.balance(BILLS, giver, receiver):
        yield (
            f"{name_of(state, giver)} owes {name_of(state, receiver)} {amount(owed)} in bills, and this does not "
            f"count towards them. If it should, `undo` this and use `bills pay {Lookup(state).to_type(giver)}`."
        )
