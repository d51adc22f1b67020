"""Look at levels, take one out of play, and bring it back."""

from collections.abc import Iterator

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, NothingToDoError, Parties, StateReport
from commands.runners.levels.shelf import (
    LEVEL,
    all_levels,
    credit,
    find_level,
    take_level,
)
from ledger.base.answers import Answer, Section, Table
from ledger.base.forms import Access, argument, form, option
from ledger.base.wording import counted, listed
from ledger.log.postings import GAMEMASTER
from ledger.runners.boards import STANDARD_BLOCKS, draw_blocks, draw_board
from ledger.runners.levels import GRAVITY_BLOCKS, RETIRED_LEVELS, Level, LevelRetired, LevelReturned
from ledger.state.records import State


@form("level show", example='level show "First Steps"', access=Access.PLAYERS)
class ShowLevel(StateReport):
    """Draw a level and its blocks."""

    name: str = argument("Which level.", suggests=LEVEL, rest=True)

    def answer(self, state: State, clerk: Clerk) -> Answer:
        _, name, level = find_level(clerk, self.name)
        return Answer([f"{described(state, name, level)}.", *pictures(level)])


@form("level list", example="level list", access=Access.PLAYERS)
class ListLevels(StateReport):
    """List the starter levels, from easy to hard, and then the campaign's own."""

    retired: bool = option("List the retired levels instead.", default=False)

    def answer(self, state: State, clerk: Clerk) -> Answer:
        rows = [
            (name, _size(level), len(level.blocks), _turns_gravity(level), credit(state, level))
            for id, name, level in all_levels(state, retired=True)
            if (id in state[RETIRED_LEVELS]) == self.retired
        ]
        return Answer(
            [
                Table(
                    ("level", "size", "blocks", "gravity", "maker"),
                    rows,
                    "Levels",
                    "There are none.",
                )
            ]
        )


@form("level blocks", example="level blocks", access=Access.PLAYERS)
class StandardBlocks(StateReport):
    """Draw the standard blocks, which any level may use when playing for fewest blocks."""

    def answer(self, state: State, clerk: Clerk) -> Answer:
        names = listed(block.name for block in STANDARD_BLOCKS)
        return Answer([f"The standard blocks are {names}.", draw_blocks(STANDARD_BLOCKS)])


def described(state: State, name: str, level: Level) -> str:
    maker = f", by {credit(state, level)}" if level.maker else ""
    return f"{name}{maker}: {_size(level)}, with {counted(len(level.blocks), 'block')}"


def _size(level: Level) -> str:
    return f"{len(level.grid[0])} by {len(level.grid)}"


def _turns_gravity(level: Level) -> bool:
    return any(symbol in row for row in level.grid for symbol in GRAVITY_BLOCKS)


def pictures(level: Level) -> Iterator[Section]:
    yield draw_board(level.grid)
    arrows = " An arrow turns gravity its way." if _turns_gravity(level) else ""
    yield f"S is the start, E the end, and # is solid.{arrows}"
    if level.blocks:
        yield draw_blocks(level.blocks)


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
