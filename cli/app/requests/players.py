"""Act for one player: as their request on their own device, and at once for the gamemaster."""

from cli.app.general.users import User
from cli.app.requests.actions import Requests
from cli.app.requests.petitions import Petition
from cli.app.requests.request import DECLINED, LAPSED, REFUSED, WAITING, Request
from commands.engine.command import Options
from commands.engine.consent import asked_command
from commands.recorder import record
from ledger.base.errors import ForbiddenError, RefusedError
from ledger.log.postings import Id
from ledger.state.lookup import Lookup
from ledger.state.names import SUBJECTS, Subject, name_of
from ledger.state.records import State
from ledger.store.store import Store


def players_of(state: State, user: User) -> list[Subject]:
    """Give those whom someone may play for. The gamemaster may for anyone, their own first."""
    own = [state[SUBJECTS][it] for it in user.playing(state)]
    others = Lookup(state).everything("player") if user.is_gamemaster else []
    return own + [it for it in others if it not in own]


def player_for(state: State, user: User, wanted: Id | None) -> Subject:
    players = players_of(state, user)
    if not players:
        raise ForbiddenError("Nobody plays on this device.", "The gamemaster can add a player.")
    player = next((it for it in players if it.id == wanted), None) if wanted else players[0]
    if player is None:
        raise ForbiddenError(
            "That player does not play on this device.", "The gamemaster can add them to it."
        )
    return player


def submit(store: Store, requests: Requests, user: User, player: Subject, asking: Petition) -> bool:
    """Carry out what a player may ask for, and say whether it must wait for someone's agreement."""
    if player.id in user.players:
        return requests.ask(user, asking._replace(player=player.name)).status == WAITING
    receipt = record(store, asked_command(asking.form), Options(key=asking.key))
    if receipt.entry is None:  # Such as a hint that the solver has no time to find.
        raise RefusedError(receipt.summary)
    return False


def waiting(requests: Requests, player: Id, noun: str) -> list[Request]:
    """Give a player's requests that have yet to be answered, of the commands under one noun."""
    return [
        it
        for it in requests.stream.latest()
        if it.status == WAITING and it.asker == player and it.command["command"].startswith(noun)
    ]


def turned_down(requests: Requests, player: Id, noun: str) -> Request | None:
    """Give her newest request, if it was under this noun and came to nothing."""
    newest = next((it for it in reversed(requests.stream.latest()) if it.asker == player), None)
    is_a_no = newest and newest.status in (DECLINED, REFUSED, LAPSED)
    return newest if newest and is_a_no and newest.command["command"].startswith(noun) else None


def lapsing(state: State, requests: Requests) -> list[str]:
    """Say which requests would lapse if the day were settled."""
    return [
        f"{name_of(state, it.asker)}'s request will lapse: {it.terms.words[0]}"
        for it in requests.stream.latest()
        if it.status == WAITING
    ]
