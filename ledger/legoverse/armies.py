"""Armies, and the men, vehicles and buildings on their rosters."""

from collections.abc import Iterable

from attrs import frozen

from ledger.events import Event, event
from ledger.legoverse.catalogue import MAN, Listing
from ledger.names import retire
from ledger.postings import Id
from ledger.state import Register, State

VEHICLE, BUILDING = "vehicle", "building"


@frozen
class Frame:
    """What a vehicle or a building is built of."""

    sp: int | None = None
    crew: int = 0
    cargo: int = 0
    land: int = 0
    air: int = 0


@frozen(kw_only=True)
class Unit:
    """A man, a vehicle or a building, with the figures that were worked out from its parts."""

    id: Id
    army: Id | None  # Scenery belongs to no army.
    kind: str
    kit: tuple[Listing, ...] = ()  # A man's type comes first.
    frame: Frame | None = None
    squad: str | None = None
    veteran: bool = False
    cost: int = 0
    working: str = ""
    move: int = 0
    points: int | None = None  # Hit or structure points. With none, it is indestructible.

    def carried(self, *sections: str) -> list[Listing]:
        return [it for it in self.kit if it.section in sections]

    @property
    def is_man(self) -> bool:
        return self.kind == MAN

    @property
    def fights(self) -> bool:
        return self.kind != BUILDING

    @property
    def flies(self) -> bool:
        return self.frame is not None and self.frame.air > 0


ARMIES = Register("armies", str)  # Each army's player.
UNITS = Register("units", Unit)
ROSTER = Register("roster", str)  # A set for each army.


def unit_scope(owner: Id) -> str:
    """Give the set of names for an army's units, or for a battle's scenery."""
    return f"units of {owner}"


def oldest_first(ids: Iterable[Id]) -> list[Id]:
    return sorted(ids, key=lambda id: [int(part) for part in id.split(":")])


def roster(state: State, army: Id) -> list[Unit]:
    return [state[UNITS][id] for id in oldest_first(state[ROSTER.of(army)])]


def strike_off(state: State, army: Id, unit: Id) -> None:
    state[ROSTER.of(army)][unit] = None


@event("army_raised")
class ArmyRaised(Event):
    army: Id
    player: Id

    def evolve(self, state: State) -> None:
        state[ARMIES][self.army] = self.player


@event("unit_enlisted")
class UnitEnlisted(Event):
    unit: Unit

    def evolve(self, state: State) -> None:
        state[UNITS][self.unit.id] = self.unit
        if self.unit.army:
            state[ROSTER.of(self.unit.army)][self.unit.id] = self.unit.id


@event("unit_changed")
class UnitChanged(Event):
    """A unit has other kit, or another squad. Battles already begun keep it as it was."""

    unit: Unit

    def evolve(self, state: State) -> None:
        state[UNITS][self.unit.id] = self.unit


@event("unit_dismissed")
class UnitDismissed(Event):
    army: Id
    unit: Id

    def evolve(self, state: State) -> None:
        strike_off(state, self.army, self.unit)
        retire(state, self.unit)


def army_cost(state: State, army: Id) -> int:
    return sum(it.cost for it in roster(state, army))
