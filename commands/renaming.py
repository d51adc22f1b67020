"""Change a name. Entries hold ids, so history follows."""

from commands.clerk import Clerk
from commands.command import Command, Decision
from commands.naming import free_name
from ledger.forms import argument, form
from ledger.names import SUBJECTS, WORLD, named
from ledger.state import State
from ledger.universe.entities import share_name, share_of

_SORTS = (
    *(it for it in WORLD if it != "share"),
    "player",
    "planet",
    "army",
    "battle",
    "level",
    "contest",
)


@form("rename", example='rename Rover "Moon Rover"')
class Rename(Command):
    """Give a player, character, planet, kind or anything else a new name."""

    old: str = argument("The name now. Write player:Mia if two share it.", suggests=_SORTS)
    new: str = argument("The name from now on.")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        chosen = clerk.once("renamed", lambda: clerk.lookup.only(self.old, _SORTS).id)
        it = clerk.existing(chosen, self.old, *_SORTS)
        name = free_name(state, self.new, it.scope, of=it.id)
        events = [named(it.id, it.sort, name, it.scope)]
        if (share := share_of(it.id)) in state[SUBJECTS]:
            events.append(
                named(share, "share", free_name(state, share_name(name), it.scope, of=share))
            )
        return Decision(f"The {it.sort} {it.name} is now called {name}.", events)
