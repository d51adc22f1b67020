"""Read one cell as what its column holds, giving text that a command takes."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from cli.app.imports.sheets.columns import Column, Holds
from cli.app.imports.sheets.dates import Dates
from cli.app.imports.sheets.grids import Cell, Percentage, Switch, Unreadable
from cli.app.imports.sheets.numbers import Numbers, checked, plain
from ledger.errors import NotUnderstoodError
from ledger.names import as_name

NUMERIC = ("whole", "amount", "percent")

_YES = {"yes", "y", "true", "t", "1", "1.0", "x", "on", "✓", "✔", "ja", "oui", "wahr", "vrai"}
_NO = {"no", "n", "false", "f", "0", "0.0", "off", "nein", "non", "falsch", "faux"}
_NOTHING = {"", "-", "--", "\u2013", "\u2014", "n/a", "na", "none", "null"}
# What Excel, in the commonest languages, and LibreOffice show for a formula that has failed.
_FAILED = re.compile(
    r"""\#( N/[AD] | NV | N/B | GETTING_DATA | \#{2,} | [¿]?(NAME|NOM|NOMBRE|NOME|NAAM)\?
         | [¡]?( REF | VALUE | DIV/0 | NUM | NULL | SPILL | CALC | FIELD | BLOCKED | CONNECT | BUSY
               | UNKNOWN | PYTHON | EXTERNAL | TIMEOUT | ERROR | WERT | BEZUG | ZAHL | KALK | VALEUR
               | NOMBRE | VALOR | VALORE | RIF | WAARDE | VERW )! )
        | Err:\d{3}""",
    re.VERBOSE,
)
# What a formula or a tick box shows in a row that nobody has filled in.
_UNFILLED = re.compile(
    r"[$€£¥\s]*(0([.,]0*)?|[-\u2013\u2014]|)[$€£¥%\s]*|false|falsch|faux|0?0:00(:00)?|0?[01]/0?[01]/1900",
    re.IGNORECASE,
)
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u2060]")
# How a CSV file keeps text from being run as a formula, or read as a number.
_GUARDED = re.compile(r"""'([-=+@].*)|="(.*)\"""", re.DOTALL)
_GUARDED_WITHIN = re.compile(r"""(?<=[;\t\n])'(?=[ "]*[-=+@])""")


def text_of(cell: Cell) -> str:
    if type(cell) is str and cell.isascii() and cell[:1].isalnum() and "'" not in cell:
        return cell.rstrip()  # As nearly all are.
    text = _UNSEEN.sub("", plain(cell) if isinstance(cell, Decimal) else str(cell)).strip()
    text = _GUARDED_WITHIN.sub("", text)
    guarded = _GUARDED.fullmatch(text)
    return guarded[guarded.lastindex or 0] if guarded else text


def is_blank(cells: Sequence[Cell], place: int, column: Column) -> bool:
    """Say whether a cell has nothing in it, or no more than a zero or an unticked box."""
    cell = cells[place] if place < len(cells) else ""
    text = text_of(cell)
    may_be_a_word = column.holds in ("name", "text", "code") and not isinstance(cell, Switch)
    is_none = not may_be_a_word and (text.lower() in _NO or text.lower() in _NOTHING)
    return is_none or bool(_UNFILLED.fullmatch(text))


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
    if isinstance(cell, Switch) and holds == "name":
        raise NotUnderstoodError("The cell is TRUE or FALSE.", "Type a name in it.")
    if holds in ("name", "text"):
        return as_name(text) if holds == "name" else text
    if text.lower() in _NOTHING:
        return ""
    if holds == "code":
        return text.removesuffix(".0")  # Some programs take a column of digits for numbers.
    if holds == "date":
        return dates.read(text).isoformat()
    if holds == "yes":
        return yes_or_no(text)
    return _number(cell, text, holds, numbers)


def _number(cell: Cell, text: str, holds: Holds, numbers: Numbers) -> str:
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
