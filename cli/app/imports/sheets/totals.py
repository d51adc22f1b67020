"""Totals: the rows that add up others, which are left out and checked against what was read."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import takewhile
from typing import NamedTuple

from cli.app.imports.sheets.columns import Column, Header, heading_key
from cli.app.imports.sheets.grids import Cell
from cli.app.imports.sheets.numbers import plain
from cli.app.imports.sheets.values import NUMERIC, is_blank, text_of

Values = Mapping[str, str]

_WORD = r"(?:(?:grand|sub|running)\W*)?(?:totals?|sum|result)"
_LABEL = re.compile(
    rf"\W*{_WORD}(?:\W+(?:(?:for|of)\s+)?(?P<after>.*))?|(?P<before>.+?)(?:['\u2019]s)?\W+{_WORD}\W*",
    re.IGNORECASE | re.DOTALL,
)
_HINT = re.compile("total|sum|result")
_EVERYTHING = {"", "all", "parts", "pieces", "items", "qty"}


class Total(NamedTuple):
    figures: dict[Column, Cell]
    of: frozenset[str] = frozenset()  # The rows that it adds up have these words.
    may_be_a_name: bool = False  # Somebody may be called Total, which only the figures can tell.


def totals_among(rows: Mapping[int, Sequence[Cell]], header: Header) -> dict[int, Total]:
    """Find rows such as `Total,,10`, `Zed Total,,10` and `Zed,Subtotal,10`."""
    labelled = {
        number: (place, heading_key(label["after"] or label["before"] or ""))
        for number, cells in rows.items()
        if _HINT.search(repr(cells).lower())
        for place, cell in reversed([*enumerate(cells)])
        if isinstance(cell, str) and (label := _LABEL.fullmatch(cell[:200]))
    }
    if not labelled:
        return {}
    suspects = {number for number, (at, _) in labelled.items() if at in header.places.values()}
    seen = {heading_key(it) for n, cells in rows.items() if n not in suspects for it in cells}
    totals = {}
    for number, (place, of) in labelled.items():
        if _is_a_footer(rows[number]) and _are_figures(below := rows.get(number + 1, ())):
            totals[number], totals[number + 1] = Total({}), _footer(rows[number], below, header)
        elif total := _total(rows[number], place, of, header, seen):
            totals[number] = total
    return totals


def _total(cells: Sequence[Cell], at: int, of: str, header: Header, seen: set[str]) -> Total | None:
    """Judge a row with a label at a place. `of` is the label's other words, and `seen` all in other rows."""
    column = next((it for it, place in header.places.items() if place == at), None)
    others = {it: place for it, place in header.places.items() if place != at}
    filled = {it: cells[place] for it, place in others.items() if not is_blank(cells, place, it)}
    is_whole = all(it in filled for it in others if it.required)
    if is_whole and not (column and column.required):
        return None  # It is a note on an ordinary row.
    written = ((it, cells[place]) for it, place in others.items() if place < len(cells))
    figures = {it: cell for it, cell in written if it.holds in NUMERIC and text_of(cell)}
    of = next((it for it in (of, of.removesuffix("s")) if it in seen), of)
    if of in _EVERYTHING or any(of == heading_key(it.name) for it in header.places):
        of = ""
    elif not figures or (is_whole and of not in seen):
        return None
    # A column of codes, such as colours, may have been added up with the rest.
    texts = (text_of(cell) for it, cell in filled.items() if it.holds not in NUMERIC)
    words = frozenset(heading_key(it) for it in texts if not it.isdecimal())
    may_be_a_name = is_whole and column is not None and column.holds == "name"
    if words and not (figures and (words <= seen or may_be_a_name)):
        return None
    return Total(figures, (words | {of}) & seen - {""}, may_be_a_name and bool(of or words))


def _is_a_footer(cells: Sequence[Cell]) -> bool:
    """Some programs end with a row of labels, `Total qty,Total Weight`, and its figures below."""
    return all(_LABEL.fullmatch(text) for text in map(text_of, cells) if text)


def _are_figures(cells: Sequence[Cell]) -> bool:
    texts = [text for text in map(text_of, cells) if text]
    return 0 < len(texts) <= 2 and all(re.fullmatch(r"[\d.,]+( \W?\w)?", it) for it in texts)


def _footer(labels: Sequence[Cell], figures: Sequence[Cell], header: Header) -> Total:
    under = {
        heading_key(it).removeprefix("total"): below
        for it, below in zip(labels, figures, strict=False)
    }
    names = ((it, heading_key(name)) for it in header.places for name in (it.name, *it.also))
    return Total({it: under[name] for it, name in names if name in under and it.holds in NUMERIC})


class Sums:
    """What the rows that were read add up to."""

    def __init__(self, rows: Mapping[int, Values], totals: Iterable[int]) -> None:
        self._rows = rows
        self._totals = set(totals)

    def disagreement(self, row: int, total: Total, column: Column, figure: str) -> str | None:
        """Give the sum that a total should be, unless it is that of any rows that it may mean."""
        groups = filter(None, map(list, self._may_mean(row, total)))
        sums = (self._sum(rows, column) for rows in groups)
        likeliest = next(sums, Decimal())
        agrees = likeliest == Decimal(figure) or Decimal(figure) in sums
        return None if agrees else plain(likeliest)

    def _may_mean(self, row: int, total: Total) -> Iterator[Iterable[Values]]:
        yield self._run(range(row - 1, 0, -1))
        if total.of:
            own = [
                n for n, it in self._rows.items() if total.of <= {*map(heading_key, it.values())}
            ]
            yield (self._rows[number] for number in own)
            # A name may stand only in the first of its rows.
            yield (it for number, it in self._rows.items() if own and own[0] <= number < row)
        else:
            yield self._rows.values()
            yield (it for number, it in self._rows.items() if number < row)
            yield self._run(range(row + 1, max(self._rows, default=0) + 1))

    def _run(self, numbers: Iterable[int]) -> list[Values]:
        """Give the rows as far as the next total."""
        run = takewhile(lambda it: it not in self._totals, numbers)
        return [self._rows[number] for number in run if number in self._rows]

    @staticmethod
    def _sum(rows: Iterable[Values], column: Column) -> Decimal:
        figures = {
            heading_key(it.get(column.per, "")) if column.per else number: it[column.name]
            for number, it in enumerate(rows)
            if column.name in it
        }
        return sum(map(Decimal, figures.values()), Decimal())
