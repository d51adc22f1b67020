"""Work out for whom an answer to a request counts. One tap agrees for one player."""

from typing import NamedTuple

from cli.app.people import User
from cli.app.requests.request import Request
from commands.consent import Consent
from ledger.errors import ForbiddenError, NotUnderstoodError
from ledger.lookup import Lookup
from ledger.names import name_key, name_of
from ledger.postings import GAMEMASTER, Id
from ledger.state import State
from ledger.wording import listed


class Answering(NamedTuple):
    """Someone's answer to a request."""

    user: User
    id: int
    player: str | None = None  # For whom.
    reason: str | None = None
    revision: int | None = None  # That of the terms which they saw.


def voice_of(state: State, request: Request, answer: Answering) -> tuple[Id | None, list[Id]]:
    """Give who answers in their own name, and those for whom the gamemaster stands in."""
    user, name = answer.user, answer.player
    consent = Consent(request.terms.subjects)
    waiting = consent.waiting_for(state, (*request.agreed, *request.stood_in_for))
    if user.is_gamemaster and name is None:
        return GAMEMASTER, [it for it in waiting if it != GAMEMASTER]
    if name is None:
        own = user.playing(state)
        # If two children on one device are concerned, neither is taken to mean the other.
        theirs = [it for it in own if it in request.concerned]
        player = User(user.role, tuple(theirs or own)).acting_as(state, None)
    elif user.is_gamemaster and _means_the_gamemaster(state, name):
        return GAMEMASTER, []
    elif (
        user.is_gamemaster
        and (other := Lookup(state).find(name, ["player"]).id) not in user.players
    ):
        if other not in request.concerned:
            raise NotUnderstoodError(
                f"This does not wait for {name}.", "Name someone it waits for."
            )
        return None, [other] if other in waiting else []
    else:
        player = user.acting_as(state, name)
    if player not in waiting and (player == request.asker or player not in request.agreed):
        whom = listed(name_of(state, it) for it in request.waiting_for)
        raise ForbiddenError(
            f"This waits for {whom}, not for {name_of(state, player)}.", "Let them answer."
        )
    return player, []


def _means_the_gamemaster(state: State, name: str) -> bool:
    return name_key(name) == "gamemaster" and not Lookup(state).exact(name, "player")
