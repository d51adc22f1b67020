"""The buttons for selling."""

from cli.web.server.controls import Choice
from cli.web.universe.buttons.button import Ask, Button, Prompt, grouped_as, when_playing
from cli.web.universe.buttons.choices import amounts_for, things_of
from commands.universe.market.stalls import last_price
from ledger.base.wording import amount
from ledger.state.lookup import Lookup

_PRICES = ("1", "2", "3", "5", "10", "20", "50")


def _wares(asked: Prompt) -> list[Choice]:
    def priced(it: Choice) -> Choice:
        price = last_price(asked.state, Lookup(asked.state).item(it.value).id)
        return it._replace(note=f"sold for {amount(price)}") if price else it

    return [*map(priced, things_of(asked, asked.card.actor))]


_has_wares = when_playing(lambda card: card.items or card.kept)
BUTTONS = grouped_as(
    "Sell things",
    "market",
    Button(
        "sell",
        "Sell",
        "tag",
        {
            "item": Ask("What do you sell?", ("chips", _wares)),
            "price": Ask(
                "How much for each one?",
                ("amount", lambda asked: amounts_for(asked, _PRICES)),
                is_needed=True,
            ),
            "limit": Ask("The most that you will sell", is_extra=True),
        },
        _has_wares,
        fits=lambda fields: "stop" not in fields,
    ),
    Button(
        "auction open",
        "Auction",
        "gavel",
        {
            "goods": Ask("What do you auction?", "own things"),
            "reserve": Ask("The least that you will take", "amount"),
        },
        _has_wares,
    ),
)
