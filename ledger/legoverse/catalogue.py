"""The campaign's own tables of men, weapons, mounts, equipment and skills."""

from attrs import frozen

from ledger.events import Event, event
from ledger.names import name_key
from ledger.state import Register, State

MAN, WEAPON, MOUNT, EQUIPMENT, SKILL = SECTIONS = ("man", "weapon", "mount", "equipment", "skill")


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
