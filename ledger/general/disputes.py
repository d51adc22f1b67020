"""Disputes, rulings and notes: words kept in the log, which change no figure."""

from attrs import evolve, frozen

from ledger.general.corrections import GROUNDS
from ledger.log.events import Event, event
from ledger.log.postings import Id
from ledger.state.records import Register, State


@frozen
class Dispute:
    id: Id
    claimant: Id
    claim: str
    entries: tuple[int, ...]
    figure: tuple[str, ...]
    ruling: str | None = None


DISPUTES = Register("disputes", Dispute)


@event("dispute_opened")
class DisputeOpened(Event):
    dispute: Id
    claimant: Id
    against: Id | None
    entries: tuple[int, ...]
    claim: str
    figure: tuple[str, ...] = ()  # Its book, then the ids of its subject and of any item.

    def evolve(self, state: State) -> None:
        dispute = Dispute(self.dispute, self.claimant, self.claim, self.entries, self.figure)
        state[DISPUTES][self.dispute] = dispute


@event("dispute_ruled")
class DisputeRuled(Event):
    dispute: Id
    ruling: str
    corrections: tuple[int, ...]

    def evolve(self, state: State) -> None:
        if dispute := state[DISPUTES].get(self.dispute):
            state[DISPUTES][self.dispute] = evolve(dispute, ruling=self.ruling)
        if self.corrections:
            state[GROUNDS][str(state.entry)] = self.corrections


@event("noted")
class Noted(Event):
    text: str
    about: tuple[Id, ...]


def claimant_of(state: State, dispute: Id) -> list[Id]:
    return [it.claimant] if (it := state[DISPUTES].get(dispute)) else []
