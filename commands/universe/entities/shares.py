"""Shares in an entity, its dividends, and its closing. Shares are goods, and give no control."""

import re
from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, NothingToDoError, Roles
from commands.engine.notation import free_name, read_whole
from commands.universe.common.affairs import depart
from commands.universe.common.notation import describe, read_money
from commands.universe.common.ownership import money_moves, must_not_be_its_own, must_own, transfer
from commands.universe.common.presence import must_be_alive, must_be_playing, must_be_run
from commands.universe.debt.balances import claims_of, debts_of, run_by
from commands.universe.debt.lent_goods import owing
from commands.universe.debt.terms import in_coins
from ledger.base.answers import Section, Table
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Notation, Number, Role, argument, form
from ledger.base.limits import MAX_AMOUNT
from ledger.base.wording import amount, counted, listed
from ledger.general.items import share_name, share_of
from ledger.log.postings import BIN, GOODS, MONEY, Id, hundredths
from ledger.state.lookup import HOLDERS, Lookup
from ledger.state.names import SUBJECTS, Subject, name_of, named
from ledger.state.records import State
from ledger.universe.debt import BORROWINGS, Borrowing, GoodsWaived
from ledger.universe.entities import (
    DividendPaid,
    EntityClosed,
    SharesIssued,
    is_closed,
    shareholders,
)
from ledger.universe.goods import holdings

ENTITY = ("entity",)


@form("entity shares", example="entity shares Bank Zed=30 Kit=70", access=Access.ATTESTED)
class IssueShares(Command):
    """Issue new shares in an entity. They are goods, as in `give Zed Bo 5 Bank share`."""

    says = (
        "<entity> ISSUE <_count1:number> [new] (share | shares) to <_holder1:holder> [[and] "
        "(<_count2:number> [share | shares] to <_holder2:holder>)] [[and] (<_count3:number> [share | shares] "
        "to <_holder3:holder>)] [[and] (<_count4:number> [share | shares] to <_holder4:holder>)]",
        "<entity> ISSUE <_holder1:holder> <_count1:number> [new] (share | shares)",
    )

    entity: str = argument("Which entity.", suggests=ENTITY, role=Role.ACTOR)
    holders: Sequence[str] = argument(
        "Who gets how many.", metavar="HOLDER=COUNT", notation=Notation.PAIR, suggests=HOLDERS
    )

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        said = ((roles.get(f"_holder{n}"), roles.get(f"_count{n}")) for n in range(1, 5))
        return roles | {
            "holders": tuple(f"{Lookup(state).unmistakably(who.id)}={n}" for who, n in said if who)
        }

    def decide(self, state: State, clerk: Clerk) -> Decision:
        entity, draft = clerk.find(self.entity, "entity"), Draft(state)
        share, counts = share_of(entity.id), self._counts(clerk)
        if sum(counts.values()) + sum(shareholders(state, entity.id).values()) > MAX_AMOUNT:
            raise NotUnderstoodError("That makes too many shares.", f"The most is {MAX_AMOUNT:,}.")
        if share not in state[SUBJECTS]:
            draft.add(named(share, "share", _free_share_name(state, entity)))
        postings = (
            it
            for holder, count in counts.items()
            for it in transfer(state, BIN, holder, {share: count})
        )
        draft.add(SharesIssued(entity.id, postings=tuple(postings)))
        breaches = [*must_be_alive(state, entity.id), *must_be_run(state, entity.id)]
        for holder in counts:
            breaches += [
                *must_be_alive(state, holder),
                *must_not_be_its_own(state, holder, {share: 1}),
            ]
        issued = listed(f"{count} to {name_of(state, holder)}" for holder, count in counts.items())
        return Decision(
            f"{entity.name} issued {counted(sum(counts.values()), 'share')}: {issued}.",
            draft.events,
            breaches,
            details=lambda after: [_holders_table(after, entity.id)],
        )

    def _counts(self, clerk: Clerk) -> dict[Id, int]:
        counts: dict[Id, int] = {}
        for text in (
            it for typed in self.holders for it in re.split(r",(?!\d)", typed) if it.strip()
        ):
            name, equals, count = text.rpartition("=")
            if not equals:
                raise NotUnderstoodError(
                    f'"{text}" does not say how many shares.', "Write it like Zed=30."
                )
            holder = clerk.find(name.strip(), *HOLDERS)
            if holder.id in counts:
                clerk.refuse_when_typed(
                    NotUnderstoodError(f"{holder.name} is named twice.", "Name each once.")
                )
            counts[holder.id] = counts.get(holder.id, 0) + read_whole(
                count, f"The count for {holder.name}"
            )
        if not counts:
            raise NotUnderstoodError(
                "Nobody is named to have shares.", "Write it like Zed=30 Kit=70."
            )
        return counts


@form("entity dividend", example="entity dividend Bank 10", access=Access.AGREED)
class PayDividend(Command):
    """Share some of an entity's money among its shareholders, by their holdings.

    Each part is rounded down, and the entity keeps the rest.
    """

    says = (
        "<entity> (PAY [out] | DECLARE | GIVE [out]) (a dividend [of <amount>] | [a] <amount> (dividend | in "
        "dividends | as a dividend) | <amount> to [its | the] shareholders | (its | the) shareholders <amount>)",
    )

    entity: str = argument("Which entity.", suggests=ENTITY, role=Role.ACTOR)
    amount: Number = argument("How much, in all.")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        entity, declared = clerk.find(self.entity, "entity"), read_money(clerk, self.amount)
        parts = dividend(state, entity.id, declared)
        if parts and not any(parts.values()):
            clerk.refuse_when_typed(
                NotUnderstoodError(
                    f"Each part of {amount(declared)} would round down to nothing.", "Pay out more."
                )
            )
        kept = declared - sum(parts.values())
        return Decision(
            f"{entity.name} paid a dividend of {amount(declared)}: {_in_words(state, parts)}."
            + (f" It keeps the {amount(kept)} left over." if kept else ""),
            list(_payments(state, entity.id, declared, parts)),
            [
                *must_be_playing(state, entity.id),
                *_must_have_shareholders(state, entity, parts),
                *must_own(state, entity.id, {MONEY: declared}),
            ],
        )


@form("entity close", example="entity close Bank", access=Access.ATTESTED)
class CloseEntity(Command):
    """Wind an entity up. Its money goes out as a last dividend, and its shares leave the game."""

    says = (
        "<entity> (CLOSE [down] | SHUT down | $WAS (closed [down] | wound up | shut down))",
        "<_by:character> (CLOSE [down] | SHUT down | wound up) <entity> [down]",
    )

    entity: str = argument("Which entity.", suggests=ENTITY, role=Role.ACTOR, rest=True)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        entity = clerk.find(self.entity, "entity")
        if is_closed(state, entity.id):
            clerk.refuse_when_typed(NothingToDoError(f"{entity.name} is closed already."))
            return Decision(f"{entity.name} was closed already.", [])
        money, share = max(state.balance(GOODS, entity.id, MONEY), 0), share_of(entity.id)
        parts = _last_dividend(state, entity.id, money)
        held = shareholders(state, entity.id).items()
        cancelled = (
            it for holder, count in held for it in transfer(state, holder, BIN, {share: count})
        )
        lent = [it for it in state[BORROWINGS].values() if share in it.goods]
        last = f" Its last dividend was {amount(money)}: {_in_words(state, parts)}."
        draft = Draft(state)
        draft.add(
            *_payments(state, entity.id, money, parts),
            *(_written_off(it, share) for it in lent),
            EntityClosed(entity.id, postings=tuple(cancelled)),
        )
        return Decision(
            f"{entity.name} was closed.{last if money and parts else ''}{depart(draft, entity.id)}",
            draft.events,
            [
                *must_be_run(state, entity.id),
                *_must_be_wound_up(state, entity),
                *(_must_have_shareholders(state, entity, parts) if money else ()),
            ],
            _left_behind(state, entity.id, lent),
        )


def _last_dividend(state: State, entity: Id, money: int) -> dict[Id, int]:
    """The largest holder also gets what is left by rounding down."""
    parts = dividend(state, entity, money)
    if parts:
        parts[next(iter(parts))] += money - sum(parts.values())
    return parts


def _written_off(lent: Borrowing, share: Id) -> GoodsWaived:
    postings = owing(lent.borrower, {share: lent.goods[share]}, -1)
    return GoodsWaived(lent.lender, lent.borrower, postings=postings)


def _left_behind(state: State, entity: Id, lent: Sequence[Borrowing]) -> Iterator[str]:
    share = share_of(entity)
    for it in lent:
        yield (
            f"{name_of(state, it.borrower)} no longer owes {name_of(state, it.lender)} "
            f"{describe(state, {share: it.goods[share]})}. A dividend goes to whoever holds a share."
        )
    for id in run_by(state, entity):
        yield f"It ran {name_of(state, id)}, which is now vacant."


def dividend(state: State, entity: Id, money: int) -> dict[Id, int]:
    """Give each shareholder's part, the largest holder first."""
    holders = shareholders(state, entity)
    issued = sum(holders.values())
    return {holder: in_coins(state, money * count // issued) for holder, count in holders.items()}


def _payments(
    state: State, entity: Id, declared: int, parts: dict[Id, int]
) -> Iterator[DividendPaid]:
    holders = shareholders(state, entity)
    for holder, part in parts.items():
        if part:
            postings = money_moves(state, entity, holder, part)
            yield DividendPaid(
                entity, holder, declared, holders[holder], sum(holders.values()), postings=postings
            )


def _in_words(state: State, parts: dict[Id, int]) -> str:
    return listed(f"{amount(part)} to {name_of(state, holder)}" for holder, part in parts.items())


def _free_share_name(state: State, entity: Subject) -> str:
    try:
        return free_name(state, share_name(entity.name), "world")
    except NotUnderstoodError as error:
        raise NotUnderstoodError(
            f"The shares of {entity.name} need their name. {error.cause}",
            "`rename` that, or the entity, first.",
        ) from error


def _holders_table(state: State, entity: Id) -> Section:
    holders = shareholders(state, entity)
    issued = sum(holders.values())
    rows = [
        (name_of(state, it), count, hundredths((20_000 * count + issued) // (2 * issued)))
        for it, count in holders.items()
    ]
    return Table(("holder", "shares", "percent"), rows, "Shareholders")


def _must_have_shareholders(
    state: State, entity: Subject, parts: dict[Id, int]
) -> Iterator[Breach]:
    if not parts and not is_closed(state, entity.id):
        yield Breach(
            "no-shareholders",
            f"Nobody holds a share in {entity.name}, so there is nobody to pay its money to.",
            "Entities, a dividend is shared by holding.",
            "Give out shares first, or pay the money to someone",
            how=f"Use `entity shares {Lookup(state).to_type(entity.id)} HOLDER=COUNT` first",
        )


def _must_be_wound_up(state: State, entity: Subject) -> Iterator[Breach]:
    goods = {item: count for item, count in holdings(state, entity.id).items() if item != MONEY}
    affairs = [
        *debts_of(state, entity.id),
        *claims_of(state, entity.id),
        *([f"owns {describe(state, goods)}"] if goods else []),
    ]
    if affairs:
        yield Breach(
            "not-wound-up",
            f"{entity.name} {listed(affairs)}.",
            "Entities, one is closed only when it owes nothing, is owed nothing, and owns only money.",
            "Settle its debts and sell or give away its goods first",
        )
