"""Lay a level, its character and its blocks out on one sheet, all at one scale."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cli.app.text import columns_in, harmless
from cli.web.levels.svg import CELL, block_art, board_art, board_size, character_art
from ledger.runners.blocks import Block, size_of

# In millimetres. This fits inside 10 mm margins on A4, which is narrower, and Letter, which is shorter.
WIDTH, HEIGHT = 190, 255
LARGEST_CELL = 20
_HEADING, _FOOT, _GAP = 18, 12, 4
_LETTER = 0.62  # The width of a letter, at most about, as a share of its size.


class Piece(NamedTuple):
    """A drawing, with its size in cells."""

    label: str
    art: str
    width: float
    height: float


class Placed(NamedTuple):
    piece: Piece
    x: float
    y: float


class Sheet(NamedTuple):
    cell: float  # Its side in millimetres.
    pieces: list[Placed]


def lay_out(grid: Sequence[str], blocks: Sequence[Block]) -> Sheet:
    """Choose the largest scale at which everything fits."""
    width, height = board_size(grid)
    pieces = [
        Piece("", board_art(grid), width / CELL, height / CELL),
        Piece("character", character_art((0, 0)), 1, 1),
        *(Piece(it.name, block_art(it.shape), *size_of(it.shape)) for it in blocks),
    ]
    cell = float(LARGEST_CELL)
    while (placed := _shelved(pieces, cell)) is None:
        cell = cell - 0.5 if cell > 2 else cell * 0.9
    return Sheet(cell, placed)


def _shelved(pieces: Sequence[Piece], cell: float) -> list[Placed] | None:
    """Put the board at the top and the rest in rows under it, if they fit."""
    size = _label_size(cell)
    gap = min(_GAP, cell)
    placed: list[Placed] = []
    x, y, bottom = 0.0, float(_HEADING), 0.0
    for piece in pieces:
        width = max(piece.width * cell, columns_in(piece.label) * size * _LETTER) + gap
        if len(placed) == 1 or (x and x + width > WIDTH):
            x, y = 0, bottom + gap + size * 1.5
        placed.append(Placed(piece, x + gap / 4, y))
        x, bottom = x + width, max(bottom, y + piece.height * cell)
        if x - gap / 2 > WIDTH or bottom > HEIGHT - _FOOT:
            return None
    return placed


def _label_size(cell: float) -> float:
    return min(3.2, cell)


def render(template: str, name: str, maker: str | None, sheet: Sheet) -> str:
    """Fill `sheet.svg`, or `sheet.html` which holds it."""
    title = harmless(f"{name}, by {maker}" if maker else name)
    return (
        _templates()
        .get_template(template)
        .render(
            title="".join(letter for letter in title if letter not in "\ufffe\uffff"),  # Not XML.
            title_size=min(7, WIDTH / (columns_in(title) * _LETTER)),
            sheet=sheet,
            scale=sheet.cell / CELL,
            label_size=_label_size(sheet.cell),
            width=WIDTH,
            height=HEIGHT,
        )
    )


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
