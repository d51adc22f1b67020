"""The picture buttons of a player's page, and what each one asks in a child's words."""

from collections.abc import Callable
from urllib.parse import urlencode

from cli.app.universe.cards import Card
from cli.web.universe.buttons.button import Ask, Button, always, when_playing
from commands.universe.common.gear import outfit_of
from commands.universe.people.health import needs_rest
from commands.universe.people.score import left_to_convert
from ledger.base.codec import Data
from ledger.general.people import player_of
from ledger.state.lookup import HOLDERS, Lookup
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.debt import open_loans
from ledger.universe.rulebook import powers_of


def _has(role: str) -> Callable[[Card], object]:
    return when_playing(lambda card: any(it.role == role for it in card.items))


def _lends_money(fields: Data) -> bool:
    return not any(it.isalpha() for it in str(fields["amount"]))


def _lends_things(fields: Data) -> bool:
    return not _lends_money(fields)


def _paying_back(state: State, fields: Data) -> tuple[str, str] | None:
    giver, receiver = (Lookup(state).find(fields[it], HOLDERS).id for it in ("giver", "receiver"))
    for loan in open_loans(state):
        if (loan.debtor, loan.lender) == (giver, receiver):
            filled = {"f.loan": name_of(state, loan.id), "f.amount": fields["amount"]}
            whose = {"player": player_of(state, giver) or "", "as": giver}
            return "Pay back", f"/play/pay-back?{urlencode(whose | filled)}"
    return None


_has_money = when_playing(lambda card: card.money > 0)
_has_things = when_playing(lambda card: card.money > 0 or card.items or card.kept)
_is_fighting = when_playing(lambda card: card.fight)
NAME = Ask("What is it called?", "name")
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
MINING = {"goods": Ask("What did you dig up?", "mined goods")}
MAKING = {
    "name": NAME,
    "in": Ask(
        "In which building?",
        is_needed=True,
        if_none=(
            "Things are made inside a building with walls and a door. Build one first.",
            "build",
            "Build",
        ),
    ),
    "from": _PARTS,
    "as": Ask("What does it work as?", is_extra=True),
}
BUILDING = {
    "enclosed": Ask(
        "It has walls all round", help="You need walls and a door to make things in it."
    ),
    "door": Ask("It has a door that moves", help="So that what you make can come out."),
    "tall": Ask("It is taller than me", help="That takes a ladder."),
}

# These keep their places whatever happens, so that a thumb learns them.
EVERYDAY = (
    Button("mine", "Mine", "pick", MINING),
    Button(
        "convert",
        "Convert",
        "star",
        {"amount": Ask("How much money becomes points?", "conversion")},
        lambda card: _has_money(card) and left_to_convert(card.state, card.player.id),
    ),
    Button(
        "pay",
        "Pay",
        "coin",
        {"receiver": Ask("Who do you pay?"), "amount": Ask("How much?", "money")},
        _has_money,
        instead=_paying_back,
    ),
    Button(
        "give",
        "Give",
        "gift",
        {"receiver": Ask("Who gets it?"), "goods": Ask("What do you give?", "own goods")},
        _has_things,
    ),
    Button(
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
    Button("build", "Build", "house", {"name": NAME, "from": _PARTS, **BUILDING}),
    Button("manufacture", "Make", "cog", MAKING),
    Button(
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
        fits=_lends_money,
    ),
    Button(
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
        fits=_lends_money,
    ),
    Button(
        "repay",
        "Pay back",
        "repay",
        {
            "loan": Ask("Which loan?", "debts"),
            "amount": Ask("How much?", "repayment", is_needed=True),
        },
        when_playing(lambda card: card.debts),
        first="loan",
        fits=lambda fields: "with" not in fields,
    ),
    Button(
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
    Button(
        "rest",
        "Rest",
        "moon",
        {"roll": Ask("What did your D10 show?", "d10"), "outside": Ask("I slept outside")},
        when_playing(lambda card: needs_rest(card.state, card.actor.id)),
    ),
    # An entity's work is done by a character, with the entity's pieces.
    Button("mine", "Mine", "pick", {"who": _WORKER, **MINING}, own="for", only="entity"),
    Button(
        "build",
        "Build",
        "house",
        {"who": _WORKER, "name": NAME, "from": _PARTS, **BUILDING},
        own="for",
        only="entity",
    ),
    Button("manufacture", "Make", "cog", {"who": _WORKER, **MAKING}, own="for", only="entity"),
    Button(
        "entity shares",
        "New shares",
        "pie",
        {"holders": Ask("Who gets shares?", "new holders")},
        always,
    ),
    Button(
        "entity dividend",
        "Dividend",
        "coin",
        {"amount": Ask("How much do the shareholders get, in all?", "money")},
        lambda card: _has_money(card) and card.shareholders,
    ),
)
OTHERS = [
    Button(
        "divide",
        "Share out",
        "pie",
        {
            "goods": Ask("What do you share out?", "own goods"),
            "among": Ask("Who gets a part?", "anyone"),
        },
        _has_things,
    ),
    Button(
        "lend",
        "Lend things",
        "lend",
        {"debtor": Ask("Who do you lend to?"), "amount": Ask("What do you lend?", "own things")},
        _has_things,
        fits=_lends_things,
    ),
    Button(
        "lend",
        "Borrow things",
        "borrow",
        {
            "lender": Ask("Who do you borrow from?"),
            "amount": Ask("What do you borrow?", "their things"),
        },
        own="debtor",
        first="lender",
        fits=_lends_things,
    ),
    Button(
        "return",
        "Give back",
        "repay",
        {
            "lender": Ask("Who gets it back?", "lenders"),
            "goods": Ask("What do you give back? Tap nothing for all of it.", "lent goods"),
        },
        when_playing(lambda card: card.borrowed),
        first="lender",
    ),
    Button(
        "waive",
        "Let them keep it",
        "heart",
        {
            "borrower": Ask("Who may keep it?", "borrowers"),
            "goods": Ask("What may they keep? Tap nothing for all of it.", "lent goods"),
        },
        when_playing(lambda card: card.lent),
        first="borrower",
    ),
    Button(
        "repay",
        "Pay with things",
        "gift",
        {
            "loan": Ask("Which loan?", "debts"),
            "with": Ask("What do you pay with?", "own goods", is_needed=True),
            "amount": Ask("How much is that worth?", "worth", is_needed=True),
        },
        when_playing(lambda card: card.debts and (card.items or card.kept)),
        first="loan",
        fits=lambda fields: "with" in fields,
    ),
    Button(
        "seize",
        "Seize",
        "hand",
        {"loan": Ask("What do you take?", "forfeits")},
        when_playing(lambda card: any(it.is_forfeit for it in card.claims)),
        own="lender",
    ),
    Button("entity close", "Close down", "cross", {}, always),
    Button("fight pass", "Skip my turn", "skip", {}, _is_fighting, is_a_turn=True),
    Button("fight leave", "Run away", "run", {}, _is_fighting, is_a_turn=True),
    Button("fight end", "Make peace", "flag", {}, _is_fighting, own="who", is_a_turn=True),
    Button("fight finish", "Roll the rest", "dice", {}, _is_fighting, own="who"),
    Button(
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
    Button(
        "equip",
        "Pick up",
        "hand",
        {
            "goods": Ask("What do you pick up or put on?", "own goods"),
            "carry": Ask("It goes in my bag"),
        },
        when_playing(lambda card: card.items),
    ),
    Button(
        "unequip",
        "Put down",
        "down",
        {"goods": Ask("What do you put down?", "equipped goods")},
        when_playing(lambda card: any(outfit_of(card.state, card.actor.id).values())),
    ),
    Button(
        "heal",
        "Heal",
        "potion",
        {"patient": Ask("Who is healed?", "anyone"), "with": Ask("With what?", "medicines")},
        when_playing(
            lambda card: any(powers_of(card.state, it.subject.id).heals for it in card.items)
        ),
    ),
    Button(
        "move",
        "Travel",
        "rocket",
        {"to": Ask("To which planet?", "destinations"), "riding": Ask("Riding what?", "mounts")},
        only="character",
    ),
    Button(
        "move", "Travel", "rocket", {"to": Ask("To which planet?", is_needed=True)}, only="animal"
    ),
    Button(
        "swim",
        "Swim",
        "wave",
        {
            "inches": Ask("How many inches?", "count"),
            "minutes": Ask("Or how many minutes?"),
            "rolls": Ask("Your D10s, such as 3,8", is_extra=True),
        },
    ),
    Button("tame", "Tame", "paw", {"animal": Ask("Which animal?")}, _has("whip")),
    Button(
        "animal add",
        "New animal",
        "paw",
        {
            "name": NAME,
            "kind": Ask("What is it?", "species"),
            "planet": _PLANET,
            "wings": Ask("It has wings"),
            "on": Ask("Where is it put?", is_extra=True),
        },
    ),
    Button(
        "plant add",
        "New plant",
        "plant",
        {
            "name": NAME,
            "count": Ask("How many?", "count"),
            "planet": _PLANET,
            "on": Ask("Where is it put?", is_extra=True),
        },
    ),
    Button(
        "character add",
        "New character",
        "person",
        {"name": Ask("What are they called?", "name"), "planet": _PLANET},
        always,
    ),
    Button(
        "inherit",
        "Inherit",
        "stone",
        {"dead": Ask("From whom?", "estates")},
        lambda card: card.estates,
        own="heir",
    ),
    Button("entity add", "New company", "bank", {"name": NAME}, always, own="executive"),
    Button(
        "edit",
        "Change",
        "pen",
        {
            "thing": Ask("What do you change?"),
            "add": Ask("What do you put on?", "own parts"),
            "remove": Ask("What do you take off?", "their goods"),
            "in": Ask("In which building?", "workshops", is_needed=True),
            **{key: it._replace(is_extra=True) for key, it in BUILDING.items()},
            "no_longer": Ask("It is no longer", is_extra=True),
        },
        first="thing",
    ),
    Button("dismantle", "Take apart", "blocks", {"thing": Ask("What do you take apart?")}),
    Button(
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
    Button(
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
    Button(
        "forgive",
        "Let off",
        "heart",
        {
            "loan": Ask("Which loan?", "claims"),
            "amount": Ask("How much?", "forgiveness", is_needed=True),
        },
        when_playing(lambda card: card.claims),
        first="loan",
    ),
    Button(
        "dispute open",
        "That's not fair",
        "speech",
        {"claim": Ask("What is wrong?"), "against": Ask("Who is it about?", is_extra=True)},
        always,
    ),
]
