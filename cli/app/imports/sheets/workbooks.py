"""Read the sheets of an xlsx, xls or ods workbook, with each cell as it is shown."""

import io
from bisect import bisect_right
from collections.abc import Iterable
from datetime import date, datetime, time
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from cli.app.imports.sheets.formats import WIDEST, At, Formatting, formatting_of, is_ods
from cli.app.imports.sheets.grids import Cell, Grid, Merge, Percentage, Switch, Unreadable, must_fit
from ledger.base.errors import NotUnderstoodError
from ledger.base.limits import TASK_BYTES, WORKBOOK_SECONDS
from ledger.base.workers import KilledError, Task, Workers

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ZIP, _OLD_EXCEL = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_UNCALCULATED = Unreadable(
    "The formula has no saved result, or has failed.",
    "Open the file in a spreadsheet, and save it again.",
)
_SAVE_IT = "Open it in your spreadsheet program, and save it as xlsx or CSV."


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_EXCEL))


def workbook_grids(workers: Workers, raw: bytes, what: str) -> list[Grid]:
    """Give each sheet that is not hidden. A few kilobytes can stand for millions of cells, so a worker reads it."""
    try:
        grids: list[Grid] = workers.run(
            Task(f"{__name__}:_grids", (raw, what), WORKBOOK_SECONDS, TASK_BYTES)
        )
    except KilledError:
        raise NotUnderstoodError(
            f"{what} is too big to read in {WORKBOOK_SECONDS} seconds and {TASK_BYTES // 10**9}GB of memory.",
            "It may have a stray cell far from the rest, which Ctrl+End leads to. Delete that row and column, "
            "or split it into smaller files.",
        ) from None
    if not grids:
        raise NotUnderstoodError(
            f"{what} has no sheet that can be read: all are hidden, or hold only charts.", _SAVE_IT
        )
    return grids


def _grids(raw: bytes, what: str) -> list[Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book, has_merges = CalamineWorkbook.from_filelike(io.BytesIO(raw)), not is_ods(raw)
        shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        titles = [it.name for it in book.sheets_metadata if (it.typ, it.visible) == shown]
        sheets = [book.get_sheet_by_name(it, load_merged_cells=has_merges) for it in titles]
        formatting = formatting_of(raw)
    except MemoryError:
        raise
    except BaseException as error:  # noqa: BLE001 (a panic in calamine is no Exception)
        raise NotUnderstoodError(
            f"{what} is not an xlsx, xls or ods workbook, or is damaged or locked with a password: "
            f"{str(error)[:200]}",
            _SAVE_IT,
        ) from None
    for sheet in sheets if has_merges else ():
        formatting[sheet.name].merges = sheet.merged_cell_ranges
    return [_grid(it, formatting[it.name], what) for it in sheets]


def _grid(sheet: "CalamineSheet", formatting: Formatting, what: str) -> Grid:
    merges, left = _Merges(formatting.merges), (sheet.start or (0, 0))[1]
    found: dict[At, Cell] = dict.fromkeys(formatting.uncalculated, _UNCALCULATED)
    lines: Iterable[Any] = sheet.iter_rows(preserve_errors=True)
    for row, values in enumerate(lines):
        for column, value in enumerate(values[: max(WIDEST - left, 0)], left):
            if value != "":
                found.setdefault(
                    (row, column), _cell(value, (row, column) in formatting.percentages)
                )
    found = {at: it for at, it in found.items() if merges.first_cell(*at) == at}
    filled = sorted({row for (row, _), value in found.items() if str(value).strip()})
    must_fit(len(filled), what)
    for column in {first[1] for first, _ in formatting.merges} & {column for _, column in found}:
        for row in filled:  # A cell merged downwards speaks for each row.
            if (first := merges.first_cell(row, column))[1] == column and first in found:
                found[row, column] = found[first]
    columns = range(max((column + 1 for _, column in found), default=0))
    rows = {row + 1: [found.get((row, column), "") for column in columns] for row in filled}
    return Grid(rows, sheet.name, merge_at=merges.at, has_merges=bool(formatting.merges))


class _Merges:
    """Merged ranges, at a cost that does not depend on how many cells they cover."""

    def __init__(self, ranges: Iterable[tuple[At, At]]) -> None:
        self._by_column: dict[int, list[tuple[At, At]]] = {}
        for first, last in sorted(ranges):
            for column in range(first[1], min(last[1] + 1, WIDEST)):
                self._by_column.setdefault(column, []).append((first, last))

    def at(self, number: int, place: int) -> Merge | None:
        """Rows are numbered here as a spreadsheet shows them."""
        ranges = self._by_column.get(place, ())
        above = bisect_right(ranges, number - 1, key=lambda it: it[0][0])
        if not above or number - 1 > ranges[above - 1][1][0]:
            return None
        first, last = ranges[above - 1]
        return Merge(f"{_reference(first)}:{_reference(last)}", first[0] + 1, first[1])

    def first_cell(self, row: int, column: int) -> At:
        """Give the cell that is shown in place of this one, which is mostly itself."""
        merge = self.at(row + 1, column) if self._by_column else None
        return (merge.row - 1, merge.place) if merge else (row, column)


def _reference(at: At) -> str:
    letters, rest = "", at[1] + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = chr(65 + letter) + letters
    return f"{letters}{at[0] + 1}"


def _cell(value: object, is_a_percentage: bool) -> Cell:
    if isinstance(value, bool):
        return Switch("yes" if value else "no")
    if isinstance(value, int | float):
        number = Decimal(f"{value:.15g}")  # A spreadsheet shows no more than 15 digits.
        return Percentage(number.scaleb(2)) if is_a_percentage else number
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) and value.time() == time() else value
    if error := getattr(value, "value", None):
        return Unreadable(f"The cell shows {error}.", "Mend it in the spreadsheet.")
    return str(value)
