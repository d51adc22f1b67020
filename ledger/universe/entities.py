"""Entities and their executives."""

from attrs import frozen

from ledger.events import Event, event
from ledger.postings import Id
from ledger.state import Register, State


@frozen
class Entity:
    id: Id
    executives: tuple[Id, ...]  # One character or entity, a council, or none for an arrangement.


ENTITIES = Register("entities", Entity)


@event("executive_appointed")
class ExecutiveAppointed(Event):
    entity: Id
    executives: tuple[Id, ...]
    council: bool
    arrangement: str | None

    def evolve(self, state: State) -> None:
        state[ENTITIES][self.entity] = Entity(self.entity, self.executives)
