"""Boards and blocks as SVG, for paper and for pages. They need no style sheet or script."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from ledger.runners.boards import (
    DIRECTIONS,
    Cell,
    Shape,
    address,
    beside,
    cell_at,
    column_name,
    symbols_in,
)
from ledger.runners.levels import END, GRAVITY_BLOCKS, PERMANENT, START

CELL = 20  # The side of a cell, in the drawing's own units.
MARGIN = CELL  # Above and to the left of a grid, for its addresses.

_INK, _RULING, _STONE, _BRICK = "#222", "#c4c4c4", "#5b6470", "#f2a93b"
_MARKS = {START: "#cfe6ff", END: "#bfe8c0"}
_DEGREES = {"down": 0, "left": 90, "up": 180, "right": 270}


def board_svg(
    grid: Sequence[str],
    placed: Collection[str] = (),
    character: str | None = None,
    gravity: str = "down",
) -> str:
    """Draw a board as a whole `<svg>`, from the columns of a row of the view `puzzle_moves`.

    It holds none of a user's words, so it is safe to put in a page as it is.
    """
    width, height = board_size(grid)
    label = f"A board of {len(grid[0])} by {len(grid)} cells, with gravity pulling {gravity}"
    label += f" and the character at {address(cell_at(character))}" if character else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}" role="img" aria-label="{label}">'
        f"{board_art(grid, placed, character, gravity)}</svg>"
    )


def board_size(grid: Sequence[str]) -> tuple[int, int]:
    return MARGIN + len(grid[0]) * CELL + 1, MARGIN + len(grid) * CELL + 1


def board_art(
    grid: Sequence[str],
    placed: Collection[str] = (),
    character: str | None = None,
    gravity: str = "down",
) -> str:
    width, height = board_size(grid)
    parts = [
        *_addresses(grid),
        *_cells(grid),
        block_art(frozenset(map(cell_at, placed))) if placed else "",
        character_art(cell_at(character), gravity) if character else "",
    ]
    return (
        f'<rect width="{width}" height="{height}" fill="#fff"/>'
        f'<g transform="translate({MARGIN} {MARGIN})" font-family="sans-serif" '
        f'text-anchor="middle" fill="{_INK}">{"".join(parts)}</g>'
    )


def grid_art(grid: Sequence[str]) -> str:
    """Draw a grid's cells alone, with the corner of the first at the origin."""
    return "".join(_cells(grid))


def block_art(shape: Shape) -> str:
    """Draw cells as one piece, with a line to cut along."""
    outline = "".join(
        _edge(cell, side)
        for cell in sorted(shape)
        for side in DIRECTIONS
        if beside(cell, side) not in shape
    )
    return (
        _squares(sorted(shape), _BRICK, "#d98c14")
        + f'<path d="{outline}" fill="none" stroke="{_INK}" stroke-width=".8" stroke-linecap="square"/>'
    )


def character_art(cell: Cell, gravity: str = "down") -> str:
    """Draw the character, with its feet towards gravity."""
    return (
        f'<g transform="{_centred(cell, gravity)}" fill="#fff">'
        f'<rect x="-10" y="-10" width="20" height="20" fill="#d6362f" stroke="{_INK}" stroke-width=".8"/>'
        '<circle cx="-4" cy="-3" r="2"/><circle cx="4" cy="-3" r="2"/><path d="M-5 2a5 5 0 0 0 10 0z"/></g>'
    )


def _addresses(grid: Sequence[str]) -> Iterator[str]:
    for x in range(len(grid[0])):
        yield _label((x, -1), column_name(x), 9)
    for y in range(len(grid)):
        yield _label((-1, y), str(y + 1), 9)


def _cells(grid: Sequence[str]) -> Iterator[str]:
    width, height = len(grid[0]) * CELL, len(grid) * CELL
    lines = [f"M{x} 0v{height}" for x in range(0, width + 1, CELL)]
    lines += [f"M0 {y}h{width}" for y in range(0, height + 1, CELL)]
    yield f'<path d="{"".join(lines)}" stroke="{_RULING}" stroke-width=".5"/>'
    yield _squares((cell for cell, it in symbols_in(grid) if it == PERMANENT), _STONE, _RULING)
    for cell, symbol in symbols_in(grid):
        if symbol in _MARKS:
            yield _squares([cell], _MARKS[symbol], _RULING) + _label(cell, symbol, 13)
        elif symbol in GRAVITY_BLOCKS:
            yield _squares([cell], "#e6d8f7", _RULING)
            turn = _centred(cell, GRAVITY_BLOCKS[symbol])
            yield f'<path transform="{turn}" d="M-2-7h4v7h4l-6 7-6-7h4z"/>'


def _squares(cells: Iterable[Cell], fill: str, stroke: str) -> str:
    path = "".join(f"M{x * CELL} {y * CELL}h{CELL}v{CELL}h-{CELL}z" for x, y in cells)
    return f'<path d="{path}" fill="{fill}" stroke="{stroke}" stroke-width=".5"/>'


def _edge(cell: Cell, side: str) -> str:
    x, y = (cell[0] + (side == "right")) * CELL, (cell[1] + (side == "down")) * CELL
    return f"M{x} {y}{'v' if side in ('left', 'right') else 'h'}{CELL}"


def _label(cell: Cell, text: str, size: int) -> str:
    x, y = _middle(cell)
    return f'<text x="{x}" y="{y + size // 3}" font-size="{size}">{text}</text>'


def _centred(cell: Cell, gravity: str) -> str:
    x, y = _middle(cell)
    return f"translate({x} {y}) rotate({_DEGREES[gravity]})"


def _middle(cell: Cell) -> tuple[int, int]:
    return cell[0] * CELL + CELL // 2, cell[1] * CELL + CELL // 2
