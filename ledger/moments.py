"""Moments: the two ways of looking back, which every report takes."""

from ledger.dates import day_number
from ledger.days import day_numbered, today
from ledger.entries import Seal
from ledger.errors import NotUnderstoodError
from ledger.forms import Form, WhichDay, form, option
from ledger.history import Lines
from ledger.replay import state_as_of
from ledger.state import State
from ledger.store.snapshots import Snapshots


@form("", example="")
class Moment(Form):
    """A day of play, and the entry up to which the ledger's knowledge of it counts."""

    day: WhichDay | None = option(
        "As at the end of this day: its number, date or weekday.", default=None, metavar="DAY"
    )
    known_at: int | None = option(
        "As the ledger stood after this entry.", default=None, metavar="ENTRY"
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
