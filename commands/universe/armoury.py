"""The rulebook's table of weapons and defences, and the ladder of dice."""

from typing import NamedTuple

LADDER = (4, 6, 8, 10, 12, 20)
INCH, FOOT, YARD = 1, 12, 36


class Weapon(NamedTuple):
    die: int
    reach: int
    ammunition: str | None = None  # The role of what each shot uses up.


UNARMED = Weapon(4, INCH)
WEAPONS = {
    "automatic": Weapon(20, FOOT),
    "bow": Weapon(8, FOOT),
    "cannon": Weapon(20, YARD, "dynamite"),
    "gun": Weapon(12, FOOT),
    "laser": Weapon(20, YARD),
    "melee": Weapon(10, INCH),
    "tool": Weapon(6, INCH),
    "wand": Weapon(8, YARD, "potion"),
}
# How many steps up the ladder each defence is worth.
DEFENCES = {"armour": 1, "cover": 1, "flight": 2, "helmet": 1, "shield": 1}


def stepped(die: int, steps: int) -> int:
    """Give the die some steps up or down the ladder, stopping at its ends."""
    return LADDER[min(max(LADDER.index(die) + steps, 0), len(LADDER) - 1)]
