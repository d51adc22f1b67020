"""Sheets: a file's rows as checked values, with a fault for each cell that could not be read."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from attrs import Factory, define

from cli.app.imports.sheets.bricklink import is_xml, xml_grid
from cli.app.imports.sheets.columns import Column, Header, Holds, find_header, fit, heading_key
from cli.app.imports.sheets.dates import Dates
from cli.app.imports.sheets.grids import Cell, Grid, Unreadable, text_grid
from cli.app.imports.sheets.totals import Rows, Sums, Total, doubt, totals_among
from cli.app.imports.sheets.values import (
    NUMERIC,
    Numbers,
    doubts,
    is_blank,
    is_continuation,
    plain,
    read_cell,
    readings,
    text_of,
)
from cli.app.imports.sheets.workbooks import is_workbook, workbook_grids
from ledger.base.dates import time_in, weekday_in
from ledger.base.errors import BrickledgerError, NotUnderstoodError
from ledger.base.files import decode
from ledger.base.services import Services
from ledger.base.wording import listed
from ledger.state.names import as_name

_NOT_IN_A_NAME = re.compile('^-|[,"\u201c-\u201f]')
_ROWS_SAMPLED = 20
_ROWS_NAMED = 10
_Read = Callable[[Cell, Holds], str]


class ReadingOptions(NamedTuple):
    """What settles a file that could be read in two ways."""

    sheet: str | None = None
    decimal: str | None = None  # point or comma.
    dates: str | None = None  # dmy or mdy.
    encoding: str | None = None
    owner: str | None = None  # Of holdings whose rows name none.
    gone: str | None = None  # void or keep: what becomes of the entries of rows that have gone.
    surname_first: bool = False  # Of a register.
    here: str | None = None  # Which of a register's doubtful rows are players already.


class Row(NamedTuple):
    """The cells of a row that have something in them, by the name of their column."""

    number: int
    cells: dict[str, str]
    time: tuple[int, int, int] | None = None  # Of day, if its date has one.
    weekday: int | None = None  # From 0 for Monday, if its date names one.

    def says(self, column: str) -> bool:
        return self.cells.get(column) == "yes"


class RowFault(NamedTuple):
    row: int
    column: str
    error: BrickledgerError


@define
class Spreadsheet:
    name: str  # Of its file.
    title: str = ""  # In a workbook, its own.
    headings: dict[str, str] = Factory(dict)  # The columns that it has, as it spells them.
    reading: ReadingOptions = Factory(ReadingOptions)
    rows: list[Row] = Factory(list)
    as_written: list[Row] = Factory(list)  # The rows of a log, if years had to be added to them.
    faults: list[RowFault] = Factory(list)
    spoilt: list[Row] = Factory(list)  # What could be read of the rows with faults.
    notes: list[str] = Factory(list)
    unread_figures: list[str] = Factory(list)  # The headings of numbers that were left out.
    left_out: Callable[[int], dict[str, str]] = lambda row: {}  # A row's other cells, by heading.


class Source:
    """A text file or a workbook, whatever it is called. `-` is standard input."""

    def __init__(
        self, services: Services, file: str | Path, kind: str, reading: ReadingOptions
    ) -> None:
        self._kind, self.reading = kind, reading
        self._name = Path(file).stem
        raw, self.what = services.files.read(file)
        self._grids = workbook_grids(services.workers, raw, self.what) if is_workbook(raw) else []
        self._text = "" if self._grids else decode(raw, self.what, reading.encoding)
        if is_xml(self._text):
            self._grids = [xml_grid(self._text, self.what)]

    def sheet(self, columns: Sequence[Column]) -> Spreadsheet:
        if self._grids:
            grid = _chosen(self._grids, self._kind, columns, self.reading.sheet)
        else:
            grid = text_grid(self._text, self.what, partial(fit, columns=columns))
        header = find_header(grid, columns, self.what, f"template {self._kind} FILE")
        headings = {it.name: str(grid.rows[header.row][at]) for it, at in header.places.items()}
        return _filled(
            Spreadsheet(self._name, grid.title, headings, self.reading),
            grid,
            header,
            self.reading,
        )


def _filled(sheet: Spreadsheet, grid: Grid, header: Header, reading: ReadingOptions) -> Spreadsheet:
    if header.ignored:
        sheet.notes.append(f"Columns that were left out: {', '.join(header.ignored.values())}.")
        sheet.unread_figures += _unread_figures(grid, header)
    sheet.left_out = partial(_left_out, grid, header)
    below = {number: cells for number, cells in grid.rows.items() if number > header.row}
    remarks = [number for number, cells in below.items() if _is_remark(cells)]
    totals = totals_among(below, header)
    left_out = {*remarks, *(number for number, it in totals.items() if not it.may_be_a_name)}
    body = dict(_body(grid, header, [it for it in below if it not in left_out], sheet))
    numbers = Numbers(_texts(body, NUMERIC), grid.separator, reading.decimal)
    _doubt_fractions(body)
    read = partial(read_cell, numbers=numbers, dates=Dates(_texts(body, ("date",)), reading.dates))
    for number, cells in body.items():
        _read_row(sheet, number, cells, read)
    left_out |= _check_totals(sheet, totals, read, below)
    sheet.rows = [row for row in sheet.rows if row.number not in left_out]
    if left_out:
        sheet.notes.append(_of_rows_left_out(sorted(left_out)))
    if changed := [it for it in _texts(body, ("name",)) if _NOT_IN_A_NAME.search(it)]:
        sheet.notes.append(
            "No name may have a comma, a double quote or a leading dash, so "
            f"{len(set(changed)):,} changed: {changed[0]} is now {as_name(changed[0])}."
        )
    return sheet


def _check_totals(
    sheet: Spreadsheet, totals: dict[int, Total], read: _Read, rows: Rows
) -> set[int]:
    """Note each total that is not the sum of its rows, and give the rows that are not to be recorded."""
    if not totals:
        return set()
    values = {it.number: it.cells for it in sheet.rows}
    sums = Sums({number: it for number, it in values.items() if number not in totals}, totals)
    found, warnings, doubtful = set(), [], []
    for number, total in totals.items():
        figures = dict(_figures(total, read))
        verdict = sums.verdict(number, total, figures) if total.may_be_a_name else "total"
        if verdict == "name":
            sums.add(number, values.get(number, {}))
            if figures and (total.as_a_name is None or total.as_a_name.is_trailing):
                warnings.append(f"Row {number} is not the total of others, so it counts as a row.")
            continue
        found.add(number)
        if verdict == "doubtful" or total.is_doubtful:
            doubtful.append(RowFault(number, "", doubt(rows[number][total.place])))
        warnings += [
            f"Row {number} gives a total of {figure} for {column.name}, but what was read "
            f"adds up to {right}. Check the sheet."
            for column, figure in figures.items()
            if (right := sums.disagreement(number, total, column, figure))
        ]
    sheet.faults = [*(it for it in sheet.faults if it.row not in found), *doubtful]
    sheet.notes += [] if sheet.faults else warnings[:_ROWS_NAMED]
    return found


def _figures(total: Total, read: _Read) -> Iterator[tuple[Column, str]]:
    for column, cell in total.figures.items():
        if column.adds_up or column.per or (total.may_be_a_name and column.holds == "whole"):
            with suppress(NotUnderstoodError):
                if figure := read(cell, column.holds):
                    yield column, figure


def _of_rows_left_out(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"Row {numbers[0]} is a total or a remark, and was left out."
    more = [f"{len(numbers) - _ROWS_NAMED:,} more"] if numbers[_ROWS_NAMED:] else []
    return (
        f"Rows {listed([*numbers[:_ROWS_NAMED], *more])} are totals or remarks, and were left out."
    )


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


def _body(
    grid: Grid, header: Header, numbers: list[int], sheet: Spreadsheet
) -> Iterator[tuple[int, dict[Column, Cell]]]:
    """Give the cells of these rows, but for rows that are empty or repeat the headings."""
    headings = grid.rows[header.row]
    keys = {it: heading_key(headings[at]) for it, at in header.places.items()}
    is_ragged = all(len(grid.rows[number]) != len(headings) for number in numbers)
    has_words = any(it.holds not in NUMERIC for it in header.places)  # Else a zero is a row.
    for number in numbers:
        cells = grid.rows[number]
        own = {it: cells[at] if at < len(cells) else "" for it, at in header.places.items()}
        blanks = (is_blank(cells, at, it) for it, at in header.places.items())
        is_empty = all(blanks) if has_words else not any(map(text_of, own.values()))
        if is_empty or _is_header(own, keys):
            continue
        if grid.has_merges:
            if is_continuation(grid, header, number):
                continue
            own |= doubts(grid, header, number)
        beyond = cells[len(headings) :]
        if any(map(text_of, beyond)) or (beyond and not is_ragged and grid.separator == ","):
            error = NotUnderstoodError(
                f"It has {len(cells)} cells, under {len(headings)} headings.",
                f'Put double quotes round any cell that has a "{grid.separator}" in it.',
            )
            sheet.faults.append(RowFault(number, "", error))
        else:
            yield number, own


def _is_header(own: dict[Column, Cell], keys: dict[Column, str]) -> bool:
    return all(heading_key(own[column]) == key for column, key in keys.items())


def _left_out(grid: Grid, header: Header, row: int) -> dict[str, str]:
    cells = (it for it in enumerate(grid.rows[row]) if it[0] not in header.places.values())
    return {header.ignored.get(at) or f"cell {at + 1}": text_of(it) for at, it in cells}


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


def _is_remark(cells: list[Cell]) -> bool:
    return next(filter(None, map(text_of, cells)), "").startswith(("# ", "```"))


def _texts(body: dict[int, dict[Column, Cell]], holding: Sequence[str]) -> Iterator[str]:
    for cells in body.values():
        for column, cell in cells.items():
            if column.holds in holding and isinstance(cell, str):
                yield text_of(cell)


def _read_row(sheet: Spreadsheet, number: int, cells: dict[Column, Cell], read: _Read) -> None:
    values, faults = {}, []
    for column, cell in cells.items():
        try:
            if value := read(cell, column.holds):
                values[column.name] = value
            elif column.required and not column.may_be_empty:
                raise NotUnderstoodError("It is empty.", "Fill it in, or remove the row.")
        except NotUnderstoodError as error:
            faults.append(RowFault(number, column.name, error))
    sheet.faults += faults
    if faults:
        sheet.spoilt.append(Row(number, values))
    else:
        when = next((str(cell) for column, cell in cells.items() if column.holds == "date"), None)
        more = (time_in(when), weekday_in(when)) if when else (None, None)
        sheet.rows.append(Row(number, values, *more))
