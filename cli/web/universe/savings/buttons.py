"""The buttons for saving, and for being a bank."""

from cli.app.universe.cards import Card
from cli.web.server.controls import Choice
from cli.web.universe.buttons.button import Ask, Button, Prompt, always, grouped_as, when_playing
from cli.web.universe.buttons.choices import amounts_for
from cli.web.universe.savings.facts import accounts
from ledger.base.wording import amount
from ledger.log.postings import SAVINGS, Id
from ledger.state.names import SUBJECTS
from ledger.universe.entities import is_closed
from ledger.universe.savings import BANKS


def _banks(card: Card) -> list[Id]:
    return [it for it in card.state[BANKS] if it != card.actor.id and not is_closed(card.state, it)]


def _by_rate(asked: Prompt) -> list[Choice]:
    rates = {it: asked.state[BANKS][it].rate for it in _banks(asked.card)}
    return [
        asked.choice(asked.state[SUBJECTS][it])._replace(note=f"{amount(rates[it])} % a day")
        for it in sorted(rates, key=lambda it: -rates[it])
    ]


def _own(asked: Prompt) -> list[Choice]:
    return [
        asked.choice(it.bank)._replace(note=f"{amount(it.balance)} saved")
        for it in accounts(asked.card)
    ]


def _up_to_the_balance(asked: Prompt) -> list[Choice]:
    return amounts_for(
        asked, most=asked.state.balance(SAVINGS, asked.card.actor.id, asked.first().id)
    )


BUTTONS = grouped_as(
    "Banks",
    "companies",
    Button(
        "deposit",
        "Save",
        "bank",
        {
            "bank": Ask(
                "In which bank?",
                ("chips", _by_rate),
                if_none=(
                    "There is no bank yet. Start a company, and then make it one.",
                    "new-company",
                    "New company",
                ),
            ),
            "amount": Ask("How much do you put in?", "money"),
        },
        when_playing(lambda card: card.money > 0),
    ),
    Button(
        "withdraw",
        "Take out",
        "coin",
        {
            "bank": Ask("From which bank?", ("chips", _own)),
            "amount": Ask("How much?", ("amount", _up_to_the_balance), is_needed=True),
        },
        when_playing(accounts),
        first="bank",
    ),
    Button(
        "entity bank",
        "Be a bank",
        "star",
        {
            "rate": Ask(
                "What percent a day do savers earn?",
                ("amount", lambda asked: amounts_for(asked, ("0", "1", "2", "3", "5"))),
            )
        },
        always,
    ),
)
