"""The campaign, its planets and their mines."""

from attrs import frozen

from ledger.events import Event, event
from ledger.postings import Id
from ledger.state import Register, State


@frozen
class Planet:
    id: Id
    atmosphere: bool


PLANETS = Register("planets", Planet)
# The kinds that each mine has been stocked with. In all others it is unlimited.
COUNTED = Register("counted", bool)


@event("campaign_started")
class CampaignStarted(Event):
    name: str
    identity: str  # Random, so that no two campaigns share a seal.


@event("planet_added")
class PlanetAdded(Event):
    planet: Id
    atmosphere: bool
    galaxy: str | None
    dimension: str | None

    def evolve(self, state: State) -> None:
        state[PLANETS][self.planet] = Planet(self.planet, self.atmosphere)


@event("mine_stocked")
class MineStocked(Event):
    planet: Id

    def evolve(self, state: State) -> None:
        for posting in self.postings:
            state[COUNTED.of(self.planet)][posting.item] = True
