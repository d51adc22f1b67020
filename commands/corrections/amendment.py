"""What a correction changes, before any rule is asked: which entries, and where in play they go."""

from collections.abc import Sequence
from typing import NamedTuple

from commands.corrections.history import Change, EntryHistory
from commands.engine.command import Command, Options
from commands.engine.judgement import stored_form
from ledger.base.errors import NotUnderstoodError, RefusedError
from ledger.base.forms import Form
from ledger.general.days import day_numbered, today
from ledger.log.entries import EntryStatement
from ledger.log.events import Event
from ledger.log.history import Lines, in_order_of_play
from ledger.log.places import END, Place, just_before, place_of
from ledger.state.fold import state_as_of
from ledger.state.lookup import Lookup
from ledger.state.records import State
from ledger.store.snapshots import Snapshots

OTHER_HALF = "split with"  # In the memo of each of two entries that stand or fall together.


class Changes(NamedTuple):
    own: EntryStatement | None  # A correction with no statement of its own adds late entries.
    others: Sequence[Change]


class Amendment:
    """The campaign as one correction finds it."""

    def __init__(
        self, log: Lines, head: int, snapshots: Snapshots, state: State, options: Options
    ) -> None:
        self.state, self.options = state, options
        self.number = head + 1  # That of the correction's own entry.
        self.history = EntryHistory(log, head)
        self._log, self._head, self._snapshots = log, head, snapshots

    def own(self, form: Form, summary: str, *marks: Event) -> EntryStatement:
        told = stored_form(form, self.number)
        return EntryStatement(self.number, today(self.state).number, None, told, summary, marks)

    def late(self, command: Command) -> Changes | None:
        """Put a new command earlier in play, unless its place turns out to be the end."""
        if (place := self.place_for(command)) == place_of(self.number):
            return None
        undecided = EntryStatement(self.number, 0, place, stored_form(command, self.number), "")
        return Changes(None, [Change(None, undecided, command)])

    def state_before(self, place: Place) -> State:
        return state_as_of(self._snapshots, self._log, self._head, place)

    def place_for(self, command: Command) -> Place:
        """Give the place that --day or --before names, which may be the end of play."""
        if command.bounds_a_day:
            raise RefusedError(
                f"`{command.words}` cannot be recorded late or moved.",
                "Leave out --day and --before.",
            )
        day, before = self.options.day, self.options.before
        if before is not None:
            return just_before(self.place_of(before), self.number)
        evening = None if day is None else self._end_of_day(int(day))
        lookup = Lookup(self.state_before(evening or END), self.state)
        start = None if day is None else command.belongs_after(lookup)
        first = None if start is None else self._next_after(start, command)
        neighbour = first or command.belongs_before(lookup) or evening
        return just_before(neighbour, self.number) if neighbour else place_of(self.number)

    def place_of(self, entry: int) -> Place:
        place = self.history.latest(entry).place
        if place is None or entry == 1:
            what = (
                "started the campaign" if entry == 1 else "is a correction, with no place in play"
            )
            raise NotUnderstoodError(
                f"Nothing can come before entry {entry}: it {what}.", "Name another entry."
            )
        return place

    def _next_after(self, start: Place, command: Command) -> Place | None:
        """Give the next place in play. Others of a command's kind stay first, so the newest counts."""
        later = in_order_of_play(self._log, self._head, start)
        return next((it.place for it in later if it.command.words != command.words), None)

    def _end_of_day(self, number: int) -> Place | None:
        day = day_numbered(self.state, number)
        if day is None:
            raise NotUnderstoodError(
                f"There is no day {number}.",
                f"Days so far run from 0 to {today(self.state).number}.",
            )
        first_day = day_numbered(self.state, 1)
        return first_day.opened if first_day and day.number == 0 else day.settled


class Correction(Form):
    """A form that changes earlier entries."""

    __slots__ = ()

    def changes(self, amendment: Amendment) -> Changes:
        raise NotImplementedError


def not_of_play() -> NotUnderstoodError:
    return NotUnderstoodError(
        "That is not a command of play.", "Only those can be recorded, or be what a fix says."
    )
