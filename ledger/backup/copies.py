"""Compare a log with a copy of it: a backup, an export, another log, or a stray `-wal`."""

import shutil
import tempfile
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ledger.backup.alerts import is_a_wal
from ledger.backup.archive import entries_in
from ledger.base.errors import StoreError
from ledger.log.chain import BrokenChainError, checked
from ledger.log.entries import Seal, hash_of, is_intact, read_fields
from ledger.store.disk import LOG_FILE
from ledger.store.log import EMPTY, EntryLog
from ledger.store.sqlite import copy_log, open_copy

_SQLITE = b"SQLite format 3\0"


class Divergence(NamedTuple):
    """How a copy stands to the log."""

    file: Path
    shared: Seal  # The last entry that both have.
    last: Seal  # The copy's last sound entry.
    start: int  # How many of its lines come before the first that only it has.
    fault: str | None = None  # Why it could be read no further.

    @property
    def is_ours(self) -> bool:
        return self.shared != EMPTY

    @property
    def has_more(self) -> bool:
        return self.is_ours and self.last != self.shared


def compare(log: EntryLog, file: Path) -> Divergence:
    """Find where a copy parts from the log. Damage to an entry that the log has is no matter."""
    shared, last, start, fault = EMPTY, None, 0, None
    ours = log.lines()
    with closing(_entries(file, log)) as theirs:
        try:
            for start, line in enumerate(theirs):  # noqa: B007
                if line == next(ours, None):
                    shared, fault = Seal(shared.entry + 1, hash_of(line)), None
                    continue
                own, before = _seals(line)
                if own and log.holds(own):
                    shared, fault, ours = own, None, log.lines(own.entry)
                elif own:
                    shared = before if before and log.holds(before) else shared
                    lines = checked(chain([line], theirs), shared)
                    for number, sound in enumerate(lines, shared.entry + 1):
                        last, fault = Seal(number, hash_of(sound)), None
                else:
                    fault, ours = "What follows is damaged or cut short.", iter(())
        except (BrokenChainError, _UnreadableError) as error:
            fault = str(error)
    return Divergence(file, shared, last or shared, start, fault)


def _seals(line: bytes) -> tuple[Seal | None, Seal | None]:
    """Give the seal of a line, and of the entry that it follows, if it is sound."""
    if is_intact(line):
        fields = read_fields(line)
        if type(number := fields.get("number")) is int and 0 < number < 10**9:
            return Seal(number, hash_of(line)), Seal(number - 1, str(fields.get("previous")))
    return None, None


def lines_beyond(log: EntryLog, copy: Divergence) -> Iterator[bytes]:
    """Give the sound entries that only the copy has."""
    try:
        with closing(_entries(copy.file, log)) as lines:
            end = copy.start + copy.last.entry - copy.shared.entry
            yield from checked(islice(lines, copy.start, end), copy.shared)
    except (BrokenChainError, _UnreadableError) as error:
        raise StoreError(f"{copy.file} changed while it was read. {error}", "Try again.") from error


def put_back(log: EntryLog, copy: Divergence) -> None:
    """Carry on a log that ends where the copy parts from it. If this is stopped, it can be run again."""
    lines, count = lines_beyond(log, copy), copy.shared.entry
    while page := list(islice(lines, 5_000)):
        log.append(count, page)
        count += len(page)


class _UnreadableError(Exception):
    """The trouble is the copy's, and not the log's."""


def _entries(file: Path, log: EntryLog) -> Generator[bytes, None, None]:
    try:
        if is_a_wal(file) and log.file:  # It holds only newer pages, so it is laid over the log's.
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                copy_log(log.file, whole := Path(scratch, LOG_FILE))
                shutil.copyfile(file, f"{whole}-wal")
                yield from _entries(whole, log)
            return
        with file.open("rb") as stream:
            if stream.read(len(_SQLITE)) != _SQLITE:
                yield from entries_in(stream)
                return
        with closing(open_copy(file)) as copy:
            yield from (line for _, line in copy.unchecked())
    except OSError as error:
        raise _UnreadableError(f"{error.strerror}.") from error
    except StoreError as error:
        raise _UnreadableError("SQLite cannot read it.") from error
