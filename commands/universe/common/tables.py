"""The rulebook's tables: weapons and defences, the ladder of dice, and animals."""

from typing import NamedTuple

from ledger.universe.people import Animal

LADDER = (4, 6, 8, 10, 12, 20)
INCH, FOOT, YARD = 1, 12, 36
# How many steps up the ladder each defence is worth.
DEFENCES = {"armour": 1, "cover": 1, "flight": 2, "helmet": 1, "shield": 1}
LAND, WATER, AIR = "land", "water", "air"
RIDDEN, TRAINED = "ridden", "trained to attack"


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


def stepped(die: int, steps: int) -> int:
    """Give the die some steps up or down the ladder, stopping at its ends."""
    return LADDER[min(max(LADDER.index(die) + steps, 0), len(LADDER) - 1)]


class Species(NamedTuple):
    strength: int
    habitats: tuple[str, ...]
    offensive: bool
    once_tame: str | None = None
    may_have_wings: bool = False


SPECIES = {
    "crocodile": Species(10, (LAND, WATER), offensive=True),
    "dragon": Species(20, (LAND,), offensive=True, once_tame=RIDDEN, may_have_wings=True),
    "horse": Species(8, (LAND,), offensive=False, once_tame=RIDDEN, may_have_wings=True),
    "octopus": Species(8, (WATER,), offensive=False, once_tame=TRAINED),
    "parrot": Species(4, (AIR, LAND), offensive=False, once_tame=TRAINED),
    "shark": Species(12, (WATER,), offensive=True),
    "snake": Species(6, (LAND,), offensive=True),
}


def habitats(kind: str, *, wings: bool) -> tuple[str, ...]:
    return (*SPECIES[kind].habitats, *([AIR] if wings else []))


def can_fly(animal: Animal) -> bool:
    return AIR in habitats(animal.kind, wings=animal.wings)


def can_be(animal: Animal, use: str) -> bool:
    return animal.tame and SPECIES[animal.kind].once_tame == use
