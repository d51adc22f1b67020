"""Dates and times, as people type them and as spreadsheets save them."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

ORDERS = ("dmy", "mdy")
NO_YEAR = 4  # Stands for a year that was not written. It has a 29 February.
_MONTHS = "january february march april may june july august september october november december"
_NOISE = re.compile(
    r"""(?:t|\s|,)\s*\d{1,2}:\d\d.*$           # The time of day.
      | \b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]* | (?<=\d)(?:st|nd|rd|th)\b | \b(?:of|the)\b""",
    re.VERBOSE,
)
_TIME = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?\s*(?:([ap])\.?m)?")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKDAY = re.compile(rf"\b({'|'.join(it[:3] for it in _WEEKDAYS)})")
# A spreadsheet counts days from here, and shows the count when a cell loses its format.
_EPOCH, _SERIALS = date(1899, 12, 30), range(30_000, 80_000)
_AGO = {"today": 0, "yesterday": 1}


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


def weekday_in(text: str) -> int | None:
    found = _WEEKDAY.search(text[:100].lower())
    return weekday_called(found[1]) if found else None


def time_in(text: str) -> tuple[int, int, int] | None:
    """Give the time of day that follows a date, as hours, minutes and seconds."""
    if (found := _TIME.search(text[:100].lower())) is None:
        return None
    hours, minutes, seconds = (int(it or 0) for it in found.groups()[:3])
    return (hours % 12 + 12 * (found[4] == "p") if found[4] else hours), minutes, seconds


def in_words(when: date) -> str:
    return f"{_WEEKDAYS[when.weekday()].title()} {when.day} {_MONTHS.split()[when.month - 1].title()} {when.year}"


def exact_date(text: str) -> date | None:
    """Read 2026-03-14, today or yesterday."""
    if (ago := _AGO.get(text.strip().lower())) is not None:
        return datetime.now().astimezone().date() - timedelta(ago)
    with suppress(ValueError):
        return date.fromisoformat(text.strip())
    return None


def last_weekday(text: str) -> date | None:
    """Give the latest date, up to today, that falls on a weekday."""
    weekday, now = weekday_called(text.strip().lower()), datetime.now().astimezone().date()
    return None if weekday is None else now - timedelta((now.weekday() - weekday) % 7)


def weekday_called(said: str) -> int | None:
    return next(
        (n for n, it in enumerate(_WEEKDAYS) if len(said) >= 3 and it.startswith(said)), None
    )
