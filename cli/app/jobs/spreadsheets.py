"""Write tables as a spreadsheet, in the format that its name asks for. No cell is ever a formula."""

from collections.abc import Sequence
from pathlib import Path

from cli.app.csv_text import csv_text
from ledger.answers import Table
from ledger.errors import NotUnderstoodError

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_WIDEST = 50


def write_spreadsheet(
    file: str | Path, tables: Sequence[Table], campaign: Path | None = None, *, force: bool = False
) -> None:
    """A workbook gets a sheet for each table, and a text file only the first."""
    from projections.exports.drafts import drafting

    suffix = Path(file).suffix.lower()
    if suffix not in (*_SEPARATORS, ".xlsx"):
        raise NotUnderstoodError(
            f"The name {file} does not say what format it is.", "End it in .csv, .tsv or .xlsx."
        )
    with drafting(file, campaign, force=force) as draft:
        if suffix == ".xlsx":
            _write_workbook(draft, tables)
        else:
            text = csv_text(tables[0], separator=_SEPARATORS[suffix])
            # Without a byte order mark, Excel takes UTF-8 for the local code page.
            encoding = "ascii" if text.isascii() else "utf-8-sig"
            draft.write_text(text, encoding=encoding, newline="")


def _write_workbook(file: Path, tables: Sequence[Table]) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for table in tables:
        sheet = book.create_sheet(table.title)
        sheet.freeze_panes = "A2"
        for row in (table.columns, *table.rows):
            sheet.append(list(row))
        for heading, *cells in sheet.columns:
            heading.font = Font(bold=True)
            longest = max(len(str(it.value or "")) for it in (heading, *cells))
            sheet.column_dimensions[heading.coordinate[:-1]].width = min(longest, _WIDEST) + 4
            for cell in (it for it in cells if it.data_type in ("f", "e")):
                cell.data_type, cell.quotePrefix = "s", True
    book.save(file)
