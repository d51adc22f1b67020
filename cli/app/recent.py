"""The last few entries, read straight from the log, which is quicker than the views."""

from collections.abc import Iterator
from typing import NamedTuple

from commands.consent import may_be_asked_for
from commands.menu import command_of
from ledger.days import DayOpened, DaySettled
from ledger.entries import Entry, Statement, decode
from ledger.postings import DEBT
from ledger.store.log import Log

_LOOK_BACK = 30
# What a whole room must not read: a complaint may speak of a loan, and a move may be a solution.
_PRIVATE = ("dispute ", "puzzle ", "repay", "forgive")


class Recent(NamedTuple):
    entry: Entry
    statement: Statement  # As it reads now.


def recent_entries(log: Log, head: int, most: int = _LOOK_BACK) -> list[Recent]:
    """Give the newest first."""
    entries = list(map(decode, log.lines(max(head - most, 0), head)))
    latest = {statement.entry: statement for it in entries for statement in it.statements}
    return [Recent(it, latest[it.number]) for it in reversed(entries)]


def news(log: Log, head: int) -> Iterator[tuple[Entry, str]]:
    """Give what a screen may say of the newest entries: acts of play that stand, and no debts."""
    for entry, statement in recent_entries(log, head):
        if statement.place and not statement.voided and (words := _for_the_room(statement)):
            yield entry, words


def _for_the_room(statement: Statement) -> str | None:
    for event in statement.events:
        if isinstance(event, DayOpened | DaySettled):
            return f"Day {event.day} is {'open' if isinstance(event, DayOpened) else 'settled'}."
    is_act = may_be_asked_for(type(command_of(statement.command)))
    has_debt = any(it.book == DEBT for event in statement.events for it in event.postings)
    is_private = has_debt or statement.command.words.startswith(_PRIVATE)
    return statement.summary if is_act and not is_private else None
