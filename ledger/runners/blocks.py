"""Puzzle blocks: their shapes, how they turn, and the standard set."""

from collections.abc import Iterable

from attrs import frozen

from ledger.runners.cells import DIRECTIONS, Cell, beside, symbols_in

Shape = frozenset[Cell]  # The top left of its bounding box is (0, 0).

TURNS = (0, 90, 180, 270)


@frozen
class Block:
    """A puzzle block, drawn with # for its cells."""

    name: str
    rows: tuple[str, ...]

    @property
    def shape(self) -> Shape:
        return shape_of(cell for cell, symbol in symbols_in(self.rows) if symbol == "#")


def is_twin(block: Block, of: Block) -> bool:
    """Say whether a block is another of the same, as `dot 2` is of `dot`."""
    first, _, number = block.name.rpartition(" ")
    return block.rows == of.rows and first == of.name and number.isdecimal()


def shape_of(cells: Iterable[Cell]) -> Shape:
    cells = list(cells)
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return frozenset((x - left, y - top) for x, y in cells)


def size_of(shape: Shape) -> tuple[int, int]:
    return max(x for x, _ in shape) + 1, max(y for _, y in shape) + 1


def rows_of(shape: Shape) -> tuple[str, ...]:
    width, height = size_of(shape)
    return tuple(
        "".join("#" if (x, y) in shape else "." for x in range(width)) for y in range(height)
    )


def turned(shape: Shape, degrees: int) -> Shape:
    """Turn a shape clockwise, as seen on the page."""
    for _ in range(degrees // 90):
        shape = shape_of((-y, x) for x, y in shape)
    return shape


def turnings(shape: Shape) -> dict[Shape, int]:
    """Give each way that a shape can lie, with the least turn that gives it."""
    ways: dict[Shape, int] = {}
    for degrees in TURNS:
        ways.setdefault(turned(shape, degrees), degrees)
    return ways


def cut_off(cells: Iterable[Cell]) -> set[Cell]:
    """Give the cells that are not joined, edge to edge, to the first."""
    first, *others = cells
    apart, joined = set(others), [first]
    for cell in joined:
        neighbours = apart.intersection(beside(cell, direction) for direction in DIRECTIONS)
        apart -= neighbours
        joined += neighbours
    return apart


# Every shape of up to four cells. Blocks are never mirrored, so both hands are here.
STANDARD_BLOCKS = tuple(
    Block(name, tuple(picture.split()))
    for name, picture in {
        "dot": "#",
        "bar": "##",
        "plank": "###",
        "hook": "#. ##",
        "beam": "####",
        "square": "## ##",
        "tee": "### .#.",
        "ell": "#. #. ##",
        "jay": ".# .# ##",
        "ess": ".## ##.",
        "zed": "##. .##",
    }.items()
)
