"""The backup: a second copy of the log in the events format, which only ever grows."""

import mmap
from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from ledger.archive import write_entries
from ledger.entries import Seal, closed_at, closing_line, hash_of, is_intact, read_fields
from ledger.store.disk import make_durable, make_names_durable, move, unused_name
from ledger.store.log import Log
from ledger.store.store import Store
from ledger.store.witnesses import BACKUP_FILE, forget_lost


def append_backup(store: Store) -> Path | None:
    """Add the entries that the backup lacks. Only one process may do this at a time.

    A backup that holds anything which this log does not is kept under another name, which is
    returned, and a new one is begun.
    """
    if store.folder is None:
        return None
    kept = append_to(store.folder / BACKUP_FILE, store.log)
    forget_lost(store.folder)  # Play has gone on without whatever only the cache had seen.
    return kept


def append_to(file: Path, log: Log) -> Path | None:
    sound = _sound_part(file, log)
    kept = file.rename(unused_name(file)) if sound is None else None
    size, entries = sound or (0, 0)
    head = log.seal()
    with file.open("ab") as out:
        out.truncate(size)
        if head.entry > entries:
            write_entries(out, log, entries, head.entry)
            make_durable(out)  # A closing line must never reach the disk before its entries.
            out.write(closing_line(head))
            make_durable(out)
    if not size:
        make_names_durable(file.parent)
    return kept


class Fault(NamedTuple):
    """Where a backup parts from the log."""

    file: Path
    entry: int
    is_damage: bool  # If not, it holds other entries.

    def __str__(self) -> str:
        if self.is_damage:
            return (
                f"{self.file} is damaged at entry {self.entry}. "
                "Delete it, and the next `settle` writes a whole one."
            )
        return (
            f"From entry {self.entry}, {self.file} holds entries that the log does not. "
            "`brickledger recover` gets them back."
        )


def fault_in(file: Path, log: Log, least: int = 0) -> Fault | None:
    """Read a whole backup, which should have at least so many entries."""
    if not file.is_file():
        return None
    with file.open("rb", buffering=1 << 20) as stream:
        logged, number = map(itemgetter(1), log.unchecked()), 0
        expected = next(logged, None)
        for line in stream:
            if line.strip() == expected and line.endswith(b"\n"):
                number, expected = number + 1, next(logged, None)
            elif line.endswith(b"\n") and not closed_at(line):
                return Fault(file, number + 1, not is_intact(line.strip()))
    return Fault(file, number + 1, True) if number < least else None


def mend(file: Path, log: Log) -> None:
    """Write a damaged backup afresh. The old one stays until the new one is whole."""
    if (fault := fault_in(file, log)) and fault.is_damage:
        draft = file.with_name(f".{file.name}")
        draft.unlink(missing_ok=True)
        append_to(draft, log)
        move(draft, file)


def _sound_part(file: Path, log: Log) -> tuple[int, int] | None:
    """Give the bytes and entries up to the last closing line, or None if the file is not ours.

    What follows that line is an append that was interrupted, and is written again.
    """
    if not file.exists() or not file.stat().st_size:
        return 0, 0
    with file.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as text:
        is_ours = False
        for end, line in _from_the_end(text):
            closed = closed_at(line)
            if not is_ours and (seal := closed or _seal_of(line.rstrip())):
                if not log.holds(seal):
                    return None
                is_ours = True
            if closed and line.endswith(b"\n"):
                return end, closed.entry
        return (0, 0) if is_ours or _is_torn_first_line(text, log) else None


def _from_the_end(text: mmap.mmap) -> Iterator[tuple[int, bytes]]:
    end = len(text)
    while end:
        start = text.rfind(b"\n", 0, end - 1) + 1
        yield end, text[start:end]
        end = start


def _seal_of(line: bytes) -> Seal | None:
    return Seal(read_fields(line)["number"], hash_of(line)) if is_intact(line) else None


def _is_torn_first_line(text: mmap.mmap, log: Log) -> bool:
    first = next(log.lines(0, 1))
    return first.startswith(text[: len(first) + 1])
