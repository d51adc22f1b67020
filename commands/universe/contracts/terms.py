"""How a contract runs: which days count, what it comes to, what it allows, and how it ends."""

from collections.abc import Iterator

from commands.engine.clerk import Clerk
from commands.engine.command import Decision
from commands.universe.bills.charges import Charge
from commands.universe.common.affairs import Part
from commands.universe.common.ownership import has_all
from commands.universe.common.presence import is_absent
from ledger.base.errors import Breach
from ledger.base.wording import amount, counted, listed
from ledger.general.days import today
from ledger.general.people import is_dead
from ledger.log.events import Event
from ledger.log.postings import Id
from ledger.state.names import name_of, sort_of
from ledger.state.records import State
from ledger.universe.contracts import (
    ALLOWANCE,
    PREMIUM,
    RENT,
    WAGE,
    Contract,
    ContractEnded,
    DaysCounted,
    Deal,
    contracts_of,
    running_of,
)
from ledger.universe.entities import is_closed, is_no_more
from ledger.universe.goods import Goods, is_single

QUOTED_DAYS = 10
_AS = {WAGE: "as a wage", RENT: "in rent", PREMIUM: "as a premium", ALLOWANCE: "as an allowance"}


def in_words(state: State, deal: Deal) -> str:
    """Write `Rex pays Bo 3 a day in rent for Cottage, until day 9`."""
    how_often = "a day" if deal.every == 1 else f"every {deal.every} days"
    return (
        f"{name_of(state, deal.payer)} pays {name_of(state, deal.payee)} {amount(deal.amount)} "
        f"{how_often} {_AS[deal.purpose]}"
        + (f" for {name_of(state, deal.thing)}" if deal.thing else "")
        + (f" for cover of {amount(deal.cover)}" if deal.cover else "")
        + ("" if deal.until is None else f", until day {deal.until}")
    )


def clauses(state: State, deal: Deal) -> Iterator[str]:
    """Say what else each side may expect."""
    payer, payee = name_of(state, deal.payer), name_of(state, deal.payee)
    yield f"Only days when {name_of(state, _attendee(deal))} is here count. Either side may end it."
    if deal.purpose == WAGE:
        yield f"{payee} may mine, build and make for {payer}, who owns what comes of it."
    if deal.thing:
        yield f"{name_of(state, deal.thing)} stays {payee}'s, who may not part with it meanwhile."
    if deal.cover:
        yield f"If something goes wrong, {payer} may claim up to {amount(deal.cover)} in all from {payee}."
    if deal.text:
        yield f"Also agreed: {deal.text}"


def outlook(deal: Deal, first_day: int) -> str:
    """Say what it comes to, if every day counts."""
    days = QUOTED_DAYS if deal.until is None else min(QUOTED_DAYS, deal.until - first_day + 1)
    days = max(days, deal.every if deal.until is None else 0)
    return f"In {counted(days, 'day')} that comes to {amount(days // deal.every * deal.amount)}."


def last_words(state: State, it: Contract) -> str:
    """Say what is still paid if it is ended now, and what never will be."""
    counts = today(state).is_open and _counts_today(state, it)
    if unpaid := (it.counted + counts) % it.deal.every:
        return f" That leaves {counted(unpaid, 'day')} unpaid, short of a bill."
    return " Today still counts." * counts


def _attendee(deal: Deal) -> Id:
    return deal.payee if deal.purpose == WAGE else deal.payer


def _has_lost_its_thing(state: State, deal: Deal) -> bool:
    return deal.thing is not None and not has_all(state, deal.payee, {deal.thing: 1})


def _counts_today(state: State, it: Contract) -> bool:
    deal, day = it.deal, today(state).number
    is_over = deal.until is not None and deal.until < day
    is_void = not it.has_notice and _has_lost_its_thing(state, deal)
    return not (is_over or is_void or is_absent(state, _attendee(deal)))


def charges(state: State, party: Id | None) -> Iterator[Charge]:
    for it in contracts_of(state, party):
        if it.counted + 1 == (deal := it.deal).every and _counts_today(state, it):
            yield Charge(deal.payer, deal.payee, deal.purpose, deal.amount, it.id)


def count_the_day(state: State, clerk: Clerk) -> Decision:
    contracts = contracts_of(state)
    slow = tuple(it.id for it in contracts if it.deal.every > 1 and _counts_today(state, it))
    ended = [ending(it, cause) for it in contracts if (cause := _why_over(state, it))]
    events: list[Event] = [*([DaysCounted(slow)] if slow else []), *ended]
    names = [name_of(state, it.contract) for it in ended if it.cause != "notice"]
    return Decision(f"the end of {listed(names)}" if names else "", events)


def _why_over(state: State, it: Contract) -> str | None:
    if it.has_notice:
        return "notice"
    if _has_lost_its_thing(state, it.deal):
        return "thing gone"
    return (
        "last day" if it.deal.until is not None and it.deal.until <= today(state).number else None
    )


def ending(it: Contract, cause: str) -> ContractEnded:
    return ContractEnded(it.id, it.deal.payer, it.deal.payee, cause)


def ended_by_departure(state: State, who: Id) -> Iterator[Part]:
    """A retired player's other contracts only stand still, but a wage would run up a debt."""
    cause = "death" if is_dead(state, who) else "closing" if is_closed(state, who) else "retirement"
    over = [
        it
        for it in contracts_of(state, who)
        if is_no_more(state, who) or (it.deal.purpose, it.deal.payer) == (WAGE, who)
    ]
    if over:
        names = listed(name_of(state, it.id) for it in over)
        yield Part([ending(it, cause) for it in over], f"That ends {names}.")


def employers(state: State, worker: Id) -> Iterator[Id]:
    deals = (it.deal for it in running_of(state, worker))
    return (it.payer for it in deals if (it.purpose, it.payee) == (WAGE, worker))


def things_rented(state: State, tenant: Id) -> Iterator[Id]:
    deals = (it.deal for it in running_of(state, tenant) if not _has_lost_its_thing(state, it.deal))
    return (it.thing for it in deals if it.thing and it.payer == tenant)


def things_let(state: State, owner: Id, goods: Goods) -> Iterator[Breach]:
    for item in (it for it in goods if is_single(state, it)):
        # Any of a player's characters may have let an animal.
        for it in running_of(state, None if sort_of(state, item) == "animal" else owner):
            if it.deal.thing == item:
                name = name_of(state, it.id)
                yield Breach(
                    "let",
                    f"{name_of(state, item)} is let to {name_of(state, it.deal.payer)} ({name}).",
                    "Contracts, a thing that is let stays with its owner, and is let only once.",
                    "End the contract first",
                    how=f"Use `contract end {name}` first",
                )
