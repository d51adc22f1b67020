"""What is printed, as rectangles measured in millimetres: boards, pieces to cut out, and answers."""

import math
import textwrap
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from cli.app.general.text import columns_in
from cli.web.runners.paper.svg import CELL, block_art, character_art, grid_art
from commands.runners.rules.board import Move, Placement
from ledger.runners.boards import Block, column_name, size_of
from ledger.runners.levels import FREE

Size = tuple[float, float]
Box = tuple[float, float, float, float]  # Left, top, width and height.

_LETTER = 0.62  # The width of a letter, at most about, as a share of its size.
_SMALL, _LARGE = 3.0, 5.0
_TITLE, _KEY, _EDGE = 7.0, 9.0, 5.0  # An edge holds addresses, or the marks for a join.
_NARROWEST = 60.0
_ANSWER_WIDTH, _ANSWER_LINES = 90.0, 25
_RULES = (
    "Block Runners. Cut out the pieces, and take the character from S to E.",
    "Step sideways, climb one cell, fall any distance. An arrow turns gravity its way.",
    "Blocks need support and stay where they are put. Turn them, but never flip them over.",
)


class Text(NamedTuple):
    words: str
    x: float
    y: float
    size: float = _SMALL
    anchor: str = "start"
    turn: int = 0
    is_bold: bool = False


class Art(NamedTuple):
    """A drawing that holds none of a user's words."""

    kind: str  # A board or a piece is at the one scale. A picture is only to look at.
    svg: str
    x: float
    y: float
    cell: float

    @property
    def scale(self) -> float:
        return self.cell / CELL


class Panel(NamedTuple):
    width: float
    height: float
    texts: Sequence[Text] = ()
    arts: Sequence[Art] = ()
    tabs: Sequence[Box] = ()  # Strips that another part will cover.
    cuts: Sequence[Box] = ()


class _Whole(NamedTuple):
    """Something at the one scale, which may have to be printed in parts."""

    kind: str
    title: str
    columns: int
    rows: int
    draw: Callable[[range, range], str]
    key: Sequence[Block] = ()


def rules() -> Panel:
    texts = [Text(line, 0, 3 + 4.5 * n) for n, line in enumerate(_RULES)]
    return Panel(max(_length(it, _SMALL) for it in _RULES), 4.5 * len(texts), texts)


def board(
    title: str, grid: Sequence[str], blocks: Sequence[Block], cell: float, room: Size
) -> list[Panel]:
    def draw(columns: range, rows: range) -> str:
        return grid_art([grid[y][columns.start : columns.stop] for y in rows])

    return _parts(_Whole("board", title, len(grid[0]), len(grid), draw, blocks), cell, room)


def blank_grid(cell: float, room: Size) -> list[Panel]:
    """Give the largest grid that a page holds, for drawing a level of one's own."""
    columns, rows = int((room[0] - _EDGE) / cell), int((room[1] - _TITLE - _EDGE) / cell)
    return board(f"My level: {'_' * 20} by {'_' * 14}", [FREE * columns] * rows, (), cell, room)


def character(cell: float) -> Panel:
    return _labelled("character", character_art((0, 0)), (cell, cell), cell)


def piece(block: Block, cell: float, room: Size) -> list[Panel]:
    shape = block.shape

    def draw(columns: range, rows: range) -> str:
        inside = (it for it in product(columns, rows) if it in shape)
        return block_art(frozenset((x - columns.start, y - rows.start) for x, y in inside))

    columns, rows = size_of(shape)
    whole = _labelled(block.name, block_art(shape), (columns * cell, rows * cell), cell)
    if fits((whole.width, whole.height), room):
        return [whole]
    return _parts(_Whole("piece", block.name, columns, rows, draw), cell, room)


def answer(title: str, grid: Sequence[str], moves: Sequence[Move], words: str) -> Panel:
    """Draw a level small, with a solution's blocks numbered in the order that they are placed."""
    columns, rows = range(len(grid[0])), range(len(grid))
    cell = min(5, (_ANSWER_WIDTH - _EDGE) / max(len(columns), len(rows)))
    left, top = _EDGE, _TITLE + _EDGE - 1
    texts = [_fitted(title, _LARGE - 1, _ANSWER_WIDTH), *_addresses(columns, rows, left, top, cell)]
    drawing = grid_art(grid)
    for number, placed in enumerate((it for it in moves if isinstance(it, Placement)), 1):
        drawing += block_art(frozenset(placed.cells))
        x, y = placed.cells[0]
        at = left + (x + 0.5) * cell, top + (y + 0.75) * cell
        texts.append(Text(str(number), *at, cell * 0.7, "middle", is_bold=True))
    bottom = top + len(rows) * cell
    letters = int(_ANSWER_WIDTH / (_SMALL * _LETTER))
    lines = textwrap.wrap(words, letters, max_lines=_ANSWER_LINES, placeholder=" and so on")
    texts += [Text(line, 0, bottom + 4 * n) for n, line in enumerate(lines, 1)]
    arts = [Art("picture", drawing, left, top, cell)]
    return Panel(_ANSWER_WIDTH, bottom + 4 * len(lines) + 1, texts, arts)


def fits(size: Size, room: Size) -> bool:
    """Say whether a rectangle fits in another, upright or on its side."""
    return min(size) <= min(room) and max(size) <= max(room)


def _labelled(label: str, svg: str, size: Size, cell: float) -> Panel:
    width = max(size[0], min(_length(label, _SMALL), _NARROWEST))
    text = Text(label, 0, _SMALL, min(_SMALL, width / _length(label, 1)))
    return Panel(width, size[1] + _EDGE, [text], [Art("piece", svg, 0, _EDGE, cell)])


def _parts(whole: _Whole, cell: float, room: Size) -> list[Panel]:
    """Divide something along its cells into the fewest parts that fit, upright or on their sides."""
    tall = _TITLE + _KEY * bool(whole.key)
    across, down = min(
        (
            (_spans(whole.columns, width, cell), _spans(whole.rows, height - tall, cell))
            for width, height in (room, room[::-1])
        ),
        key=lambda spans: len(spans[0]) * len(spans[1]),
    )
    return [
        _part(whole, cell, columns, rows, number, len(across), len(across) * len(down))
        for number, (rows, columns) in enumerate(product(down, across), 1)
    ]


def _spans(cells: int, length: float, cell: float) -> list[range]:
    is_whole = cells * cell + _EDGE <= length
    count = 1 if is_whole else math.ceil(cells / int((length - 2 * _EDGE) / cell))
    return [range(*it) for it in pairwise(cells * n // count for n in range(count + 1))]


def _part(
    whole: _Whole, cell: float, columns: range, rows: range, number: int, in_a_row: int, of: int
) -> Panel:
    """Draw one part. Its right and lower edges are cut, and laid over the next parts' strips."""
    left, top, across, down = _EDGE, _TITLE + _EDGE, len(columns) * cell, len(rows) * cell
    right, bottom = left + across, top + down
    texts, tabs, cuts = list[Text](), list[Box](), list[Box]()
    if whole.kind == "board":
        outer = range(0) if rows.start else columns, range(0) if columns.start else rows
        texts += _addresses(*outer, left, top, cell)
    if columns.start:
        tabs.append((0, top, _EDGE, down))
        texts.append(_along(f"Glue part {number - 1} here", (3.5, top + down / 2), down, -90))
    if rows.start:
        tabs.append((left, _TITLE, across, _EDGE))
        at = left + across / 2, top - 1.5
        texts.append(_along(f"Glue part {number - in_a_row} here", at, across, 0))
    if columns.stop < whole.columns:
        cuts.append((right, 0, 0, bottom))
        at = right + 3.5, top + down / 2
        texts.append(_along(f"Cut this off, and join to part {number + 1}", at, down, -90))
        right += _EDGE
    if rows.stop < whole.rows:
        cuts.append((0, bottom, left + across, 0))
        at = left + across / 2, bottom + 3.5
        texts.append(_along(f"Cut this off, and join to part {number + in_a_row}", at, across, 0))
        bottom += _EDGE
    width = max(right, _NARROWEST)
    title = f"{whole.title}: part {number} of {of}" if of > 1 else whole.title
    texts.append(_fitted(title, _LARGE, width - _EDGE * (of > 1)))
    arts = [Art(whole.kind, whole.draw(columns, rows), left, top, cell)]
    if whole.key and number == of:
        key = _key(whole.key, left, bottom, width - left)
        texts, arts, bottom = [*texts, *key.texts], [*arts, *key.arts], bottom + _KEY
    return Panel(width, bottom, texts, arts, tabs, cuts)


def _key(blocks: Sequence[Block], x: float, top: float, width: float) -> Panel:
    """Show in one line which blocks a level has, for those who cannot read their names yet."""
    sizes = [size_of(it.shape) for it in blocks]
    cells = [min(2.2, (_KEY - 2) / rows, 12 / columns) for columns, rows in sizes]
    widths = [
        columns * cell + _length(it.name, _SMALL) + 4
        for it, (columns, _), cell in zip(blocks, sizes, cells, strict=True)
    ]
    shrink, middle = min(1, width / sum(widths)), top + _KEY / 2 + 1
    texts, arts = [], []
    for block, (columns, rows), full, own in zip(blocks, sizes, cells, widths, strict=True):
        cell = full * shrink
        arts.append(Art("picture", block_art(block.shape), x, middle - rows * cell / 2, cell))
        texts.append(
            Text(block.name, x + columns * cell + shrink, middle + shrink, _SMALL * shrink)
        )
        x += own * shrink
    return Panel(width, _KEY, texts, arts)


def _addresses(columns: range, rows: range, left: float, top: float, cell: float) -> Iterator[Text]:
    size = min(_SMALL, cell * 0.6)
    for n, x in enumerate(columns):
        yield Text(column_name(x), left + (n + 0.5) * cell, top - 1.2, size, "middle")
    for n, y in enumerate(rows):
        yield Text(str(y + 1), left - 1, top + (n + 0.5) * cell + size / 3, size, "end")


def _along(words: str, at: Size, length: float, turn: int) -> Text:
    return Text(words, *at, min(_SMALL, length / _length(words, 1)), "middle", turn)


def _fitted(title: str, size: float, width: float) -> Text:
    return Text(title, 0, _LARGE, min(size, width / _length(title, 1.1)), is_bold=True)


def _length(words: str, size: float) -> float:
    return max(columns_in(words), 1) * size * _LETTER
