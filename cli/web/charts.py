"""Lay out a chart of figures by day. Positions are percentages, so one drawing fits any screen."""

import math
from itertools import count
from typing import NamedTuple

from projections.pages.rows import Rows, grouped

_TICKS = 6
_DAY_LABELS = 8
_BADGE = 9.5  # The height of the badge at a line's end, which no other may overlap.


class Point(NamedTuple):
    x: float
    y: float
    day: int
    value: float


class Line(NamedTuple):
    name: str
    points: list[Point]
    badge: float | None = None  # The height of its badge, if there is room for one.


class Chart(NamedTuple):
    lines: list[Line]
    levels: list[tuple[float, str]]  # Each a height, and the value there.
    days: list[tuple[float, int]]


def chart(rows: Rows) -> Chart:
    """Lay out rows of day, name and value, which are in order of day."""
    first, last = rows[0].day, rows[-1].day
    values = [float(row.value) for row in rows]
    levels = _levels(min(values), max(values))

    def across(day: int) -> float:
        return round(100 * (day - first) / (last - first), 2) if last > first else 100

    def down(value: float) -> float:
        return round(100 * (levels[-1] - value) / (levels[-1] - levels[0]), 2)

    lines = [
        Line(name, [Point(across(it.day), down(float(it.value)), it.day, it.value) for it in own])
        for name, own in grouped(rows, "name").items()
    ]
    days = range(last, first - 1, -math.ceil((last - first + 1) / _DAY_LABELS))
    return Chart(
        _with_badges(lines),
        [(down(it), _short(it)) for it in levels],
        [(across(it), it) for it in days],
    )


def _levels(lowest: float, highest: float) -> list[float]:
    """Give round values that span a range."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(it for it in steps if it * _TICKS >= highest - lowest)
    bottom = math.floor(lowest / step)
    return [n * step for n in range(bottom, max(math.ceil(highest / step), bottom + 1) + 1)]


def _short(value: float) -> str:
    """Write a value in the little room beside a chart: 500, 20k, 1.5M."""
    for unit, size in (("T", 10**12), ("B", 10**9), ("M", 10**6), ("k", 10**3)):
        if abs(value) >= size:
            return f"{value / size:g}{unit}"
    return f"{value:g}"


def _with_badges(lines: list[Line]) -> list[Line]:
    """Put a badge by the end of each of the highest lines, pushing close ones apart."""
    lines = sorted(lines, key=lambda line: line.points[-1].y)
    shown = lines[: int(100 / _BADGE) + 1]
    above = -_BADGE
    for n, line in enumerate(shown):
        lowest = 100 - _BADGE * (len(shown) - 1 - n)
        above = min(max(line.points[-1].y, above + _BADGE), lowest)
        lines[n] = line._replace(badge=round(above, 2))
    return lines
