"""Read one cell as what its column holds, giving text that a command takes."""

import re
from datetime import date
from decimal import Decimal

from cli.app.imports.sheets.columns import Holds
from cli.app.imports.sheets.dates import Dates
from cli.app.imports.sheets.grids import Cell, Percentage, Unreadable
from cli.app.imports.sheets.numbers import Numbers, checked, plain
from ledger.errors import NotUnderstoodError
from ledger.names import as_name

NUMERIC = ("whole", "amount", "percent")

_YES = {"yes", "y", "true", "t", "1", "1.0", "x", "on", "✓", "✔", "ja", "oui", "wahr", "vrai"}
_NO = {"no", "n", "false", "f", "0", "0.0", "off", "nein", "non", "falsch", "faux"}
_NOTHING = {"", "-", "--", "\u2013", "\u2014", "n/a", "na", "none", "null"}
_FAILED = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|ERROR!|#{2,})")
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u2060]")
# How a CSV file keeps text from being run as a formula, or read as a number.
_GUARDED = re.compile(r"""'([-=+@].*)|="(.*)\"""", re.DOTALL)


def text_of(cell: Cell) -> str:
    text = _UNSEEN.sub("", plain(cell) if isinstance(cell, Decimal) else str(cell)).strip()
    guarded = _GUARDED.fullmatch(text)
    return guarded[guarded.lastindex or 0] if guarded else text


def read_cell(cell: Cell, holds: Holds, numbers: Numbers, dates: Dates) -> str:
    """Give a cell's value. One that says there is nothing gives no text."""
    if isinstance(cell, Unreadable):
        raise NotUnderstoodError(*cell)
    text = text_of(cell)
    if _FAILED.fullmatch(text):
        raise NotUnderstoodError(f"The cell shows {text}.", "Mend it in the spreadsheet.")
    if isinstance(cell, date) and holds not in ("date", "text"):
        raise NotUnderstoodError(
            f"The spreadsheet has made a date of it, {text}.", "Format the cell, and type it again."
        )
    if holds in ("name", "text"):
        return as_name(text) if holds == "name" else text
    if text.lower() in _NOTHING:
        return ""
    if holds == "date":
        return dates.read(text).isoformat()
    if holds == "yes":
        return yes_or_no(text)
    if "%" in text and holds != "percent":
        raise NotUnderstoodError(f"{text[:40]} is a percentage.", "Give a plain number.")
    number = cell.number if isinstance(cell, Percentage) else cell
    return checked(
        number if isinstance(number, Decimal) else numbers.read(text), whole=holds == "whole"
    )


def yes_or_no(text: str) -> str:
    if text.lower() not in _YES | _NO:
        raise NotUnderstoodError(f'"{text[:40]}" is neither yes nor no.', "Write one of those.")
    return "yes" if text.lower() in _YES else "no"
