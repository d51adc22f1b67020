"""Columns: what a kind of spreadsheet expects, and how its header row is found."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple

from cli.app.imports.sheets.grids import Cell, Grid
from ledger.base.errors import NotUnderstoodError
from ledger.base.wording import listed

Holds = Literal["name", "text", "code", "whole", "amount", "percent", "yes", "date"]

_ROWS_SEARCHED = 100
_LONGEST_HEADING = 30
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
# Asides that make an amount another figure: Points (per day), Money (thousands).
_SCALED = re.compile(
    r"[(\[].*(\b(per|each|k|cents|pence|hundreds|thousands|millions)\b|000|/\s*day)", re.IGNORECASE
)


class Column(NamedTuple):
    """A column that is understood. `also` lists the other headings that it goes by."""

    name: str
    holds: Holds
    also: tuple[str, ...] = ()
    required: bool = False
    may_be_empty: bool = False  # In some rows, though the column is required.
    is_rare: bool = False  # A heading that is merely like it is not taken for a slip.
    per: str = ""  # Its figure counts once for each value in this other column.
    is_a_count: bool = False  # Of a whole number: it is how many, and not a property such as age.
    is_a_line: bool = False  # Of text: it is a command, which may have an amount anywhere in it.

    @property
    def adds_up(self) -> bool:
        return self.holds == "amount" or self.is_a_count


class NoHeaderError(NotUnderstoodError):
    """No row has all the headings that are required."""


class Header(NamedTuple):
    """A grid's header row: where each column stands, and the headings that mean nothing."""

    row: int
    places: dict[Column, int]
    ignored: dict[int, str]


def heading_key(heading: Cell) -> str:
    """Give the form in which headings are matched: only letters and digits, in one case."""
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKC", str(heading)).casefold())


def fit(grid: Grid, columns: Sequence[Column]) -> int:
    """Say how well the likeliest header row fits. Below zero, it lacks a required column."""
    return _best_row(grid, columns)[0]


def find_header(grid: Grid, columns: Sequence[Column], what: str, template: str) -> Header:
    _, number = _best_row(grid, columns)
    cells = grid.rows.get(number, [])
    claims = _claims(cells, columns)
    headings = [" ".join(str(cell).split()) for cell in cells]
    if missing := [it.name for it in columns if it.required and it not in claims]:
        found = f" Row {number} has {listed(filter(None, headings[:12]))}." if claims else ""
        raise NoHeaderError(
            f"{what} has no column headed {listed(missing, 'or')}.{found}",
            f"It needs a row of headings, as in the file that `{template}` writes.",
        )
    for column, places in claims.items():
        if len(places) > 1:
            raise NotUnderstoodError(
                f"Row {number} of {what} has more than one column for {column.name}: "
                f"{listed(headings[place] for place in places)}.",
                "Rename or remove all but one.",
            )
    places_of = {column: place for column, (place,) in claims.items()}
    ignored = {at: it for at, it in enumerate(headings) if it and at not in places_of.values()}
    _must_be_one_table(grid, number, columns, what)
    _must_not_be_misspelt(ignored.values(), [it for it in columns if it not in claims], number)
    return Header(number, places_of, ignored)


def _best_row(grid: Grid, columns: Sequence[Column]) -> tuple[int, int]:
    required = {column for column in columns if column.required}
    best = (-len(columns) - 1, 0)
    for number, cells in islice(grid.rows.items(), _ROWS_SEARCHED):
        claims = _claims(cells, columns)
        score = len(claims) - (0 if claims and required <= claims.keys() else len(columns) + 1)
        best = (score, number) if score > best[0] else best
    return best


def _claims(cells: Sequence[Cell], columns: Sequence[Column]) -> dict[Column, list[int]]:
    """Give the places of each column. Its own name beats one with an aside, or another name."""
    exact = [heading_key(cell) for cell in cells]
    loose = [heading_key(_ASIDE.sub("", str(cell)[:100])) for cell in cells]
    unscaled = [
        "" if _SCALED.search(str(it)[:100]) else key for it, key in zip(cells, loose, strict=True)
    ]
    claims: dict[Column, list[int]] = {}
    for column in columns:
        name, others = heading_key(column.name), {heading_key(it) for it in column.also}
        bare = unscaled if column.holds == "amount" else loose
        for keys, wanted in ((exact, {name}), (bare, {name}), (bare, others)):
            if places := [place for place, key in enumerate(keys) if key in wanted]:
                claims[column] = places
                break
    return claims


def _must_be_one_table(grid: Grid, header: int, columns: Sequence[Column], what: str) -> None:
    """A table above would pass for titles, and one below be read under the wrong headings."""
    known = {heading_key(name) for column in columns for name in (column.name, *column.also)}
    required = {column for column in columns if column.required}
    own = _claims(grid.rows[header], columns)
    is_known = cache(lambda cell: len(str(cell)) <= _LONGEST_HEADING and heading_key(cell) in known)
    for number, cells in grid.rows.items():
        if number == header - 1 or sum(map(is_known, cells)) < 2:
            continue  # Headings may be grouped under a row of their own.
        claims = _claims(cells, columns)
        is_headings = 2 * len(claims) > sum(bool(str(cell).strip()) for cell in cells)
        if is_headings and required <= claims.keys() and claims != own:
            raise NotUnderstoodError(
                f"Rows {min(number, header)} and {max(number, header)} of {what} "
                "start tables with different headings.",
                "Join them under one row of headings, or give each its own file or sheet.",
            )


def _must_not_be_misspelt(ignored: Iterable[str], absent: list[Column], row: int) -> None:
    """Refuse to pass over `pionts`, which would leave every player with none."""
    names = {heading_key(column.name): column.name for column in absent if not column.is_rare}
    for heading in ignored:
        if close := difflib.get_close_matches(heading_key(heading), names, n=1, cutoff=0.8):
            raise NotUnderstoodError(
                f'Row {row}, column "{heading}": did you mean {names[close[0]]}?',
                "Give it that heading, or one less like it if it is to be left out.",
            )
