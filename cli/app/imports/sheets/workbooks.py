"""Read the sheets of an xlsx workbook, with each cell as it is shown."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from cli.app.imports.sheets.grids import Cell, Grid, Percentage, Unreadable, must_fit
from ledger.errors import NotUnderstoodError
from ledger.limits import MAX_FILE_BYTES

_ZIP, _OLD_EXCEL = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_MOST_UNPACKED = 4 * MAX_FILE_BYTES
_WIDEST = 200
_LITERALS = re.compile(r'"[^"]*"|\\.')


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_EXCEL))


def workbook_grids(raw: bytes, what: str) -> list[Grid]:
    """Give each sheet that is not hidden."""
    typed = _load(raw, what, results=False)
    sheets = [sheet for sheet in typed.worksheets if sheet.sheet_state == "visible"]
    has_formulas = any(cell.data_type == "f" for sheet in sheets for cell in _cells(sheet))
    shown = _load(raw, what, results=True) if has_formulas else typed
    return [_grid(sheet, shown[sheet.title], what) for sheet in sheets]


def _load(raw: bytes, what: str, *, results: bool) -> Any:
    from openpyxl import load_workbook  # Only a workbook pays for loading this.

    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as packed:
            size = sum(part.file_size for part in packed.infolist())
        if size <= _MOST_UNPACKED:
            with warnings.catch_warnings(action="ignore"):  # About styles that it would not keep.
                return load_workbook(io.BytesIO(raw), data_only=results, keep_links=False)
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise NotUnderstoodError(
            f"{what} is not an xlsx workbook, or is damaged or locked with a password.",
            "Open it in your spreadsheet program, and save it as xlsx or CSV.",
        ) from error
    raise NotUnderstoodError(
        f"{what} unpacks to over {_MOST_UNPACKED // 10**6} MB.", "Split it into smaller files."
    )


def _cells(sheet: Any) -> Iterator[Any]:
    # iter_rows would make a cell for every gap, and one stray border can leave millions.
    return (cell for cell in [*sheet._cells.values()] if cell.value is not None)


def _grid(typed: Any, shown: Any, what: str) -> Grid:
    found = {
        (cell.row, cell.column): _value(shown.cell(cell.row, cell.column), cell.data_type == "f")
        for cell in _cells(typed)
        if cell.column <= _WIDEST
    }
    filled = {row for (row, _), value in found.items() if str(value).strip()}
    must_fit(len(filled), what)
    for merged in typed.merged_cells.ranges:  # A cell merged downwards speaks for each row.
        for row in filled.intersection(range(merged.min_row, merged.max_row + 1)):
            found[row, merged.min_col] = found.get((merged.min_row, merged.min_col), "")
    columns = range(1, max((column for _, column in found), default=0) + 1)
    rows = {row: [found.get((row, column), "") for column in columns] for row in sorted(filled)}
    return Grid(rows, typed.title)


def _value(cell: Any, is_formula: bool) -> Cell:
    value = cell.value
    if value is None and is_formula and cell.data_type == "n":
        return Unreadable(
            "The formula has no saved result.", "Open the file in a spreadsheet, and save it again."
        )
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        number = Decimal(f"{value:.15g}")  # A spreadsheet shows no more than 15 digits.
        is_percentage = "%" in _LITERALS.sub("", cell.number_format)
        return Percentage(number.scaleb(2)) if is_percentage else number
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    return "" if value is None else str(value)
