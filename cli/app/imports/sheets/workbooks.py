"""Read the sheets of an xlsx workbook, with each cell as it is shown."""

import io
import re
import warnings
import zipfile
from bisect import bisect_right
from collections.abc import Iterable
from datetime import date, datetime, time
from decimal import Decimal
from operator import attrgetter
from typing import Any, NamedTuple

from cli.app.imports.sheets.grids import Cell, Grid, Merge, Percentage, Switch, Unreadable, must_fit
from ledger.errors import NotUnderstoodError
from ledger.limits import MAX_FILE_BYTES

_ZIP, _OLD_EXCEL = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_MOST_UNPACKED = 4 * MAX_FILE_BYTES
_WIDEST = 200
_TOP = attrgetter("min_row")
_LITERALS = re.compile(r'"[^"]*"|\\.')
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
# openpyxl drops the escape of an underscore, which would make `_x005F_x000D_` look like a line end.
_UNDERSCORE, _STAND_IN = b"_x005F_", "\ufdd0"
# Strict Open XML differs from the usual kind in its namespaces, and in little that is read here.
_STRICT = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": (
        b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    ),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": (
        b"http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    ),
    b"http://purl.oclc.org/ooxml/drawingml/main": (
        b"http://schemas.openxmlformats.org/drawingml/2006/main"
    ),
}


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_EXCEL))


class _Stored(NamedTuple):
    """A cell as the file has it."""

    value: object
    kind: str
    number_format: str


_EMPTY = _Stored(None, "n", "")


class _Sheet(NamedTuple):
    title: str
    cells: dict[tuple[int, int], _Stored]
    merged: list[Any]


def workbook_grids(raw: bytes, what: str) -> list[Grid]:
    """Give each sheet that is not hidden."""
    typed = _load(raw, what, results=False)
    if not typed:
        raise NotUnderstoodError(
            f"{what} has no sheet that can be read: all are hidden, or hold only charts.",
            "Open it in your spreadsheet program, show the sheet, and save it as xlsx or CSV.",
        )
    has_formulas = any(cell.kind == "f" for sheet in typed for cell in sheet.cells.values())
    shown = _load(raw, what, results=True) if has_formulas else typed
    return [_grid(*pair, what) for pair in zip(typed, shown, strict=True)]


def _load(raw: bytes, what: str, *, results: bool) -> list[_Sheet]:
    from openpyxl import load_workbook  # Only a workbook pays for loading this.

    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as packed:
            size = sum(part.file_size for part in packed.infolist())
            usual = _as_usual(packed) if size <= _MOST_UNPACKED else None
        if usual:
            with warnings.catch_warnings(action="ignore"):  # About styles that it would not keep.
                book = load_workbook(usual, read_only=True, keep_links=False)
                visible = (it for it in book.worksheets if it.sheet_state == "visible")
                return [_read(sheet, what, results=results) for sheet in visible]
    except NotUnderstoodError:
        raise
    except MemoryError:
        raise NotUnderstoodError(
            f"{what} is too big for this computer's memory.", "Split it into smaller files."
        ) from None
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise NotUnderstoodError(
            f"{what} is not an xlsx workbook, or is damaged or locked with a password.",
            "Open it in your spreadsheet program, and save it as xlsx or CSV.",
        ) from error
    raise NotUnderstoodError(
        f"{what} unpacks to over {_MOST_UNPACKED // 10**6} MB.", "Split it into smaller files."
    )


def _as_usual(packed: zipfile.ZipFile) -> io.BytesIO:
    """Give a copy of a workbook in the terms that openpyxl knows."""
    changes = {**_STRICT, _UNDERSCORE: _STAND_IN.encode()}
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as usual:
        for name in dict.fromkeys(packed.namelist()):
            part = packed.read(name)
            for old, new in changes.items() if name.endswith((".xml", ".rels")) else ():
                part = part.replace(old, new)
            usual.writestr(name, part)
    return copy


def _unescaped(text: str) -> str:
    """A workbook writes a character that XML cannot hold as `_x000D_`."""
    if "_x" in text:
        text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace(_STAND_IN, "_")


def _read(sheet: Any, what: str, *, results: bool) -> _Sheet:
    """Use openpyxl's parser alone. Its sheets make a cell for every gap, merge and link's range."""
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._reader import WorkSheetParser

    book, cells, filled = sheet.parent, {}, set()
    with sheet._get_source() as source:
        dates = book.epoch, book._date_formats, book._timedelta_formats
        parser: Any = WorkSheetParser(source, sheet._shared_strings, results, *dates)
        for _, row in parser.parse():
            for it in row:
                if it["column"] <= _WIDEST and (it["value"] is not None or it["data_type"] != "n"):
                    style = ReadOnlyCell(sheet, **it).number_format or ""
                    cells[it["row"], it["column"]] = _Stored(it["value"], it["data_type"], style)
                    if str(it["value"] or "").strip():
                        filled.add(it["row"])
            must_fit(len(filled), what)
    merged = parser.merged_cells.mergeCell if parser.merged_cells else []
    return _Sheet(sheet.title, cells, [it for it in merged if it.min_col <= _WIDEST])


def _grid(typed: _Sheet, shown: _Sheet, what: str) -> Grid:
    merges = _Merges(typed.merged)
    found = {
        at: _value(shown.cells.get(at, _EMPTY), cell.kind == "f")
        for at, cell in typed.cells.items()
        if cell.value is not None and merges.first_cell(*at) == at
    }
    filled = sorted({row for (row, _), value in found.items() if str(value).strip()})
    must_fit(len(filled), what)
    for column in {it.min_col for it in typed.merged} & {column for _, column in found}:
        for row in filled:  # A cell merged downwards speaks for each row.
            if (first := merges.first_cell(row, column))[1] == column and first in found:
                found[row, column] = found[first]
    columns = range(1, max((column for _, column in found), default=0) + 1)
    rows = {row: [found.get((row, column), "") for column in columns] for row in filled}
    return Grid(rows, _unescaped(typed.title), merge_at=merges.at, has_merges=bool(typed.merged))


class _Merges:
    """Merged ranges, at a cost that does not depend on how many cells they cover."""

    def __init__(self, ranges: Iterable[Any]) -> None:
        self._by_column: dict[int, list[Any]] = {}
        for it in sorted(ranges, key=_TOP):
            for column in range(it.min_col, min(it.max_col, _WIDEST) + 1):
                self._by_column.setdefault(column, []).append(it)

    def at(self, row: int, place: int) -> Merge | None:
        ranges = self._by_column.get(place + 1, ())
        above = bisect_right(ranges, row, key=_TOP)
        if above and row <= (it := ranges[above - 1]).max_row:
            return Merge(it.coord, it.min_row, it.min_col - 1)
        return None

    def first_cell(self, row: int, column: int) -> tuple[int, int]:
        """Give the cell that is shown in place of this one, which is mostly itself."""
        merge = self.at(row, column - 1)
        return (merge.row, merge.place + 1) if merge else (row, column)


def _value(cell: _Stored, is_formula: bool) -> Cell:
    value = cell.value
    if value is None and is_formula and cell.kind == "n":
        return Unreadable(
            "The formula has no saved result.", "Open the file in a spreadsheet, and save it again."
        )
    if cell.kind == "e":
        return Unreadable(f"The cell shows {value or 'an error'}.", "Mend it in the spreadsheet.")
    if isinstance(value, bool):
        return Switch("yes" if value else "no")
    if isinstance(value, int | float):
        number = Decimal(f"{value:.15g}")  # A spreadsheet shows no more than 15 digits.
        is_percentage = "%" in _LITERALS.sub("", cell.number_format)
        return Percentage(number.scaleb(2)) if is_percentage else number
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) and value.time() == time() else value
    return "" if value is None else _unescaped(str(value))
