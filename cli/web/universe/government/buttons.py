"""The buttons by which a player asks for a tax, a house rule or a vote."""

from cli.web.server.controls import Choice
from cli.web.universe.buttons.button import Ask, Button, Prompt, always, grouped_as
from cli.web.universe.buttons.choices import amounts_for, others
from commands.engine.house_rules import OWN, RULES, house_rule
from ledger.state.lookup import HOLDERS
from ledger.universe.government import HEAD, MINING, SALES, WEALTH

_BASES = [
    Choice(HEAD, "Everyone", "the same sum each", "person"),
    Choice(MINING, "Mining", "a part of money mined", "pick"),
    Choice(SALES, "Selling", "a part of each sale", "stall"),
    Choice(WEALTH, "Riches", "a part of all money", "coin"),
]
_NO_ENTITY = (
    "That takes a town or a club. Start one, as you would a company.",
    "new-company",
    "New company",
)


def _rates(asked: Prompt) -> list[Choice]:
    is_a_sum = asked.values["base"] == HEAD
    rates = amounts_for(asked, ("1", "2", "5") if is_a_sum else ("1", "5", "10", "25", "50"))
    shown = (it if is_a_sum else it._replace(label=f"{it.label} %") for it in rates)
    return [*(it for it in shown if it.value != "0"), Choice("0", "End it")]


def _rules(asked: Prompt) -> list[Choice]:
    """How the ledger itself is run is not for the players to vote on."""
    return [
        Choice(key, key.replace("_", " ").capitalize(), f"now {house_rule(asked.state, key)}")
        for key in RULES
        if key not in OWN
    ]


def _values(asked: Prompt) -> list[Choice]:
    rule = RULES.get(asked.values["key"])
    return [Choice(it, it) for it in (rule.default, *rule.others)] if rule else []


def _holders(asked: Prompt, sorts: tuple[str, ...]) -> list[Choice]:
    me = asked.card.actor
    return ([asked.choice(me)] if me.sort in sorts else []) + others(asked, sorts)


_ENTITIES = "chips", lambda asked: _holders(asked, ("entity",))
BUTTONS = grouped_as(
    "Taxes and votes",
    "government",
    Button(
        "vote open",
        "Call a vote",
        "ballot",
        {
            "question": Ask("What is the question?"),
            "choices": Ask("The answers, if they are not yes and no", is_extra=True),
        },
        own="player",
        fits=lambda fields: "elect" not in fields,
    ),
    Button(
        "vote open",
        "Election",
        "person",
        {
            "elect": Ask(
                "What will the winner run?", _ENTITIES, is_needed=True, if_none=_NO_ENTITY
            ),
            "choices": Ask(
                "Who is standing?", ("chips", lambda it: _holders(it, HOLDERS[:1])), is_needed=True
            ),
        },
        own="player",
        given={"question": "Who should be in charge?"},
    ),
    Button(
        "tax set",
        "Ask for a tax",
        "bank",
        {
            "base": Ask("What is taxed?", ("chips", lambda _: _BASES)),
            "entity": Ask("Who gets the money?", _ENTITIES, if_none=_NO_ENTITY),
            "rate": Ask("How much?", ("amount", _rates)),
            "above": Ask("Only tax the part above this", is_extra=True),
        },
        always,
        own="player",
        first="base",
    ),
    Button(
        "rules set",
        "Change a rule",
        "pen",
        {
            "key": Ask("Which rule?", ("chips", _rules)),
            "value": Ask("What should it be?", ("amount", _values)),
        },
        always,
        own="player",
        first="key",
    ),
)
