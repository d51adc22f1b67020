"""Lay sentences and tables out as lines of a given width."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from cli.app.general.text import cell_text, columns_in, harmless
from ledger.base.answers import Drawing, Section, Table, Verbatim

Line = tuple[str, bool]  # The text, and whether it is bold.

_GAP = "  "
_NARROWEST = 8
_MOST_PADDED = 300  # Or one vast cell would make every row as vast.


def _as_shown(text: str) -> str:
    """Also spell out the letters that the terminal lacks, so that they are measured rightly."""
    encoding = sys.stdout.encoding or "utf-8"
    return harmless(text).encode(encoding, "backslashreplace").decode(encoding)


def lay_out(sections: Iterable[Section], width: int | None) -> Iterator[Line]:
    """Give lines, with an empty one on each side of a table or drawing."""
    started = gap_due = False
    for section in sections:
        if isinstance(section, Table) and not section.rows and section.empty:
            section = section.empty
        is_block = not isinstance(section, str)
        if started and (is_block or gap_due):
            yield "", False
        started, gap_due = True, is_block
        if isinstance(section, Table):
            yield from _table(section, width)
        elif isinstance(section, Drawing):
            yield from ((harmless(line), False) for line in section.lines)
        elif isinstance(section, Verbatim):
            yield harmless(section), False
        else:
            yield from ((line, False) for line in wrap(section, width, hang="  "))


def wrap(text: str, width: int | None, hang: str = "") -> list[str]:
    """Break text at spaces, counting wide letters as two columns."""
    text = _as_shown(text)
    if width is None or columns_in(text) <= width:
        return [text]
    lines = [""]
    for word in re.findall(r" *[^ ]+", text):
        if lines[-1].strip() and columns_in(lines[-1] + word) > width:
            lines.append(hang)
            word = word.lstrip()
        for letter in word:
            if columns_in(lines[-1] + letter) > width:
                lines.append(hang)
            lines[-1] += letter
    return lines


def _table(table: Table, width: int | None) -> Iterator[Line]:
    heads = [_as_shown(name.replace("_", " ") if table.rounded else name) for name in table.columns]
    body = [[_as_shown(cell_text(it, rounded=table.rounded)) for it in row] for row in table.rows]
    numeric = [
        any(_is_number(row[n]) for row in table.rows)
        and all(not isinstance(row[n], str) for row in table.rows)
        for n in range(len(heads))
    ]
    widths = _fitted(heads, body, numeric, width)
    if table.title:
        yield from ((line, True) for line in wrap(table.title, width))
    yield from ((line, True) for line in _row(heads, widths, numeric))
    yield _GAP.join("-" * each for each in widths), False
    for row in body:
        yield from ((line, False) for line in _row(row, widths, numeric))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _fitted(
    heads: list[str], body: list[list[str]], numeric: list[bool], width: int | None
) -> list[int]:
    """Narrow the widest columns until the table fits. Numbers are never broken."""
    cells = [max((columns_in(row[n]) for row in body), default=0) for n in range(len(heads))]
    widths = [max(cell, columns_in(head), 1) for cell, head in zip(cells, heads, strict=True)]
    least = [
        max(cell if is_number else min(cell, _NARROWEST), *map(columns_in, head.split()), 2)
        for cell, head, is_number in zip(cells, heads, numeric, strict=True)
    ]
    if width is None:
        return widths
    widths = [min(each, width) for each in widths]
    while sum(widths) + len(_GAP) * (len(widths) - 1) > width:
        spare = [n for n in range(len(widths)) if widths[n] > least[n]]
        if not spare:
            break
        widths[max(spare, key=widths.__getitem__)] -= 1
    return widths


def _row(cells: Sequence[str], widths: Sequence[int], numeric: Sequence[bool]) -> Iterator[str]:
    wrapped = [wrap(cell, width) for cell, width in zip(cells, widths, strict=True)]
    for n in range(max(map(len, wrapped), default=0)):
        parts = []
        for lines, width, is_number in zip(wrapped, widths, numeric, strict=True):
            text = lines[n] if n < len(lines) else ""
            padding = " " * (min(width, _MOST_PADDED) - columns_in(text))
            parts.append(padding + text if is_number else text + padding)
        yield _GAP.join(parts).rstrip()
