"""The rules of the board: how the character moves, where a block may lie, and illegal moves in words.

The referee and the solver both play by these, and by no others.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Self

from ledger.base.errors import Breach
from ledger.base.wording import listed
from ledger.runners.attempts import ENDLESS_FALL, FELL_OUT, REACHED_END
from ledger.runners.boards import (
    DIRECTIONS,
    OPPOSITE,
    SIDEWAYS,
    Block,
    Cell,
    address,
    beside,
    symbols_in,
    turned,
)
from ledger.runners.levels import END, FREE, GRAVITY_BLOCKS, PERMANENT, START

_CLIMBING = "Block Runners, a character climbs a wall one high, if the cell over its head is free."
_FREE_CELLS = "Block Runners, a block goes on free cells, and never on the character."


class Runner(NamedTuple):
    """Where the character is, and which way it falls."""

    cell: Cell
    gravity: str


class Journey(NamedTuple):
    """The cells that one step takes the character into, and how that leaves it."""

    path: tuple[Cell, ...]
    runner: Runner
    ending: str | None = None


class Fault(NamedTuple):
    """Why a move is illegal, and the cell that makes it so."""

    kind: str
    cell: Cell


class Placement(NamedTuple):
    block: Block
    corner: Cell
    turn: int = 0

    @property
    def cells(self) -> list[Cell]:
        """Give the cells that the block would cover, in reading order."""
        left, top = self.corner
        cells = ((left + x, top + y) for x, y in turned(self.block.shape, self.turn))
        return sorted(cells, key=lambda cell: cell[::-1])

    def __str__(self) -> str:
        turn = f" turn {self.turn}" if self.turn else ""
        return f"{self.block.name} {address(self.corner)}{turn}"


Move = str | Placement  # A step is its direction.


class Board(NamedTuple):
    """A level's grid, with the blocks placed so far."""

    symbols: dict[Cell, str]
    solid: frozenset[Cell]
    touching: bool  # The house rule by which any shared edge supports a block.

    @classmethod
    def of(cls, grid: Sequence[str], *, touching: bool = False) -> Self:
        symbols = dict(symbols_in(grid))
        solid = frozenset(cell for cell, symbol in symbols.items() if symbol == PERMANENT)
        return cls(symbols, solid, touching)

    def adding(self, cells: Iterable[Cell]) -> "Board":
        return Board(self.symbols, self.solid.union(cells), self.touching)

    def is_open(self, cell: Cell) -> bool:
        return cell in self.symbols and cell not in self.solid

    def start(self) -> Journey:
        """Put the character on the start, from which it may fall at once."""
        cell = next(cell for cell, symbol in self.symbols.items() if symbol == START)
        return self._enter(cell, "down")

    def step(self, runner: Runner, direction: str) -> Journey | Fault:
        """Walk one cell sideways, or climb a wall one high, and then fall."""
        here, gravity = runner
        if direction not in SIDEWAYS[gravity]:
            return Fault("along gravity", here)
        ahead = beside(here, direction)
        if ahead not in self.symbols:
            return Fault("side", here)
        if ahead not in self.solid:
            return self._enter(ahead, gravity)
        top = beside(ahead, OPPOSITE[gravity])
        if top in self.solid:
            return Fault("high wall", ahead)
        if not self.is_open(beside(here, OPPOSITE[gravity])):
            return Fault("no headroom", ahead)
        return self._enter(top, gravity)

    def _enter(self, cell: Cell, gravity: str) -> Journey:
        path: list[Cell] = []
        pulled_at: set[Cell] = set()
        while True:
            path.append(cell)
            symbol = self.symbols[cell]
            gravity = GRAVITY_BLOCKS.get(symbol, gravity)
            below = beside(cell, gravity)
            if symbol == END:
                ending = REACHED_END
            elif cell in pulled_at:
                ending = ENDLESS_FALL
            elif below not in self.symbols:
                ending = FELL_OUT
            elif below in self.solid:
                ending = None
            else:
                if symbol in GRAVITY_BLOCKS:
                    pulled_at.add(cell)
                cell = below
                continue
            return Journey(tuple(path), Runner(cell, gravity), ending)

    def fault_in_placing(self, cells: Sequence[Cell], runner: Runner) -> Fault | None:
        for cell in cells:
            if fault := self.fault_in_filling(cell, runner):
                return fault
        return None if self.supports(cells, runner.gravity) else Fault("unsupported", cells[0])

    def fault_in_filling(self, cell: Cell, runner: Runner) -> Fault | None:
        if cell not in self.symbols:
            return Fault("outside", cell)
        if cell == runner.cell:
            return Fault("on character", cell)
        if cell in self.solid:
            return Fault("taken", cell)
        return None if self.symbols[cell] == FREE else Fault("marked", cell)

    def supports(self, cells: Iterable[Cell], gravity: str) -> bool:
        sides = self.supporting_sides(gravity)
        return any(beside(cell, side) in self.solid for cell in cells for side in sides)

    def supporting_sides(self, gravity: str) -> Collection[str]:
        return DIRECTIONS if self.touching else (gravity,)


def illegal_step(board: Board, runner: Runner, direction: str, fault: Fault) -> Breach:
    cannot = f"The character at {address(runner.cell)} cannot step {direction}"
    if fault.kind == "along gravity":
        return Breach(
            "step-along-gravity",
            f"{cannot}, because gravity pulls {runner.gravity}.",
            "Block Runners, a step is sideways. Climbing and falling follow by themselves.",
            f"Step {listed(SIDEWAYS[runner.gravity], 'or')}",
        )
    if fault.kind == "side":
        why, rule = "that is the side of the grid", "Block Runners, the grid's sides are walls."
    elif fault.kind == "high wall":
        why, rule = f"the wall at {address(fault.cell)} is more than one high", _CLIMBING
    else:
        head = beside(runner.cell, OPPOSITE[runner.gravity])
        over = address(head) if head in board.symbols else "the edge of the grid"
        why, rule = f"{over} leaves no room to climb {address(fault.cell)}", _CLIMBING
    return Breach("step-blocked", f"{cannot}: {why}.", rule, "Go another way")


def illegal_placement(
    board: Board, runner: Runner, block: str, cells: Sequence[Cell], fault: Fault
) -> Breach:
    at = address(fault.cell)
    if fault.kind == "unsupported":
        return _unsupported(board, runner, f"The {block} at {listed(map(address, cells))}")
    if fault.kind == "outside":
        return Breach(
            "block-outside",
            f"The {block} would cover {at}, and the grid ends at {address(max(board.symbols))}.",
            "Block Runners, a block must lie inside the grid.",
            "Choose another cell or turn",
        )
    if fault.kind == "on character":
        cause = f"The {block} would cover {at}, where the character is."
        return Breach("block-on-character", cause, _FREE_CELLS, "Step away first")
    marked = {START: "the start", END: "the end"}.get(board.symbols[fault.cell], "a gravity block")
    what = "solid already" if fault.kind == "taken" else marked
    cause = f"The {block} would cover {at}, which is {what}."
    return Breach("cell-not-free", cause, _FREE_CELLS, "Choose another cell or turn")


def _unsupported(board: Board, runner: Runner, block: str) -> Breach:
    if board.touching:
        cause = f"{block} would have no support: it touches nothing solid."
        rule = "Block Runners, a block must share an edge with something solid."
    else:
        cause = f"{block} would have no support, with gravity pulling {runner.gravity}."
        rule = "Block Runners, a block must rest on something solid, in the direction of gravity."
    return Breach("block-unsupported", cause, rule, "Choose another cell")
