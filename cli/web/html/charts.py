"""Lay out a chart of figures by day, or a pie. Positions are percentages, so one drawing fits any screen."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, groupby
from statistics import fmean
from typing import NamedTuple

from projections.database.views import Rows, grouped

_TICKS = 6
_DAY_LABELS = 8
_LEAST_HEIGHT, _SMALL_HEIGHT = 17, 8  # In rem, as is the next.
_BADGE = 1.6  # The room for the badge at a line's end, which no other may overlap.
_TINTS = 36  # As many as screen.css has.
_A_LETTER = 0.033  # The part of a pie that has room for one letter of a label.
_LONGEST_LABEL = 6
_LETTER = re.compile(r"\w")


class Point(NamedTuple):
    x: float
    y: float
    day: int
    value: float


class Line(NamedTuple):
    name: str
    points: list[Point]
    tint: str
    label: str
    badge: float  # The height of its badge.

    @property
    def runs(self) -> list[list[Point]]:
        """Give the stretches of days on end. A line across a day with no row would invent a figure."""
        days = groupby(enumerate(self.points), key=lambda it: it[1].day - it[0])
        return [[point for _, point in run] for _, run in days]


class Chart(NamedTuple):
    lines: list[Line]  # From the one that ends highest.
    levels: list[tuple[float, str]]  # Each a height, and the value there.
    days: list[tuple[float, int]]
    height: float  # The least at which the badges fit, in rem.


class Slice(NamedTuple):
    path: str  # In a circle of radius 50 about the origin.
    tint: str
    label: str  # The name, or as little of it as fits.
    x: float
    y: float


def tint(n: int) -> str:
    """Give the CSS class of the nth player to have joined, from 0."""
    return f"p{n % _TINTS}"


def badges(names: Iterable[str]) -> dict[str, str]:
    """Give each name a label of up to three characters, no two alike: Mia, Mil, Mu."""
    letters = {name: "".join(_LETTER.findall(name)) or name[0] for name in sorted(names)}
    labels: dict[str, str] = {}
    taken: set[str] = set()
    starts = Counter(it.lower()[:2] for it in letters.values())
    placed = Counter(
        (it[:2], *at) for it in map(str.lower, letters.values()) for at in enumerate(it)
    )
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))
    for name, own in letters.items():
        start, key = own[:2], own.lower()[:2]
        alike = starts[key] > 1
        # Best is a letter that none of the names that start alike has in that place.
        telling = [it for n, it in enumerate(own) if placed[key, n, it.lower()] <= 1]
        choices = chain(
            [start + it for it in (*telling, *own[2:])] if alike and own[2:] else [start],
            (f"{own[0]}{n}" for n in numbers[own[0].lower()]),
        )
        labels[name] = next(it for it in choices if it.lower() not in taken)
        taken.add(labels[name].lower())
    return labels


def chart(rows: Rows, tint_of: Callable[[str], str], *, is_small: bool = False) -> Chart:
    """Lay out rows of day, name and value, which are in order of day. A small chart always shows 0."""
    first, last = rows[0].day, rows[-1].day
    values = [float(row.value) for row in rows] + [0] * is_small
    levels = _levels(min(values), max(values))

    def across(day: int) -> float:
        return round(100 * (day - first) / (last - first), 2) if last > first else 100

    def down(value: float) -> float:
        return round(100 * (levels[-1] - value) / (levels[-1] - levels[0]), 2)

    points = {
        name: [Point(across(it.day), down(float(it.value)), it.day, it.value) for it in own]
        for name, own in grouped(rows, "name").items()
    }
    names = sorted(points, key=lambda name: points[name][-1].y)
    height = max(_SMALL_HEIGHT if is_small else _LEAST_HEIGHT, 1.5 * _BADGE * len(names))
    heights = _spread([points[it][-1].y for it in names], 100 * _BADGE / height)
    tints, labels = _own_tints({it: str(tint_of(it)) for it in points}), badges(names)
    days = range(last, first - 1, -math.ceil((last - first + 1) / _DAY_LABELS))
    return Chart(
        [
            Line(it, points[it], tints[it], labels[it], y)
            for it, y in zip(names, heights, strict=True)
        ],
        [(down(it), _short(it)) for it in levels],
        [(across(it), it) for it in days],
        height,
    )


def pie(holders: Rows, tint_of: Callable[[str], str]) -> dict[str, Slice]:
    """Cut a pie among rows of holder and shares, clockwise from the top."""
    sizes = {it.holder: it.shares for it in holders}
    tints, labels = _own_tints({it: str(tint_of(it)) for it in sizes}), badges(sizes)

    def at(turn: float, radius: float = 50) -> tuple[float, float]:
        angle = math.tau * turn
        return round(radius * math.sin(angle), 2), round(-radius * math.cos(angle), 2)

    slices, start, whole = {}, 0.0, sum(sizes.values())
    for name, size in sizes.items():
        part = size / whole
        # The rim is drawn in halves, since an arc cannot end where it began.
        first, *rest = ("{} {}".format(*at(start + part * it)) for it in (0, 0.5, 1))
        path = f"M{'0 0L' * (part < 1)}{first}{''.join(f'A50 50 0 0 1 {it}' for it in rest)}z"
        room = min(part / _A_LETTER, _LONGEST_LABEL)
        label = next(it for it in (name, labels[name], "") if len(it) <= room)
        slices[name] = Slice(
            path, tints[name], label, *at(start + part / 2, 40 * (1 - part) ** 0.6)
        )
        start += part
    return slices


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


def _own_tints(wanted: dict[str, str]) -> dict[str, str]:
    """Give a spare colour to a line whose own is taken, as by a player's second character."""
    spare = (it for it in map(tint, reversed(range(_TINTS))) if it not in wanted.values())
    given: dict[str, str] = {}
    for name, own in wanted.items():
        given[name] = next(spare, own) if own in given.values() else own
    return given


def _spread(ends: list[float], gap: float) -> list[float]:
    """Move rising heights as little as will part them by a gap, and keep them in the chart."""
    # With the gaps taken out, crowded badges share one height: the mean of what they want.
    crowds: list[list[float]] = []
    for n, end in enumerate(ends):
        crowds.append([end - n * gap])
        while len(crowds) > 1 and fmean(crowds[-2]) > fmean(crowds[-1]):
            crowds[-2:] = [crowds[-2] + crowds[-1]]
    lowest = 100 - gap * (len(ends) - 1)
    shared = (it for crowd in crowds for it in [min(max(fmean(crowd), 0), lowest)] * len(crowd))
    return [round(it + n * gap, 2) for n, it in enumerate(shared)]
