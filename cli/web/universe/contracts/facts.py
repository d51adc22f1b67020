"""What the card and the printed pages say of contracts and bills."""

from collections import Counter
from typing import Any, NamedTuple

from cli.app.universe.cards import Card
from cli.web.site.site import Site
from commands.universe.bills.charges import TAX, charges_tonight
from commands.universe.contracts.terms import QUOTED_DAYS, clauses, in_words, outlook
from ledger.general.days import today
from ledger.log.postings import BILLS, GOODS, MONEY, Id, entry_of
from ledger.state.lookup import Lookup
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.bills import ARREARS, arrears
from ledger.universe.contracts import Contract, Deal, running_of


class Tonight(NamedTuple):
    """What will come in and go out, as things stand. Each line is a few words and a signed amount."""

    lines: list[tuple[str, int]]
    unpaid: list[tuple[str, str, int]]  # A payer, a payee, and what waits from earlier nights.
    going: int
    doubtful: list[str]  # Those who should pay her, and lack the money so far.
    who: str


class Agreement(NamedTuple):
    name: str
    entry: int
    payer: str
    payee: str
    deal: Deal
    words: str
    clauses: list[str]
    outlook: str
    cover_left: int
    schedule: list[tuple[int, int]]  # Each coming day, and all that is billed from now up to it.


def tonight(card: Card) -> Tonight:
    state, id, lines, coming = card.state, card.actor.id, Counter[str](), Counter[Id]()
    for it in charges_tonight(state, id):
        coming[it.payer] += it.amount
        what = f"{it.source} {TAX}" if it.purpose == TAX else it.purpose
        if it.payer == id:
            lines[f"{what.capitalize()} to {name_of(state, it.payee)}"] -= it.amount
        else:
            whose = "everyone" if it.purpose == TAX else name_of(state, it.payer)
            lines[f"{what.capitalize()} from {whose}"] += it.amount
    unpaid = [
        (name_of(state, payer), name_of(state, payee), money)
        for payer, payee, money in arrears(state, id)
    ]
    if lines or unpaid:
        for loan in card.debts:
            lines[f"Loan to {loan.lender}"] -= loan.due
        for loan in card.claims:
            lines[f"Loan from {loan.debtor}"] += loan.due
    going = sum(-it for it in lines.values() if it < 0)
    going += sum(money for payer, _, money in unpaid if payer == card.actor.name)
    doubtful = [
        name_of(state, payer)
        for payer in dict.fromkeys((*coming, *(it[0] for it in arrears(state, id))))
        if payer != id
        and state.balance(GOODS, payer, MONEY) < coming[payer] + state.balance(BILLS, payer, id)
    ]
    shown = sorted((it for it in lines.items() if it[1]), key=lambda it: -it[1])
    return Tonight(shown, unpaid, going, doubtful, Lookup(state).unmistakably(id))


def _agreement(state: State, names: State, it: Contract) -> Agreement:
    deal, day = it.deal, today(state)
    first = day.number + (not day.is_open)
    days = range(first, min(first + QUOTED_DAYS, (deal.until or first + QUOTED_DAYS) + 1))
    return Agreement(
        name_of(names, it.id),
        entry_of(it.id),
        name_of(names, deal.payer),
        name_of(names, deal.payee),
        deal,
        in_words(names, deal),
        [*clauses(names, deal)],
        outlook(deal, first),
        it.cover_left,
        [(day, (it.counted + n) // deal.every * deal.amount) for n, day in enumerate(days, 1)],
    )


def own_contracts(card: Card) -> list[Agreement]:
    return [_agreement(card.state, card.state, it) for it in running_of(card.state, card.actor.id)]


def deals(site: Site) -> list[Agreement]:
    return site.views.consult(
        lambda then, now: [_agreement(then, now, it) for it in running_of(then)]
    )


def unpaid_bills(site: Site) -> list[tuple[str, dict[str, int]]]:
    """Give what each payer owes each payee in bills."""
    return site.views.consult(
        lambda then, now: sorted(
            (
                name_of(now, payer),
                {name_of(now, to): it for to, it in then.account(BILLS, payer).items()},
            )
            for payer in then[ARREARS]
        )
    )


def on_the_slip(site: Site) -> list[Any]:
    """Give the bills that the settlement made or took, between those who were their sides then."""
    return site.views.rows(
        """SELECT payer.name AS payer, payee.name AS payee, left(s.id, 6)::INTEGER AS day,
               any_value(s.amount) AS amount, any_value(if(purpose = 'tax', source || ' tax', purpose)) AS what,
               bool_or(type = 'bill_paid') AS is_paid
           FROM base.bill_steps s JOIN base.names payer ON payer.id = s.payer
           JOIN base.names payee ON payee.id = s.payee
           WHERE entry = $entry GROUP BY s.id, payer.name, payee.name ORDER BY s.id""",
        entry=site["slip"]["settled"].settled_in,
    )
