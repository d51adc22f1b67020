"""The backup: a second copy of the log in the events format, which only ever grows."""

import mmap
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ledger.archive import closed_at, closing_line, write_entries
from ledger.entries import Seal, hash_of, is_intact, read_fields
from ledger.store.disk import make_durable, make_names_durable
from ledger.store.log import Log
from ledger.store.store import Store

BACKUP_FILE = "backup.jsonl"


def append_backup(store: Store) -> Path | None:
    """Add the entries that the backup lacks. Only one process may do this at a time.

    A backup that holds anything which this log does not is kept under another name, which is
    returned, and a new one is begun.
    """
    if store.folder is None:
        return None
    file, kept = store.folder / BACKUP_FILE, None
    sound = _sound_part(file, store.log)
    if sound is None:
        kept = _set_aside(file)
    size, entries = sound or (0, 0)
    head = store.log.seal()
    with file.open("ab") as out:
        out.truncate(size)
        if head.entry > entries:
            write_entries(out, store.log, entries, head.entry)
            make_durable(out)  # A closing line must never reach the disk before its entries.
            out.write(closing_line(head))
            make_durable(out)
    if not size:
        make_names_durable(store.folder)
    return kept


def backup_fault(store: Store) -> str | None:
    """Read the whole backup, and say where it parts from the log, if it does."""
    if store.folder is None or not (file := store.folder / BACKUP_FILE).is_file():
        return None
    with file.open("rb") as stream:
        kept = (line.strip() for line in stream if line.endswith(b"\n") and not closed_at(line))
        logged = store.log.lines()
        for number, line in enumerate(kept, 1):
            if line == next(logged, None):
                continue
            if is_intact(line):
                return (
                    f"From entry {number}, {file} holds entries that the log does not. "
                    "If the log was put back to an older copy by mistake, `restore` the backup."
                )
            return f"{file} is damaged at entry {number}. Delete it, and the next `settle` writes a whole one."
    return None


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


def _set_aside(file: Path) -> Path:
    names = (file.with_stem(f"{file.stem}-{number}") for number in count(1))
    return file.rename(next(name for name in names if not name.exists()))
