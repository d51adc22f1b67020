"""Read the log as play: the latest statement of each entry, in order of place."""

import heapq
from collections.abc import Iterator
from operator import attrgetter
from typing import Protocol

from ledger.entries import Entry, Statement, decode, may_amend
from ledger.places import BEGINNING, Place, anchor


class Lines(Protocol):
    """A log that can be read."""

    def lines(self, after: int = 0, upto: int | None = None) -> Iterator[bytes]: ...


def entry_at(log: Lines, number: int) -> Entry | None:
    return next(map(decode, log.lines(number - 1, number)), None)


def corrections(log: Lines, after: int, upto: int) -> Iterator[Entry]:
    """Give the voids, fixes and late entries in a stretch of the log."""
    candidates = map(decode, filter(may_amend, log.lines(after, upto)))
    return (entry for entry in candidates if entry.amends is not None)


def in_order_of_play(log: Lines, upto: int, after: Place = BEGINNING) -> Iterator[Statement]:
    """Give the statements that stand beyond a place, as the log had them at entry `upto`.

    Only corrections are held in memory. All other rows are in order already, and stream by.
    """
    first = max(anchor(after) - 1, 0)
    restated = {
        statement.entry: statement
        for entry in corrections(log, first, upto)
        for statement in entry.statements
    }
    as_recorded = (
        decode(line).statements[0]
        for number, line in enumerate(log.lines(first, upto), first + 1)
        if number not in restated
    )
    standing = [each for each in restated.values() if each.place and not each.voided]
    by_place = attrgetter("place")
    merged = heapq.merge(as_recorded, sorted(standing, key=by_place), key=by_place)
    return (statement for statement in merged if statement.place and statement.place > after)
