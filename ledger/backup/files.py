"""One backup's file: the events format, which only ever grows, with the campaign's papers among it."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ledger.log.entries import (
    Seal,
    closed_at,
    closing_line,
    hash_of,
    is_intact,
    read_fields,
    sealed,
)
from ledger.store.disk import make_durable, make_names_durable, move, unused_name
from ledger.store.log import EMPTY, EntryLog, SideRow

_MARK = b'","papers":'
_BLOCK = 1 << 14


class Papers(NamedTuple):
    rows: list[SideRow]
    second: dict[str, str] | None  # The second backup's folder, and the campaign's own.

    def line(self) -> bytes:
        rows = [(it.stream, it.number, it.data.decode()) for it in self.rows]
        return (
            sealed(json.dumps({"papers": rows, "second": self.second}, separators=(",", ":")))
            + b"\n"
        )

    def renumbered(self) -> list[SideRow]:
        """Give the rows for a new log, whose streams start at 1."""
        counts: Counter[str] = Counter()
        rows = []
        for row in self.rows:
            counts[row.stream] += 1
            rows.append(row._replace(number=counts[row.stream]))
        return rows


NO_PAPERS = Papers([], None)


def is_papers(line: bytes) -> bool:
    return line.startswith(_MARK, 73)


def read_papers(line: bytes) -> Papers | None:
    with suppress(KeyError, TypeError, ValueError, AttributeError, RecursionError):
        if is_intact(line):
            it = json.loads(line)
            rows = [
                SideRow(str(name), int(number), data.encode())
                for name, number, data in it["papers"]
            ]
            second = it["second"] and {key: str(it["second"][key]) for key in ("folder", "of")}
            return Papers(rows, second or None)
    return None


class Bookmark(NamedTuple):
    """How far a backup has been checked: its bytes, and the entries in them."""

    size: int = 0
    entry: int = 0


def end_of(file: Path) -> Seal | None:
    """Give the seal of the last sound entry in a backup, reading no more of it than that takes."""
    with suppress(OSError), file.open("rb") as stream:
        return next(filter(None, (_seal_of(line) for _, line in _from_the_end(stream))), None)
    return None


def first_line(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.readline(1_000_000).strip()


def append_to(file: Path, log: EntryLog, papers: bytes, *, has_papers: bool) -> None:
    """Add what a backup lacks. One that has anything which the log lacks is never written over.

    If it merely carries on from the log's end, it stays. Otherwise it is set aside under a number.
    """
    head, sound = log.seal(), _sound_part(file, log)
    if sound is None:
        if (end := end_of(file)) and end.entry > head.entry and _passes_through(file, head):
            return
        file.rename(unused_name(file))
    size, entries = sound or (0, 0)
    with file.open("ab") as out:
        out.truncate(size)
        papers = b"" if has_papers and size else papers
        if head.entry > entries or papers:
            out.writelines(line + b"\n" for line in log.lines(entries, head.entry))
            out.write(papers)
            make_durable(out)  # A closing line must never reach the disk before its entries.
            out.write(closing_line(head))
            make_durable(out)
    os.utime(file)  # Its age is how long since it was known to be level.
    if not size:
        make_names_durable(file.parent)


def checked(file: Path, log: EntryLog, start: Bookmark, most: int | None) -> Bookmark | None:
    """Compare about `most` bytes of a backup with the log, and say where to go on. None is damage.

    After the last line comes the first again. Entries beyond the log's end are only checked by their hashes.
    """
    size, number = start
    closed: Seal | None = EMPTY  # A file that ends with any other line is cut short.
    logged = (line for _, line in log.unchecked(max(number - 1, 0)))
    newest = next(logged, b"") if number else b""
    with file.open("rb", buffering=1 << 20) as stream:
        stream.seek(size)
        for line in stream:
            if closed := closed_at(line):
                is_sound = closed == Seal(number, hash_of(newest))
            elif is_papers(line):
                is_sound = is_intact(line.strip())
            else:
                number, newest = number + 1, line.strip()
                expected = next(logged, None)
                is_sound = newest == expected if expected else is_intact(newest)
            if not is_sound:
                return None
            size += len(line)
            if most is not None and size - start.size > most:
                return Bookmark(size, number)
    return Bookmark() if closed else None


def rewrite(file: Path, log: EntryLog, papers: bytes) -> None:
    """Write a damaged backup afresh. The old one stays until the new one is whole."""
    draft = file.with_name(f".{file.name}")
    draft.unlink(missing_ok=True)
    try:
        append_to(draft, log, papers, has_papers=False)
        move(draft, file)
    finally:
        draft.unlink(missing_ok=True)


def _sound_part(file: Path, log: EntryLog) -> tuple[int, int] | None:
    """Give the bytes and entries up to the last closing line, or None if the file is not ours.

    What follows that line is an append that was interrupted, and is written again.
    """
    if not file.exists():
        return 0, 0
    with file.open("rb") as stream:
        is_ours, line = False, b""
        for end, line in _from_the_end(stream):
            if not is_ours and (seal := _seal_of(line)):
                if log.lacks(seal):
                    return None
                is_ours = True
            if (closed := closed_at(line)) and line.endswith(b"\n") and log.holds(closed):
                return end, closed.entry
    return (0, 0) if is_ours or next(log.lines(0, 1)).startswith(line.rstrip(b"\0")) else None


def _passes_through(file: Path, seal: Seal) -> bool:
    with file.open("rb") as stream:
        seals = filter(None, (_seal_of(line) for _, line in _from_the_end(stream)))
        return next((it for it in seals if it.entry <= seal.entry), None) == seal


def _from_the_end(stream: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Give each line with where it ends, the last first."""
    start, held = stream.seek(0, os.SEEK_END), b""
    while start:
        size = min(max(_BLOCK, len(held)), start)
        start = stream.seek(start - size)
        held = stream.read(size) + held
        end = len(held)
        while (begins := held.rfind(b"\n", 0, end - 1) + 1) or (end and not start):
            yield start + end, held[begins:end]
            if not (end := begins):
                return
        held = held[:end]


def _seal_of(line: bytes) -> Seal | None:
    line = line.strip()
    if is_papers(line) or not is_intact(line):
        return None
    return Seal(read_fields(line)["number"], hash_of(line))
