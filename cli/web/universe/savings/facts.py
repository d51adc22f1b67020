"""What the card and the printed pages say of savings and banks."""

from typing import Any, NamedTuple

from cli.app.universe.cards import Card
from cli.web.site.site import Site
from commands.universe.savings.accounts import Position, growth, position
from commands.universe.savings.banks import QUOTED_NIGHTS
from ledger.general.days import today
from ledger.log.postings import GOODS, MONEY, SAVINGS
from ledger.state.names import SUBJECTS, Subject, name_of
from ledger.universe.savings import BANKS, account_today, savers_at


class Savings(NamedTuple):
    bank: Subject
    balance: int
    earned: int
    rate: int  # Today's.
    next_rate: int
    growth: list[int]
    cash: int  # The bank's.


def accounts(card: Card) -> list[Savings]:
    state, saver = card.state, card.actor.id
    return [
        Savings(
            state[SUBJECTS][bank],
            balance,
            account_today(state, saver, bank).earned,
            state[BANKS][bank].rate_on(today(state).number),
            state[BANKS][bank].rate,
            growth(state, saver, bank, QUOTED_NIGHTS),
            state.balance(GOODS, bank, MONEY),
        )
        for bank, balance in state.account(SAVINGS, saver).items()
        if balance > 0
    ]


def own_bank(card: Card) -> tuple[Position, int] | None:
    """Give how it stands and its rate, if the card is a bank's."""
    bank = card.state[BANKS].get(card.actor.id)
    return (position(card.state, card.actor.id), bank.rate) if bank else None


def deposits(site: Site) -> list[tuple[str, str, int]]:
    """Give each account's bank, saver and balance."""
    return site.views.consult(
        lambda then, now: sorted(
            (name_of(now, bank), name_of(now, saver), balance)
            for bank in then[BANKS]
            for saver, balance in savers_at(then, bank).items()
        )
    )


def on_the_slip(site: Site) -> list[Any]:
    query = "FROM savings_interest WHERE entry = $entry ORDER BY bank, saver"
    return site.views.rows(query, entry=site["slip"]["settled"].settled_in)
