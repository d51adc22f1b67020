"""The buttons for contracts, in a child's words, and for the work and the bills that follow from them."""

from collections.abc import Callable, Sequence

from cli.app.universe.cards import Card
from cli.web.server.controls import Choice
from cli.web.universe.buttons.button import Ask, Button, Prompt, grouped_as, when_playing
from cli.web.universe.buttons.choices import amounts_for, others, things_of
from cli.web.universe.buttons.pictured import BUILDING, MAKING, MINING, NAME
from commands.universe.common.affairs import employers_of
from ledger.base.wording import amount
from ledger.log.postings import Id
from ledger.state.names import SUBJECTS, name_of
from ledger.universe.bills import ARREARS, arrears
from ledger.universe.contracts import (
    ALLOWANCE,
    PREMIUM,
    RENT,
    WAGE,
    Contract,
    contracts_of,
    running_of,
)

ICONS = {WAGE: "pick", RENT: "key", PREMIUM: "umbrella", ALLOWANCE: "gift"}
_SMALL_SUMS = ("1", "2", "3", "5", "10", "20")
_DAILY = Ask("How much a day?", ("amount", lambda asked: amounts_for(asked, _SMALL_SUMS)))
_COVER = Ask("The most that can be claimed", "amount", is_needed=True)
_NO_JOB = ("You have no job yet.", "ask-for-a-job", "Ask for a job")
_RISK = Ask("What does it insure against?")
_TERMS = {
    "every": Ask("Pay only every so many days", is_extra=True),
    "until": Ask("The last day", is_extra=True),
    "terms": Ask("Anything else?", is_extra=True),
}


def _contract(
    label: str, purpose: str, own: str, asks: dict[str, Ask], first: str | None = None
) -> Button:
    asks |= {"amount": _DAILY} | {key: it for key, it in _TERMS.items() if key not in asks}
    return Button(
        "contract add", label, ICONS[purpose], asks, own=own, first=first, given={"for": purpose}
    )


def _policies(card: Card) -> list[Contract]:
    own = contracts_of(card.state, card.actor.id)
    return [it for it in own if it.cover_left and it.deal.payer == card.actor.id]


def _among(contracts: Callable[[Card], Sequence[Contract]]) -> Callable[[Prompt], list[Choice]]:
    def choice(card: Card, it: Contract) -> Choice:
        other = it.deal.payee if it.deal.payer == card.actor.id else it.deal.payer
        note = f"{it.deal.purpose} of {amount(it.deal.amount)}"
        return Choice(
            name_of(card.state, it.id), name_of(card.state, other), note, ICONS[it.deal.purpose]
        )

    return lambda asked: [choice(asked.card, it) for it in contracts(asked.card)]


def _cover_left(asked: Prompt) -> list[Choice]:
    chosen = (
        it
        for it in _policies(asked.card)
        if name_of(asked.state, it.id) == asked.values["contract"]
    )
    return amounts_for(asked, most=next((it.cover_left for it in chosen), 0))


def _running(card: Card) -> list[Contract]:
    return running_of(card.state, card.actor.id)


def _employers(card: Card) -> list[Id]:
    return employers_of(card.state, card.actor.id)


def _debtors(card: Card) -> list[Id]:
    return [payer for payer, _, _ in arrears(card.state, card.actor.id) if payer != card.actor.id]


def _chips(ids: Callable[[Card], list[Id]]) -> tuple[str, Callable[[Prompt], list[Choice]]]:
    return "chips", lambda asked: [
        asked.choice(asked.state[SUBJECTS][it]) for it in ids(asked.card)
    ]


def _at_work(words: str, label: str, icon: str, asks: dict[str, Ask]) -> Button:
    employer = Ask("Who is it for?", _chips(_employers), is_needed=True, if_none=_NO_JOB)
    return Button(
        words,
        label,
        icon,
        {"for": employer, **asks},
        when_playing(_employers),
        first="for",
        only="character",
        fits=lambda fields: "for" in fields,
    )


_THEIR_PIECES = {"from": Ask("Which of their pieces do you use?", "their goods")}
BUTTONS = grouped_as(
    "Work, rent and bills",
    "work",
    _contract(
        "Hire",
        WAGE,
        "payer",
        {"payee": Ask("Who will work for you?", ("chips", lambda it: others(it, ("character",))))},
    ),
    _contract("Ask for a job", WAGE, "payee", {"payer": Ask("Who will you work for?")})._replace(
        only="character"
    ),
    _at_work("mine", "Mine at work", "pick", MINING),
    _at_work("build", "Build at work", "house", {"name": NAME, **_THEIR_PIECES, **BUILDING}),
    _at_work("manufacture", "Make at work", "cog", MAKING | _THEIR_PIECES),
    _contract(
        "Rent",
        RENT,
        "payer",
        {
            "payee": Ask("Who do you rent from?"),
            "thing": Ask("What do you rent?", ("chips", lambda it: things_of(it, it.first()))),
        },
        first="payee",
    ),
    _contract(
        "Rent out",
        RENT,
        "payee",
        {
            "payer": Ask("Who pays you rent?"),
            "thing": Ask("For what?", ("chips", lambda it: things_of(it, it.card.actor))),
        },
    ),
    _contract(
        "Insure",
        PREMIUM,
        "payer",
        {"payee": Ask("Who insures you?"), "cover": _COVER, "terms": _RISK},
    ),
    _contract(
        "Insure others",
        PREMIUM,
        "payee",
        {"payer": Ask("Who do you insure?"), "cover": _COVER, "terms": _RISK},
    ),
    Button(
        "contract claim",
        "Claim",
        "burst",
        {
            "contract": Ask("Who do you claim from?", ("chips", _among(_policies))),
            "amount": Ask("How much?", ("amount", _cover_left)),
        },
        when_playing(_policies),
        first="contract",
    ),
    _contract("Pocket money", ALLOWANCE, "payer", {"payee": Ask("Who gets it?")}),
    Button(
        "contract end",
        "End a deal",
        "cross",
        {"contract": Ask("Which one?", ("chips", _among(_running)))},
        when_playing(_running),
    ),
    Button(
        "bills pay",
        "Pay bills",
        "sheet",
        {},
        when_playing(lambda it: it.actor.id in it.state[ARREARS]),
    ),
    Button(
        "bills forgive",
        "Let off bills",
        "heart",
        {"debtor": Ask("Who do you let off?", _chips(_debtors))},
        when_playing(_debtors),
    ),
)
