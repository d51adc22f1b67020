"""Entities and their executives."""

from attrs import frozen

from ledger.events import Event, event
from ledger.postings import Id
from ledger.state import Register, State
from ledger.universe.people import is_dead


@frozen
class Entity:
    id: Id
    executives: tuple[Id, ...]  # One character or entity, a council, or none for an arrangement.


ENTITIES = Register("entities", Entity)


def vacancy(state: State, id: Id) -> Id | None:
    """Give the entity with no living executive that leaves this one with nobody to decide for it."""
    chain = []
    while id not in chain and (entity := state[ENTITIES].get(id)) and entity.executives:
        if all(is_dead(state, it) for it in entity.executives):
            return id
        chain.append(id)
        id = entity.executives[0]
    return None


@event("executive_appointed")
class ExecutiveAppointed(Event):
    entity: Id
    executives: tuple[Id, ...]
    council: bool
    arrangement: str | None

    def evolve(self, state: State) -> None:
        state[ENTITIES][self.entity] = Entity(self.entity, self.executives)
