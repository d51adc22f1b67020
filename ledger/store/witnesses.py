"""Notice that a log has lost entries, from the files that saw them recorded.

This runs before every command, so it reads only a folder's names and the end of a few files.
"""

import os
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from ledger.entries import Seal, closed_at
from ledger.errors import StoreError
from ledger.store.disk import CACHE_FOLDER
from ledger.store.log import Log
from ledger.store.sqlite import open_copy

BACKUP_FILE = "backup.jsonl"
_LOST = "lost-seal"
# Sync programs add to a name: "(conflicted copy)", ".sync-conflict-...", " (1)", " 2" or "-LAPTOP".
_COPY = re.compile(
    r"brickledger.+\.sqlite|backup(?!-\d+\.).+\.jsonl|(brickledger\.sqlite|backup\.jsonl).*conflict.*(?<!-wal)(?<!-shm)"
    r"|brickledger\.sqlite-wal.*conflict.*|brickledger.*conflict.*\.sqlite-wal",
    re.IGNORECASE,
)


def warnings(log: Log, folder: Path) -> Iterator[str]:
    seals = {"The backup": backed_up_to(folder / BACKUP_FILE), "The cache": lost_seal(folder)}
    lacking = [(seal, who) for who, seal in seals.items() if seal and log.lacks(seal)]
    if lacking:
        yield lost_warning(log, *max(lacking))
    for copy in conflicted_copies(log, folder):
        yield (
            f'"{copy.name}" looks like a conflicted copy, which a sync program makes when two computers '
            "record in one folder. Run `brickledger recover` to get any entries that only it has."
        )


def lost_warning(log: Log, seal: Seal, witness: str) -> str:
    length = log.length()
    instead = f"ends at entry {length}" if length < seal.entry else "has another in its place"
    return (
        f"The log seems to have been put back to an older copy. {witness} has seen entry {seal.entry}, "
        f"but the log {instead}. Run `brickledger recover` before recording more."
    )


def backed_up_to(file: Path) -> Seal | None:
    """Give the seal of a backup's last closing line, or of its last entry if it was cut short."""
    try:
        with file.open("rb") as stream:
            stream.seek(max(stream.seek(0, os.SEEK_END) - 200, 0))
            if seal := closed_at(stream.read().rstrip().rpartition(b"\n")[2]):
                return seal
            stream.seek(max(stream.tell() - 1_000_000, 0))
            ends = re.findall(
                rb'\n{"hash":"(\w{64})","format":\d+,"number":(\d{1,9}),.*}(?=\r?\n)', stream.read()
            )
    except OSError:
        return None
    return Seal(int(ends[-1][1]), ends[-1][0].decode()) if ends else None


def note_lost(folder: Path, seal: Seal) -> None:
    """Keep what the snapshots knew, since they are about to be made again."""
    with suppress(OSError):
        if seal.entry >= (lost_seal(folder) or seal).entry:
            (folder / CACHE_FOLDER / _LOST).write_bytes(b"%d %b" % (seal.entry, seal.hash.encode()))


def lost_seal(folder: Path) -> Seal | None:
    try:
        entry, hash = (folder / CACHE_FOLDER / _LOST).read_bytes().split()
        return Seal(int(entry), hash.decode())
    except (OSError, ValueError):
        return None


def forget_lost(folder: Path) -> None:
    with suppress(OSError):
        (folder / CACHE_FOLDER / _LOST).unlink()


def conflicted_copies(log: Log, folder: Path) -> list[Path]:
    """Give the files that say they are such, and any other copy that has what the log lacks."""
    try:
        copies = [folder / it for it in sorted(os.listdir(folder)) if _COPY.fullmatch(it)]  # noqa: PTH208
    except OSError:
        return []
    return [it for it in copies if "conflict" in it.name.lower() or _has_more(it, log)]


def _has_more(copy: Path, log: Log) -> bool:
    with suppress(OSError, StoreError):
        first = next(log.lines(0, 1), b"")
        if copy.suffix.lower() == ".jsonl":
            with copy.open("rb") as stream:
                seal = backed_up_to(copy) if stream.read(len(first)) == first else None
        else:
            with closing(open_copy(copy)) as other:
                seal = other.seal() if next(other.lines(0, 1), None) == first else None
        return seal is not None and log.lacks(seal)
    return False
