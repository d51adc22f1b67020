"""Grids: the cells of a file, before anything is known of what they mean."""

import csv
import io
import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from ledger.base.errors import NotUnderstoodError
from ledger.base.limits import MAX_SCRIPT_LINES


class Unreadable(NamedTuple):
    """A cell that has no value which can be trusted."""

    cause: str
    remedy: str


class Percentage(NamedTuple):
    """A number that a workbook shows with a percent sign: 5 for 5%."""

    number: Decimal

    def __str__(self) -> str:
        return f"{self.number:f}%"


class Switch(str):
    """A workbook's TRUE or FALSE, as yes or no."""

    __slots__ = ()


class Merge(NamedTuple):
    """Cells that are merged, and where the first of them stands."""

    name: str  # Such as D2:D3.
    row: int
    place: int


Cell = str | Decimal | Percentage | date | Unreadable


class Grid(NamedTuple):
    """The rows that are not empty, by the number that a spreadsheet shows beside them."""

    rows: dict[int, list[Cell]]
    title: str = ""  # Of a workbook's sheet.
    separator: str = ""  # Of a text file.
    merge_at: Callable[[int, int], Merge | None] = lambda row, place: None
    has_merges: bool = False


# With one column there is no separator, and a tab is the least likely to split a name.
_SEPARATORS = "\t,;|"
_DECLARED = re.compile(r'"?sep=([^"\n])"?[,;\t]*\n', re.IGNORECASE)
_TOP = 20_000
# Excel's escapes for a tab and line ends, which programs that convert a workbook leave in.
_ESCAPED_SPACE = re.compile("_x000[9AD]_")


def text_grid(text: str, what: str, fit: Callable[[Grid], int]) -> Grid:
    """Split text at the separator that makes the best `fit` of its first lines."""
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(_SEPARATORS, key=lambda each: fit(_split(text[:_TOP], each, what)))
    try:
        return _split(text, separator, what, strict=True)
    except NotUnderstoodError:
        # A stray quote does no harm, unless it has swallowed the rows below it.
        grid = _split(text, separator, what)
        if any("\n" in str(cell) for cells in grid.rows.values() for cell in cells):
            raise
        return grid


def must_fit(rows: int, what: str) -> None:
    if rows > MAX_SCRIPT_LINES:
        raise NotUnderstoodError(f"{what} has over {MAX_SCRIPT_LINES:,} rows.", "Split it up.")


def _split(text: str, separator: str, what: str, *, strict: bool = False) -> Grid:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    rows: dict[int, list[Cell]] = {}
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if "".join(cells).strip():
                rows[number] = [_ESCAPED_SPACE.sub(" ", it) if "_x" in it else it for it in cells]
                must_fit(len(rows), what)
    except csv.Error as error:
        raise NotUnderstoodError(
            f"Row {number + 1} of {what} has a cell that does not end where it should.",
            "Look for a double quote that is never closed.",
        ) from error
    return Grid(rows, separator=separator)
