"""Entities and their executives."""

from attrs import evolve, frozen

from ledger.general.items import share_of
from ledger.general.people import CHARACTERS, is_dead
from ledger.log.events import Event, event
from ledger.log.postings import GOODS, Id, entry_of
from ledger.state.records import Register, State


@frozen
class Entity:
    id: Id
    executives: tuple[Id, ...]  # One character or entity, a council, or none for an arrangement.
    is_closed: bool = False


ENTITIES = Register("entities", Entity)


def is_closed(state: State, id: Id) -> bool:
    entity = state[ENTITIES].get(id)
    return entity is not None and entity.is_closed


def is_no_more(state: State, id: Id) -> bool:
    """Say whether a character has perished, or an entity has been closed."""
    return is_dead(state, id) or is_closed(state, id)


def shareholders(state: State, entity: Id) -> dict[Id, int]:
    """Give each holder's count of shares: the largest first, and of equals the oldest."""
    holders = sorted((*state[CHARACTERS], *state[ENTITIES]), key=entry_of)
    counts = ((it, state.balance(GOODS, it, share_of(entity))) for it in holders if it != entity)
    return dict(sorted((it for it in counts if it[1] > 0), key=lambda it: -it[1]))


def vacancy(state: State, id: Id) -> Id | None:
    """Give the entity with no living executive that leaves this one with nobody to decide for it."""
    chain = []
    while id not in chain and (entity := state[ENTITIES].get(id)) and entity.executives:
        if all(is_no_more(state, it) for it in entity.executives):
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
        state[ENTITIES][self.entity] = Entity(
            self.entity, self.executives, is_closed(state, self.entity)
        )


@event("shares_issued")
class SharesIssued(Event):
    entity: Id


@event("dividend_paid")
class DividendPaid(Event):
    """One holder's part of a dividend."""

    entity: Id
    holder: Id
    declared: int  # The whole dividend, before each part was rounded down.
    shares: int
    issued: int  # All the shares that there were.


@event("entity_closed")
class EntityClosed(Event):
    """Its shares leave the game with it. Its name stays its own, so that its past reads true."""

    entity: Id

    def evolve(self, state: State) -> None:
        state[ENTITIES].amend(self.entity, lambda it: evolve(it, is_closed=True))


def controllers(state: State, entity: Id) -> list[Id]:
    return [it for it in state[ENTITIES][entity].executives if not is_no_more(state, it)]
