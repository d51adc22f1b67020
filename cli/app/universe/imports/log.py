"""The log: play as it was jotted down, a row for each entry, on the day that it names.

Each function that takes a transaction gives the earlier day that a row belongs to, or None for now.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import suppress
from functools import partial

from attrs import evolve

from cli.app.imports.marks import own_name
from cli.app.imports.past import Past, Record
from cli.app.imports.sheets.columns import Column
from cli.app.imports.sheets.sheet import Row, Source, Spreadsheet
from cli.app.imports.sheets.values import yes_or_no
from cli.app.imports.steps import (
    CellError,
    Comparison,
    Plan,
    RowStep,
    SheetKind,
    option_columns,
    options_of,
)
from cli.app.syntax.grammar import command_in
from cli.app.syntax.menu import MENU, RECORDING, Tool, shared_by
from cli.app.syntax.scripts import read_command, split_words
from cli.app.universe.imports.earlier_play import EarlierPlay, KnownDates
from cli.app.universe.imports.order import (
    Acquaintance,
    Years,
    date_in,
    lacks_a_year,
    opens_a_day,
    orders,
)
from commands.engine.command import Command, Options
from commands.transaction import Transaction
from commands.universe.days.attendance import OpenDay
from commands.universe.days.settlement import Settle
from ledger.base.dates import exact_date
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Field, Form, form_fields
from ledger.general.days import Day, day_numbered, today
from ledger.log.postings import MONEY
from ledger.state.names import name_key
from ledger.state.records import State

_OWN = (
    Column("date", "date", ("timestamp",)),
    Column("day", "whole"),
    Column("command", "text", ("action", "event", "did what"), required=True, is_a_line=True),
    Column("who", "name"),
    Column("whom", "name", ("to whom", "with whom", "other")),
    Column("amount", "amount", ("quantity", "qty", "count")),
    Column("what", "text", ("goods", "item", "goods, money or dice")),
    Column("options", "text", ("details",)),
    Column("note", "text", ("notes", "comment")),
    Column("anyway", "text"),
    Column("by", "text", ("recorded by",)),
)
_TAKEN = {heading for column in _OWN for heading in (column.name, *column.also)}
# The arguments, in order. Some are also options' names, and are those for commands that have them.
_PARTIES = ("who", "player", "character", "from", "whom", "to", "target")
_SHARED = ("note", "anyway", "by")
# Where a command takes an amount, the word may go with it: 12 money.
_MONEY = re.compile(rf"(?:^|(?<=\d)\s+){MONEY}$", re.IGNORECASE)


def on_day(number: int, transaction: Transaction) -> int | None:
    now = today(transaction.state)
    if not 0 <= number <= now.number:
        raise _not_yet(now.number)
    return None if number == now.number and (now.is_open or not number) else number


def on_date(date: str, transaction: Transaction) -> int | None:
    if (number := day_dated(transaction.state, date)) is not None:
        return on_day(number, transaction)
    now = today(transaction.state)
    if now.date and (now.is_open or date < now.date):
        raise CellError(
            "date",
            f"No day of play has the date {date}. Day {now.number} is {now.date}.",
            "Mend the date, or add rows for `settle` and `day open`.",
        )
    return None


def only_after(number: int, transaction: Transaction) -> None:
    """`day open` and `settle` cannot be late, so the ledger must be at their day."""
    if (now := today(transaction.state).number) != number:
        raise _not_yet(now)


def only_on(date: str, transaction: Transaction) -> None:
    """An earlier day's `settle` must not end this one."""
    now = today(transaction.state)
    if now.is_open and now.date and date < now.date:
        raise _out_of_order(date, now)


def next_day(number: int | None, date: str | None, transaction: Transaction) -> None:
    """Days are numbered in order of date, and interest follows their numbers."""
    if number is not None:
        only_after(number - 1, transaction)
    when, last = exact_date(date or ""), next(_dated_days(transaction.state), None)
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


class LogSheet(SheetKind):
    """Rows are known again by their day, else by their date, else by the name of their file."""

    is_play = True

    def __init__(self, sheet: Spreadsheet, past: Past) -> None:
        super().__init__(sheet, past)
        # An empty cell under a date or a day means the same one.
        self._date: str | None = None
        self._day: str | None = None
        self._settled: tuple[str | None, str | None] | None = None
        if sheet.as_written:
            is_bound = bool(today(self.state).date) and not any(map(opens_a_day, sheet.rows))
            sheet.rows, self.assumed = Years(sheet.as_written).settled(
                sheet.rows, partial(_acquaintance, KnownDates(past)), is_bound=is_bound
            )

    @classmethod
    def columns(cls) -> Sequence[Column]:
        kinds = [kind for kind in MENU.forms() if not issubclass(kind, Tool)]
        options = option_columns(kind for kind in kinds if shared_by(kind) == RECORDING)
        parties = (Column(name, "name") for name in _PARTIES)
        columns = {it.name: it for it in (*parties, *options) if it.name not in _TAKEN}
        return (*_OWN, *(it._replace(is_rare=True) for it in columns.values()))

    @classmethod
    def plans(cls, source: Source) -> Iterator[Plan]:
        for plan in super().plans(source):
            sheet = plan.sheet
            if any(map(lacks_a_year, sheet.rows)):
                sheet = evolve(sheet, rows=Years(sheet.rows).guessed(), as_written=sheet.rows)
            for rows, note in orders(sheet.rows):
                yield Plan(cls, evolve(sheet, rows=rows), note)

    def is_a_row(self, record: Record) -> bool:
        """An undated log's rows are compared only with those of the day that it is for."""
        return bool({"date", "day"} & self.sheet.headings.keys())

    def comparisons(self, steps: Sequence[RowStep], options: Options) -> Iterator[Comparison]:
        yield from EarlierPlay(self.sheet, self.past, options).comparisons(steps)

    def steps(self, row: Row) -> Iterator[RowStep]:
        call = read_command(_words(row))
        if call.options.dry_run or call.options.key:
            raise NotUnderstoodError(
                "--dry-run and --key are not for one row.", "Give them to `import`."
            )
        form = call.form
        self._turn_to(row, opens=isinstance(form, OpenDay))
        if isinstance(form, OpenDay) and form.date is None:
            form = form.replace(date=self._date)
        when = self._day or self._date
        yield RowStep(
            form,
            (when,) if when else own_name(self.sheet),
            tuple(dict.fromkeys(("command", *row.cells))),
            call.options,
            when=self._when(form)
            if isinstance(form, Command) and not call.options.is_late
            else None,
        )
        if isinstance(form, Settle):
            self._settled = self._day, self._date

    def _turn_to(self, row: Row, *, opens: bool) -> None:
        if opens:
            self._date = self._day = self._settled = None
        before, self._date = self._date, row.cells.get("date", self._date)
        self._day = row.cells.get("day", self._day)
        is_unsettled = before not in (None, self._date) and not (self._day or self._settled)
        if is_unsettled and day_dated(self.state, before) is None:
            raise CellError(
                "date",
                f"The date changes from {before}, but no day is settled.",
                "Add rows for `settle` and `day open`, or give each row's number in a column day.",
            )

    def _when(self, command: Command) -> Callable[[Transaction], int | None] | None:
        if isinstance(command, OpenDay):
            return partial(next_day, int(self._day) if self._day else None, command.date)
        if command.bounds_a_day:
            if self._day:
                return partial(only_after, int(self._day))
            return partial(only_on, self._date) if self._date else None
        if self._settled == (self._day, self._date):
            return None  # It was written after `settle`, so it comes between days.
        if self._day:
            return partial(on_day, int(self._day))
        return partial(on_date, self._date) if self._date else None


def _acquaintance(known: KnownDates, rows: Sequence[Row]) -> Acquaintance:
    when, by_date = "", defaultdict[str, list[Row]](list)
    for row in rows:
        by_date[when := date_in(row) or when].append(row)
    dates = [it for it in by_date if it in known]
    return Acquaintance(sum(known.shared(it, [*_acts(by_date[it])]) for it in dates), len(dates))


def _acts(rows: Sequence[Row]) -> Iterator[Form]:
    """Every day is opened and settled, so only its other rows tell it from another."""
    for row in rows:
        with suppress(NotUnderstoodError):  # The row is reported when its turn comes.
            if not isinstance(form := read_command(_words(row)).form, OpenDay | Settle):
                yield form


def _words(row: Row) -> list[str]:
    """Write a row as a line of a script. The command's own cell may hold any part of it."""
    command, more = _split(row, "command"), _split(row, "options")
    kind = MENU[command_in([word.lower() for word in command])]
    options = {} if kind.holds_a_command else options_of(kind)
    words = [*command, *_parties(row, options)]
    words += _amount_and_what(row, kind)
    for column, value in row.cells.items():
        field = options.get(column)
        if column in _SHARED:
            words += [f"--{column}", value]
        elif field and column not in _TAKEN:
            words += _option(field, value)
        elif column not in (*_TAKEN, *_PARTIES) and value != "no":
            raise CellError(column, f"`{kind.words}` has no use for it.", "Empty the cell.")
    return [*words, *more]


def _parties(row: Row, options: Container[str]) -> list[str]:
    columns = [it for it in _PARTIES if it in row.cells and it not in options]
    if "from" in columns[1:]:  # Zed, from Bo, would have Zed pay or lend.
        raise CellError(
            "from",
            f"With {columns[0]} filled in too, it is not clear who gives.",
            "Use who for the one who acts, and whom for the other.",
        )
    return [row.cells[it] for it in columns]


def _split(row: Row, column: str) -> list[str]:
    try:
        return split_words(row.cells.get(column, ""))
    except NotUnderstoodError as error:
        raise CellError(column, error.cause, *error.advice) from error


def _amount_and_what(row: Row, kind: type[Form]) -> list[str]:
    amount, what = row.cells.get("amount"), row.cells.get("what")
    if amount is None and name_key(what or "") == MONEY:
        raise CellError("amount", "It is empty.", "Say how much money.")
    if any(field.rest for field in form_fields(kind)):
        return list(filter(None, (amount, what)))  # As in goods: 12 brick.
    return list(filter(None, (_MONEY.sub("", what or ""), amount)))


def _option(field: Field, value: str) -> list[str]:
    flag = field.flag or ""
    if field.kind is bool:
        return [flag] if yes_or_no(value) == "yes" else []
    values = value.split(",") if field.many else [value]
    return [word for each in values for word in (flag, each.strip())]
