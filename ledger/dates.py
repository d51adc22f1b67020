"""Find a day of play by its date, its weekday or `yesterday`. The clock changes no figure."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta

from ledger.days import Day, day_numbered, today
from ledger.entries import read_fields
from ledger.errors import NotUnderstoodError
from ledger.forms import WhichDay
from ledger.history import Lines
from ledger.places import anchor
from ledger.state import State
from ledger.wording import listed

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_AGO = {"today": 0, "yesterday": 1}


def date_of(log: Lines, day: Day) -> date:
    """Give the date that a day was given, or else the one on which it was opened."""
    if day.date:
        return date.fromisoformat(day.date)
    first = anchor(
        day.opened
    )  # For a day that was split off, this is the entry that it began with.
    recorded_at = read_fields(next(log.lines(first - 1, first)))["recorded_at"]
    return datetime.fromisoformat(recorded_at).astimezone().date()


def in_words(when: date) -> str:
    return f"{_WEEKDAYS[when.weekday()].title()} {when.day} {_MONTHS[when.month - 1].title()} {when.year}"


def day_number(state: State, log: Lines, which: WhichDay) -> int:
    """A weekday means the last date of play that fell on it, and a date with no year likewise."""
    if isinstance(which, int):
        return which
    fits = _test_for(which)
    found: list[tuple[int, date]] = []
    for number, when in _newest_first(state, log):
        if fits(when) and (not found or when == found[0][1]):
            found.append((number, when))
        elif found:
            break
    if len(found) > 1:
        days = listed(number for number, _ in reversed(found))
        raise NotUnderstoodError(
            f"Days {days} were on {in_words(found[0][1])}.", "Give the day's number."
        )
    if not found:
        last = next(_newest_first(state, log), None)
        hint = f" The last was day {last[0]}, on {in_words(last[1])}." if last else ""
        raise NotUnderstoodError(f'No day was played on "{which}".{hint}', "Give the day's number.")
    return found[0][0]


def _newest_first(state: State, log: Lines) -> Iterator[tuple[int, date]]:
    days = (day_numbered(state, number) for number in range(today(state).number, 0, -1))
    return ((it.number, date_of(log, it)) for it in days if it)


def _test_for(text: str) -> Callable[[date], bool]:
    said = re.sub(r"^(last|on) +", "", text.strip().lower())
    if exact := exact_date(said):
        return exact.__eq__
    if (weekday := _among(_WEEKDAYS, said)) is not None:
        return lambda when: when.weekday() == weekday
    parts = re.fullmatch(
        r"(?:(\d\d?)\w*\s+)?([a-z]+)(?:\s+(\d\d?)(?:st|nd|rd|th)?)?(?:,?\s+(\d{4}))?", said
    )
    if (
        parts
        and bool(parts[1]) != bool(parts[3])
        and (month := _among(_MONTHS, parts[2])) is not None
    ):
        wanted = int(parts[1] or parts[3]), month + 1
        return lambda when: (when.day, when.month) == wanted and parts[4] in (None, str(when.year))
    raise NotUnderstoodError(
        f'"{text[:40]}" is not a day.',
        "Give its number, a date such as 2026-03-14 or 14 March, a weekday, or yesterday.",
    )


def exact_date(text: str) -> date | None:
    """Read 2026-03-14, today or yesterday."""
    if (ago := _AGO.get(text.strip().lower())) is not None:
        return datetime.now().astimezone().date() - timedelta(ago)
    with suppress(ValueError):
        return date.fromisoformat(text.strip())
    return None


def last_weekday(text: str) -> date | None:
    """Give the latest date, up to today, that falls on a weekday."""
    weekday, now = _among(_WEEKDAYS, text.strip().lower()), datetime.now().astimezone().date()
    return None if weekday is None else now - timedelta((now.weekday() - weekday) % 7)


def _among(names: tuple[str, ...], said: str) -> int | None:
    return next((n for n, it in enumerate(names) if len(said) >= 3 and it.startswith(said)), None)
