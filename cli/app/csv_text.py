"""Tables as CSV that no spreadsheet will run and no terminal will obey."""

import csv
import io
import re
from decimal import Decimal

from cli.app.text import cell_text, harmless
from ledger.answers import Table
from ledger.wording import FORMULA

_FORMULA = re.compile(FORMULA)
_SIGNED = re.compile(r"[-+][0-9]+(\.[0-9]+)?")
_BETWEEN_BREAKS = re.compile(r"[^\n\t]+")


def csv_text(table: Table, *, guarded: bool = True, separator: str = ",") -> str:
    """Give a table's heading and rows. Guarded, a formula gets an apostrophe and an escape is spelt out."""
    cell = _guarded if guarded else _exact
    text = io.StringIO()
    rows = (map(cell, row) for row in (table.columns, *table.rows))
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _exact(value: object) -> str:
    return cell_text(value, rounded=False)


def _guarded(value: object) -> str:
    text = _exact(value)
    if not isinstance(value, int | float | Decimal) and not _SIGNED.fullmatch(text):
        text = _FORMULA.sub(r"\1'\2", text)
    return text if text.isprintable() else _BETWEEN_BREAKS.sub(lambda it: harmless(it[0]), text)
