"""Boards and blocks, drawn in text."""

from collections.abc import Collection, Iterator, Sequence

from ledger.answers import Drawing
from ledger.runners.blocks import Block
from ledger.runners.cells import address, column_name

CHARACTER, PLACED, REFUSED = "@", "o", "x"
_WIDEST = 60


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
