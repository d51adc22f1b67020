"""Read the log as play: the latest statement of each entry, in order of place."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Protocol, TypeVar

from ledger.log.entries import Entry, EntryStatement, decode, may_amend
from ledger.log.places import BEGINNING, Place, anchor
from ledger.state.records import Play

L = TypeVar("L")
P = TypeVar("P", bound=Play)

# This many entries repay the loading of a quicker reader.
WORTH_SKIMMING = 1_000


class Lines(Protocol):
    """A log that can be read."""

    def lines(self, after: int = 0, upto: int | None = None) -> Iterator[bytes]: ...


def entry_at(log: Lines, number: int) -> Entry | None:
    return next(map(decode, log.lines(number - 1, number)), None)


def corrections(log: Lines, after: int, upto: int) -> Iterator[Entry]:
    """Give the voids, fixes and late entries in a stretch of the log."""
    candidates = map(decode, filter(may_amend, log.lines(after, upto)))
    return (entry for entry in candidates if entry.amends is not None)


def in_order_of_play(log: Lines, upto: int, after: Place = BEGINNING) -> Iterator[EntryStatement]:
    """Give the statements that stand beyond a place, as the log had them at entry `upto`.

    Only corrections are held in memory. All other rows are in order already, and stream by.
    """
    first = row_before(after)
    amending = corrections(log, first, upto)
    read = _own_statement
    if upto - first > WORTH_SKIMMING:
        from ledger.log.bulk import statement_of as read
    return as_corrected(log.lines(first, upto), amending, after, read)


def _own_statement(line: bytes) -> EntryStatement:
    return decode(line).statements[0]


def row_before(place: Place) -> int:
    """Give the last row of the log that has nothing to say of what lies beyond a place."""
    return max(anchor(place) - 1, 0)


def as_corrected(
    lines: Iterable[L], amending: Iterable[Entry], after: Place, read: Callable[[L], P]
) -> Iterator[P | EntryStatement]:
    """Put the lines that follow `row_before(after)` in order of play, given the corrections among them."""
    restated = {it.entry: it for entry in amending for it in entry.statements}
    standing = [it for it in restated.values() if (it.place or BEGINNING) > after and not it.voided]
    standing.sort(key=attrgetter("place"), reverse=True)
    for number, line in enumerate(lines, row_before(after) + 1):
        if number not in restated and (place := (recorded := read(line)).place) and place > after:
            while standing and (standing[-1].place or BEGINNING) < place:
                yield standing.pop()
            yield recorded
    yield from reversed(standing)
