"""Boards: their cells and directions, the puzzle blocks, and both drawn in text."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from string import ascii_uppercase

from attrs import frozen

from ledger.base.answers import Drawing

Cell = tuple[int, int]  # Column and row, from 0 at the top left.
DIRECTIONS: dict[str, Cell] = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
OPPOSITE = {"left": "right", "right": "left", "up": "down", "down": "up"}
SIDEWAYS = {
    "down": ("left", "right"),
    "up": ("left", "right"),
    "left": ("up", "down"),
    "right": ("up", "down"),
}
ADDRESS = re.compile(r"([A-Za-z]{1,3})0*([1-9][0-9]{0,3})")
Shape = frozenset[Cell]  # The top left of its bounding box is (0, 0).
TURNS = (0, 90, 180, 270)
CHARACTER, PLACED, REFUSED = "@", "o", "x"
_WIDEST = 60


def beside(cell: Cell, direction: str) -> Cell:
    across, down = DIRECTIONS[direction]
    return cell[0] + across, cell[1] + down


def column_name(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_name(before - 1) if before else "") + ascii_uppercase[last]


def address(cell: Cell) -> str:
    return f"{column_name(cell[0])}{cell[1] + 1}"


def cell_at(text: str) -> Cell:
    """Read an address such as C3."""
    found = ADDRESS.fullmatch(text)
    if found is None:
        raise ValueError(f"{text!r} is not a cell's address")
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ascii_uppercase.index(letter) + 1
    return column - 1, int(found[2]) - 1


def symbols_in(rows: Sequence[str]) -> Iterator[tuple[Cell, str]]:
    """Give each cell of a picture with its symbol, in reading order."""
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            yield (x, y), symbol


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


def draw_board(
    grid: Sequence[str],
    placed: Collection[str] = (),
    character: str | None = None,
    refused: Collection[str] = (),
) -> Drawing:
    """Draw a grid under its column letters, with placed cells and the character by address."""
    marks = dict.fromkeys(placed, PLACED) | dict.fromkeys(refused, REFUSED)
    marks |= {character: CHARACTER} if character else {}
    names = [column_name(x).rjust(2) for x in range(len(grid[0]))]
    heads = ["    " + " ".join(letters) for letters in zip(*names, strict=True)]
    rows = (
        f"{y + 1:>2}  " + " ".join(marks.get(address((x, y)), it) for x, it in enumerate(row))
        for y, row in enumerate(grid)
    )
    return Drawing((*(head for head in heads if head.strip()), *rows))


def draw_blocks(blocks: Sequence[Block]) -> Drawing:
    """Draw blocks side by side under their names, as they lie before any turn."""
    lines: list[str] = []
    for shelf in _shelves(blocks):
        lines += [""] if lines else []
        pictures = [_picture(block) for block in shelf]
        for n in range(max(map(len, pictures))):
            parts = ((it[n] if n < len(it) else "").ljust(_width(it)) for it in pictures)
            lines.append(("    " + "".join(parts)).rstrip())
    return Drawing(tuple(lines))


def _shelves(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    shelf: list[Block] = []
    for block in blocks:
        if shelf and sum(_width(_picture(it)) for it in (*shelf, block)) > _WIDEST:
            yield shelf
            shelf = []
        shelf.append(block)
    if shelf:
        yield shelf


def _picture(block: Block) -> list[str]:
    return [block.name, *(" ".join(row.replace(".", " ")) for row in block.rows)]


def _width(picture: Sequence[str]) -> int:
    return max(map(len, picture)) + 3
