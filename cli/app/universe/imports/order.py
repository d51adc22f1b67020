"""Put the rows of a log in order of play, and give a year to each date that has none.

The order of the rows shows where a year ends. Which year it is comes from a date that has one,
else from the dates that the campaign knows, else from the clock.
"""

import re
from calendar import isleap
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import groupby, pairwise
from typing import NamedTuple

from cli.app.imports.sheets.sheet import Row
from ledger.base.dates import NO_YEAR, exact_date, in_words
from ledger.base.errors import NotUnderstoodError

_OPENS = re.compile(r"\s*(brickledger\s+)?day\s+open\b", re.IGNORECASE)
_SETTLES = re.compile(r"\s*(brickledger\s+)?settle\b", re.IGNORECASE)
_DATED = re.compile(r'--date[ ="]+(\d{4}-\d\d-\d\d)')
_TIMES = ("day", "date")
_YEAR = 366
_STRAY = 62  # Days by which a row may be out of order.
_YEARS_SEARCHED = 30


class Order(NamedTuple):
    rows: list[Row]
    note: str | None = None


class _Run(NamedTuple):
    """Rows of one day that stand together."""

    when: str
    rows: list[Row]


def orders(rows: list[Row]) -> Iterator[Order]:
    """Give the orders that the rows may be meant in, the likeliest first."""
    column = next((it for it in _TIMES if any(_when(row, it) for row in rows)), "date")
    runs = _runs(rows, column)
    times = [it.when for it in runs if it.when]
    backwards = Order(
        _reversed(rows), "The rows are newest first, so they were read from the bottom up."
    )
    if times == sorted(times):
        if len(times) == 1 and _by_the_clock(backwards.rows):
            yield backwards
        yield Order(rows)
        if len(times) < 2 and _runs_forwards(backwards.rows) > _runs_forwards(rows):
            yield backwards
        return
    late = next(b for a, b in pairwise(runs) if b.when < a.when).rows[0].number
    by_time = Order(
        _sorted(runs),
        f"Row {late} is earlier than the one above it, so the rows were put in order of {column}.",
    )
    days = [it.rows for it in _runs(backwards.rows, column)]
    lean = sum(map(_runs_forwards, days)) - sum(_runs_forwards(it.rows) for it in runs)
    if times != sorted(times, reverse=True) or lean < 0:
        yield by_time
    else:
        yield from (backwards, by_time)


def _when(row: Row, column: str) -> str:
    """Give text that sorts by day or by date, or none if the row does not say."""
    if column == "day":
        return row.cells["day"].zfill(20) if "day" in row.cells else ""
    return date_in(row)


def date_in(row: Row) -> str:
    if "date" not in row.cells and opens_a_day(row):
        typed = _DATED.search(f"{row.cells['command']} {row.cells.get('options', '')}")
        return typed[1] if typed else ""
    return row.cells.get("date", "")


def _runs(rows: Sequence[Row], column: str) -> list[_Run]:
    when, timed = "", []
    for row in rows:
        timed.append((when := _when(row, column) or when, row))
    return [_Run(it, [row for _, row in run]) for it, run in groupby(timed, lambda it: it[0])]


def _reversed(rows: Sequence[Row]) -> list[Row]:
    """An empty date repeats the one above, unless the top row has none, and so they stand below."""
    filled, above = [], dict[str, str]()
    repeats = any(it in rows[0].cells for it in _TIMES) if rows else False
    for row in rows:
        above |= {it: row.cells[it] for it in _TIMES if repeats and it in row.cells}
        filled.append(row._replace(cells=above | row.cells))
    return filled[::-1]


def _sorted(runs: list[_Run]) -> list[Row]:
    """A day's rows keep their order, but any that strayed come between its opening and its end."""
    rows = []
    for _, same in groupby(sorted(runs, key=lambda it: it.when), lambda it: it.when):
        day = [it.rows for it in same]
        whole = [row for run in day for row in run]
        if len(day) > 1 and sum(map(opens_a_day, whole)) < 2 and sum(map(_settles, whole)) < 2:
            first = next(
                (run[: n + 1] for run in day for n, it in enumerate(run) if opens_a_day(it)), []
            )
            last = next((run[n:] for run in day for n, it in enumerate(run) if _settles(it)), [])
            last = [] if any(map(opens_a_day, last)) else last
            placed = {it.number for it in (*first, *last)}
            whole = [*first, *(it for it in whole if it.number not in placed), *last]
        rows += whole
    return rows


def _runs_forwards(rows: Sequence[Row]) -> int:
    """Count the signs that a day is written from its start to its end."""
    bounds = [it for it in rows if opens_a_day(it) or _settles(it)]
    if len(rows) < 2 or not bounds:
        return _by_the_clock(rows)
    is_whole = opens_a_day(bounds[0]) and _settles(bounds[-1])
    return opens_a_day(rows[0]) + _settles(rows[-1]) + is_whole


def _by_the_clock(rows: Sequence[Row]) -> bool:
    """Say whether the rows all have times of day, which rise."""
    times = [it.time for it in rows if it.time]
    return 1 < len(times) == len(rows) and times == sorted(times) and times[0] != times[-1]


def opens_a_day(row: Row) -> bool:
    return bool(_OPENS.match(row.cells["command"]))


def _settles(row: Row) -> bool:
    return bool(_SETTLES.match(row.cells["command"]))


class Acquaintance(NamedTuple):
    """How well the campaign knows a log, if it is read as of one year."""

    rows: int  # That were imported before.
    dates: int


class _Dated(NamedTuple):
    """Rows that stand together, with one date."""

    when: date  # As it was written.
    rows: list[Row]

    @property
    def has_a_year(self) -> bool:
        return self.when.year != NO_YEAR

    def in_year(self, year: int) -> date | None:
        """Give none for a year with no such date, or in which it is another weekday."""
        if self.has_a_year:
            return self.when
        with suppress(ValueError):
            when = self.when.replace(year=year)
            if all(it.weekday in (None, when.weekday()) for it in self.rows):
                return when
        return None

    def __str__(self) -> str:
        return f"{self.when.day} {self.when:%B} in row {self.rows[0].number}"


def lacks_a_year(row: Row) -> bool:
    return row.cells.get("date", "").startswith(f"{NO_YEAR:04}-")


class Years:
    """The dates of a log, in the order that they were written."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        dated = ((when, row) for row in rows if (when := exact_date(date_in(row))))
        self._dates = [
            _Dated(when, [row for _, row in same])
            for when, same in groupby(dated, lambda it: it[0])
        ]
        self._turns = list(_turns(self._dates))
        told = next((n for n, it in enumerate(self._dates) if it.has_a_year), None)
        self._is_told = told is not None
        self._likeliest = (
            self._latest_year()
            if told is None
            else self._dates[told].when.year - sum(self._turns[:told])
        )
        pairs = zip(self._dates, self._years(self._likeliest), strict=True)
        self._guesses = [f"{year:04}-{it.when:%m-%d}" for it, year in pairs]

    def guessed(self) -> list[Row]:
        """Give the rows with years that will do to sort them by."""
        pairs = zip(self._dates, self._guesses, strict=True)
        dates = {row.number: new for it, new in pairs if not it.has_a_year for row in it.rows}
        return [_with_date(it, dates.get(it.number)) for it in self._rows]

    def settled(
        self, rows: Sequence[Row], known: Callable[[Sequence[Row]], Acquaintance], *, is_bound: bool
    ) -> tuple[list[Row], str]:
        """Put the true years in place of the guesses, and give a note of them.

        A log `is_bound` if its rows can only be of days that the campaign has.
        """
        first, why = self._first_year(lambda year: known(self._moved(rows, year)), is_bound)
        taken = []
        for it, year in zip(self._dates, self._years(first), strict=True):
            if (when := it.in_year(year)) is None:
                is_leap_day = (it.when.month, it.when.day) == (2, 29) and not isleap(year)
                raise NotUnderstoodError(
                    f"{it} has no year, and in {year} "
                    + ("there is no such date." if is_leap_day else "it is another weekday."),
                    "Mend the date, or write its year, as 14 March 2026.",
                )
            taken += [] if it.has_a_year else [when]
        span = " to ".join(map(in_words, dict.fromkeys((min(taken), max(taken)))))
        return self._moved(rows, first), (
            f"Dates with no year were taken as {span}{why}. "
            "If another year is meant, write it with the first date."
        )

    def _first_year(self, known: Callable[[int], Acquaintance], is_bound: bool) -> tuple[int, str]:
        latest = self._likeliest
        years = [] if self._dates[0].has_a_year else range(latest + 1, latest - _YEARS_SEARCHED, -1)
        met = {year: known(year) for year in years if self._is_possible(year)}
        best = max((year for year in met if any(met[year])), key=met.__getitem__, default=None)
        if self._is_told:
            if best and latest in met and met[best].rows > met[latest].rows:
                raise self._either(latest, best)
            return latest, ", to match the other dates"
        recent = next((it for it in (latest, latest - 1) if it in met), None)
        if best is None:
            return recent or latest, ""
        if recent and best < recent and not (met[best].rows or is_bound):
            raise self._either(recent, best)
        return best, ", to match the campaign"

    def _either(self, likely: int, known: int) -> NotUnderstoodError:
        return NotUnderstoodError(
            f"{self._dates[0]} has no year. It could be {likely}, or else {known}, "
            "when the campaign has play on the same dates.",
            "Write the year with that date, as 14 March 2026.",
        )

    def _latest_year(self) -> int:
        """Give the latest first year that leaves no date in the future, in any time zone."""
        now = _today() + timedelta(1)
        turns, last = max(zip(self._years(0), (it.when for it in self._dates), strict=True))
        return now.year - turns - (last > now.replace(year=NO_YEAR))

    def _years(self, year: int) -> Iterator[int]:
        for it, turn in zip(self._dates, (0, *self._turns), strict=True):
            yield (year := it.when.year if it.has_a_year else year + turn)

    def _is_possible(self, first: int) -> bool:
        return all(map(_Dated.in_year, self._dates, self._years(first)))

    def _moved(self, rows: Sequence[Row], first: int) -> list[Row]:
        dates = map(_Dated.in_year, self._dates, self._years(first))
        true = dict(zip(self._guesses, map(str, dates), strict=True))
        return [_with_date(it, true.get(it.cells.get("date", ""))) for it in rows]


def _today() -> date:
    return datetime.now().astimezone().date()


def _with_date(row: Row, when: str | None) -> Row:
    return row._replace(cells=row.cells | {"date": when}) if when else row


def _turns(dates: Sequence[_Dated]) -> Iterator[int]:
    """Give the change of year from each date to the next: 1 over New Year, and -1 back over it."""
    gaps = [
        (b.when.replace(year=NO_YEAR) - a.when.replace(year=NO_YEAR)).days
        for a, b in pairwise(dates)
    ]
    nearest = [(gap + _YEAR // 2) % _YEAR - _YEAR // 2 for gap in gaps]
    # The file runs forwards or backwards as its short steps do, or else as those within a year do.
    votes = [it for it in nearest if abs(it) <= _STRAY], [it for it in gaps if it in nearest]
    lean = next(filter(None, (sum((it > 0) - (it < 0) for it in each) for each in votes)), 1)
    for (before, after), gap, near in zip(pairwise(dates), gaps, nearest, strict=True):
        step = near if abs(near) <= _STRAY else gap % (_YEAR if lean > 0 else -_YEAR)
        if step != gap and abs(step) > _YEAR // 2 and not (before.has_a_year and after.has_a_year):
            lacking, other = (before, after) if after.has_a_year else (after, before)
            raise NotUnderstoodError(
                f"{lacking} has no year, and is far from {other}. "
                "It could be out of order, or of another year.",
                "Write the year with both dates, as 14 March 2026.",
            )
        yield (step - gap) // _YEAR
