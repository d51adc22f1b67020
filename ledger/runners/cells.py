"""Cells, their spreadsheet addresses, and the four directions as seen on the page."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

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
