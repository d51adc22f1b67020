"""Take a level out of play, and bring it back."""

from commands.clerk import Clerk
from commands.command import Command, Decision, Draft, NothingToDoError, Parties
from commands.runners.shelf import LEVEL, find_level, take_level
from ledger.forms import Access, argument, form
from ledger.postings import GAMEMASTER
from ledger.runners.levels import RETIRED_LEVELS, LevelRetired, LevelReturned
from ledger.state import State


class _MakersChoice(Command):
    __slots__ = ()

    name: str

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Parties([find_level(clerk, self.name).design.made_by or GAMEMASTER])


@form("level retire", example='level retire "First Steps"', access=Access.ATTESTED)
class RetireLevel(_MakersChoice):
    """Stop offering a level. Its attempts and rankings stay."""

    name: str = argument("Which level.", suggests=LEVEL, rest=True)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        draft = Draft(state)
        level = take_level(draft, clerk, self.name)
        if level.id in state[RETIRED_LEVELS]:
            clerk.refuse_when_typed(NothingToDoError(f"{level.name} is retired already."))
        draft.add(LevelRetired(level.id))
        return Decision(f"Retired the level {level.name}.", draft.events)


@form("level return", example='level return "First Steps"', access=Access.ATTESTED)
class ReturnLevel(_MakersChoice):
    """Offer a retired level again."""

    name: str = argument("Which level.", suggests=LEVEL, rest=True)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        level = find_level(clerk, self.name)
        if level.id not in state[RETIRED_LEVELS]:
            clerk.refuse_when_typed(NothingToDoError(f"{level.name} is not retired."))
        return Decision(f"The level {level.name} can be played again.", [LevelReturned(level.id)])
