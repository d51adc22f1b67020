"""An optimist's view of a board, by which the solver skips what cannot work.

The optimist may use every place that a block could lie, all at once, and walk through them too.
So it gets wherever the character can, and where it cannot get is truly out of reach. It never
decides that a move is legal. For speed, a set of cells is the bits of one integer.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from commands.runners.rules.board import Board, Runner
from ledger.runners.boards import DIRECTIONS, SIDEWAYS, Cell, Shape, size_of
from ledger.runners.levels import END, FREE, GRAVITY_BLOCKS

Bits = int
Spread = dict[str, Bits]  # Where the character may be, under each gravity.
Stencil = tuple[int, ...]  # A shape, as the distance of each cell's bit from its corner's.


class Optimist:
    def __init__(self, board: Board, tick: Callable[[], None]) -> None:
        """`tick` is called as work is done, and may raise to stop it."""
        self._tick = tick
        self._board = board
        self._width, self._height = size_of(frozenset(board.symbols))
        self._stride = self._width + 1  # A spare column keeps the rows from wrapping round.
        self._offset = {name: x + y * self._stride for name, (x, y) in DIRECTIONS.items()}
        self._inside = self.bits(board.symbols)
        self._free, self._end = self._marked(FREE), self._marked(END)
        pulls = {way: self._marked(symbol) for symbol, way in GRAVITY_BLOCKS.items()}
        self._pulls = {way: cells for way, cells in pulls.items() if cells}
        self._gravity_blocks = sum(pulls.values())

    def bits(self, cells: Iterable[Cell]) -> Bits:
        return sum(1 << x + y * self._stride for x, y in set(cells))

    def cells(self, bits: Bits) -> Iterator[Cell]:
        while bits:
            lowest = bits & -bits
            y, x = divmod(lowest.bit_length() - 1, self._stride)
            yield x, y
            bits ^= lowest

    def spread_of(self, runners: Iterable[Runner]) -> Spread:
        spread: Spread = {}
        for (x, y), gravity in runners:
            spread[gravity] = spread.get(gravity, 0) | 1 << x + y * self._stride
        return spread

    def stencil(self, shape: Shape) -> Stencil | None:
        """Give a shape's stencil, or None if it is bigger than the grid."""
        width, height = size_of(shape)
        if width > self._width or height > self._height:
            return None
        return tuple(x + y * self._stride for x, y in shape)

    def blocks_needed(
        self, solid: Bits, spread: Spread, stencils: Sequence[Stencil], most: int
    ) -> int | None:
        """Give a number of blocks that is never too high, or None if `most` cannot be enough.

        Each round allows every block that the character could meet next.
        """
        spread = self._roam(solid, 0, spread)
        corners: list[Bits] = []
        maybe = 0
        for needed in range(most + 1):
            passed = union(spread.values())
            if passed & self._end:
                return needed
            if needed == most:
                break
            corners = corners or self._stacked(solid, stencils, {*spread, *self._pulls}, most)
            met = union(
                _covered(stencil, fits & _meeting(stencil, passed))
                for stencil, fits in zip(stencils, corners, strict=True)
            )
            if met == maybe:
                break
            maybe = met
            spread = self._roam(solid, maybe, spread)
        return None

    def corners(self, solid: Bits, stencil: Stencil, gravity: str, meeting: Bits) -> Bits:
        """Give where a shape fits, is supported, and covers one of some cells."""
        held = self._held_by(solid, [gravity])
        return self._fits(solid, stencil) & _meeting(stencil, held) & _meeting(stencil, meeting)

    def foundations(
        self, solid: Bits, stencils: Sequence[Stencil], gravity: str, cells: Bits, depth: int
    ) -> Bits:
        """Add to some cells all that could hold up a block on them, through `depth` blocks."""
        for _ in range(depth):
            self._tick()
            blocks = union(
                _covered(it, self._fits(solid, it) & _meeting(it, cells)) for it in stencils
            )
            sides = self._board.supporting_sides(gravity)
            cells |= union(_moved(blocks, self._offset[side]) for side in sides)
        return cells

    def _marked(self, symbol: str) -> Bits:
        return self.bits(cell for cell, it in self._board.symbols.items() if it == symbol)

    def _fits(self, solid: Bits, stencil: Stencil) -> Bits:
        room, corners = self._free & ~solid, self._inside
        for offset in stencil:
            corners &= room >> offset
        return corners

    def _held_by(self, solid: Bits, gravities: Iterable[str]) -> Bits:
        sides = {side for it in gravities for side in self._board.supporting_sides(it)}
        return union(_moved(solid, -self._offset[side]) for side in sides)

    def _stacked(
        self, solid: Bits, stencils: Sequence[Stencil], gravities: set[str], most: int
    ) -> list[Bits]:
        """Give where each shape could lie, in a pile of up to `most` blocks."""
        fits = [self._fits(solid, stencil) for stencil in stencils]
        corners, pile = fits, solid
        for height in range(1, most + 1):
            self._tick()
            held = self._held_by(pile, gravities)
            corners = [at & _meeting(it, held) for it, at in zip(stencils, fits, strict=True)]
            higher = pile if height == most else solid | union(map(_covered, stencils, corners))
            if higher == pile:
                break
            pile = higher
        return corners

    def _roam(self, solid: Bits, maybe: Bits, spread: Mapping[str, Bits]) -> Spread:
        """Give all that can be entered, if each `maybe` cell is solid or not as suits."""
        self._tick()
        reached, pending = dict(spread), dict(spread)
        while pending:
            gravity, cells = pending.popitem()
            entered = self._run(solid, maybe, gravity, cells)
            reached[gravity] = reached[gravity] | entered
            for way, blocks in self._pulls.items():
                if way != gravity and (turned := entered & blocks & ~reached.get(way, 0)):
                    reached[way] = reached.get(way, 0) | turned
                    pending[way] = pending.get(way, 0) | turned
            reached[gravity] &= ~self._turning(gravity)
        return reached

    def _run(self, solid: Bits, maybe: Bits, gravity: str, cells: Bits) -> Bits:
        """Give all that can be entered under one gravity, up to the blocks that turn it."""
        down, across = self._offset[gravity], self._offset[SIDEWAYS[gravity][1]]
        room, floor = self._inside & ~solid, _moved(solid | maybe, -down)
        onward = ~self._turning(gravity)
        # Shifting left by the stride and back lets one expression shift either way.
        stride, fall, rise = self._stride, self._stride + down, self._stride - down
        entered = newest = cells
        while newest:
            standing = newest & floor
            raised = standing << rise >> stride & room
            walked = standing << across | standing >> across
            climbed = (raised << across | raised >> across) & floor
            newest = (newest << fall >> stride | walked | climbed) & room & ~entered
            entered |= newest
            newest &= onward
        return entered

    def _turning(self, gravity: str) -> Bits:
        return self._gravity_blocks & ~self._pulls.get(gravity, 0)


def union(sets: Iterable[Bits]) -> Bits:
    total = 0
    for bits in sets:
        total |= bits
    return total


def _moved(bits: Bits, offset: int) -> Bits:
    return bits << offset if offset > 0 else bits >> -offset


def _meeting(stencil: Stencil, cells: Bits) -> Bits:
    """Give the corners from which a shape covers at least one of some cells."""
    corners = 0
    for offset in stencil:
        corners |= cells >> offset
    return corners


def _covered(stencil: Stencil, corners: Bits) -> Bits:
    cells = 0
    for offset in stencil:
        cells |= corners << offset
    return cells
