"""Who is using the application."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.base.errors import ForbiddenError, NotUnderstoodError
from ledger.base.forms import one_of
from ledger.base.wording import listed
from ledger.general.people import PLAYERS
from ledger.log.postings import GAMEMASTER, Id
from ledger.state.lookup import Lookup
from ledger.state.names import name_of
from ledger.state.records import State

ROLES = ("player", "screen", "gamemaster")


class User(NamedTuple):
    """A role, and the players who act through it. A gamemaster who also plays has some too."""

    role: str
    players: tuple[Id, ...] = ()

    @property
    def is_gamemaster(self) -> bool:
        return self.role == "gamemaster"

    def playing(self, state: State) -> list[Id]:
        """Give their players, less any that a correction has taken out of the campaign."""
        return [it for it in self.players if it in state[PLAYERS]]

    def acting_as(self, state: State, name: str | None) -> Id:
        """Give the one player whom an act is by."""
        own = self.playing(state)
        if name is not None:
            player = Lookup(state).find(name, ["player"])
            if player.id not in own:
                raise ForbiddenError(
                    f"{player.name} does not play on this device.",
                    "The gamemaster can add them to it.",
                )
            return player.id
        if not own:
            raise ForbiddenError("Nobody plays on this device.", "The gamemaster can add a player.")
        if len(own) > 1:
            names = listed((name_of(state, it) for it in own), "or")
            raise NotUnderstoodError("Several players share this device.", f"Say which: {names}.")
        return own[0]


THE_GAMEMASTER = User("gamemaster")


def user_of(state: State, role: str, names: Sequence[str]) -> User:
    """Give what a device is to be, having checked that it makes sense."""
    players = tuple(dict.fromkeys(Lookup(state).find(name, ["player"]).id for name in names))
    if role == "player" and not players:
        raise NotUnderstoodError("A player's device needs a player.", "Name at least one.")
    if role == "screen" and players:
        raise NotUnderstoodError("Nobody plays on a screen.", "Leave out the players.")
    return User(one_of(ROLES, role, "The role"), players)


def called(state: State, person: Id) -> str:
    """Name a player, or the gamemaster as the views and the API do."""
    name = name_of(state, person)
    return "gamemaster" if person == GAMEMASTER else "player:" * (name == "gamemaster") + name
