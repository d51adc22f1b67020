"""Armies, the units on their rosters, and the campaign's own tables of what those are made of."""

from collections.abc import Iterable

from attrs import frozen

from ledger.log.events import Event, event
from ledger.log.postings import Id
from ledger.state.names import inner_scope, name_key, retire
from ledger.state.records import Register, State

MAN, WEAPON, MOUNT, EQUIPMENT, SKILL = SECTIONS = ("man", "weapon", "mount", "equipment", "skill")
VEHICLE, BUILDING = "vehicle", "building"
ARMIES = Register("armies", str)  # Each army's player.
ROSTER = Register("roster", str)  # A set for each army.


@frozen
class Listing:
    """One line of the catalogue. A unit keeps its own copy, so a later change leaves it alone."""

    section: str
    name: str
    cost: int
    move: int | None = None  # A heavy weapon's is taken off; equipment's and a skill's is added.
    hp: int | None = None
    to_hit: int | None = None
    damage: int | None = None
    range: int | None = None
    aim: int | None = None
    artifact: bool = False

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def is_heavy(self) -> bool:
        return self.section == WEAPON and self.move is not None


CATALOGUE = Register("catalogue", Listing)  # A set for each section, by name.


@event("catalogue_listed")
class Listed(Event):
    listing: Listing
    key: str  # Its name as it is matched.

    def evolve(self, state: State) -> None:
        state[CATALOGUE.of(self.listing.section)][self.key] = self.listing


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
    def honours(self) -> list[str]:
        """Give what sets a man apart: that he is a veteran, and his skills."""
        return [*["veteran"] * self.veteran, *(it.name for it in self.carried(SKILL))]

    @property
    def is_man(self) -> bool:
        return self.kind == MAN

    @property
    def fights(self) -> bool:
        return self.kind != BUILDING

    @property
    def flies(self) -> bool:
        return self.frame is not None and self.frame.air > 0


UNITS = Register("units", Unit)


def unit_scope(owner: Id) -> str:
    """Give the set of names for an army's units, or for a battle's scenery."""
    return inner_scope("unit", owner)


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


def controllers(state: State, id: Id) -> list[Id]:
    """A unit answers to its army, and an army to its player. Scenery answers to nobody."""
    owner = unit.army if (unit := state[UNITS].get(id)) else state[ARMIES].get(id)
    return [owner] if owner else []
