"""Totals: the rows that add up others, which are left out and checked against what was read."""

import re
from bisect import bisect
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import takewhile
from typing import Literal, NamedTuple

from cli.app.imports.sheets.columns import Column, Header, heading_key
from cli.app.imports.sheets.grids import Cell
from cli.app.imports.sheets.values import NUMERIC, is_blank, plain, text_of
from ledger.base.errors import NotUnderstoodError

_LONGEST = 200
_WORD = r"(?P<how>(?:grand|sub|running)\W*)?(?P<word>totals?|sum|result)"
_FIGURE = r"[$€£]?\s*(?P<figure>-?\d(?:[\d.,]*\d)?)"
_LEADING = re.compile(rf"\W*{_WORD}(?:\W+(?P<link>(?:for|of)\s+)?(?P<of>.*))?", re.DOTALL)
_TRAILING = re.compile(rf"(?P<of>.+?)(?:['\u2019]s)?\W+(?:in\s+)?{_WORD}\W*", re.DOTALL)
_WITH_ITS_FIGURE = re.compile(rf"(?P<label>.+?)[:=]\s*{_FIGURE}(?:[^\d:=]*|\s*\(.*\))", re.DOTALL)
_BEFORE_A_FIGURE = re.compile(rf"(?P<label>\D+?)[\s(]{_FIGURE}\)?\s*")
_COUNTING = re.compile(rf"{_FIGURE}(?P<of>\D*)")
_PADDING = re.compile(r"\b(number|no|count|of|the|all|overall|different|so far|to date)\b")
# What a sheet's rows are, or a stretch of them, which nobody is called.
_STRETCHES = "day|week|session|page|set|box|squad"
_GROUP = re.compile(
    rf"""| qty | men | entries | accessories | equipment | money | (army|page|today)s?
        | (part|piece|item|kind|type|lot|row|unit|(heavy)?weapon|mount|skill|vehicle|player|character|loan)s
        | ({_STRETCHES})\d+ | (mon|tues|wednes|thurs|fri|satur|sun)day""",
    re.VERBOSE,
)
Values = Mapping[str, str]
Rows = Mapping[int, Sequence[Cell]]
Verdict = Literal["total", "name", "doubtful"]
_HINT = re.compile("total|sum|result")
_COUNT = re.compile(r"\d{1,3}(?:[.,]\d{3})+|\d{1,15}", re.ASCII)


class Label(NamedTuple):
    of: str  # Its other words as a key, unless they only say what the rows are.
    figure: str | None  # One that is written in the same cell.
    is_sure: bool  # No name is put like that.
    is_trailing: bool  # As a spreadsheet writes it, `Zed Total`, and as few names are.


def label_in(cell: str, headings: Container[str]) -> Label | None:
    text = cell[:_LONGEST].lower()
    told = _WITH_ITS_FIGURE.fullmatch(text)
    split = told or _BEFORE_A_FIGURE.fullmatch(text)
    if split and (label := _label(split["label"], headings)) and (told or not _is_a_stretch(text)):
        return label._replace(figure=split["figure"], is_sure=label.is_sure or bool(told))
    return _label(text, headings)


def _label(text: str, headings: Container[str]) -> Label | None:
    if not (found := _LEADING.fullmatch(text) or _TRAILING.fullmatch(text)):
        return None
    of, figure = found["of"] or "", None
    if (counting := _COUNTING.fullmatch(of)) and _is_a_group(counting["of"]):
        of, figure = counting["of"], counting["figure"]
    is_total, is_group = found["word"].startswith("total"), _is_a_group(of)
    is_trailing = found.re is _TRAILING
    signs = (
        found["how"] and (is_trailing or is_group or found["how"].startswith("sub")),
        found.groupdict().get("link"),
        text.rstrip().endswith(":"),
        is_group and heading_key(of),
    )
    key = "" if is_group or heading_key(of) in headings else heading_key(of)
    return Label(key, figure, is_total and any(signs), is_total and is_trailing)


def _is_a_stretch(text: str) -> bool:
    """In `Total for day 2`, the number is no figure."""
    return bool(re.search(rf"\b(?:{_STRETCHES})\W*\d+\W*$", text))


def _is_a_group(words: str) -> bool:
    return bool(_GROUP.fullmatch(heading_key(_PADDING.sub("", words))))


class Total(NamedTuple):
    figures: dict[Column, Cell]
    of: frozenset[str] = frozenset()  # The rows that it adds up have these words.
    may_be_a_name: bool = False  # Somebody may be called Total, which only the figures can tell.
    as_a_name: Label | None = None  # Its label, if that reads as well as a name of its own.
    is_doubtful: bool = False
    place: int = 0  # Of its label.


def totals_among(rows: Rows, header: Header) -> dict[int, Total]:
    """Find rows such as `Total,,10`, `Zed Total,,10`, `Zed,Subtotal,10` and `Total: 10`."""
    headings = {heading_key(it.name) for it in header.places}
    labelled = {
        number: (place, label)
        for number, cells in rows.items()
        if _HINT.search(repr(cells).lower())
        for place, cell in reversed([*enumerate(cells)])
        if isinstance(cell, str) and (label := label_in(cell, headings))
    }
    if not labelled:
        return {}
    suspects = {number for number, (at, _) in labelled.items() if at in header.places.values()}
    finder, totals = _Finder(rows, header, suspects), dict[int, Total]()
    for number, (place, label) in labelled.items():
        if _is_a_footer(rows[number]) and _are_figures(below := rows.get(number + 1, ())):
            totals[number], totals[number + 1] = Total({}), _footer(rows[number], below, header)
        elif total := finder.total(number, place, label, next(reversed(totals), header.row)):
            totals[number] = total._replace(place=place)
    return totals


def doubt(label: Cell) -> NotUnderstoodError:
    return NotUnderstoodError(
        f'"{text_of(label)[:40]}" could be a total or a name, and the figures do not show which.',
        "If it is a total, call it Subtotal. If it is a name, remove the row and type its command.",
    )


class _Finder:
    """Judges the rows that have a label, by what the other rows have."""

    def __init__(self, rows: Rows, header: Header, suspects: set[int]) -> None:
        self._rows, self._places = rows, header.places
        self._others = [number for number in rows if number not in suspects]

    @cached_property
    def _seen(self) -> set[str]:
        return {*map(heading_key, {it for number in self._others for it in self._rows[number]})}

    def total(self, row: int, at: int, label: Label, last_total: int) -> Total | None:
        cells = self._rows[row]
        column = next((it for it, place in self._places.items() if place == at), None)
        others = {it: place for it, place in self._places.items() if place != at}
        filled = {it: cells[n] for it, n in others.items() if not is_blank(cells, n, it)}
        lacking = [it for it in others if it.required and it not in filled]
        is_its_name = column is not None and column.required
        if not (lacking or is_its_name):
            return None  # It is a note on an ordinary row.
        written = ((it, cells[place]) for it, place in others.items() if place < len(cells))
        figures = {it: cell for it, cell in written if it.holds in NUMERIC and text_of(cell)}
        # A column of codes, such as colours, may have been added up with the rest.
        texts = (text_of(cell) for it, cell in filled.items() if it.holds not in NUMERIC)
        words = frozenset(heading_key(it) for it in texts if not it.isdecimal())
        of = next((it for it in (label.of, label.of.removesuffix("s")) if self._has(it)), None)
        about = frozenset(it for it in (*words, of) if it and self._has(it))
        if column and column.is_a_line and of is None:
            return None  # A command may end in any word.
        is_a_part = of is None and not lacking and any(it.holds == "code" for it in filled)
        if label.is_sure and not is_a_part and (is_its_name or words <= about):
            return Total(figures or self._in_the_label(label), about)
        if is_its_name and not figures and (label.figure or (label.of and not lacking)):
            return None if words - about else self._by_counting(row, at, label, last_total)
        if of is None:
            if not figures or words - about:
                return None
            says_more = not label.is_trailing or any(not it.adds_up for it in filled)
            is_a_row = not lacking or (says_more and all(it.may_be_empty for it in lacking))
            is_open = is_its_name and is_a_row
            return Total(figures, about, is_open, label if is_open else None)
        # A total names one group, so `Zed,Total Rover,1,thing` says too much to be sure of.
        says_what_it_is = bool(of) and len(words) > 1
        may_be_a_name = (
            not lacking and column is not None and (column.holds == "name" or says_what_it_is)
        )
        if words - about and not (figures and may_be_a_name):
            return None
        if words and not (figures or lacking):
            return None
        is_like_a_name = may_be_a_name and bool(of) and not label.is_trailing
        return Total(
            figures, about, may_be_a_name and bool(of or words), label if is_like_a_name else None
        )

    def _has(self, key: str) -> bool:
        return not key or key in self._seen

    def _in_the_label(self, label: Label) -> dict[Column, Cell]:
        """Its figure is of the only column that adds up, if there is just one."""
        adding = [it for it in self._places if it.adds_up]
        return {adding[0]: label.figure} if label.figure and len(adding) == 1 else {}

    def _by_counting(self, row: int, at: int, label: Label, last_total: int) -> Total | None:
        """Judge a row with no figure that is read, as in a catalogue: `Total 2`, `Bricks Total,2`."""
        cells, others = self._rows[row], self._others
        run = [self._rows[n] for n in others[bisect(others, last_total) : bisect(others, row)]]
        counts = {at: _count(label.figure or "")}
        counts |= {n: _count(text_of(it)) for n, it in enumerate(cells) if n != at}
        is_plural = label.of.endswith("s")
        is_likely = not label.of or ((label.is_trailing or is_plural) and len(run) > 1)
        for place, count in counts.items():
            if count and is_likely:
                places = range(max(map(len, run), default=0)) if place == at else [place]
                sums = (sum(_count(text_of(it[n])) for it in run if n < len(it)) for n in places)
                if count in (len(run), bisect(others, row)) or count in sums:
                    return Total({})
        if any(n != at and not is_blank(cells, n, it) for it, n in self._places.items()):
            return None  # It has a part number, or the like.
        if not label.of:
            return None if others and others[-1] > row else Total({}, is_doubtful=True)
        names = (heading_key(it[at]) for it in run if at < len(it))
        if is_plural and any(label.of[:-1] in it for it in names):
            return Total({})
        return Total({}, is_doubtful=True) if is_plural and label.is_trailing else None


def _count(text: str) -> int:
    return int(re.sub("[.,]", "", text)) if _COUNT.fullmatch(text) else 0


def _is_a_footer(cells: Sequence[Cell]) -> bool:
    """Some programs end with a row of labels, `Total qty,Total Weight`, and its figures below."""
    labels = (label_in(text, ()) for text in map(text_of, cells) if text)
    return all(it and not it.figure for it in labels)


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
        self._rows = dict(rows)
        self._totals = set(totals)

    def add(self, row: int, values: Values) -> None:
        """Count a row that only looked like a total."""
        self._rows[row] = values
        self._totals.remove(row)

    def verdict(self, row: int, total: Total, figures: Mapping[Column, str]) -> Verdict:
        """Say what a row that may be a name is. A figure can be a sum by chance, above all of one row."""
        added = [self._rows_added(row, total, it, figure) for it, figure in figures.items()]
        if total.as_a_name is None:
            return "total" if added and all(it is not None for it in added) else "name"
        sizes = [it or 0 for it, told in zip(added, figures.values(), strict=True) if Decimal(told)]
        sums, is_trailing = sum(it > 1 for it in sizes), total.as_a_name.is_trailing
        is_a_copy, is_known = bool(sizes) and all(sizes), total.as_a_name.of in total.of
        if sums == len(sizes) >= (1 if is_trailing or is_known else 2):
            return "total"
        is_likely = (
            (sums or is_a_copy)
            if is_trailing
            else 2 * sums > len(sizes) or (is_a_copy and is_known)
        )
        return "doubtful" if is_likely else "name"

    def _rows_added(self, row: int, total: Total, column: Column, figure: str) -> int | None:
        """Say how many rows a figure is the sum of, if it is a sum."""
        groups = [*filter(None, map(list, self._may_mean(row, total)))] or [[]]
        agreeing = (rows for rows in groups if self._sum(rows, column) == Decimal(figure))
        return max((sum(column.name in it for it in rows) for rows in agreeing), default=None)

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
