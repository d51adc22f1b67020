"""Debt in kind: lending goods, returning them, and letting the borrower keep them."""

from collections.abc import Iterator
from decimal import Decimal

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Parties, Roles
from commands.universe.common.notation import ANYTHING, describe, read_goods
from commands.universe.common.ownership import (
    must_not_be_held,
    must_not_be_its_own,
    must_own,
    transfer,
)
from commands.universe.common.presence import must_be_playing
from commands.universe.goods.trades import may_hand_over, two_parties
from ledger.base.errors import Breach
from ledger.base.forms import Access, Notation, Role, argument, form
from ledger.log.postings import BORROWED, GAMEMASTER, GOODS, MONEY, Id, Posting, figure
from ledger.state.lookup import HOLDERS, Lookup
from ledger.state.names import SUBJECTS, Subject, is_gone
from ledger.state.records import State
from ledger.universe.debt import BORROWINGS, GoodsLent, GoodsReturned, GoodsWaived, still_out
from ledger.universe.entities import is_no_more
from ledger.universe.goods import Goods


def owing(borrower: Id, goods: Goods, sign: int = 1) -> tuple[Posting, ...]:
    return tuple(Posting(BORROWED, borrower, item, sign * count) for item, count in goods.items())


def lend_goods(
    state: State, lender: Subject, borrower: Subject, goods: Goods, terms: str | None
) -> Decision:
    postings = (*transfer(state, lender.id, borrower.id, goods), *owing(borrower.id, goods))
    no_interest = (
        "Money that is lent along with goods earns no interest. For a loan, lend it by itself."
    )
    return Decision(
        f"{lender.name} lent {borrower.name} {describe(state, goods)}, to be given back"
        + (f" ({terms})." if terms else "."),
        [GoodsLent(lender.id, borrower.id, terms, postings=postings)],
        [
            *dict.fromkeys(
                (
                    *may_hand_over(state, lender.id, borrower.id, goods),
                    *must_be_playing(state, borrower.id),
                )
            )
        ],
        [no_interest] if MONEY in goods else [],
    )


@form("return", example="return Rex Zed 1 plate", access=Access.AGREED)
class ReturnGoods(Command):
    """Give back goods that were borrowed. For a loan of money, use `repay`."""

    says = (
        "<borrower> RETURN (<goods@borrower> [to <lender>] | (everything | it all) [to <lender>] | <lender> "
        "'s <goods>)",
        "<borrower> (GIVE | HAND | BRING) (<lender> (back <goods> | <goods> back | everything back) | (back "
        "<goods> | <goods> back | everything back) [to <lender>] | back <lender> 's <goods> | <lender> 's "
        "<goods> back)",
        "<lender> GET <goods> back [from <borrower>]",
    )

    borrower: str = argument("Who gives them back.", suggests=HOLDERS, role=Role.ACTOR)
    lender: str = argument("Who lent them.", suggests=HOLDERS)
    goods: str | None = argument(
        "What. Default: all that is owed.",
        notation=Notation.GOODS,
        default=None,
        suggests=ANYTHING,
        rest=True,
    )

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        return _with_both_sides(roles, state)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        borrower, lender = two_parties(clerk, self.borrower, self.lender, "return goods to")
        goods, owed, breaches = _meant(clerk, lender, borrower, self.goods)
        postings = (*transfer(state, borrower.id, lender.id, goods), *owing(borrower.id, owed, -1))
        return Decision(
            f"{borrower.name} returned {describe(state, goods)} to {lender.name}.",
            [GoodsReturned(lender.id, borrower.id, postings=postings)] if goods else [],
            [
                *must_be_playing(state, borrower.id),
                *breaches,
                *_must_have_them(state, lender, borrower, goods),
            ],
            details=lambda after: _what_is_left(after, lender, borrower),
        )


@form("waive", example="waive Zed Rex 1 plate", access=Access.ATTESTED)
class WaiveGoods(Command):
    """Let a borrower keep goods that were lent, or off those that are lost. This also writes off the dead's."""

    says = ("<lender> LET <borrower> keep (<goods> | everything | it all)",)

    lender: str = argument("Who lent them.", suggests=HOLDERS, role=Role.ACTOR)
    borrower: str = argument("Who has them.", suggests=HOLDERS)
    goods: str | None = argument(
        "What. Default: all that is owed.",
        notation=Notation.GOODS,
        default=None,
        suggests=ANYTHING,
        rest=True,
    )

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        return _with_both_sides(roles, state)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        lender, borrower = two_parties(clerk, self.lender, self.borrower, "let off")
        return Parties([GAMEMASTER if _is_a_write_off(state, lender, borrower) else lender.id])

    def decide(self, state: State, clerk: Clerk) -> Decision:
        lender, borrower = two_parties(clerk, self.lender, self.borrower, "let off")
        goods, owed, breaches = _meant(clerk, lender, borrower, self.goods)
        written_off = _is_a_write_off(state, lender, borrower)
        who = "The gamemaster" if written_off else lender.name
        return Decision(
            f"{who} let {borrower.name} off returning {describe(state, goods)}"
            + (f" to {lender.name}." if written_off else "."),
            [GoodsWaived(lender.id, borrower.id, postings=owing(borrower.id, owed, -1))]
            if owed
            else [],
            [*(() if written_off else must_be_playing(state, lender.id)), *breaches],
            details=lambda after: _what_is_left(after, lender, borrower),
        )


def _with_both_sides(roles: Roles, state: State) -> Roles | None:
    """Find who lent to whom, and how many "the plates" are. If nothing was lent, it is no return."""
    lots = roles.get("goods", ())
    fitting = [
        it
        for it in state[BORROWINGS].values()
        if all(
            side not in roles or roles[side].id == getattr(it, side)
            for side in ("lender", "borrower")
        )
        and all(lot.item in it.goods for lot in lots)
    ]
    if len(fitting) != 1:
        return roles if fitting else None
    [it] = fitting
    sides = {"lender": state[SUBJECTS][it.lender], "borrower": state[SUBJECTS][it.borrower]}
    counted = tuple(
        lot
        if isinstance(lot.quantity, Decimal)
        else lot._replace(quantity=figure(GOODS, lot.item, it.goods[lot.item]))
        for lot in lots
    )
    return roles | sides | ({"goods": counted} if counted else {})


def _is_a_write_off(state: State, *parties: Subject) -> bool:
    return any(is_no_more(state, it.id) for it in parties)


def _meant(
    clerk: Clerk, lender: Subject, borrower: Subject, text: str | None
) -> tuple[Goods, Goods, list[Breach]]:
    """Give the goods that are meant, as many of them as are owed, and a breach if that is not all."""
    state = clerk.state
    out = still_out(state, lender.id, borrower.id)
    goods = out if text is None else read_goods(clerk, text)
    owed = {item: min(count, out[item]) for item, count in goods.items() if item in out}
    if goods and owed == goods:
        return goods, owed, []
    has = f"only {describe(state, out)}" if out else "no goods"
    breach = Breach(
        "more-than-borrowed",
        f"{borrower.name} owes {lender.name} {has}.",
        "Debt, a borrower owes back the same that was lent, and no more.",
        "Make it no more than that" if out else "A gift is given, and a loan of money is repaid",
    )
    return goods, owed, [breach]


def _must_have_them(
    state: State, lender: Subject, borrower: Subject, goods: Goods
) -> Iterator[Breach]:
    for item, count in goods.items():
        for breach in must_own(state, borrower.id, {item: count}):
            if is_gone(state, item):
                names = " ".join(map(Lookup(state).to_type, (lender.id, borrower.id, item)))
                breach = breach._replace(
                    remedy=f"Ask {lender.name} to let it go", how=f"Use `waive {names}`"
                )
            yield breach
    yield from must_not_be_held(state, borrower.id, goods)
    yield from must_not_be_its_own(state, lender.id, goods)


def _what_is_left(state: State, lender: Subject, borrower: Subject) -> Iterator[str]:
    left = still_out(state, lender.id, borrower.id)
    yield (
        f"{borrower.name} still owes {lender.name} {describe(state, left)}."
        if left
        else "Nothing more is owed."
    )
