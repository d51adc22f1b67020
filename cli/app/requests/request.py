"""A request as it stands, and for whom an answer to it counts. One tap agrees for one player."""

from typing import NamedTuple

from attrs import Factory, frozen

from cli.app.general.users import User, called
from commands.engine.consent import Consent
from ledger.base.codec import Data
from ledger.base.errors import ForbiddenError, NotUnderstoodError
from ledger.base.wording import listed
from ledger.log.postings import GAMEMASTER, Id
from ledger.state.lookup import Lookup
from ledger.state.names import name_key, name_of
from ledger.state.records import State

WAITING, RECORDED, DECLINED, WITHDRAWN, REFUSED, LAPSED = STATUSES = (
    "waiting",
    "recorded",
    "declined",
    "withdrawn",
    "refused",
    "lapsed",
)


@frozen
class Proposal:
    """What is being agreed to. If any of it comes out differently, everyone is asked again."""

    words: tuple[str, ...] = ()
    subjects: tuple[Id, ...] = ()  # All who must agree, so that no change of names alters who.
    appealed: dict[str, str] = Factory(dict)  # The breaches to be allowed: each rule, and how.
    drawing: tuple[str, ...] = ()
    occasion: str = ""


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
    terms: Proposal = Proposal()
    revision: int = 1  # Counts the times that the terms have been put to everyone.
    agreed: tuple[Id, ...] = ()
    stood_in_for: tuple[Id, ...] = ()  # Those for whom the gamemaster accepted.
    declined: tuple[Id, ...] = ()
    waiting_for: tuple[Id, ...] = ()
    concerned: tuple[Id, ...] = ()
    after: tuple[
        int, ...
    ] = ()  # The asker's earlier requests, which must end before this is decided.
    warnings: tuple[str, ...] = ()
    status: str = WAITING
    ended_at: int = 0  # The newest entry at the time.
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


class RequestAnswer(NamedTuple):
    """Someone's answer to a request."""

    user: User
    id: int
    player: str | None = None  # For whom.
    reason: str | None = None
    revision: int | None = None  # That of the terms which they saw.


class Voice(NamedTuple):
    """Who answers in their own name, and those for whom the gamemaster stands in."""

    own: tuple[Id, ...] = ()
    for_others: tuple[Id, ...] = ()

    @property
    def speaker(self) -> Id:
        return self.own[0] if self.own else GAMEMASTER


def voice_of(state: State, request: Request, answer: RequestAnswer) -> Voice:
    user, name = answer.user, answer.player
    if not user.is_gamemaster:
        return _of_a_player(state, request, answer)
    if name is None:
        return Voice((GAMEMASTER,), tuple(it for it in request.waiting_for if it != GAMEMASTER))
    if _means_the_gamemaster(state, name):
        return Voice((GAMEMASTER,))
    player = Lookup(state).find(name, ["player"])
    if player.id in user.players:
        return _of_a_player(state, request, answer)
    if player.id not in (*request.waiting_for, *request.stood_in_for):
        raise NotUnderstoodError(
            f"This does not wait for {player.name}.", "Name someone it waits for."
        )
    return Voice(for_others=(player.id,))


def _of_a_player(state: State, request: Request, answer: RequestAnswer) -> Voice:
    user = answer.user
    if answer.player is None:
        # If two children on one device are concerned, neither is taken to mean the other.
        concerned = tuple(it for it in user.players if it in request.concerned)
        user = user._replace(players=concerned or user.players)
    player = user.acting_as(state, answer.player)
    has_answered = player != request.asker and player in (*request.agreed, *request.declined)
    if player not in request.waiting_for and not has_answered:
        whom = listed(name_of(state, it) for it in request.waiting_for)
        raise ForbiddenError(
            f"This waits for {whom}, not for {name_of(state, player)}.", "Let them answer."
        )
    return Voice((player,))


def _means_the_gamemaster(state: State, name: str) -> bool:
    return name_key(name) == "gamemaster" and not Lookup(state).exact(name, "player")
