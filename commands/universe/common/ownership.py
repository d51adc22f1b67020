"""Owning: what may be handed over, and the postings that move it."""

from collections.abc import Iterator

from commands.engine.house_rules import house_rule
from commands.universe.common.affairs import HOLDS
from commands.universe.common.claims import Claim, claims_on
from commands.universe.common.gear import let_go
from commands.universe.common.notation import describe_item
from ledger.base.errors import Breach
from ledger.base.forms import quoted
from ledger.general.items import OWNERS, holder_for, share_of
from ledger.log.postings import BIN, GOODS, MONEY, STOCK, Id, Posting
from ledger.state.lookup import HOLDERS, Lookup
from ledger.state.names import name_of, sort_of
from ledger.state.records import State
from ledger.universe.goods import COUNTED, KINDS, Goods, holdings, is_unique

MADE = ("thing", "building")


def transfer(state: State, giver: Id, receiver: Id, goods: Goods) -> tuple[Posting, ...]:
    postings = []
    for item, count in goods.items():
        postings.append(Posting(GOODS, holder_for(state, giver, item), item, -count))
        postings.append(Posting(GOODS, holder_for(state, receiver, item), item, count))
    return (*postings, *let_go(state, giver, goods))


def money_moves(state: State, giver: Id, receiver: Id, money: int) -> tuple[Posting, ...]:
    return transfer(state, giver, receiver, {MONEY: money})


def broken_up(state: State, owner: Id, goods: Goods) -> Iterator[tuple[Id, Goods]]:
    """Give some goods and then all that they are made of, each lot with its holder."""
    waiting, seen = [(owner, goods)], {owner}
    while waiting:
        holder, lot = waiting.pop()
        yield holder, lot
        things = [item for item in lot if item not in seen and sort_of(state, item) in MADE]
        seen.update(things)
        waiting += [(thing, holdings(state, thing)) for thing in things]


def removal(state: State, owner: Id, goods: Goods, mine: Id | None = None) -> tuple[Posting, ...]:
    """Take goods and all their parts out of the game. Loose pieces go to a mine, if given."""
    postings: list[Posting] = []
    for holder, lot in broken_up(state, owner, goods):
        loose = {
            item: count
            for item, count in lot.items()
            if mine and sort_of(state, item) in (None, "kind")
        }
        postings += transfer(state, holder, BIN, lot)
        if mine:
            postings += transfer(state, BIN, mine, loose)
            postings += [
                Posting(STOCK, mine, it, count)
                for it, count in loose.items()
                if is_counted(state, mine, it)
            ]
    return tuple(postings)


def is_counted(state: State, planet: Id, item: Id) -> bool:
    """Say whether a mine has only so much of an item."""
    return item in state[COUNTED.of(planet)] or house_rule(state, "mines") == "scarce"


def must_own(state: State, owner: Id, goods: Goods) -> Iterator[Breach]:
    for item, count in goods.items():
        has = state.balance(GOODS, holder_for(state, owner, item), item)
        if has < count:
            yield Breach(
                "overdrawn" if item == MONEY else "not-owned",
                _shortfall(state, owner, item, has, count),
                "Owning, nobody can hand over or use more than they have.",
                "Use less, or get more first" if has > 0 else "Get it first",
                how=f"If an entry is missing, look for it with `{_record_of(state, owner, item)}`",
            )


def must_be_free(
    state: State, owner: Id, goods: Goods, *, but_for: Id | None = None
) -> Iterator[Breach]:
    """Check that nothing is parted with while it is held back, borrowed, or collateral for any loan `but_for` one."""
    yield from must_not_be_held(state, owner, goods)
    for item, count in goods.items():
        claims = [it for it in claims_held(state, owner, item) if not but_for or it.loan != but_for]
        if not claims:
            continue
        spare = state.balance(GOODS, holder_for(state, owner, item), item) - count
        if spare < 0:
            continue  # It is not theirs at all, which `must_own` says.
        for claim in claims:
            if (spare := spare - claim.quantity) < 0:
                yield _claimed(state, item, claim)


def must_not_be_held(state: State, owner: Id, goods: Goods) -> Iterator[Breach]:
    for holds in HOLDS if goods.keys() - {MONEY} else ():
        yield from holds(state, owner, goods)


def has_all(state: State, owner: Id, goods: Goods) -> bool:
    return not any(must_own(state, owner, goods))


def claims_held(state: State, party: Id, item: Id) -> list[Claim]:
    """Give the claims on a named thing as a party has it, or as their player keeps it for them."""
    holder = holder_for(state, party, item)
    return [it for it in claims_on(state, item) if holder_for(state, it.debtor, item) == holder]


def _claimed(state: State, item: Id, claim: Claim) -> Breach:
    name, whose = name_of(state, item), name_of(state, claim.lender)
    if claim.loan:
        return Breach(
            "pledged",
            f"{name} is collateral for {name_of(state, claim.loan)}, from {whose}.",
            "Debt, collateral stays with the debtor while the loan is open.",
            "Pay the loan back first",
            how=f"Use `repay {name_of(state, claim.loan)}` first",
        )
    borrower, lender = (Lookup(state).to_type(id) for id in (claim.debtor, claim.lender))
    return Breach(
        "borrowed",
        f"{name} is only borrowed, from {whose}.",
        "Debt, a named thing that is borrowed stays with the borrower until it is returned.",
        "Give it back, or ask to keep it",
        how=f"Use `return {borrower} {lender}` or `waive {lender} {borrower}`",
    )


def must_not_be_its_own(state: State, receiver: Id, goods: Goods) -> Iterator[Breach]:
    if share_of(receiver) in goods:
        name = name_of(state, receiver)
        yield Breach(
            "own-shares",
            f"{name} would hold its own shares.",
            "Entities, shares are never held by their issuer.",
            "Choose someone else to have them",
        )


def must_be_fit_to_pass(
    state: State, giver: Id, receiver: Id, goods: Goods, *, but_for: Id | None = None
) -> Iterator[Breach]:
    """Check all that goods need in order to change hands, whoever may be acting."""
    yield from must_be_allowed(state, goods)
    yield from must_own(state, giver, goods)
    yield from must_be_free(state, giver, goods, but_for=but_for)
    yield from must_not_be_its_own(state, receiver, goods)


def must_be_allowed(state: State, goods: Goods) -> Iterator[Breach]:
    for item in goods:
        if item != MONEY and (kind := state[KINDS].get(item)) and not kind.allowed:
            name = name_of(state, item)
            yield Breach(
                "banned",
                f"The gamemaster has banned {name}.",
                "Pieces, the gamemaster decides which pieces are allowed.",
                "Choose another piece, or ask the gamemaster to allow it",
                how=f"Use `piece allow {quoted(name)}` first",
            )


def _record_of(state: State, owner: Id, item: Id) -> str:
    """Give the report that shows where an owner's goods went."""
    name = Lookup(state).to_type
    if item == MONEY and sort_of(state, owner) not in HOLDERS:
        return "log"
    if is_unique(state, item) or sort_of(state, owner) not in HOLDERS:
        return f"trace {name(owner if sort_of(state, owner) in MADE else item)}"
    return f"statement {name(owner)}" + ("" if item == MONEY else f" {name(item)}")


def _shortfall(state: State, owner: Id, item: Id, has: int, count: int) -> str:
    who = name_of(state, owner)
    if has == 0 and (other := state[OWNERS].get(item)):
        owns = state.balance(GOODS, other, item) > 0
        fate = f"{name_of(state, other)} has it" if owns else "it has left the game"
        return f"{who} does not have {name_of(state, item)}: {fate}."
    needed = describe_item(state, item, count)
    if has == 0:
        return f"{who} has no {name_of(state, item)}, and this takes {needed}."
    return f"{who} has only {describe_item(state, item, has)}, and this takes {needed}."
