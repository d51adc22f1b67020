"""Merged cells: a name merged over rows is each row's, but an amount may be each one's or all of theirs."""

import re

from cli.app.imports.sheets.columns import Column, Header
from cli.app.imports.sheets.grids import Cell, Grid, Merge, Unreadable
from cli.app.imports.sheets.values import NUMERIC, is_blank, text_of

_COUNTED = re.compile(r"(^|,)\s*\d[\d.,]*\s+(?!x\s)\D")  # As in 12 brick, but not 2 x 4 plate.
_FIGURE = re.compile(r'(?<![^\s"])[$€£¥]?\d[\d.,]*[$€£¥]?(?![^\s"])')


def is_continuation(grid: Grid, header: Header, row: int) -> bool:
    """Say whether a row only carries on the one above, as beside a note of several lines."""
    filled = (at for it, at in header.places.items() if not is_blank(grid.rows[row], at, it))
    return all((merge := grid.merge_at(row, at)) and merge.row < row for at in filled)


def doubts(grid: Grid, header: Header, row: int) -> dict[Column, Cell]:
    """Give the cells of a row that would count a merged figure a second time."""
    found: dict[Column, Cell] = {}
    for column, place in header.places.items():
        merge = grid.merge_at(row, place)
        if merge and merge.row > header.row and _is_doubtful(grid, header, row, column, merge):
            found[column] = Unreadable(
                f"The cells {merge.name} are merged, so {text_of(grid.rows[merge.row][merge.place])} "
                "could be meant for each of them, or for all together.",
                "Unmerge them, and give each its own figure.",
            )
    return found


def _is_doubtful(grid: Grid, header: Header, row: int, column: Column, merge: Merge) -> bool:
    cells, first = grid.rows[row], grid.rows.get(merge.row, [])
    columns = {at: it for it, at in header.places.items()}
    origin = columns.get(merge.place)
    if origin is None or is_blank(first, merge.place, origin):
        return False
    if origin != column:
        return column.holds in NUMERIC and origin.holds in NUMERIC
    if merge.row == row:
        return False
    if column.holds == "text":
        text = text_of(first[merge.place])
        has_figure = _FIGURE.search(text) if column.is_a_line else _FIGURE.fullmatch(text)
        return bool(has_figure or _COUNTED.search(text))
    owners = [at for at, it in columns.items() if it.name == column.per]
    return column.adds_up and not any(text_of(cells[at]) == text_of(first[at]) for at in owners)
