"""The ladder of dice, and what an animal's species makes of it."""

from ledger.base.forms import one_of
from ledger.log.postings import Id
from ledger.state.records import State
from ledger.universe.people import ANIMALS, Animal
from ledger.universe.rulebook import AIR, Species, powers_of, species_called

LADDER = (4, 6, 8, 10, 12, 20)
DICE = tuple(f"D{die}" for die in LADDER)


def read_die(text: str, what: str) -> int:
    """Read D8, d8 or 8."""
    typed = text.strip()
    return int(one_of(DICE, f"D{typed}" if typed.isdecimal() else typed, what)[1:])


def stepped(die: int, steps: int) -> int:
    """Give the die some steps up or down the ladder, stopping at its ends."""
    return LADDER[min(max(LADDER.index(die) + steps, 0), len(LADDER) - 1)]


def species_of(state: State, animal: Animal) -> Species:
    species = species_called(state, animal.kind)
    assert species, "A species may be banned, but is never forgotten."
    return species


def habitats(species: Species, *, wings: bool) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*species.lives, *[AIR] * wings)))


def can_fly(state: State, animal: Animal) -> bool:
    return AIR in habitats(species_of(state, animal), wings=animal.wings)


def can_be(state: State, animal: Animal, use: str) -> bool:
    return animal.tame and species_of(state, animal).tamed == use


def picture_of(state: State, id: Id) -> str | None:
    animal = state[ANIMALS].get(id)
    return (species_of(state, animal) if animal else powers_of(state, id)).picture
