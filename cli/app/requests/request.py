"""A request as it stands."""

from attrs import Factory, frozen

from cli.app.people import User, called
from commands.consent import Consent
from ledger.codec import Data
from ledger.postings import Id
from ledger.state import State

WAITING, RECORDED, DECLINED, WITHDRAWN, REFUSED, LAPSED = STATUSES = (
    "waiting",
    "recorded",
    "declined",
    "withdrawn",
    "refused",
    "lapsed",
)


@frozen
class Terms:
    """What is being agreed to. If any of it comes out differently, everyone is asked again."""

    words: tuple[str, ...] = ()
    subjects: tuple[Id, ...] = ()  # All who must agree, so that no change of names alters who.
    appealed: dict[str, str] = Factory(dict)  # The breaches to be allowed: each rule, and how.


@frozen(kw_only=True)
class Request:
    id: int
    asker: Id
    asked_at: int  # The newest entry at the time.
    command: Data
    files: dict[str, str] = Factory(dict)
    meanings: Data = Factory(dict)  # What its names meant, so that a new name changes nothing.
    key: str | None = None  # Its entry has the same, so a backup knows it too.
    keyed: str = ""  # What the key stands for.
    note: str | None = None
    appeal: str | None = None
    terms: Terms = Terms()
    revision: int = 1  # Counts the times that the terms have been put to everyone.
    agreed: tuple[Id, ...] = ()
    stood_in_for: tuple[Id, ...] = ()  # Those for whom the gamemaster accepted.
    declined: tuple[Id, ...] = ()
    waiting_for: tuple[Id, ...] = ()
    concerned: tuple[Id, ...] = ()
    status: str = WAITING
    entry: int | None = None
    outcome: str = ""  # What became of it and why, or why it is being asked again.

    def is_seen_by(self, user: User) -> bool:
        return user.is_gamemaster or bool({*user.players} & {self.asker, *self.concerned})

    def still_to_answer(self, state: State) -> tuple[Id, ...]:
        waiting = Consent(self.terms.subjects).waiting_for(
            state, (*self.agreed, *self.stood_in_for)
        )
        return tuple(it for it in waiting if it not in self.declined)

    def data(self, state: State) -> Data:
        """Give it as programs get it."""
        return {
            "id": self.id,
            "status": self.status,
            "waiting_for": [called(state, it) for it in self.waiting_for],
            "entry": self.entry,
            "asked_by": called(state, self.asker),
            **self.command,
            "terms": list(self.terms.words),
            "revision": self.revision,
            "note": self.note,
            "appeal": self.appeal,
            "outcome": self.outcome,
        }
