"""The picture buttons of a player's page, and what each one asks in a child's words.

This is only how an act is shown. One that is not listed here gets a plain button and its own help.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from cli.app.cards import Card
from cli.app.menu import MENU
from cli.web.live.errors import without_syntax
from commands.consent import may_be_asked_for
from commands.saying import Say
from commands.universe.gear import outfit_of
from commands.universe.health import needs_rest
from commands.universe.scoring import left_to_convert
from ledger.forms import Form, Role, form_fields


class Ask(NamedTuple):
    """A question, and the name of the picker in `choices.py` that answers it, if not the usual one."""

    question: str
    picker: str | None = None
    is_extra: bool = False
    is_needed: bool = False  # Though the command can do without it.


class Act(NamedTuple):
    words: str
    label: str
    icon: str
    asks: Mapping[str, Ask]
    can: Callable[[Card], object] = lambda card: card.is_playing
    own: str | None = None  # The field that the player fills by acting, if not the first actor.
    first: str | None = None  # A field to choose first, since the others' choices depend on it.
    only: str | None = None  # The one sort of actor that it is for, if the others have their own.

    @property
    def slug(self) -> str:
        slug = self.label.lower().replace(" ", "-").replace("'", "")
        return f"{self.only}-{slug}" if self.only in ("animal", "entity") else slug

    @property
    def kind(self) -> type[Form]:
        return MENU[self.words]

    def own_field(self) -> tuple[str, tuple[str, ...]] | None:
        """Give the field that the player fills by acting, and the sorts that it takes."""
        fields = form_fields(self.kind)
        own = (it for it in fields if (it.key == self.own if self.own else it.role is Role.ACTOR))
        return next(((it.key, it.suggests) for it in own), None)

    def suits(self, card: Card) -> bool:
        sorts = (self.own_field() or ("", ("player",)))[1]
        is_theirs = card.actor.sort in sorts or not {"character", "entity"} & {*sorts}
        return (is_theirs or "player" in sorts) and self.only in (None, card.actor.sort)


def _playing(also: Callable[[Card], object]) -> Callable[[Card], object]:
    return lambda card: card.is_playing and also(card)


def _has(role: str) -> Callable[[Card], object]:
    return _playing(lambda card: any(it.role == role for it in card.items))


def _always(card: Card) -> bool:
    return True


_has_money = _playing(lambda card: card.money > 0)
_has_things = _playing(lambda card: card.money > 0 or card.items or card.kept)
_is_fighting = _playing(lambda card: card.fight)
_NAME = Ask("What is it called?", "name")
_PARTS = Ask("What is it made of?", "own parts")
_PLANET = Ask("On which planet?", is_needed=True)
_TERMS = {
    "interest": Ask("Percent added each day", is_extra=True),
    "minimum": Ask("Percent due each day", is_extra=True),
    "late_fee": Ask("Percent added for a missed day", is_extra=True),
    "grace": Ask("Days before anything is due", is_extra=True),
    "due": Ask("The day when all of it is due", is_extra=True),
    "compound": Ask("Interest is added to interest", is_extra=True),
    "terms": Ask("Anything else?", is_extra=True),
}
_WORKER = Ask("Who does the work?", "own characters")
_MINING = {"goods": Ask("What did you dig up?", "mined goods")}
_MAKING = {
    "name": _NAME,
    "in": Ask("In which building?", is_needed=True),
    "from": _PARTS,
    "as": Ask("What does it work as?", is_extra=True),
}
_BUILDING = {
    "enclosed": Ask("It has walls all round"),
    "door": Ask("It has a door that moves"),
    "tall": Ask("It is taller than me"),
}

# These keep their places whatever happens, so that a thumb learns them.
EVERYDAY = (
    Act("mine", "Mine", "pick", _MINING),
    Act(
        "convert",
        "Convert",
        "star",
        {"amount": Ask("How much money becomes points?", "conversion")},
        lambda card: _has_money(card) and left_to_convert(card.state, card.player.id),
    ),
    Act(
        "pay",
        "Pay",
        "coin",
        {"receiver": Ask("Who do you pay?"), "amount": Ask("How much?", "money")},
        _has_money,
    ),
    Act(
        "give",
        "Give",
        "gift",
        {"receiver": Ask("Who gets it?"), "goods": Ask("What do you give?", "own goods")},
        _has_things,
    ),
    Act(
        "trade",
        "Trade",
        "swap",
        {
            "b": Ask("Who do you trade with?"),
            "gives": Ask("What do you give?", "own goods"),
            "gets": Ask("What do you get?", "their goods"),
        },
        _has_things,
        first="b",
    ),
    Act("build", "Build", "house", {"name": _NAME, "from": _PARTS, **_BUILDING}),
    Act(
        "manufacture",
        "Make",
        "cog",
        _MAKING,
    ),
    Act(
        "lend",
        "Borrow",
        "borrow",
        {
            "lender": Ask("Who do you borrow from?"),
            "amount": Ask("How much?", "amount"),
            "collateral": Ask(
                "What may they take if you miss a payment?", "own goods", is_extra=True
            ),
            **_TERMS,
        },
        own="debtor",
    ),
    Act(
        "lend",
        "Lend",
        "lend",
        {
            "debtor": Ask("Who do you lend to?"),
            "amount": Ask("How much?", "money"),
            "collateral": Ask(
                "What may you take if they miss a payment?", "others' things", is_extra=True
            ),
            **_TERMS,
        },
        _has_money,
    ),
    Act(
        "repay",
        "Pay back",
        "repay",
        {
            "loan": Ask("Which loan?", "debts"),
            "amount": Ask("How much?", "repayment", is_needed=True),
        },
        _playing(lambda card: card.debts),
        first="loan",
    ),
    Act(
        "attack",
        "Attack",
        "swords",
        {
            "defender": Ask("Who do you attack?", "opponents"),
            "weapon": Ask("With what?", "weapons"),
            "rolls": Ask("Your own dice, if you rolled them", "attack dice", is_extra=True),
            "distance": Ask("How many inches away?", is_extra=True),
            "cover": Ask("They are behind cover", is_extra=True),
            "behind": Ask("You are behind them", is_extra=True),
            "no_armour": Ask("Their armour faces away", is_extra=True),
            "flying": Ask("They are flying", is_extra=True),
            "in_mine": Ask("They are in a mine", is_extra=True),
        },
    ),
    Act(
        "rest",
        "Rest",
        "moon",
        {"roll": Ask("What did your D10 show?", "d10"), "outside": Ask("I slept outside")},
        _playing(lambda card: needs_rest(card.state, card.actor.id)),
    ),
    # An entity's work is done by a character, with the entity's pieces.
    Act("mine", "Mine", "pick", {"who": _WORKER, **_MINING}, own="for", only="entity"),
    Act(
        "build",
        "Build",
        "house",
        {"who": _WORKER, "name": _NAME, "from": _PARTS, **_BUILDING},
        own="for",
        only="entity",
    ),
    Act("manufacture", "Make", "cog", {"who": _WORKER, **_MAKING}, own="for", only="entity"),
    Act(
        "entity shares",
        "New shares",
        "pie",
        {"holders": Ask("Who gets shares?", "new holders")},
        _always,
    ),
    Act(
        "entity dividend",
        "Dividend",
        "coin",
        {"amount": Ask("How much do the shareholders get, in all?", "money")},
        lambda card: _has_money(card) and card.shareholders,
    ),
)
OTHERS = (
    Act(
        "divide",
        "Share out",
        "pie",
        {
            "goods": Ask("What do you share out?", "own goods"),
            "among": Ask("Who gets a part?", "anyone"),
        },
        _has_things,
    ),
    Act(
        "lend",
        "Lend things",
        "lend",
        {"debtor": Ask("Who do you lend to?"), "amount": Ask("What do you lend?", "own things")},
        _has_things,
    ),
    Act(
        "lend",
        "Borrow things",
        "borrow",
        {
            "lender": Ask("Who do you borrow from?"),
            "amount": Ask("What do you borrow?", "their things"),
        },
        own="debtor",
        first="lender",
    ),
    Act(
        "return",
        "Give back",
        "repay",
        {
            "lender": Ask("Who gets it back?", "lenders"),
            "goods": Ask("What do you give back? Tap nothing for all of it.", "lent goods"),
        },
        _playing(lambda card: card.borrowed),
        first="lender",
    ),
    Act(
        "waive",
        "Let them keep it",
        "heart",
        {
            "borrower": Ask("Who may keep it?", "borrowers"),
            "goods": Ask("What may they keep? Tap nothing for all of it.", "lent goods"),
        },
        _playing(lambda card: card.lent),
        first="borrower",
    ),
    Act(
        "repay",
        "Pay with things",
        "gift",
        {
            "loan": Ask("Which loan?", "debts"),
            "with": Ask("What do you pay with?", "own goods", is_needed=True),
            "amount": Ask("How much is that worth?", "worth", is_needed=True),
        },
        _playing(lambda card: card.debts and (card.items or card.kept)),
        first="loan",
    ),
    Act(
        "seize",
        "Seize",
        "hand",
        {"loan": Ask("What do you take?", "forfeits")},
        _playing(lambda card: any(it.is_forfeit for it in card.claims)),
        own="lender",
    ),
    Act("entity close", "Close down", "cross", {}, _always),
    Act("fight pass", "Skip my turn", "skip", {}, _is_fighting),
    Act("fight leave", "Run away", "run", {}, _is_fighting),
    Act("fight end", "Make peace", "flag", {}, _is_fighting, own="who"),
    Act("fight finish", "Roll the rest", "dice", {}, _is_fighting, own="who"),
    Act(
        "fight outcome",
        "We fought",
        "swords",
        {
            "fighters": Ask("Who fought?", "anyone"),
            "loser": Ask("Who lost?", "anyone"),
            "health": Ask("Health lost, such as Bo=14", is_extra=True),
            "energy": Ask("Energy used, such as Bo=2", is_extra=True),
            "weapon": Ask("A weapon used, such as Bo=gun", is_extra=True),
        },
        own="player",
    ),
    Act(
        "equip",
        "Pick up",
        "hand",
        {
            "goods": Ask("What do you pick up or put on?", "own goods"),
            "carry": Ask("It goes in my bag"),
        },
        _playing(lambda card: card.items),
    ),
    Act(
        "unequip",
        "Put down",
        "down",
        {"goods": Ask("What do you put down?", "equipped goods")},
        _playing(lambda card: any(outfit_of(card.state, card.actor.id).values())),
    ),
    Act(
        "heal", "Heal", "potion", {"patient": Ask("Who gets the potion?", "anyone")}, _has("potion")
    ),
    Act(
        "move",
        "Travel",
        "rocket",
        {"to": Ask("To which planet?", "destinations"), "riding": Ask("Riding what?", "mounts")},
        only="character",
    ),
    Act("move", "Travel", "rocket", {"to": Ask("To which planet?", is_needed=True)}, only="animal"),
    Act(
        "swim",
        "Swim",
        "wave",
        {
            "inches": Ask("How many inches?", "count"),
            "minutes": Ask("Or how many minutes?"),
            "rolls": Ask("Your D10s, such as 3,8", is_extra=True),
        },
    ),
    Act("tame", "Tame", "paw", {"animal": Ask("Which animal?")}, _has("whip")),
    Act(
        "animal add",
        "New animal",
        "paw",
        {
            "name": _NAME,
            "kind": Ask("What is it?"),
            "planet": _PLANET,
            "wings": Ask("It has wings"),
            "on": Ask("Where is it put?", is_extra=True),
        },
    ),
    Act(
        "plant add",
        "New plant",
        "plant",
        {
            "name": _NAME,
            "count": Ask("How many?", "count"),
            "planet": _PLANET,
            "on": Ask("Where is it put?", is_extra=True),
        },
    ),
    Act(
        "character add",
        "New character",
        "person",
        {"name": Ask("What are they called?", "name"), "planet": _PLANET},
        _always,
    ),
    Act("entity add", "New company", "bank", {"name": _NAME}, _always, own="executive"),
    Act(
        "edit",
        "Change",
        "pen",
        {
            "thing": Ask("What do you change?"),
            "add": Ask("What do you put on?", "own parts"),
            "remove": Ask("What do you take off?", "their goods"),
            "in": Ask("In which building?", "workshops", is_needed=True),
            **{key: it._replace(is_extra=True) for key, it in _BUILDING.items()},
            "no_longer": Ask("It is no longer", is_extra=True),
        },
        first="thing",
    ),
    Act("dismantle", "Take apart", "blocks", {"thing": Ask("What do you take apart?")}),
    Act(
        "damage",
        "Smash",
        "burst",
        {
            "what": Ask("What did you hit?"),
            "lost": Ask("What broke off?", "their goods"),
            "destroyed": Ask("All of it is destroyed"),
        },
        first="what",
    ),
    Act(
        "accident",
        "Accident",
        "dice",
        {
            "what": Ask("What might crash?", "own pieces"),
            "die": Ask("Which die?", "dice"),
            "roll": Ask("What did it show?", is_extra=True),
            "aboard": Ask("Who is in it?", "anyone", is_extra=True),
            "cargo": Ask("What is in it?", "own goods", is_extra=True),
        },
    ),
    Act(
        "forgive",
        "Let off",
        "heart",
        {
            "loan": Ask("Which loan?", "claims"),
            "amount": Ask("How much?", "forgiveness", is_needed=True),
        },
        _playing(lambda card: card.claims),
        first="loan",
    ),
    Act(
        "dispute open",
        "That's not fair",
        "speech",
        {"claim": Ask("What is wrong?"), "against": Ask("Who is it about?", is_extra=True)},
        _always,
    ),
)


@cache
def plain_acts() -> tuple[Act, ...]:
    """Give an act for each other command that a player may ask for."""
    pictured = {it.words for it in (*EVERYDAY, *OTHERS)}
    return tuple(
        Act(
            kind.words, kind.words.capitalize(), _icon(kind), _own_help(kind), _always, own="player"
        )
        for kind in MENU.forms()
        if may_be_asked_for(kind) and kind is not Say and kind.words not in pictured
    )


def all_acts() -> tuple[Act, ...]:
    return *EVERYDAY, *OTHERS, *plain_acts()


def _icon(kind: type[Form]) -> str:
    icons = {
        "army": "shield",
        "battle": "swords",
        "veteran": "star",
        "puzzle": "blocks",
        "level": "blocks",
    }
    return icons.get(kind.words.split()[0], "brick")


def _own_help(kind: type[Form]) -> dict[str, Ask]:
    fields = (
        it for it in form_fields(kind) if it.role is not Role.GAMEMASTER and it.key != "player"
    )
    return {
        it.key: Ask(without_syntax(it.help), "plain", is_extra=not it.required) for it in fields
    }
