"""Look at levels."""

from collections.abc import Iterator

from commands.clerk import Clerk
from commands.command import StateReport
from commands.runners.shelf import (
    LEVEL,
    all_levels,
    credit,
    find_level,
)
from ledger.answers import Answer, Section, Table
from ledger.forms import Access, argument, form, option
from ledger.runners.blocks import STANDARD_BLOCKS
from ledger.runners.drawing import draw_blocks, draw_board
from ledger.runners.levels import GRAVITY_BLOCKS, RETIRED_LEVELS, Level
from ledger.state import State
from ledger.wording import counted, listed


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
