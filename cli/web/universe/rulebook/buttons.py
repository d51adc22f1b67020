"""The buttons for inventing."""

from collections.abc import Sequence

from cli.web.server.controls import Choice
from cli.web.universe.buttons.button import Ask, Button, OwnPicker, Prompt, always, grouped_as
from commands.universe.common.tables import DICE
from commands.universe.rulebook.powers import gear_table
from ledger.state.names import name_of
from ledger.universe.rulebook import AIR, ATTACKS, LAND, RIDDEN, WATER


def _chips(*choices: Choice) -> OwnPicker:
    return "chips", lambda _: choices


def _amounts(*amounts: int) -> OwnPicker:
    return "amount", lambda _: [Choice(str(it), str(it)) for it in amounts]


def _picture(*names: str) -> Ask:
    return Ask(
        "What does it look like?",
        _chips(*(Choice(it, it, icon=it) for it in names)),
        is_needed=True,
    )


def _dice(asked: Prompt) -> Sequence[Choice]:
    """Each is shown with a weapon that has it."""
    like = {f"D{it.attack}": name_of(asked.state, id) for id, it in gear_table(asked.state).items()}
    return [Choice(it, it, f"like {like[it]}" if it in like else "") for it in DICE]


def _piece(label: str, icon: str, power: str, asks: dict[str, Ask]) -> Button:
    name = {"kind": Ask("What is it called?", "name")}
    return Button(
        "piece allow", label, icon, name | asks, always, own="inventor", fits=lambda it: power in it
    )


_HOMES = (
    Choice(LAND, "Land", icon="plant"),
    Choice(WATER, "Water", icon="wave"),
    Choice(AIR, "Air", icon="wing"),
)
_TAME = Choice(RIDDEN, "Ride it", icon="ahead"), Choice(ATTACKS, "It fights for you", icon="swords")
BUTTONS = grouped_as(
    "Invent",
    "inventions",
    Button(
        "species add",
        "Invent an animal",
        "horn",
        {
            "name": Ask("What is one called?", "name"),
            "picture": _picture("horn", "paw", "wing", "fish", "wave", "star", "moon", "burst"),
            "die": Ask("How strong is it?", _chips(*(Choice(it, it) for it in DICE))),
            "lives": Ask("Where does it live?", _chips(*_HOMES)),
            "tamed": Ask("Once it is tame?", _chips(*_TAME)),
            "wings": Ask("Some have wings"),
            "offensive": Ask("It starts fights"),
        },
        always,
        own="inventor",
    ),
    _piece(
        "Invent a weapon",
        "swords",
        "attack",
        {
            "picture": _picture(
                "swords", "bow", "target", "wand", "burst", "star", "pick", "rocket"
            ),
            "attack": Ask("How strong is it?", ("chips", _dice), is_needed=True),
            "range": Ask("How many inches does it reach?", _amounts(1, 6, 12, 24, 36)),
            "uses": Ask("Does each attack use something up?", is_extra=True),
        },
    ),
    _piece(
        "Invent armour",
        "shield",
        "defence",
        {
            "picture": _picture("shield", "helmet", "cape", "umbrella", "star", "moon"),
            "defence": Ask(
                "How many dice stronger does it make you?", _amounts(1, 2, 3), is_needed=True
            ),
            "held": Ask("It is held in a hand"),
        },
    ),
    _piece(
        "Invent a bag",
        "bag",
        "holds",
        {
            "picture": _picture("bag", "gift", "wheel", "tank"),
            "holds": Ask("How many things fit in it?", _amounts(3, 5, 10, 15), is_needed=True),
            "worn": Ask("It is worn on the back"),
        },
    ),
    _piece(
        "Invent a medicine",
        "potion",
        "heals",
        {
            "picture": _picture("potion", "heart", "plant", "star"),
            "heals": Ask("How much health does it give?", _amounts(5, 10, 20, 50), is_needed=True),
        },
    ),
)
