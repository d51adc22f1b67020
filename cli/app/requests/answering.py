"""Work out for whom an answer to a request counts. One tap agrees for one player."""

from typing import NamedTuple

from cli.app.people import User
from cli.app.requests.request import Request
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


class Voice(NamedTuple):
    """Who answers in their own name, and those for whom the gamemaster stands in."""

    own: tuple[Id, ...] = ()
    for_others: tuple[Id, ...] = ()

    @property
    def speaker(self) -> Id:
        return self.own[0] if self.own else GAMEMASTER


def voice_of(state: State, request: Request, answer: Answering) -> Voice:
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


def _of_a_player(state: State, request: Request, answer: Answering) -> Voice:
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
