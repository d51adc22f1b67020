"""Listing bills, paying them by hand, and forgiving them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from commands.engine.clerk import Clerk
from commands.engine.command import (
    Command,
    Decision,
    Draft,
    NothingToDoError,
    Parties,
    Roles,
    StateReport,
)
from commands.universe.bills.charges import (
    TAX,
    Charge,
    charges_tonight,
    forgiveness,
    payment,
    what_for,
)
from commands.universe.common.notation import read_money
from commands.universe.common.ownership import must_own
from commands.universe.common.presence import must_be_playing
from commands.universe.goods.trades import Pay, two_parties
from ledger.base.answers import Answer, Row, Section, Table
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, Form, Number, Role, argument, form, option
from ledger.base.wording import amount, counted, listed
from ledger.log.postings import GAMEMASTER, GOODS, MONEY, Id, hundredths
from ledger.state.lookup import HOLDERS, Lookup
from ledger.state.names import Subject, name_of
from ledger.state.records import State
from ledger.universe.bills import ARREARS, Bill, unpaid_by, unpaid_to
from ledger.universe.contracts import PURPOSES
from ledger.universe.entities import is_no_more

B = TypeVar("B", Bill, Charge)
_PURPOSES = (*PURPOSES, TAX)
_PURPOSE = (
    "(rent <for=rent> | (wage | wages | salary) <for=wage> | (tax | taxes) <for=tax> "
    "| (premium | insurance) <for=premium> | (allowance | pocket money) <for=allowance>)"
)


@form("bills", example="bills Zed", access=Access.PLAYERS)
class Bills(StateReport):
    """List the unpaid bills, and those that tonight will make."""

    who: str | None = argument("Only their own.", default=None, suggests=HOLDERS)

    def answer(self, state: State, clerk: Clerk) -> Answer:
        who = None if self.who is None else clerk.find(self.who, *HOLDERS).id
        return Answer(_sections(clerk.lookup, who))


def _sections(lookup: Lookup, who: Id | None) -> Iterator[Section]:
    state, name = lookup.state, lookup.name
    lists = [unpaid_by(state, who), unpaid_to(state, who)] if who else []
    lists += [] if who else [unpaid_by(state, it) for it in state[ARREARS]]
    unpaid = sorted((it for each in lists for it in each), key=lambda it: it.id)
    columns = ("payer", "payee", "for", "amount")

    def row(it: Bill | Charge) -> Row:
        return name(it.payer), name(it.payee), what_for(state, it), hundredths(it.amount)

    dated = [(it.day, *row(it)) for it in unpaid]
    yield Table(("day", *columns), dated, "Unpaid", "No bill is unpaid.")
    if tonight := [*map(row, charges_tonight(state, who))]:
        yield Table(columns, tonight, "Tonight, as things stand")


@form("bills pay", example="bills pay Zed", access=Access.AGREED)
class PayBills(Command):
    """Pay unpaid bills now, oldest first: each that there is money for."""

    is_private = True

    says = (
        "<who> (PAY [off] | SETTLE) [all] [$HIS | the] (bill | bills) [to <to>]",
        f"<who> PAY {{[to] <to> ; <most:money>}} [in | as | for | of] [$HIS | the] {_PURPOSE} [to <to>]",
    )

    who: str = argument("Who pays.", suggests=HOLDERS, role=Role.ACTOR)
    to: str | None = option(
        "Only those owed to them.", default=None, metavar="WHO", suggests=HOLDERS
    )
    for_: str | None = option("Only those for this.", default=None, choices=_PURPOSES)
    most: Number | None = option("Pay no more than this in all.", default=None, metavar="AMOUNT")

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | Form | None:
        return _as_meant(roles, state) if "for" in roles else roles

    def decide(self, state: State, clerk: Clerk) -> Decision:
        who, draft = clerk.find(self.who, *HOLDERS), Draft(state)
        to = None if self.to is None else clerk.find(self.to, *HOLDERS)
        bills = _chosen(unpaid_by(state, who.id), to, self.for_)
        most = None if self.most is None else read_money(clerk, self.most, "--most")
        if not (bills := bills if most is None else _within(bills, most)):
            summary = f"{who.name} has no {_unpaid(to, self.for_)}{f' within {amount(most)}' if most else ''}."
            clerk.refuse_when_typed(NothingToDoError(summary))
            return Decision(summary, [])
        paid = _within(bills, state.balance(GOODS, who.id, MONEY)) or bills[:1]
        for it in paid:
            draft.add(payment(draft.state, it, collected=False))
        shortfalls = must_own(state, who.id, {MONEY: paid[0].amount})
        return Decision(
            f"{who.name} paid {counted(len(paid), 'bill')}: {_by_payee(state, paid)}.",
            draft.events,
            [
                *must_be_playing(state, who.id),
                *(it._replace(remedy="Get more first: a bill is paid whole") for it in shortfalls),
            ],
        )


def _chosen(bills: Iterable[B], payee: Subject | None, purpose: str | None) -> list[B]:
    return [
        it for it in bills if (not payee or it.payee == payee.id) and purpose in (None, it.purpose)
    ]


def _within(bills: Sequence[Bill], money: int) -> list[Bill]:
    """Give each in turn that there is still money for."""
    affordable = []
    for it in bills:
        if it.amount <= money:
            affordable.append(it)
            money -= it.amount
    return affordable


def _unpaid(payee: Subject | None, purpose: str | None) -> str:
    return (
        f"unpaid bills{f' for {purpose}' if purpose else ''}{f' to {payee.name}' if payee else ''}"
    )


def _as_meant(roles: Roles, state: State) -> Roles | Form | None:
    """ "Pip paid Zara 5 rent" is a bill if one waits, and else a plain payment, unless tonight would take it again."""
    who, to, purpose = roles["who"], roles.get("to"), roles["for"]
    money = int(roles["most"] * 100) if "most" in roles else None
    if bills := _chosen(unpaid_by(state, who.id), to, purpose):
        meant = _within(bills, money) if money else bills
        if money and sum(it.amount for it in meant) != money:
            raise NotUnderstoodError(
                f"{who.name} owes {_by_payee(state, bills)} for {purpose}, in "
                f"{counted(len(bills), 'bill')}, and a bill is paid whole.",
                f'Say "{who.name} paid the {purpose}".',
            )
        if money and (short := [*must_own(state, who.id, {MONEY: money})]):
            raise NotUnderstoodError(short[0].cause, f'Say "{who.name} paid the {purpose}".')
        return roles
    own = (it for it in charges_tonight(state, who.id) if it.payer == who.id)
    if charges := _chosen(own, to, purpose):
        raise NotUnderstoodError(
            f"Settlement takes {who.name}'s {what_for(state, charges[0])} tonight, so it would be paid twice.",
            f"Record nothing now. For money besides that, leave out the word {purpose}.",
        )
    if to is None or money is None:
        return None
    name = Lookup(state).unmistakably
    return Pay(name(who.id), name(to.id), amount(money))


def _by_payee(state: State, bills: Sequence[Bill]) -> str:
    sums = Counter[Id]()
    for it in bills:
        sums[it.payee] += it.amount
    return listed(f"{amount(money)} to {name_of(state, payee)}" for payee, money in sums.items())


@form("bills forgive", example="bills forgive Bo Zed", access=Access.AGREED)
class ForgiveBills(Command):
    """Let a debtor off their unpaid bills to one creditor."""

    is_private = True

    says = (
        f"<creditor> (FORGIVE | CANCEL | WRITE off) <debtor> ['s | $HIS | the] (bill | bills | {_PURPOSE})",
        f"<creditor> LET <debtor> off [$HIS | the] (bill | bills | {_PURPOSE})",
    )

    creditor: str = argument("Who is owed.", suggests=HOLDERS, role=Role.ACTOR)
    debtor: str = argument("Who owes.", suggests=HOLDERS)
    for_: str | None = option("Only those for this.", default=None, choices=_PURPOSES)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        creditor = clerk.find(self.creditor, *HOLDERS).id
        return Parties([creditor], [GAMEMASTER] * is_no_more(state, creditor))

    def decide(self, state: State, clerk: Clerk) -> Decision:
        creditor, debtor = two_parties(clerk, self.creditor, self.debtor, "forgive")
        bills = _chosen(unpaid_by(state, debtor.id), creditor, self.for_)
        if not bills:
            summary = f"{debtor.name} has no {_unpaid(creditor, self.for_)}."
            clerk.refuse_when_typed(NothingToDoError(summary))
            return Decision(summary, [])
        is_a_write_off = is_no_more(state, creditor.id) or is_no_more(state, debtor.id)
        return Decision(
            f"{creditor.name} let {debtor.name} off {counted(len(bills), 'bill')}, "
            f"for {amount(sum(it.amount for it in bills))} money.",
            [*map(forgiveness, bills)],
            [] if is_a_write_off else [*must_be_playing(state, creditor.id)],
        )
