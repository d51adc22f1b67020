"""Put the rows of a log in order of play, whichever way up it was written."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from cli.app.imports.sheets.sheet import Row

_OPENS = re.compile(r"\s*(brickledger\s+)?day\s+open\b", re.IGNORECASE)
_SETTLES = re.compile(r"\s*(brickledger\s+)?settle\b", re.IGNORECASE)
_DATED = re.compile(r'--date[ ="]+(\d{4}-\d\d-\d\d)')
_TIMES = ("day", "date")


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
