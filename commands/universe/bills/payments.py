"""Listing bills, paying them by hand, and forgiving them."""

from collections import Counter
from collections.abc import Iterator, Sequence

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
from commands.universe.bills.charges import Charge, charges_tonight, forgiveness, payment, what_for
from commands.universe.common.ownership import has_all, must_own
from commands.universe.common.presence import must_be_playing
from commands.universe.goods.trades import Pay, two_parties
from ledger.base.answers import Answer, Row, Section, Table
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, Form, Role, argument, form, option
from ledger.base.wording import amount, counted, listed
from ledger.log.postings import GAMEMASTER, MONEY, Id, hundredths
from ledger.state.lookup import HOLDERS, Lookup
from ledger.state.names import SUBJECTS, name_of
from ledger.state.records import State
from ledger.universe.bills import ARREARS, Bill, unpaid_by, unpaid_to
from ledger.universe.entities import is_no_more

_PURPOSE = (
    "(rent <_for=rent> | (wage | wages | salary) <_for=wage> | (tax | taxes) <_for=tax> "
    "| (premium | insurance) <_for=premium> | (allowance | pocket money) <_for=allowance>)"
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
        f"<who> PAY {{[to] <to> ; <_amount:money>}} [in | as | for | of] [$HIS | the] {_PURPOSE} [to <to>]",
    )

    who: str = argument("Who pays.", suggests=HOLDERS, role=Role.ACTOR)
    to: str | None = option(
        "Only those owed to them.", default=None, metavar="WHO", suggests=HOLDERS
    )

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | Form | None:
        return _as_meant(roles, state) if "_for" in roles else roles

    def decide(self, state: State, clerk: Clerk) -> Decision:
        who, draft = clerk.find(self.who, *HOLDERS), Draft(state)
        to = None if self.to is None else clerk.find(self.to, *HOLDERS)
        bills = [it for it in unpaid_by(state, who.id) if to is None or it.payee == to.id]
        if not bills:
            summary = f"{who.name} has no unpaid bills{f' to {to.name}' if to else ''}."
            clerk.refuse_when_typed(NothingToDoError(summary))
            return Decision(summary, [])
        paid, breaches = [], [*must_be_playing(state, who.id)]
        for it in bills:
            if has_all(draft.state, who.id, {MONEY: it.amount}):
                draft.add(payment(draft.state, it, collected=False))
                paid.append(it)
        if not paid:
            paid = bills[:1]
            draft.add(payment(state, bills[0], collected=False))
            for breach in must_own(state, who.id, {MONEY: bills[0].amount}):
                breaches.append(breach._replace(remedy="Get more first: a bill is paid whole"))
        return Decision(
            f"{who.name} paid {counted(len(paid), 'bill')}: {_by_payee(state, paid)}.",
            draft.events,
            breaches,
        )


def _as_meant(roles: Roles, state: State) -> Roles | Form | None:
    """ "Pip paid Zara 5 rent" is a bill if one waits, and else a plain payment, unless tonight would take it again."""
    who, to, purpose = roles["who"], roles.get("to"), roles["_for"]
    money = int(roles["_amount"] * 100) if "_amount" in roles else None

    def is_meant(it: Bill | Charge) -> bool:
        return (it.payer, it.purpose) == (who.id, purpose) and (not to or it.payee == to.id)

    if bills := [*filter(is_meant, unpaid_by(state, who.id))]:
        payee = state[SUBJECTS][bills[0].payee]
        owed = state[ARREARS][who.id].owed[payee.id]
        if money not in (None, owed):
            raise NotUnderstoodError(
                f"{who.name} owes {payee.name} {amount(owed)} in bills, and each is paid whole.",
                f'Say "{who.name} paid the bills".',
            )
        return roles | {"to": payee}
    if charge := next(filter(is_meant, charges_tonight(state, who.id)), None):
        raise NotUnderstoodError(
            f"Settlement takes {who.name}'s {what_for(state, charge)} tonight, so it would be paid twice.",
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
    """Let a debtor off all their unpaid bills to one creditor."""

    is_private = True

    says = (
        "<creditor> (FORGIVE | CANCEL | WRITE off) <debtor> ['s | $HIS | the] (bill | bills | rent | taxes)",
        "<creditor> LET <debtor> off [$HIS | the] (bill | bills | rent | taxes)",
    )

    creditor: str = argument("Who is owed.", suggests=HOLDERS, role=Role.ACTOR)
    debtor: str = argument("Who owes.", suggests=HOLDERS)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        creditor = clerk.find(self.creditor, *HOLDERS).id
        return Parties([creditor], [GAMEMASTER] * is_no_more(state, creditor))

    def decide(self, state: State, clerk: Clerk) -> Decision:
        creditor, debtor = two_parties(clerk, self.creditor, self.debtor, "forgive")
        bills = [it for it in unpaid_by(state, debtor.id) if it.payee == creditor.id]
        if not bills:
            summary = f"{debtor.name} has no unpaid bills to {creditor.name}."
            clerk.refuse_when_typed(NothingToDoError(summary))
            return Decision(summary, [])
        is_a_write_off = is_no_more(state, creditor.id) or is_no_more(state, debtor.id)
        return Decision(
            f"{creditor.name} let {debtor.name} off {counted(len(bills), 'bill')}, "
            f"for {amount(sum(it.amount for it in bills))} money.",
            [*map(forgiveness, bills)],
            [] if is_a_write_off else [*must_be_playing(state, creditor.id)],
        )
