"""The append-only log, on an eventsourcing recorder. A row's stream version is its entry number."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from eventsourcing.persistence import AggregateRecorder, IntegrityError, StoredEvent

from ledger.base.errors import StoreError
from ledger.log.entries import (
    NO_HASH,
    Seal,
    are_intact,
    damaged,
    hash_of,
    is_intact,
    may_amend,
    must_be_readable,
    read_fields,
)

EMPTY = Seal(0, NO_HASH)

Row = tuple[int, bytes]


class ConflictError(Exception):
    """Someone else recorded first, so what was decided must be decided again."""


class SideRow(NamedTuple):
    """A row of a stream that is kept beside the entries, and is no part of the history."""

    stream: str
    number: int
    data: bytes


class EntryLog:
    """One campaign's entries, as sealed lines.

    `guard` turns the database's own failures into a `StoreError` that says what to do.
    """

    file: Path | None = None  # Where another process can open it, if it is a file.
    _page_rows = 2_000

    def __init__(
        self,
        recorder: AggregateRecorder,
        stream: str,
        guard: Callable[[], AbstractContextManager[None]],
        close: Callable[[], None],
    ) -> None:
        self._recorder = recorder
        self._stream = stream
        self._guard = guard
        self.close = close

    def seal(self) -> Seal:
        """Give the seal of the newest entry, having checked that this release can read it."""
        with self._guard():
            rows = self._recorder.select_events(self._stream, desc=True, limit=1)
        if not rows:
            return EMPTY
        line = checked_line(rows[0].originator_version, _line(rows[0]))
        must_be_readable(line)
        return Seal(rows[0].originator_version, hash_of(line))

    def seal_of(self, entry: int) -> Seal:
        return Seal(entry, hash_of(next(self.lines(entry - 1, entry))))

    def length(self) -> int:
        """Give the newest entry's number, without trusting anything in it."""
        with self._guard():
            rows = self._recorder.select_events(self._stream, desc=True, limit=1)
        return rows[0].originator_version if rows else 0

    def holds(self, seal: Seal) -> bool:
        """Say whether a cache that stands at this seal was made from this history."""
        found = self.lines(seal.entry - 1, seal.entry) if seal.entry else ()
        return [hash_of(line) for line in found] == [seal.hash]

    def lacks(self, seal: Seal) -> bool:
        """Say whether an entry that was once recorded has gone, which is not so of a damaged one."""
        found = [line for _, line in self.unchecked(seal.entry - 1, seal.entry)]
        if not found:
            return seal.entry > self.length()
        return hash_of(found[0]) != seal.hash and is_intact(found[0])

    def lines(self, after: int = 0, upto: int | None = None) -> Iterator[bytes]:
        """Give the lines of entries `after + 1` to `upto`, each checked against its own hash."""
        return chain.from_iterable(self._checked_pages(after, upto))

    def _checked_pages(self, after: int, upto: int | None) -> Iterator[Iterable[bytes]]:
        for page in self._pages(self._stream, after, upto):
            lines = [line for _, line in page]
            if page[-1][0] == after + len(page) and are_intact(lines):
                yield lines
            else:
                yield _up_to_the_damage(page, after)
            after += len(page)

    def amending(self, after: int, upto: int) -> Iterator[bytes]:
        """Give the lines that may be corrections. The others are passed over unchecked."""
        return (checked_line(*row) for row in self.unchecked(after, upto) if may_amend(row[1]))

    def unchecked(self, after: int = 0, upto: int | None = None) -> Iterator[Row]:
        """Give numbered lines just as they are stored, a page at a time."""
        return chain.from_iterable(self._pages(self._stream, after, upto))

    def fault(self) -> str | None:
        """Have the database check its own structure, if it can, and say what it finds wrong."""
        return None

    def _pages(self, stream: str, after: int, upto: int | None) -> Iterator[list[Row]]:
        while True:
            with self._guard():
                page = self._page(stream, after, upto, self._page_rows)
            if page:
                yield page
            if len(page) < self._page_rows:
                return
            after = page[-1][0]

    def _page(self, stream: str, after: int, upto: int | None, limit: int) -> list[Row]:
        rows = self._recorder.select_events(stream, gt=after, lte=upto, limit=limit)
        return [(row.originator_version, _line(row)) for row in rows]

    def entry_with_key(self, key: str) -> int | None:
        with self._guard():
            rows = self._recorder.select_events(self._key_stream(key))
        return int(rows[0].state) if rows else None

    def append(self, after: int, lines: Sequence[bytes], beside: Sequence[SideRow] = ()) -> None:
        """Add lines after entry `after`, and rows beside them: all of these, or none."""
        rows = [StoredEvent(self._side(it.stream), it.number, "side", it.data) for it in beside]
        for number, line in enumerate(lines, after + 1):
            rows.append(StoredEvent(self._stream, number, "entry", line))
            if b'"keyed":"' in line and (key := read_fields(line).get("key")) is not None:
                rows.append(StoredEvent(self._key_stream(key), 1, "key", b"%d" % number))
        try:
            self._insert(rows)
        except ConflictError:
            self._must_not_have_shrunk(beside)
            raise

    def _insert(self, rows: Sequence[StoredEvent]) -> None:
        with self._guard():
            try:
                self._recorder.insert_events(rows)
            except IntegrityError as error:
                raise ConflictError from error

    def _must_not_have_shrunk(self, beside: Sequence[SideRow]) -> None:
        """Whoever keeps count of a side stream would otherwise try the same number for ever."""
        for stream, number in {it.stream: it.number for it in reversed(beside)}.items():
            last = self.last_side_row(stream)
            if number > (last.number if last else 0) + 1:
                raise StoreError(
                    "The log has been put back to an older copy since it was opened.",
                    "Stop this program, run `brickledger recover`, and start it again.",
                )

    def side_rows(self, stream: str, after: int = 0) -> Iterator[SideRow]:
        rows = chain.from_iterable(self._pages(self._side(stream), after, None))
        return (SideRow(stream, number, data) for number, data in rows)

    def last_side_row(self, stream: str) -> SideRow | None:
        with self._guard():
            rows = self._recorder.select_events(self._side(stream), desc=True, limit=1)
        return SideRow(stream, rows[0].originator_version, _line(rows[0])) if rows else None

    def papers(self) -> list[SideRow]:
        """Give the side rows that hold someone's work, such as saved queries: all but the requests."""
        streams = (it.removeprefix(self._side("")) for it in sorted(self._paper_streams()))
        return [row for stream in streams for row in self.side_rows(stream)]

    def forget(self, stream: str, numbers: Sequence[int]) -> None:
        """Delete side rows that are of no more use. If that fails, they only take up room."""
        if numbers:
            with suppress(StoreError):
                self._delete(self._side(stream), json.dumps(numbers))

    def _paper_streams(self) -> list[str]:
        raise NotImplementedError

    def _delete(self, stream: str, numbers: str) -> None:
        raise NotImplementedError

    def _side(self, stream: str) -> str:
        return f"{self._stream}/{stream}"

    def _key_stream(self, key: str) -> str:
        # A stream for each key makes the look-up one read, however many keys there are.
        return f"{self._stream}/key/{hashlib.sha256(key.encode()).hexdigest()}"


def fill(log: EntryLog, lines: Iterable[bytes], beside: Sequence[SideRow] = ()) -> None:
    """Put sealed lines into an empty log, a page at a time."""
    remaining, count = iter(lines), 0
    while page := list(islice(remaining, 5_000)):
        log.append(count, page)
        count += len(page)
    if beside:
        log.append(count, [], beside)


def _line(row: StoredEvent) -> bytes:
    # A row edited in an SQL shell comes back as text or NULL.
    stored: object = row.state
    return stored if isinstance(stored, bytes) else str(stored).encode()


def _up_to_the_damage(page: Iterable[Row], after: int) -> Iterator[bytes]:
    for expected, (number, line) in enumerate(page, after + 1):
        if number != expected:
            raise damaged(f"Entry {expected} is missing")
        yield checked_line(number, line)


def checked_line(number: int, line: bytes) -> bytes:
    if not is_intact(line):
        raise damaged(f"Entry {number} does not match its hash")
    return line
