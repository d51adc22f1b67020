"""What a finger does on a board: where a block would lie, and the ordinary command that each move is."""

from collections.abc import Collection
from typing import NamedTuple

from commands.engine.clerk import Clerk
from commands.engine.command import Command
from commands.engine.dice import Dice
from commands.runners.play.attempts import PlaceBlock, StartPuzzle, Step
from commands.runners.play.hints import GiveHint
from commands.runners.rules.board import Move, Placement, illegal_placement
from commands.runners.rules.notation import read_block, read_cell, read_turn
from commands.runners.rules.referee import position_of
from ledger.base.errors import Breach, NotUnderstoodError, StaleError
from ledger.base.forms import Form, form, option
from ledger.runners.attempts import Attempt
from ledger.runners.boards import DIRECTIONS, Block, Cell, address, turned
from ledger.runners.levels import LEVELS
from ledger.state.names import name_of
from ledger.state.records import State

STEPS = tuple(DIRECTIONS)


class Ghost(NamedTuple):
    placement: Placement
    breach: Breach | None = None
    obstacle: Cell | None = None  # The cell that it may not cover.


def ghost_at(state: State, attempt: Attempt, block: Block, turn: int, finger: Cell) -> Ghost:
    """Put a block's middle under the finger, or else any cell of it with which the block fits."""
    board, runner = position_of(state, attempt)
    # A cell above or left of the grid has no address, so the block is nudged in from there.
    corners = [
        (max(finger[0] - x, 0), max(finger[1] - y, 0))
        for x, y in _middle_first(turned(block.shape, turn))
    ]
    ways = [Placement(block, corner, turn) for corner in corners]
    ways = [it for it in ways if finger in it.cells] or ways
    for placement in ways:
        if not board.fault_in_placing(placement.cells, runner):
            return Ghost(placement)
    cells = ways[0].cells
    fault = board.fault_in_placing(cells, runner)
    assert fault
    breach = illegal_placement(board, runner, block.name, cells, fault)
    return Ghost(ways[0], breach, None if fault.kind == "unsupported" else fault.cell)


def grip_of(cells: Collection[Cell]) -> Cell:
    """Give the cell by which a block is held."""
    return _middle_first(cells)[0]


def _middle_first(cells: Collection[Cell]) -> list[Cell]:
    count, across, down = len(cells), sum(x for x, _ in cells), sum(y for _, y in cells)
    # Of two that are as near, the lower is first, since a finger points at where it will rest.
    return sorted(
        cells,
        key=lambda it: ((it[0] * count - across) ** 2 + (it[1] * count - down) ** 2, -it[1], it[0]),
    )


@form("", example="")
class Gesture(Form):
    """One move, or a block that is being held over the board."""

    do: str = option("What kind.", choices=("step", "place", "hold", "hint", "again", "next"))
    attempt: str = option("The attempt that was on the screen.", default="")
    level: str = option("Which level is next.", default="")
    way: str | None = option("Which way to step.", default=None, choices=tuple(DIRECTIONS))
    block: str = option("Which block.", default="")
    turn: int = option("How far it is turned.", default=0)
    corner: str | None = option(
        "Where its ghost said that it goes, if that was seen.", default=None
    )
    x: int = option("The column under the finger.", default=0)
    y: int = option("The row under the finger.", default=0)

    def command(self, state: State, attempt: Attempt) -> Command:
        player = name_of(state, attempt.player)
        if self.do == "next":
            return StartPuzzle(player, self.level)
        if self.do == "again":
            level = name_of(state, attempt.level)
            return StartPuzzle(player, level, fewest_blocks=attempt.fewest_blocks)
        if self.attempt != attempt.id:
            raise StaleError("The board has changed since that move.", "Look at it again.")
        if self.do == "hint":
            return GiveHint(player)
        move = self.move(state, attempt)
        if isinstance(move, Placement):
            return PlaceBlock(player, move.block.name, address(move.corner), turn=move.turn)
        return Step(player, [move])

    def move(self, state: State, attempt: Attempt) -> Move:
        if self.do == "place":
            if self.corner is None:
                return self.ghost(state, attempt).placement
            block = self._block(state, attempt)
            return Placement(block, read_cell(self.corner), read_turn(self.turn))
        if self.do != "step" or self.way is None:
            raise NotUnderstoodError("That is no move.", "Take a step, or place a block.")
        return self.way

    def ghost(self, state: State, attempt: Attempt) -> Ghost:
        grid = state[LEVELS][attempt.level].grid
        if not (0 <= self.y < len(grid) and 0 <= self.x < len(grid[0])):
            raise NotUnderstoodError("That is off the board.", "Hold the block over a cell.")
        block = self._block(state, attempt)
        return ghost_at(state, attempt, block, read_turn(self.turn), (self.x, self.y))

    def _block(self, state: State, attempt: Attempt) -> Block:
        return read_block(Clerk(state, 0, Dice()), state[LEVELS][attempt.level], self.block)
