"""Disputes, rulings and notes: words kept in the log, which change no figure."""

from ledger.events import Event, event
from ledger.postings import Id


@event("dispute_opened")
class DisputeOpened(Event):
    dispute: Id
    claimant: Id
    against: Id | None
    entries: tuple[int, ...]
    claim: str


@event("dispute_ruled")
class DisputeRuled(Event):
    dispute: Id
    ruling: str
    corrections: tuple[int, ...]


@event("noted")
class Noted(Event):
    text: str
    about: tuple[Id, ...]
