"""Payments, gifts and trades between characters and entities."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import ClassVar

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Roles, UnsaidError
from commands.universe.common.affairs import MISPAYMENTS, PURCHASES
from commands.universe.common.gear import owner_of_all, price_of_all
from commands.universe.common.notation import (
    ANYTHING,
    describe,
    must_list_once,
    read_goods,
    read_money,
)
from commands.universe.common.ownership import MADE, money_moves, must_be_fit_to_pass, transfer
from commands.universe.common.presence import must_be_alive, must_be_playing
from ledger.base.errors import PRICE_HOLE, Breach, NotUnderstoodError
from ledger.base.forms import Access, Form, Notation, Number, Role, argument, form, option
from ledger.base.wording import amount, listed
from ledger.log.postings import MONEY, Id
from ledger.state.lookup import HOLDERS
from ledger.state.names import Subject, name_of, sort_of
from ledger.state.records import State
from ledger.universe.debt import open_loans, owed, still_out
from ledger.universe.goods import Given, Goods, Paid, Traded, holdings


@form("pay", example="pay Zed Bo 15", access=Access.AGREED)
class Pay(Command):
    """Hand over money. This is not a loan payment: use `repay` for that."""

    says = (
        "<giver> PAY [out | over] {[to] <receiver> ; <amount>}",
        "<giver> (TRANSFER | TIP) (<receiver> <amount> | <amount> to <receiver>)",
        "<receiver> $WAS PAY (<amount> by <giver> | by <giver> <amount>)",
        "<amount> [$WAS] PAY (to <receiver> by <giver> | by <giver> to <receiver>)",
        "<receiver> CHARGE <giver> <amount>",
        "<amount> (from <giver> to <receiver> | to <receiver> from <giver>)",
    )

    giver: str = argument("Who pays.", metavar="FROM", suggests=HOLDERS, role=Role.ACTOR)
    receiver: str = argument("Who is paid.", metavar="TO", suggests=HOLDERS)
    amount: Number = argument("How much.")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        giver, receiver = two_parties(clerk, self.giver, self.receiver, "pay")
        money = read_money(clerk, self.amount)
        return Decision(
            f"{giver.name} paid {receiver.name} {amount(money)} money.",
            [
                Paid(
                    giver.id,
                    receiver.id,
                    {MONEY: money},
                    postings=money_moves(state, giver.id, receiver.id, money),
                )
            ],
            [*may_hand_over(state, giver.id, receiver.id, {MONEY: money})],
            _meant_to_repay(clerk, giver, receiver, {MONEY: money}),
        )


@form("give", example="give Zed Bo 4 brick, tool", access=Access.AGREED)
class Give(Command):
    """Hand over goods, for nothing in return."""

    says = (
        "<giver> (GIVE [away] | HAND [over] | GIFT | DONATE | SEND | PASS) (<receiver> [<goods@giver>] "
        "| <goods@giver> [away | over] [to <receiver>] | to <receiver> <goods@giver>) "
        "[for free | for nothing | as a (gift | present)]",
        "<giver> (PAY | TRANSFER) (<receiver> [with | in] <goods@giver> | <goods@giver> to <receiver>) "
        "<_paid=yes>",
        "<receiver> (GET | RECEIVE) <goods@giver> (from | off) "
        "<giver> [for free | for nothing | as a (gift | present)]",
        "<receiver> $WAS (GIVE | HAND | SEND) <goods@giver> by <giver>",
        "<goods@giver> (from <giver> to <receiver> | to <receiver> from <giver>) <_paid=yes>",
        "<goods@giver> [$WAS] (GIVE | HAND) (to <receiver> by <giver> | by <giver> to <receiver>)",
    )

    giver: str = argument("Who gives.", metavar="FROM", suggests=HOLDERS, role=Role.ACTOR)
    receiver: str = argument("Who gets.", metavar="TO", suggests=HOLDERS)
    goods: str = argument("What.", notation=Notation.GOODS, suggests=ANYTHING, rest=True)

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        is_a_payment = "_paid" in roles and {it.item for it in roles["goods"]} <= {MONEY, None}
        return None if is_a_payment else roles

    def decide(self, state: State, clerk: Clerk) -> Decision:
        giver, receiver = two_parties(clerk, self.giver, self.receiver, "give to")
        goods = read_goods(clerk, self.goods)
        return Decision(
            f"{giver.name} gave {receiver.name} {describe(state, goods)}.",
            [
                Given(
                    giver.id,
                    receiver.id,
                    goods,
                    postings=transfer(state, giver.id, receiver.id, goods),
                )
            ],
            [*may_hand_over(state, giver.id, receiver.id, goods)],
            _meant_to_repay(clerk, giver, receiver, goods),
        )


@form("trade", example='trade Zed Bo --gives Rover --gets "40 money"', access=Access.AGREED)
class Trade(Command):
    """Swap goods: A gives some, and gets others."""

    says = (
        "<a> SELL [[to] <b>] <gives@a> {to <b> ; (for | at) <gets:price@b> $EACH} <_price=gets>",
        "<a> (BUY | PURCHASE) [(from | off [of]) <b>] <gets@b> {(from | off [of] | at) <b> ; "
        "(for | at | with | and PAY | paying) <gives:price@a> $EACH} <_price=gives>",
        "<a> (GIVE | HAND | PAY) (<b> <gives@a> | <gives@a> to <b>) and <b> (GIVE | HAND | PAY) "
        "(<a> | him | her | them) <gets@b> [back | in (exchange | return)]",
        "<a> (TRADE | SWAP | SWOP | EXCHANGE | BARTER) [[with] <b>] [away] <gives@a> {(with | to) <b> ; "
        "[in (exchange | return)] for <gets@b>}",
        "<a> (GIVE | HAND) (<b> <gives@a> | <gives@a> to <b>) ([in (exchange | return)] "
        "for <gets:price@b> | and (GET | RECEIVE) <gets@b> [back | in (exchange | return)])",
        "<a> PAY (<b> <gives:price@a> for <gets@b> | <gives:price@a> (to <b> for <gets@b> | for <gets@b> "
        "[(to | from | off) <b>]))",
        "<a> SPEND <gives:price@a> on <gets@b> [(from | off) <b>]",
        "<a> GET <gets@b> ((from | off) <b> [in (exchange | return)] "
        "for <gives:price@a> | for <gives:price@a> (from | off) <b>)",
        "<a> CHARGE <b> <gets:price@b> for <gives@a>",
        "<gives@a> [$WAS] SELL {by <a> ; to <b> ; for <gets:price@b>}",
        "<gets@b> [$WAS] BUY {by <a> ; (from | off) <b> ; for <gives:price@a>}",
    )

    questions: ClassVar = {
        "a": "Who traded?",
        "b": "Who with?",
        "gives": "What did they hand over?",
        "gets": "What did they get for it?",
    }

    a: str = argument("One party.", suggests=HOLDERS, role=Role.ACTOR)
    b: str = argument("The other.", suggests=HOLDERS, role=Role.ACTOR)
    gives: str = option("What A gives.", notation=Notation.GOODS, suggests=ANYTHING)
    gets: str = option("What A gets.", notation=Notation.GOODS, suggests=ANYTHING)

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | Form | None:
        price = roles.get("_price")
        if "_each" in roles and price:
            roles[price] = price_of_all(
                roles[price], roles["gets" if price == "gives" else "gives"]
            )
            if roles[price] is None:
                return None
        if "b" not in roles and (owner := owner_of_all(state, roles.get("gets", ()))):
            roles["b"] = owner
        if price and price not in roles:
            raise UnsaidError(roles, price, "For how much?", PRICE_HOLE)
        return (price and _as_a_purchase(roles, state, price)) or roles

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        a, b = two_parties(clerk, self.a, self.b, "trade with")
        gives, gets = read_goods(clerk, self.gives), read_goods(clerk, self.gets)
        things = [
            it for it in (*gives, *gets) if sort_of(state, it) in MADE and holdings(state, it)
        ]
        return (
            f"{a.name} gives {b.name} {describe(state, gives)}.",
            f"{b.name} gives {a.name} {describe(state, gets)}.",
            *(
                f"{name_of(state, it)} is made of {describe(state, holdings(state, it))}."
                for it in things
            ),
        )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        a, b = two_parties(clerk, self.a, self.b, "trade with")
        gives, gets = read_goods(clerk, self.gives), read_goods(clerk, self.gets)
        must_list_once(clerk, gives, gets)
        return Decision(
            f"{a.name} traded {describe(state, gives)} to {b.name} for {describe(state, gets)}.",
            [traded(state, a.id, b.id, gives, gets)],
            [*may_hand_over(state, a.id, b.id, gives), *may_hand_over(state, b.id, a.id, gets)],
        )


def traded(state: State, a: Id, b: Id, gives: Goods, gets: Goods) -> Traded:
    postings = transfer(state, a, b, gives) + transfer(state, b, a, gets)
    return Traded(a, b, gives, gets, postings=postings)


def two_parties(clerk: Clerk, first: str, second: str, verb: str) -> tuple[Subject, Subject]:
    one, other = clerk.find(first, *HOLDERS), clerk.find(second, *HOLDERS)
    if one.id == other.id:
        raise NotUnderstoodError(
            f"{one.name} cannot {verb} {one.name}.", "Name two different parties."
        )
    return one, other


def may_hand_over(state: State, giver: Id, receiver: Id, goods: Goods) -> Iterator[Breach]:
    yield from must_be_playing(state, giver)
    yield from must_be_alive(state, receiver)
    yield from must_be_fit_to_pass(state, giver, receiver, goods)


def _meant_to_repay(clerk: Clerk, giver: Subject, receiver: Subject, goods: Goods) -> Iterator[str]:
    if back := {*goods} & {*still_out(clerk.state, receiver.id, giver.id)}:
        names = listed(sorted(name_of(clerk.state, it) for it in back))
        yield (
            f"{giver.name} has borrowed {names} from {receiver.name}, and this does not count as returning any. "
            "If it should, `undo` this and use `return`."
        )
    money = goods.get(MONEY, 0)
    for doubts in MISPAYMENTS if money else ():
        yield from doubts(clerk.state, giver.id, receiver.id)
    for loan in open_loans(clerk.state) if money else ():
        if (loan.debtor, loan.lender) == (giver.id, receiver.id):
            name = name_of(clerk.state, loan.id)
            is_all_of_it = len(goods) == 1 and money <= owed(clerk.state, loan.id)
            way = (
                f"use `fix {clerk.entry} repay {name} {amount(money)}`"
                if is_all_of_it
                else "`fix` this entry to leave that part out, and `repay` it"
            )
            yield (
                f"{giver.name} owes {receiver.name} on {name}, and this does not count towards it. "
                f"If it should, {way}."
            )
            return


def _as_a_purchase(roles: Roles, state: State, price: str) -> Form | None:
    buyer, seller, bought = ("a", "b", "gets") if price == "gives" else ("b", "a", "gives")
    if not {buyer, seller, bought} <= {*roles}:
        return None
    (paid, *besides), lots = roles[price], roles[bought]
    is_exact = all(it.item and isinstance(it.quantity, Decimal) for it in lots)
    if (
        besides
        or paid.item not in (None, MONEY)
        or not (is_exact and isinstance(paid.quantity, Decimal))
    ):
        return None
    if any(it.quantity % 1 for it in lots) or len({it.item for it in lots}) < len(lots):
        return None
    goods, money = {it.item: int(it.quantity) for it in lots}, int(paid.quantity * 100)
    forms = (it(state, roles[buyer].id, roles[seller].id, goods, money) for it in PURCHASES)
    return next(filter(None, forms), None)
