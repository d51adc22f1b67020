"""Debt: signing a loan, or lending goods."""

import re
from collections.abc import Iterator, Sequence

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Roles
from commands.engine.house_rules import MAX_RATE, house_number
from commands.engine.notation import out_of_range, read_percent, within
from commands.universe.common.gear import owner_of_all
from commands.universe.common.notation import (
    ANYTHING,
    NAMED_THINGS,
    describe,
    read_goods,
    read_money,
)
from commands.universe.common.ownership import money_moves, must_be_free, must_own
from commands.universe.common.presence import (
    must_be_alive,
    must_be_in_the_campaign,
    must_be_playing,
)
from commands.universe.debt.lent_goods import lend_goods
from commands.universe.debt.terms import at_ceiling, charge, money_step, outlook
from commands.universe.goods.trades import two_parties
from ledger.base.answers import Section, Table
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, Notation, Number, Role, argument, form, form_fields, option
from ledger.base.wording import amount, listed
from ledger.general.days import today
from ledger.log.postings import DEBT, INTEREST, MONEY, PAID, PRINCIPAL, Id, Posting, hundredths
from ledger.state.lookup import HOLDERS
from ledger.state.records import State
from ledger.universe.debt import LoanSigned, Terms
from ledger.universe.entities import is_closed
from ledger.universe.goods import Goods

_LAST_DAY = 100_000
_QUOTED_DAYS = 8
_A_NUMBER = re.compile(
    r"[\W\d]*|[+-]?([\d.,]+e[+-]?\d+|nan|inf\w*)", re.IGNORECASE
)  # Or meant as one.
_TERMS = (
    "{(at | with) <interest> (% | percent | per cent) [interest] [(a | per | each) day] ; "
    "((with | at) (no | zero) interest | without interest | interest free) <interest=0> ; "
    "[and] with <grace> (day | days) ['] [of] grace ; [and] due [on | by] day <due> ; "
    "[with] compound [interest] <compound=yes> ; (against <collateral@debtor> | [and] (with | using | USE | PUT up) "
    "<collateral@debtor> as (collateral | security) | and PLEDGE <collateral@debtor>)}"
)


@form("lend", example="lend Bank Zed 100 --interest 5 --grace 2", access=Access.AGREED)
class Lend(Command):
    """Sign a loan of money and show what it will cost, or lend goods. With --dry-run, this is a quote.

    Goods are owed back with no interest, by `return`.
    Terms that are left out come from the house rules. To bring in a loan that was running
    before the ledger began, give its original amount and --balance.
    """

    is_a_contract = True

    says = (
        f"<lender> (LEND | LOAN) [out] {{[to] <debtor> ; <amount>}} {_TERMS}",
        f"<debtor> BORROW {{(from | off [of]) <lender> ; <amount>}} {_TERMS}",
        "<debtor> (TAKE [out] | GET) a (loan {(of | for) <amount> ; (from | with) <lender>} "
        f"| <amount> loan [(from | with) <lender>]) {_TERMS}",
        "<lender> GIVE (<debtor> a (loan [(of | for) <amount>] | <amount> loan) "
        f"| a loan (of | for) <amount> to <debtor>) {_TERMS}",
        f"<debtor> $WAS (LEND | LOAN) <amount> by <lender> {_TERMS}",
        "<lender> (LEND | LOAN) [out] (<debtor> <amount:goods@lender> | <amount:goods@lender> [out] [to <debtor>])",
        "<debtor> BORROW (<amount:goods@lender> [(from | off [of]) <lender>] | (from | off) <lender> "
        "<amount:goods@lender>)",
        "<lender> LET <debtor> (borrow | use) <amount:goods@lender>",
    )

    lender: str = argument("Who lends.", suggests=HOLDERS, role=Role.ACTOR)
    debtor: str = argument("Who borrows.", suggests=HOLDERS, role=Role.ACTOR)
    amount: Number = argument(
        "How much money is lent, or what goods.",
        notation=Notation.MONEY_OR_GOODS,
        suggests=ANYTHING,
        rest=True,
    )
    interest: Number | None = option(
        "Percent added each day.", default=None, notation=Notation.PERCENT
    )
    minimum: Number | None = option(
        "Percent due each day.", default=None, notation=Notation.PERCENT
    )
    late_fee: Number | None = option(
        "Percent added for a missed day.", default=None, notation=Notation.PERCENT
    )
    compound: bool = option("Interest is on the balance, not the principal.", default=False)
    grace: int = option("Days before the first minimum.", default=0, metavar="DAYS")
    due: int | None = option("The day from which all of it is due.", default=None, metavar="DAY")
    terms: str | None = option("Anything else, in words.", default=None, metavar="TEXT")
    collateral: str | None = option(
        "Named things that the lender may seize after a missed payment.",
        default=None,
        notation=Notation.GOODS,
        suggests=NAMED_THINGS,
    )
    balance: Number | None = option(
        "What is owed now on a running loan. No money moves.",
        default=None,
        metavar="AMOUNT",
        role=Role.GAMEMASTER,
    )

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        """Money alone has sayings of its own. A named thing is borrowed from its owner."""
        if not isinstance(lots := roles.get("amount"), tuple):
            return roles
        if {it.item for it in lots} <= {MONEY, None}:
            return None
        owner = owner_of_all(state, lots)
        return {"lender": owner, **roles} if owner else roles

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        lender, debtor = two_parties(clerk, self.lender, self.debtor, "lend to")
        if goods := self._goods(clerk):
            return (
                f"{lender.name} lends {debtor.name} {describe(state, goods)}.",
                f"{debtor.name} must give the same back. There is no interest.",
                *([f"The terms: {self.terms}"] if self.terms else []),
            )
        terms, step = self._terms(clerk), money_step(state)
        collateral = read_goods(clerk, self.collateral, NAMED_THINGS)
        balance = _with_first_interest(terms, step)
        *_, last = outlook(terms, step, today(state).number, balance, _QUOTED_DAYS)
        return (
            f"{lender.name} lends {debtor.name} {amount(terms.principal)} money.",
            f"Paying it all back today takes {amount(balance)}.",
            f"After {_QUOTED_DAYS} days {debtor.name} would owe {amount(last.paying_minimums)} "
            f"by paying only what is due, or {amount(last.paying_nothing)} by paying nothing.",
            f"The terms: {terms.in_words()}",
            *(
                [f"If a payment is missed, {lender.name} may take {describe(state, collateral)}."]
                if collateral
                else []
            ),
        )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        lender, debtor = two_parties(clerk, self.lender, self.debtor, "lend to")
        if goods := self._goods(clerk):
            return lend_goods(state, lender, debtor, goods, self.terms)
        terms, collateral = self._terms(clerk), read_goods(clerk, self.collateral, NAMED_THINGS)
        loan, principal = clerk.number("loan", "L"), terms.principal
        if running := self.balance is not None:
            balance = read_money(clerk, self.balance, "--balance")
            summary = f"{debtor.name} owes {lender.name} {amount(balance)} on a running loan of {amount(principal)}"
            postings = _opening(loan.id, principal, balance)
            closed = (it.id for it in (lender, debtor) if is_closed(state, it.id))
            breaches = [
                *(breach for it in closed for breach in must_be_alive(state, it)),
                *must_be_in_the_campaign(state, debtor.id),
            ]
        else:
            balance = _with_first_interest(terms, money_step(state))
            summary = f"{lender.name} lent {debtor.name} {amount(principal)}"
            postings = _opening(loan.id, principal, balance) + money_moves(
                state, lender.id, debtor.id, principal
            )
            breaches = [
                *must_be_playing(state, lender.id, debtor.id),
                *must_own(state, lender.id, {MONEY: principal}),
            ]
        return Decision(
            f"{summary}{f', with {describe(state, collateral)} as collateral' if collateral else ''} ({loan.name}).",
            [
                loan,
                LoanSigned(
                    loan.id, lender.id, debtor.id, terms, running, collateral, postings=postings
                ),
            ],
            [
                *breaches,
                *must_own(state, debtor.id, collateral),
                *must_be_free(state, debtor.id, collateral),
                *at_ceiling(loan.name, balance),
            ],
            details=lambda after: _quote(after, terms, balance),
        )

    def _lent(self, clerk: Clerk) -> Goods:
        if _A_NUMBER.fullmatch(str(self.amount).strip()):
            return {MONEY: read_money(clerk, self.amount)}
        return read_goods(clerk, str(self.amount))

    def _goods(self, clerk: Clerk) -> Goods:
        """Give what is lent, unless it is only money. That is an ordinary loan, however it is written."""
        if {*(lent := self._lent(clerk))} == {MONEY}:
            return {}
        if extra := [
            it.label
            for it in form_fields(Lend)
            if it.flag and it.name != "terms" and it.name in self.data()
        ]:
            raise NotUnderstoodError(
                f"Goods are lent with no {listed(extra, 'or')}.",
                "Leave that out, or lend money. --terms takes any words.",
            )
        return lent

    def _terms(self, clerk: Clerk) -> Terms:
        def rate(told: Number | None, flag: str, rule: str, most: int) -> int:
            return (
                house_number(clerk.state, rule) if told is None else read_percent(told, flag, most)
            )

        first_day = max(today(clerk.state).number, 1) if self.balance is None else 0
        if self.due is not None and not first_day <= self.due <= _LAST_DAY:
            clerk.refuse_when_typed(out_of_range(self.due, first_day, _LAST_DAY, "--due"))
        return Terms(
            principal=self._lent(clerk)[MONEY],
            interest=rate(self.interest, "--interest", "loan_interest", MAX_RATE),
            minimum=rate(self.minimum, "--minimum", "loan_minimum", 100),
            late_fee=rate(self.late_fee, "--late-fee", "loan_late_fee", MAX_RATE),
            compound=self.compound,
            grace_days=within(self.grace, 0, _LAST_DAY, "--grace"),
            due_day=self.due,
            text=self.terms,
        )


def _with_first_interest(terms: Terms, step: int) -> int:
    return terms.principal + charge(terms.principal, terms.interest, step, terms.principal)


def _opening(loan: Id, principal: int, balance: int) -> tuple[Posting, ...]:
    parts = {PRINCIPAL: principal, INTEREST if balance > principal else PAID: balance - principal}
    return tuple(Posting(DEBT, loan, part, value) for part, value in parts.items() if value)


def _quote(state: State, terms: Terms, balance: int) -> Iterator[Section]:
    yield f"Terms: {terms.in_words()}"
    day = today(state)
    if day.is_open:
        yield f"Paying it all back today takes {amount(balance)}."
        evenings = outlook(terms, money_step(state), day.number, balance, _QUOTED_DAYS)
        yield Table(
            ("day", "minimum", "owed_paying_minimums", "owed_paying_nothing"),
            [(it.day, *map(hundredths, it[1:])) for it in evenings],
            "What it will cost",
        )
