"""Disputes, rulings and notes: words kept in the log, which change no figure."""

from attrs import frozen

from ledger.events import Event, event
from ledger.postings import Id
from ledger.state import Register, State


@frozen
class Complaint:
    claimant: Id
    claim: str


OPEN_DISPUTES = Register("open disputes", Complaint)


@event("dispute_opened")
class DisputeOpened(Event):
    dispute: Id
    claimant: Id
    against: Id | None
    entries: tuple[int, ...]
    claim: str
    figure: tuple[str, ...] = ()  # Its book, then the ids of its subject and of any item.

    def evolve(self, state: State) -> None:
        state[OPEN_DISPUTES][self.dispute] = Complaint(self.claimant, self.claim)


@event("dispute_ruled")
class DisputeRuled(Event):
    dispute: Id
    ruling: str
    corrections: tuple[int, ...]

    def evolve(self, state: State) -> None:
        state[OPEN_DISPUTES][self.dispute] = None


@event("noted")
class Noted(Event):
    text: str
    about: tuple[Id, ...]
