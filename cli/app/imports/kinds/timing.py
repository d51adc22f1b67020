"""Put a row of a log on the day of play that it names, by number or by date.

Each function that takes a batch gives the earlier day that a row belongs to, or None for now.
"""

from collections.abc import Iterator

from cli.app.imports.steps import CellError
from commands.batch import Batch
from ledger.dates import exact_date
from ledger.days import Day, day_numbered, today
from ledger.state import State


def on_day(number: int, batch: Batch) -> int | None:
    now = today(batch.state)
    if not 0 <= number <= now.number:
        raise _not_yet(now.number)
    return None if number == now.number and (now.is_open or not number) else number


def on_date(date: str, batch: Batch) -> int | None:
    if (number := day_dated(batch.state, date)) is not None:
        return on_day(number, batch)
    now = today(batch.state)
    if now.date and (now.is_open or date < now.date):
        raise CellError(
            "date",
            f"No day of play has the date {date}. Day {now.number} is {now.date}.",
            "Mend the date, or add rows for `settle` and `day open`.",
        )
    return None


def only_after(number: int, batch: Batch) -> None:
    """`day open` and `settle` cannot be late, so the ledger must be at their day."""
    if (now := today(batch.state).number) != number:
        raise _not_yet(now)


def only_on(date: str, batch: Batch) -> None:
    """An earlier day's `settle` must not end this one."""
    now = today(batch.state)
    if now.is_open and now.date and date < now.date:
        raise _out_of_order(date, now)


def next_day(number: int | None, date: str | None, batch: Batch) -> None:
    """Days are numbered in order of date, and interest follows their numbers."""
    if number is not None:
        only_after(number - 1, batch)
    when, last = exact_date(date or ""), next(_dated_days(batch.state), None)
    if when and last and when.isoformat() < (last.date or ""):
        raise _out_of_order(when.isoformat(), last)


def day_dated(state: State, date: str | None) -> int | None:
    return next((day.number for day in _dated_days(state) if day.date == date), None)


def _dated_days(state: State) -> Iterator[Day]:
    days = (day_numbered(state, number) for number in range(today(state).number, 0, -1))
    return (day for day in days if day and day.date)


def _out_of_order(date: str, later: Day) -> CellError:
    return CellError(
        "date",
        f"{date} is out of order: the ledger is past it, with day {later.number} on {later.date}.",
        "Mend the date. A day cannot be put in before others, so import logs oldest first.",
    )


def _not_yet(now: int) -> CellError:
    return CellError(
        "day", f"The ledger is at day {now}.", "Days count up from 1, each with its `day open`."
    )
