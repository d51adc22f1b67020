"""A lender's claim on a named thing that someone else has, and what it means when that leaves the game."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from commands.engine.command import Draft
from commands.universe.common.notation import describe
from ledger.base.forms import quoted
from ledger.base.wording import listed
from ledger.log.events import Event
from ledger.log.postings import GOODS, Id, Posting, is_a_loss
from ledger.state.lookup import Lookup
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.debt import BORROWINGS, LOANS, Borrowing, collateral_of, secured_by
from ledger.universe.entities import is_no_more
from ledger.universe.goods import is_unique

if TYPE_CHECKING:
    from commands.corrections.consequences import Consequences


class Claim(NamedTuple):
    lender: Id
    debtor: Id
    quantity: int  # Only plants come in numbers.
    loan: Id | None  # The loan that it is collateral for, or None if it is borrowed.


def claims_on(state: State, item: Id) -> Iterator[Claim]:
    """Give none for pieces and shares, since any of the same kind will do."""
    if not is_unique(state, item):
        return
    for it in state[BORROWINGS].values():
        if item in it.goods:
            yield Claim(it.lender, it.borrower, it.goods[item], None)
    for loan in secured_by(state, item):
        yield Claim(loan.lender, loan.debtor, loan.collateral[item], loan.id)


def lenders_losses(state: State, events: Sequence[Event]) -> Iterator[str]:
    """Say who lent what these events take away, however they do it, and what stands afterwards."""
    if claimed := _claimed(state, (it for event in events for it in event.postings)):
        draft = Draft(state)
        draft.add(*events)
        yield from _notes(state, draft.state, claimed)


def _claimed(state: State, postings: Iterable[Posting]) -> list[Id]:
    gone = dict.fromkeys(it.item for it in postings if is_a_loss(it))
    lent = {item for it in state[BORROWINGS].values() for item in it.goods} if gone else ()
    return [it for it in gone if it in lent or any(claims_on(state, it))]


def _notes(before: State, after: State, items: Sequence[Id]) -> Iterator[str]:
    for item in items:
        for claim in claims_on(after, item):
            if claim.loan:
                yield _of_collateral(after, item, claim.loan)
        owing = [it for it in after[BORROWINGS].values() if item in it.goods]
        for it in owing:
            if is_unique(after, item):
                yield f"{name_of(after, item)} was only borrowed. {_what_stands(after, it, item)}"
                continue
            had, has = (each.balance(GOODS, it.borrower, item) for each in (before, after))
            owed = sum(other.goods[item] for other in owing if other.borrower == it.borrower)
            if has < min(had, owed):
                yield (
                    f"{name_of(after, it.borrower)} had borrowed "
                    f"{describe(after, {item: it.goods[item]})} from {name_of(after, it.lender)}, and "
                    f"now has {describe(after, {item: has}) if has > 0 else 'none'}. "
                    + _what_stands(after, it, item)
                )


def _what_stands(state: State, it: Borrowing, item: Id) -> str:
    lender, borrower = name_of(state, it.lender), name_of(state, it.borrower)
    sides = " ".join(map(Lookup(state).to_type, (it.lender, it.borrower)))
    waive = f"`waive {sides} {quoted(describe(state, {item: it.goods[item]}))}`"
    if is_no_more(state, it.borrower):
        return (
            f"{borrower}'s estate owes it to {lender}, until the gamemaster names an heir "
            f"or writes it off, with {waive}."
        )
    who = f"the gamemaster, for {lender}," if is_no_more(state, it.lender) else lender
    if is_unique(state, item):
        return f"{borrower} owes it until {who} lets it go, with {waive}."
    return f"{borrower} still owes the same back, unless {who} lets it go, with {waive}."


def _of_collateral(state: State, item: Id, id: Id) -> str:
    loan = state[LOANS][id]
    left = collateral_of(state, loan)
    return (
        f"{name_of(state, item)} was collateral for {name_of(state, id)}, which "
        f"{name_of(state, loan.debtor)} still owes {name_of(state, loan.lender)}. It is now "
        + (
            f"secured only by {listed(name_of(state, it) for it in left)}."
            if left
            else "unsecured."
        )
    )


def corrected_losses(it: "Consequences") -> Iterator[str]:
    """Say the same as `lenders_losses` of what a correction takes away, in whichever entry."""
    return _notes(it.before, it.after, _claimed(it.after, it.postings()))
