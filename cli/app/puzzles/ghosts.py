"""Where a block would lie if it were put down on a cell, and why it could not stay there."""

from collections.abc import Collection
from typing import NamedTuple

from commands.runners.board import Placement
from commands.runners.faults import illegal_placement
from commands.runners.referee import position_of
from ledger.errors import Breach
from ledger.runners.attempts import Attempt
from ledger.runners.blocks import Block, turned
from ledger.runners.cells import Cell
from ledger.state import State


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
