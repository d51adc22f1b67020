"""The events format: a log's sealed lines just as they are stored, then a closing line.

The chain of hashes shows any line that was altered, lost or moved. The closing line shows that
none is missing from the end. A backup has one after each stretch that was added to it.
"""

import codecs
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import accumulate, filterfalse, islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ledger.backup.backups import Backups
from ledger.backup.files import NO_PAPERS, Papers, end_of, first_line, is_papers, read_papers
from ledger.backup.home import kept_copies
from ledger.base.errors import NotUnderstoodError, RefusedError
from ledger.log.chain import BrokenChainError, checked
from ledger.log.entries import Seal, closed_at, hash_of
from ledger.store.disk import LOG_FILE
from ledger.store.locations import create_store
from ledger.store.log import EMPTY, EntryLog
from ledger.store.store import Store

_ENTRY_START = b'{"hash":"'
_DEEPEST = 100  # No entry's JSON is a fifth as deep.
_NO_BRACKET = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++', re.DOTALL)


class Restored(NamedTuple):
    """A campaign made from a file. `fault` says why a salvage stopped where it did."""

    where: str
    seal: Seal
    fault: str | None = None


def write_entries(out: BinaryIO, log: EntryLog, after: int, upto: int) -> Seal:
    """Write a stretch of the log, and give the seal that it ends at."""
    line = b""
    for line in log.lines(after, upto):
        out.write(line + b"\n")
    return Seal(upto, hash_of(line))


def restore(
    file: str | Path, location: str | Path, *, salvage: bool = False, is_upload: bool = False
) -> Restored:
    """Make a new campaign from an events export or a backup, with the same seal.

    A damaged file is refused, unless `salvage` asks for the entries that come before the damage.
    An upload may be anyone's work, so the path of a second backup in it is not believed.
    """
    with _opened(file) as stream:
        seal, fault = _sound_part(stream, salvage=salvage)
        if fault and not (salvage and seal.entry):
            raise _refusal(file, seal, fault)
        papers = papers_in(stream)
        entries = islice(entries_in(stream), seal.entry)
        with closing(create_store(location, entries, papers.renumbered())) as store:
            if papers.second:
                Backups(store).inherit(None if is_upload else papers.second)
            _take_in_newer_copies(store)
            if fault and (end := end_of(Path(file).expanduser())):
                store.note_loss(end)
            return Restored(store.where, store.log.seal(), fault)


def _take_in_newer_copies(store: Store) -> None:
    """Set beside a log this computer's copy of its lost self, if that has more, so that it can be recovered."""
    first = next(store.log.lines(0, 1))
    for copy in kept_copies() if store.folder else ():
        is_alive = copy.where != str(store.folder) and (
            "://" in copy.where or Path(copy.where, LOG_FILE).exists()
        )
        with suppress(OSError):
            if (
                store.folder
                and not is_alive
                and copy.entries > store.log.length()
                and first_line(copy.file) == first
            ):
                shutil.copyfile(copy.file, store.folder / f"backup-{copy.entries}.jsonl")


@contextmanager
def _opened(file: str | Path) -> Iterator[BinaryIO]:
    try:
        with Path(file).expanduser().open("rb") as stream:
            if _ENTRY_START not in stream.read(len(codecs.BOM_UTF8 + _ENTRY_START)):
                raise NotUnderstoodError(
                    f"{file} is not a campaign's events.",
                    "Name a backup.jsonl, or a file made by `export --to events`.",
                )
            yield stream
    except OSError as error:
        raise NotUnderstoodError(
            f"Cannot read {file}: {error.strerror or 'it is not an ordinary file'}.",
            "Check the path and its permissions.",
        ) from error


def entries_in(stream: BinaryIO) -> Iterator[bytes]:
    return (line for line in _lines_in(stream) if not (closed_at(line) or is_papers(line)))


def papers_in(stream: BinaryIO) -> Papers:
    """Give the newest papers that are sound."""
    newest = NO_PAPERS
    for line in filter(is_papers, _lines_in(stream)):
        newest = read_papers(line) or newest
    return newest


def _lines_in(stream: BinaryIO) -> Iterator[bytes]:
    """Read from the top. What Windows adds to a file in passing is no alteration."""
    stream.seek(0)
    return filter(None, (line.removeprefix(codecs.BOM_UTF8).strip() for line in stream))


def _sound_part(stream: BinaryIO, *, salvage: bool) -> tuple[Seal, str | None]:
    """Give the last entry that can be trusted, and what is wrong with the file if anything is."""
    seal = EMPTY
    try:
        for number, line in enumerate(
            checked(_entries(filterfalse(is_papers, _lines_in(stream)))), 1
        ):
            seal = Seal(number, hash_of(line))
    except BrokenChainError as error:
        return seal._replace(entry=error.entry - 1), str(error)
    except NotUnderstoodError as error:
        if not (salvage and seal.entry):
            raise
        return seal, error.cause
    return seal, None


def _entries(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Give the lines that are entries, holding each closing line to what came before it."""
    count, newest, closed = 0, b"", None
    for line in lines:
        closed = closed_at(line)
        if closed is None:
            _must_be_shallow(count + 1, line)
            if not line.endswith(b"}"):
                raise BrokenChainError(count + 1, "or the closing line is cut short")
            count, newest = count + 1, line
            yield line
        elif closed.entry > count:
            raise BrokenChainError(count + 1, "is missing")
        elif closed != Seal(count, hash_of(newest)):
            raise BrokenChainError(count, "is not the one that the closing line names")
    if closed is None:
        raise BrokenChainError(count + 1, "or the closing line is missing: the file is cut short")


def _must_be_shallow(number: int, line: bytes) -> None:
    if line.count(b"[") + line.count(b"{") > _DEEPEST:
        depths = accumulate(1 if it in b"[{" else -1 for it in _NO_BRACKET.sub(b"", line))
        if any(depth > _DEEPEST for depth in depths):
            raise NotUnderstoodError(
                f"Entry {number} is nested over {_DEEPEST} deep, so Brickledger did not write it.",
                "No campaign was made. Name a backup.jsonl, or a file made by `export --to events`.",
            )


def _refusal(file: str | Path, sound: Seal, fault: str) -> RefusedError:
    salvage = f", or add --salvage to take entries 1 to {sound.entry}" if sound.entry else ""
    return RefusedError(
        f"{file} is truncated or altered. {fault}",
        f"No campaign was made. Use another copy{salvage}.",
    )
