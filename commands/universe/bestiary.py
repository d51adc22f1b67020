"""The rulebook's table of animals."""

from typing import NamedTuple

from ledger.universe.animals import Animal

LAND, WATER, AIR = "land", "water", "air"
RIDDEN, TRAINED = "ridden", "trained to attack"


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
