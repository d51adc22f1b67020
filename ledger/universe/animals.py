"""Animals and plants. Each is an item among the goods of the player who owns it."""

from attrs import evolve, frozen

from ledger.events import Event, event
from ledger.postings import Id
from ledger.state import Register, State
from ledger.universe.goods import GoodsMoved


@frozen
class Animal:
    id: Id
    kind: str
    planet: Id
    wings: bool
    strength: int
    tame: bool = False


ANIMALS = Register("animals", Animal)


@event("animal_placed")
class AnimalPlaced(GoodsMoved):
    animal: Id
    player: Id
    kind: str
    planet: Id
    on: str
    wings: bool
    strength: int

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        state[ANIMALS][self.animal] = Animal(
            self.animal, self.kind, self.planet, self.wings, self.strength
        )


@event("animal_tamed")
class AnimalTamed(GoodsMoved):
    animal: Id
    tamer: Id

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        state[ANIMALS].amend(self.animal, lambda it: evolve(it, tame=True))


@event("animal_moved")
class AnimalMoved(Event):
    animal: Id
    planet: Id

    def evolve(self, state: State) -> None:
        state[ANIMALS].amend(self.animal, lambda it: evolve(it, planet=self.planet))


@event("plant_placed")
class PlantPlaced(GoodsMoved):
    plant: Id
    player: Id
    planet: Id
    on: str
