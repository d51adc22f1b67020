"""What a finger does on a board, and the ordinary command that each move is."""

from cli.app.puzzles.ghosts import Ghost, ghost_at
from commands.clerk import Clerk
from commands.command import Command
from commands.dice import Dice
from commands.runners.board import Move, Placement
from commands.runners.notation import read_block, read_cell, read_turn
from commands.runners.playing import PlaceBlock, StartPuzzle, Step
from commands.runners.solving import GiveHint
from ledger.errors import NotUnderstoodError, StaleError
from ledger.forms import Form, form, option
from ledger.names import name_of
from ledger.runners.attempts import Attempt
from ledger.runners.blocks import Block
from ledger.runners.cells import DIRECTIONS, address
from ledger.runners.levels import LEVELS
from ledger.state import State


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
