"""Which earlier rows a log's rows may be: those of their day, or else those of their file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from cli.app.imports.marks import (
    ANOTHER_SHEET,
    by_file,
    may_be_a_copy,
    of_its_name,
    of_its_rows,
    own_name,
)
from cli.app.imports.past import Past, Record
from cli.app.imports.sheets.sheet import Spreadsheet
from cli.app.imports.steps import Comparison, RowStep
from commands.engine.command import Options
from commands.universe.days.attendance import OpenDay
from commands.universe.days.settlement import Settle
from commands.universe.people.adjustments import Adjust
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Form
from ledger.base.wording import counted
from ledger.general.days import day_numbered, today
from ledger.state.moments import day_number
from ledger.state.records import State


class KnownDates:
    """The dates that days were given, and those of rows that were imported."""

    def __init__(self, past: Past) -> None:
        self._past, self._by_stem = past, by_file(past.records)
        self._days = _dates_of_days(past.transaction.state)

    def __contains__(self, date: str) -> bool:
        return date in self._days.values() or self._past.stem([date]) in self._by_stem

    def shared(self, date: str, forms: Sequence[Form]) -> int:
        """Count the rows that were imported for a date, or for its day by number."""
        whens = (date, *(number for number, it in self._days.items() if it == date))
        records = [it for when in whens for it in self._by_stem.get(self._past.stem([when]), ())]
        return self._past.shared(forms, records)


class EarlierPlay:
    def __init__(self, sheet: Spreadsheet, past: Past, options: Options) -> None:
        self._sheet, self._past, self._state = sheet, past, past.transaction.state
        self._is_late = options.is_late
        self._day = today(self._state).number  # The day that rows belong to if they name none.
        if options.day is not None:
            self._day = day_number(self._state, past.transaction, options.day)
        elif options.before is not None:
            self._day = past.history.latest(options.before).day
        self._dates = _dates_of_days(self._state)
        self._by_stem: dict[str, list[Record]] = defaultdict(list)
        self._by_day: dict[int, list[Record]] = defaultdict(list)
        for record in past.records:
            self._by_stem[record.stem].append(record)
            self._by_day[record.statement.day].append(record)

    def comparisons(self, steps: Sequence[RowStep]) -> Iterator[Comparison]:
        timed: dict[str, list[int]] = defaultdict(list)
        undated, late = list[int](), list[int]()
        for place, step in enumerate(steps):
            if step.about != own_name(self._sheet):
                timed[self._dates.get(step.about[0], step.about[0])].append(place)
            else:
                (late if step.options.is_late else undated).append(place)
        for when, places in timed.items():
            records = self._of_the_day(when, [steps[it].form for it in places], not undated)
            yield Comparison(places, records, is_whole=True)
        if late:
            named = self._named([steps[it].form for it in late], self._past.records)
            yield Comparison(late, [it for it in named if it.is_late], is_whole=True)
        if undated:
            records = [it for it in self._past.records if not (late and it.is_late)]
            forms = [steps[it].form for it in undated]
            yield Comparison(undated, self._of_the_file(forms, records), is_whole=True)

    def _of_the_day(
        self, when: str, forms: list[Form], may_have_been_undated: bool
    ) -> list[Record]:
        """A day is the same by its number or its date, and a sheet may have been given dates since."""
        numbers = [it for it, date in self._dates.items() if date == when]
        stems = (self._past.stem([it]) for it in (when, *numbers))
        records = [it for stem in stems for it in self._by_stem.get(stem, ())]
        if when.isdecimal():
            numbers = [when]
        elif not numbers and not any(isinstance(it, OpenDay) for it in forms):
            numbers = [str(self._day)]
        for number in numbers if may_have_been_undated else ():
            named = self._named(forms, self._by_day.get(int(number), []))
            records += named if self._past.shared(forms, named) else []
        return records

    def _of_the_file(self, forms: list[Form], records: list[Record]) -> list[Record]:
        todays = [it for it in records if it.statement.day == self._day]
        if any(isinstance(it, OpenDay) for it in forms):  # It counts its own days.
            named = self._named(forms, records)
            stems = {it.stem for it in todays}
            others = (it for it in records if it.stem in stems and not _bounds(it))
            play = [it for it in forms if not isinstance(it, OpenDay | Settle)]
            if not named and (copied := of_its_rows(play, others, self._past)):
                raise may_be_a_copy(copied)
        elif not (named := self._named(forms, todays)):
            self._must_not_repeat(forms, self._named(forms, records))
            named = of_its_rows(forms, todays, self._past)
        self._must_carry_on(forms, named)
        # Setting up is done once, so those rows are known on any day.
        set_up = self._named(forms, [it for it in self._by_day.get(0, ()) if it not in named])
        if not (named or _is_setting_up(set_up)):
            return []
        rest = [it for it, its in zip(forms, self._past.pair(forms, named), strict=True) if not its]
        return [*filter(None, self._past.pair(rest, set_up)), *named]

    def _named(self, forms: list[Form], records: Sequence[Record]) -> list[Record]:
        return of_its_name(self._sheet, forms, records, self._past) if records else []

    def _must_not_repeat(self, forms: list[Form], named: list[Record]) -> None:
        """With most of another day's rows, a file may be that one grown, or play that was the same."""
        if not named or (not (day := named[-1].statement.day) and _is_setting_up(named)):
            return
        last = [it for it in named if it.statement.day == day and not _bounds(it)]
        shared = self._past.shared(forms, last)
        if shared and 2 * shared >= len(last):
            raise self._which_day(f"{counted(shared, 'row')} of it came in on day {day} too")
        if shared:
            self._sheet.notes.append(
                f"This file had {counted(shared, 'row')} the same on day {day}, but is mostly "
                f"different, so all of it counts for day {self._day}."
            )

    def _must_carry_on(self, forms: list[Form], records: list[Record]) -> None:
        """A new row has no day of its own, so it must follow on from where the ledger is."""
        found = self._past.pair(forms, records)
        if self._is_late or all(found) or not any(found):
            return
        new = found.index(None)
        last, now = [it for it in found if it][-1].statement, today(self._state)
        is_over = last.day != now.number or (now.number and not now.is_open)
        has_ended = last.command.words == Settle.words or isinstance(forms[new], OpenDay)
        is_inside = any(it and _bounds(it) for it in found[new:])
        is_changed = any(it not in found and not it.statement.voided for it in records)
        if not is_changed and (is_inside or (is_over and last.day and not has_ended)):
            raise self._which_day(f"it has new rows among those of day {last.day}")

    def _which_day(self, cause: str) -> NotUnderstoodError:
        return NotUnderstoodError(
            f"This log has no dates, and {cause}, so it is not clear which day its rows belong to.",
            "If it is the same log with rows added, give it a column day, with each day's number.",
            ANOTHER_SHEET,
        )


def _dates_of_days(state: State) -> dict[str, str]:
    days = (day_numbered(state, it + 1) for it in range(today(state).number))
    return {str(it.number): it.date for it in days if it and it.date}


def _is_setting_up(records: list[Record]) -> bool:
    """Rows that only hand out figures may well be given again on another day."""
    return any(it.statement.command.words != Adjust.words for it in records)


def _bounds(record: Record) -> bool:
    return record.statement.command.words in (OpenDay.words, Settle.words)
