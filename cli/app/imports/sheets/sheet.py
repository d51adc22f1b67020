"""Sheets: a file's rows as checked values, with a fault for each cell that could not be read."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from attrs import Factory, define

from cli.app.imports.sheets.columns import Column, Header, find_header, fit, heading_key
from cli.app.imports.sheets.dates import Dates
from cli.app.imports.sheets.grids import Cell, Grid, Unreadable, text_grid
from cli.app.imports.sheets.numbers import Numbers, plain, readings
from cli.app.imports.sheets.values import NUMERIC, read_cell, text_of
from cli.app.imports.sheets.workbooks import is_workbook, workbook_grids
from ledger.errors import BrickledgerError, NotUnderstoodError
from ledger.names import as_name
from ledger.textfiles import decode, read_input
from ledger.wording import listed

_TOTAL = re.compile(r"(grand|sub)?(totals?|sum)")
_ROWS_SAMPLED = 20


class Reading(NamedTuple):
    """What settles a file that could be read in two ways."""

    sheet: str | None = None
    decimal: str | None = None  # point or comma.
    dates: str | None = None  # dmy or mdy.
    encoding: str | None = None


class Row(NamedTuple):
    """The cells of a row that have something in them, by the name of their column."""

    number: int
    cells: dict[str, str]

    def says(self, column: str) -> bool:
        return self.cells.get(column) == "yes"


class Fault(NamedTuple):
    row: int
    column: str
    error: BrickledgerError


@define
class Sheet:
    name: str  # Of its file, and in a workbook its own.
    rows: list[Row] = Factory(list)
    faults: list[Fault] = Factory(list)
    notes: list[str] = Factory(list)
    unread_figures: list[str] = Factory(list)  # The headings of numbers that were left out.


def read_sheet(file: str | Path, kind: str, columns: Sequence[Column], reading: Reading) -> Sheet:
    """Read a CSV, TSV or xlsx file, whatever it is called. `-` is standard input."""
    raw, what = read_input(file)
    if is_workbook(raw):
        grid = _chosen(workbook_grids(raw, what), kind, columns, reading.sheet)
    else:
        grid = text_grid(decode(raw, what, reading.encoding), what, partial(fit, columns=columns))
    header = find_header(grid, columns, what, f"template {kind} FILE")
    sheet = Sheet(f"{Path(file).stem} {grid.title}".strip())
    if header.ignored:
        sheet.notes.append(f"Columns that were left out: {', '.join(header.ignored.values())}.")
        sheet.unread_figures += _unread_figures(grid, header)
    body = dict(_body(grid, header, sheet))
    numbers = Numbers(_texts(body, NUMERIC), grid.separator, reading.decimal)
    _doubt_fractions(body)
    dates = Dates(_texts(body, ("date",)), reading.dates)
    for number, cells in body.items():
        _read_row(sheet, number, cells, numbers, dates)
    if changed := [it for it in _texts(body, ("name",)) if as_name(it) != " ".join(it.split())]:
        sheet.notes.append(
            "No name may have a comma, a double quote or a leading dash, so "
            f"{len(set(changed)):,} changed: {changed[0]} is now {as_name(changed[0])}."
        )
    return sheet


def _chosen(grids: list[Grid], kind: str, columns: Sequence[Column], title: str | None) -> Grid:
    named = [grid for grid in grids if heading_key(grid.title) == heading_key(title or kind)]
    fitting = named or ([] if title else [grid for grid in grids if fit(grid, columns) > 0])
    if len(fitting) == 1:
        return fitting[0]
    if not fitting and not title:
        return max(grids, key=partial(fit, columns=columns), default=Grid({}))
    raise NotUnderstoodError(
        f'There is no sheet called "{title}".' if title else "More than one sheet could be meant.",
        f"Choose {listed((grid.title for grid in fitting or grids), 'or')} with --sheet NAME.",
    )


def _body(grid: Grid, header: Header, sheet: Sheet) -> Iterator[tuple[int, dict[Column, Cell]]]:
    """Give the rows under the header, without the totals and remarks that people put among them."""
    headings = grid.rows[header.row]
    below = {number: cells for number, cells in grid.rows.items() if number > header.row}
    is_ragged = all(len(cells) != len(headings) for cells in below.values())
    for number, cells in below.items():
        own = {it: cells[at] if at < len(cells) else "" for it, at in header.places.items()}
        texts = {column: text_of(cell) for column, cell in own.items()}
        if not any(texts.values()) or _is_header(own, headings, header):
            continue
        beyond = cells[len(headings) :]
        if _is_remark(next(filter(None, map(text_of, cells))), texts):
            sheet.notes.append(f"Row {number} is a total or a remark, and was left out.")
        elif any(map(text_of, beyond)) or (beyond and not is_ragged and grid.separator == ","):
            error = NotUnderstoodError(
                f"It has {len(cells)} cells, under {len(headings)} headings.",
                f'Put double quotes round any cell that has a "{grid.separator}" in it.',
            )
            sheet.faults.append(Fault(number, "", error))
        else:
            yield number, own


def _is_header(own: dict[Column, Cell], headings: list[Cell], header: Header) -> bool:
    return all(
        heading_key(own[it]) == heading_key(headings[at]) for it, at in header.places.items()
    )


def _unread_figures(grid: Grid, header: Header) -> Iterator[str]:
    below = (cells for number, cells in grid.rows.items() if number > header.row)
    sample = list(islice(below, _ROWS_SAMPLED))
    for place, heading in header.ignored.items():
        if any(readings(text_of(cells[place])) for cells in sample if place < len(cells)):
            yield heading


def _doubt_fractions(body: dict[int, dict[Column, Cell]]) -> None:
    """A spreadsheet keeps 5% as 0.05. Only a bare rate of 1 or more shows that none is kept so."""
    bare = [
        (cells, column, max(meanings.values()))
        for cells in body.values()
        for column, cell in cells.items()
        if column.holds == "percent" and "%" not in str(cell)
        if (meanings := readings(text_of(cell)))
    ]
    if any(rate >= 1 for _, _, rate in bare):
        return
    for cells, column, rate in bare:
        if rate > 0:
            cells[column] = Unreadable(
                f"{plain(rate)} could be a fraction or a percentage, so it is ambiguous.",
                f"Write {plain(rate * 100)}% or {plain(rate)}%, with the sign.",
            )


def _is_remark(first: str, texts: dict[Column, str]) -> bool:
    """Somebody may be called Total, so a row of totals must also have no other words."""
    words = [text for column, text in texts.items() if text and column.holds not in NUMERIC]
    return first.startswith(("# ", "```")) or bool(
        _TOTAL.fullmatch(heading_key(first)) and not words[1:]
    )


def _texts(body: dict[int, dict[Column, Cell]], holding: Sequence[str]) -> Iterator[str]:
    for cells in body.values():
        for column, cell in cells.items():
            if column.holds in holding and isinstance(cell, str):
                yield text_of(cell)


def _read_row(
    sheet: Sheet, number: int, cells: dict[Column, Cell], numbers: Numbers, dates: Dates
) -> None:
    values, faults = {}, []
    for column, cell in cells.items():
        try:
            if value := read_cell(cell, column.holds, numbers, dates):
                values[column.name] = value
            elif column.required and not column.may_be_empty:
                raise NotUnderstoodError("It is empty.", "Fill it in, or remove the row.")
        except NotUnderstoodError as error:
            faults.append(Fault(number, column.name, error))
    sheet.faults += faults
    if not faults:
        sheet.rows.append(Row(number, values))
