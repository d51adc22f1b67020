"""Buildings and manufactured things. Each holds, as goods, the pieces it is made of."""

from attrs import evolve, frozen

from ledger.events import event
from ledger.postings import Id
from ledger.state import Register, State
from ledger.universe.goods import GoodsMoved
from ledger.universe.pieces import cast


@frozen
class Building:
    id: Id
    planet: Id
    tall: bool
    enclosed: bool
    door: bool


BUILDINGS = Register("buildings", Building)


@event("built")
class Built(GoodsMoved):
    thing: Id
    maker: Id
    planet: Id
    tall: bool
    enclosed: bool
    door: bool

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        state[BUILDINGS][self.thing] = Building(
            self.thing, self.planet, self.tall, self.enclosed, self.door
        )


@event("manufactured")
class Manufactured(GoodsMoved):
    thing: Id
    maker: Id
    workshop: Id | None
    role: str | None

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        cast(state, self.thing, self.role)


@event("edited")
class Edited(GoodsMoved):
    thing: Id
    maker: Id
    workshop: Id | None
    tall: bool
    enclosed: bool
    door: bool

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        state[BUILDINGS].amend(
            self.thing,
            lambda it: evolve(it, tall=self.tall, enclosed=self.enclosed, door=self.door),
        )


@event("dismantled")
class Dismantled(GoodsMoved):
    thing: Id
    maker: Id
