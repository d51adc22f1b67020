"""Dates as people write them: 2026-03-14, 14/3/26, Saturday 14th March 2026, Mar 14."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from ledger.errors import NotUnderstoodError

ORDERS = ("dmy", "mdy")
NO_YEAR = 4  # Stands for a year that was not written. It has a 29 February.

_MONTHS = "january february march april may june july august september october november december"
_NOISE = re.compile(
    r"""(?:t|\s|,)\s*\d{1,2}:\d\d.*$           # The time of day.
      | \b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]* | (?<=\d)(?:st|nd|rd|th)\b | \b(?:of|the)\b""",
    re.VERBOSE,
)
_TIME = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?\s*(?:([ap])\.?m)?")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY = re.compile(rf"\b({'|'.join(_WEEKDAYS)})")
_DOTTED = re.compile(r"\d\. ?\d\d?\.")
# A spreadsheet counts days from here, and shows the count when a cell loses its format.
_EPOCH, _SERIALS = date(1899, 12, 30), range(30_000, 80_000)


def readings(text: str) -> dict[str, date]:
    """Give what a text means with the day first, and with the month first."""
    bare = _NOISE.sub("", text[:100].lower()).strip()
    if (serial := re.fullmatch(r"(\d{5})(?:[.,]\d*)?", bare)) and int(serial[1]) in _SERIALS:
        return dict.fromkeys(ORDERS, _EPOCH + timedelta(int(serial[1])))
    compact = re.fullmatch(r"(\d{4})(\d\d)(\d\d)(?:t\d+z?)?", bare)
    parts = list(compact.groups()) if compact else re.findall(r"\d+|[a-z]+", bare)
    if len(parts) == 2 and not re.fullmatch(r"\d+[.,]\d+", bare):  # 14.1 may have been 14.10.
        parts.append(f"{NO_YEAR:04}")
    if len(parts) != 3:
        return {}
    first, second, third = parts
    if len(first) == 4 and first.isdecimal():
        orders = dict.fromkeys(ORDERS, (first, second, third))
    else:
        orders = {"dmy": (third, second, first), "mdy": (third, first, second)}
    found = {order: day for order, ymd in orders.items() if (day := _date(*ymd))}
    if found and not "".join(parts).isdecimal():  # A month in words says nothing of the order.
        return dict.fromkeys(ORDERS, next(iter(found.values())))
    return found


def _date(year: str, month: str, day: str) -> date | None:
    named = (n for n, name in enumerate(_MONTHS.split(), 1) if month[2:] and name.startswith(month))
    with suppress(ValueError, OverflowError):
        if len(year) in (2, 4):
            century = 2000 if len(year) == 2 else 0
            return date(century + int(year), next(named, 0) or int(month), int(day))
    return None


class Dates:
    """Reads the dates of one file. Those that are plain settle those that are not."""

    def __init__(self, texts: Iterable[str], told: str | None) -> None:
        each = (readings(text) for text in set(texts))
        shown = {order for meanings in each if len(meanings) == 1 for order in meanings}
        self._order = told or (min(shown) if len(shown) == 1 else None)

    def read(self, text: str) -> date:
        meanings = readings(text)
        if self._order in meanings:
            return meanings[self._order]
        if self._order or not meanings:
            raise NotUnderstoodError(
                f'"{text[:40]}" is not a date.', "Write it as 2026-03-14, or as 14 March."
            )
        if len(set(meanings.values())) == 1:
            return next(iter(meanings.values()))
        if _DOTTED.search(text):  # Where dates have dots, the day comes first.
            return meanings["dmy"]
        dmy, mdy = (
            f"{it.day} {it:%B}" if it.year == NO_YEAR else it
            for it in map(meanings.__getitem__, ORDERS)
        )
        raise NotUnderstoodError(
            f'"{text}" could have the day or the month first, so it is ambiguous.',
            f"Add --dates dmy if it means {dmy}, or --dates mdy for {mdy}.",
        )


def weekday_in(text: str) -> int | None:
    found = _WEEKDAY.search(text[:100].lower())
    return _WEEKDAYS.index(found[1]) if found else None


def time_in(text: str) -> tuple[int, int, int] | None:
    """Give the time of day that follows a date, as hours, minutes and seconds."""
    if (found := _TIME.search(text[:100].lower())) is None:
        return None
    hours, minutes, seconds = (int(it or 0) for it in found.groups()[:3])
    return (hours % 12 + 12 * (found[4] == "p") if found[4] else hours), minutes, seconds
