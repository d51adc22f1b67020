"""The limits that an army is being built to. A battle has limits of its own."""

from ledger.events import Event, event
from ledger.legoverse.battles import Limits
from ledger.postings import Id
from ledger.state import Register, State

_LIMITS = Register("army limits", Limits)


def limits_of(state: State, army: Id) -> Limits:
    return state[_LIMITS].get(army) or Limits()


@event("army_limited")
class ArmyLimited(Event):
    army: Id
    limits: Limits

    def evolve(self, state: State) -> None:
        state[_LIMITS][self.army] = self.limits
