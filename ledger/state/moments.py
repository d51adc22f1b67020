"""Moments: the two ways of looking back that every report takes, and finding a day by its date."""

import re
from collections.abc import Callable, Iterator
from datetime import date, datetime

from ledger.base.dates import NO_YEAR, exact_date, in_words, readings, weekday_called
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Form, Notation, WhichDay, form, option
from ledger.base.wording import listed
from ledger.general.days import Day, day_numbered, today
from ledger.log.entries import Seal, read_fields
from ledger.log.history import Lines
from ledger.log.places import anchor
from ledger.state.fold import state_as_of
from ledger.state.records import State
from ledger.store.snapshots import Snapshots


def date_of(log: Lines, day: Day) -> date:
    """Give the date that a day was given, or else the one on which it was opened."""
    if day.date:
        return date.fromisoformat(day.date)
    first = anchor(
        day.opened
    )  # For a day that was split off, this is the entry that it began with.
    recorded_at = read_fields(next(log.lines(first - 1, first)))["recorded_at"]
    return datetime.fromisoformat(recorded_at).astimezone().date()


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
    if (weekday := weekday_called(said)) is not None:
        return lambda when: when.weekday() == weekday
    # With its month in figures, a date could be read in either order.
    if re.search("[a-z]{3}", said) and len(meant := {*readings(said).values()}) == 1:
        wanted = meant.pop()
        return lambda when: wanted in (when, when.replace(year=NO_YEAR))
    raise NotUnderstoodError(
        f'"{text[:40]}" is not a day.',
        "Give its number, a date such as 2026-03-14 or 14 March, a weekday, or yesterday.",
    )


@form("", example="")
class Moment(Form):
    """A day of play, and the entry up to which the ledger's knowledge of it counts."""

    day: WhichDay | None = option(
        "As at the end of this day: its number, date or weekday.", default=None, metavar="DAY"
    )
    known_at: int | None = option(
        "As the ledger stood after this entry.", default=None, notation=Notation.ENTRY
    )


NOW = Moment()


def states_at(snapshots: Snapshots, log: Lines, head: Seal, moment: Moment) -> tuple[State, State]:
    """Give the state at a moment, and the latest one known then, which has the current names."""
    known, day = known_at(snapshots, log, head, moment)
    next_day = None if day is None else day_numbered(known, day + 1)
    if next_day is None:
        return known, known
    return state_as_of(snapshots, log, moment.known_at or head.entry, next_day.opened), known


def known_at(
    snapshots: Snapshots, log: Lines, head: Seal, moment: Moment
) -> tuple[State, int | None]:
    """Give the latest state known at a moment and its day's number, having checked both."""
    entry = head.entry if moment.known_at is None else moment.known_at
    if not 1 <= entry <= head.entry:
        raise NotUnderstoodError(
            f"There is no entry {entry}.", f"Give --known-at an entry from 1 to {head.entry}."
        )
    state = state_as_of(snapshots, log, entry)
    day = None if moment.day is None else day_number(state, log, moment.day)
    if day is not None and not 0 <= day <= today(state).number:
        raise NotUnderstoodError(
            f"There is no day {day}.", f"Give --day a day from 0 to {today(state).number}."
        )
    return state, day
