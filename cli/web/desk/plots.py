"""Choose a chart for a query's result: lines if it goes by day, and otherwise bars."""

import math
from decimal import Decimal
from typing import NamedTuple

from cli.app.general.text import cell_text
from ledger.base.answers import Table
from ledger.base.errors import NotUnderstoodError

_MOST_LINES, _MOST_BARS = 12, 100


class Sample(NamedTuple):
    day: int
    name: str
    value: Decimal


class Bar(NamedTuple):
    label: str
    value: Decimal
    start: float  # This and the length are percentages.
    length: float


class Plot(NamedTuple):
    title: str
    points: list[Sample]
    bars: list[Bar]
    figures: list[str]  # The columns that could be drawn.


def plot(table: Table, of: str | None = None, by: str | None = None) -> Plot:
    """Draw the column `of`, for each value of the column `by`. Either is chosen if it is not given."""
    columns = list(zip(*table.rows, strict=True))
    numeric = [n for n, it in enumerate(columns) if _are_numbers(it)]
    worded = [n for n in range(len(columns)) if n not in numeric]
    day = next((n for n in numeric if table.columns[n] == "day"), None)
    values = [n for n in numeric if n != day and table.columns[n] != "entry"] or numeric[-1:]
    if not values:
        raise NotUnderstoodError(
            "A chart needs a column of numbers.",
            "With a column called day it draws lines, and otherwise bars.",
        )
    figures = [table.columns[n] for n in numeric]
    values = [n for n in numeric if table.columns[n] == of] or values
    worded = [n for n, it in enumerate(table.columns) if it == by] or worded
    if (
        day is not None
        and day not in (*values, *worded)
        and (points := _points(table, day, worded, values))
    ):
        return Plot(table.columns[values[0]] if worded else "By day", points, [], figures)
    labels = worded or [n for n in numeric if n != values[-1]][:1]
    value = next((n for n in values if n not in labels), values[-1])
    return Plot(table.columns[value], [], _bars(table, labels, value), figures)


def _are_numbers(column: tuple[object, ...]) -> bool:
    given = [it for it in column if it is not None]
    return any(map(_is_number, given)) and all(type(it) in (int, float, Decimal) for it in given)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and math.isfinite(value)


def _exact(value: object) -> Decimal:
    return Decimal(str(value))


def _points(table: Table, day: int, worded: list[int], values: list[int]) -> list[Sample]:
    """Give a line for each name in the first column of words, or else for each column of numbers."""
    points = [
        Sample(
            row[day],
            (cell_text(row[worded[0]]) if worded else "") or table.columns[n] or "-",
            _exact(row[n]),
        )
        for row in table.rows
        for n in (values[:1] if worded else values)
        if isinstance(row[day], int) and _is_number(row[n])
    ]
    has_one_a_day = len({it[:2] for it in points}) == len(points)
    return (
        sorted(points) if has_one_a_day and len({it.name for it in points}) <= _MOST_LINES else []
    )


def _bars(table: Table, labels: list[int], value: int) -> list[Bar]:
    rows = [row for row in table.rows if _is_number(row[value])]
    if len(rows) > _MOST_BARS:
        raise NotUnderstoodError(
            f"{len(rows):,} rows are too many for a chart.",
            f"Group them, or add LIMIT {_MOST_BARS}.",
        )
    figures = [_exact(row[value]) for row in rows]
    lowest = min(*figures, Decimal(0))
    span = max(*figures, Decimal(0)) - lowest or 1
    return [
        Bar(
            " · ".join(cell_text(row[n]) for n in labels),
            it,
            round(float(100 * (min(it, Decimal(0)) - lowest) / span), 2),
            round(float(100 * abs(it) / span), 2),
        )
        for row, it in zip(rows, figures, strict=True)
    ]
