"""Tables as CSV that no spreadsheet will run and no terminal will obey."""

import csv
import io
import re

from cli.app.text import cell_text, harmless
from ledger.answers import Table

# A spreadsheet runs a cell that starts like this, unless it is only a number with its sign.
_FORMULA = re.compile(r"(?![-+][0-9]+(\.[0-9]+)?\Z)(\s*[-=+@]|[\t\r])")
_BETWEEN_BREAKS = re.compile(r"[^\n\t]+")


def csv_text(table: Table, *, guarded: bool = True, separator: str = ",") -> str:
    """Give a table's heading and rows. Guarded, a formula gets an apostrophe and an escape is spelt out."""
    cell = _guarded if guarded else _exact
    text = io.StringIO()
    rows = (map(cell, row) for row in (table.columns, *table.rows))
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def needs_guarding(table: Table) -> bool:
    cells = (cell for row in (table.columns, *table.rows) for cell in row)
    return any(isinstance(cell, str) and _guarded(cell) != cell for cell in cells)


def _exact(value: object) -> str:
    return cell_text(value, rounded=False)


def _guarded(value: object) -> str:
    text = _exact(value)
    if isinstance(value, str) and _FORMULA.match(text):
        text = f"'{text}"
    return text if text.isprintable() else _BETWEEN_BREAKS.sub(lambda it: harmless(it[0]), text)
