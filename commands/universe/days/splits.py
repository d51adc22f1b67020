"""Mend a day that ran on because nobody settled it."""

from attrs import evolve

from commands.corrections.amendment import OTHER_HALF, Amendment, Changes, Correction
from commands.corrections.history import Change
from commands.engine.judgement import stored_form
from commands.universe.days.attendance import OpenDay
from commands.universe.days.settlement import Settle
from ledger.base.errors import NotUnderstoodError, RefusedError
from ledger.base.forms import argument, form, option
from ledger.general.days import today
from ledger.log.entries import EntryStatement
from ledger.log.places import END, just_before
from ledger.state.lookup import Lookup


@form("day split", example="day split 14")
class SplitDay(Correction):
    """Mend a forgotten `settle`: end the newest day before an entry, and open the next one there.

    The same players are present. This makes two entries, and voiding either voids both.
    """

    entry: int = argument("The first entry of the new day.")
    date: str | None = option("The new day's date, as 2026-03-14, for the record.", default=None)

    def changes(self, amendment: Amendment) -> Changes:
        day, place = today(amendment.state), amendment.place_of(self.entry)
        if amendment.options.is_late:
            raise NotUnderstoodError(
                "The entry says where the day is split.", "Leave out --day and --before."
            )
        if day.number == 0 or not day.opened < place <= (day.settled or END):
            raise RefusedError(
                f"Entry {self.entry} is not in the middle of the newest day.",
                "Only that day can be split. `log` shows each entry's day.",
            )
        then = amendment.state_before(place)
        absent = [Lookup(then, amendment.state).name(it) for it in today(then).absent]
        first, second = amendment.number, amendment.number + 1
        halves = []
        for number, other, command in (
            (first, second, Settle()),
            (second, first, OpenDay(absent=absent, date=self.date)),
        ):
            stored = evolve(stored_form(command, number), memo={OTHER_HALF: other})
            undecided = EntryStatement(number, 0, just_before(place, number), stored, "")
            halves.append(Change(None, undecided, command))
        return Changes(None, halves)
