"""The rules of the board: how the character moves, and where a block may lie.

The referee and the solver both play by these, and by no others.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Self

from ledger.runners.attempts import ENDLESS_FALL, FELL_OUT, REACHED_END
from ledger.runners.blocks import Block, turned
from ledger.runners.cells import DIRECTIONS, OPPOSITE, SIDEWAYS, Cell, address, beside, symbols_in
from ledger.runners.levels import END, FREE, GRAVITY_BLOCKS, PERMANENT, START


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
