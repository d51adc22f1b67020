"""Read one cell as what its column holds, giving text that a command takes."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal

from cli.app.imports.sheets.columns import Column, Header, Holds
from cli.app.imports.sheets.dates import Dates
from cli.app.imports.sheets.grids import Cell, Grid, Merge, Percentage, Switch, Unreadable
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import one_of
from ledger.base.limits import MAX_AMOUNT
from ledger.state.names import as_name

MARKS = {"point": ".", "comma": ","}
_DRESS = re.compile(r"[$€£¥%]|^'|(?<=\d[.,])-$")
_SIGNED = re.compile(
    r"\((?P<owed>.*)\)|[-\u2212\u2013](?P<less>.*)|(?P<trailing>.*)-|\+?(?P<plain>.*)"
)
_SPELLINGS = {
    mark: re.compile(
        rf"""(?P<whole>\d*
              | [1-9]\d{{0,2}}(?P<gap>[{other}\s'\u2019])(?:\d{{3}}(?P=gap))*\d{{3}}
              | [1-9]\d?(?:[{other}]\d\d)+[{other}]\d{{3}})  # Lakhs.
            (?:[{mark}](?P<part>\d*))?(?P<power>e[+-]?\d\d?)?""",
        re.VERBOSE | re.IGNORECASE,
    )
    for mark, other in (".,", ",.")
}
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
_COUNTED = re.compile(r"(^|,)\s*\d[\d.,]*\s+(?!x\s)\D")  # As in 12 brick, but not 2 x 4 plate.
_FIGURE = re.compile(r'(?<![^\s"])[$€£¥]?\d[\d.,]*[$€£¥]?(?![^\s"])')


def readings(text: str) -> dict[str, Decimal]:
    """Give what a text means with each decimal mark that it could have."""
    if any(it.isdigit() and not it.isdecimal() for it in text[:100]):
        return {}  # A footnote's raised digit would be read as one more of the number's.
    bare = _DRESS.sub("", unicodedata.normalize("NFKC", text[:100])).strip()
    signed = _SIGNED.fullmatch(bare)
    if signed is None or not re.search(r"^[^eE]*\d", bare):
        return {}
    sign, digits = "" if signed.lastgroup == "plain" else "-", signed[signed.lastgroup or 0].strip()
    spelt = {mark: spelling.fullmatch(digits) for mark, spelling in _SPELLINGS.items()}
    return {
        mark: Decimal(f"{sign}0{_digits(it['whole'])}.{it['part'] or 0}{it['power'] or ''}")
        for mark, it in spelt.items()
        if it
    }


def _digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))


class Numbers:
    """Reads the numbers of one file. Those that are plain settle those that are not."""

    def __init__(self, texts: Iterable[str], separator: str, told: str | None) -> None:
        each = (readings(text) for text in set(texts))
        shown = {mark for meanings in each if len(meanings) == 1 for mark in meanings}
        self._told = MARKS[one_of(tuple(MARKS), told, "--decimal")] if told else None
        self._mark = self._told or (min(shown) if len(shown) == 1 else None)
        # As when typing, a comma before three digits is thousands, unless the file hints otherwise.
        self._commas_group = not shown and separator != ";"

    def read(self, text: str) -> Decimal:
        meanings = readings(text)
        if not meanings:
            raise NotUnderstoodError(
                f'"{text[:40]}" is not a number.', "Write it in digits, such as 12 or 12.50."
            )
        if self._told and self._told not in meanings:
            raise NotUnderstoodError(
                f'"{text}" does not have the decimal mark that --decimal names.', "Write it again."
            )
        if len(set(meanings.values())) == 1:
            return next(iter(meanings.values()))
        if mark := self._mark or ("." if self._commas_group and "," in text else None):
            return meanings[mark]
        raise NotUnderstoodError(
            f'"{text}" could have thousands or decimals, so it is ambiguous.',
            f"Add --decimal point if it means {plain(meanings['.'])}, "
            f"or --decimal comma if it means {plain(meanings[','])}.",
        )


def checked(number: Decimal, *, whole: bool) -> str:
    """Write a number as a command takes it, having checked that nothing is lost."""
    if not number.is_finite() or abs(number) > MAX_AMOUNT:
        raise NotUnderstoodError("That number is too large.", f"The most is {MAX_AMOUNT:,}.")
    number = round(number, 9)  # Sums in a spreadsheet leave crumbs, as in 0.30000000000000004.
    if whole and number != round(number):
        raise NotUnderstoodError(f"{plain(number)} is not a whole number.", "Give one that is.")
    if number != round(number, 2):
        raise NotUnderstoodError(
            f"{plain(number)} has more than two decimals.",
            "Round it to hundredths. If those are thousands, say which mark is --decimal.",
        )
    return plain(number)


def plain(number: Decimal) -> str:
    return f"{number.normalize():f}" if number else "0"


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


def is_continuation(grid: Grid, header: Header, row: int) -> bool:
    """Say whether a row only carries on the one above, as beside a note of several lines."""
    filled = (at for it, at in header.places.items() if not is_blank(grid.rows[row], at, it))
    return all((merge := grid.merge_at(row, at)) and merge.row < row for at in filled)


def doubts(grid: Grid, header: Header, row: int) -> dict[Column, Cell]:
    """Give the cells of a row that would count a merged figure a second time."""
    found: dict[Column, Cell] = {}
    for column, place in header.places.items():
        merge = grid.merge_at(row, place)
        if merge and merge.row > header.row and _is_doubtful(grid, header, row, column, merge):
            found[column] = Unreadable(
                f"The cells {merge.name} are merged, so {text_of(grid.rows[merge.row][merge.place])} "
                "could be meant for each of them, or for all together.",
                "Unmerge them, and give each its own figure.",
            )
    return found


def _is_doubtful(grid: Grid, header: Header, row: int, column: Column, merge: Merge) -> bool:
    cells, first = grid.rows[row], grid.rows.get(merge.row, [])
    columns = {at: it for it, at in header.places.items()}
    origin = columns.get(merge.place)
    if origin is None or is_blank(first, merge.place, origin):
        return False
    if origin != column:
        return column.holds in NUMERIC and origin.holds in NUMERIC
    if merge.row == row:
        return False
    if column.holds == "text":
        text = text_of(first[merge.place])
        has_figure = _FIGURE.search(text) if column.is_a_line else _FIGURE.fullmatch(text)
        return bool(has_figure or _COUNTED.search(text))
    owners = [at for at, it in columns.items() if it.name == column.per]
    return column.adds_up and not any(text_of(cells[at]) == text_of(first[at]) for at in owners)
