"""Alerts: what is wrong with a campaign's keeping. Each is worked out afresh, so it lasts until it is dealt with.

Every command asks, so this reads only the names in a few folders and the ends of a few files.
"""

import os
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from ledger.backup.backups import OWN_OR_NONE, SECOND, Backups
from ledger.backup.files import end_of, first_line
from ledger.base.errors import StoreError
from ledger.log.entries import Seal
from ledger.store.disk import BACKUP_FILE, is_on_a_network
from ledger.store.log import EntryLog
from ledger.store.sqlite import open_copy
from ledger.store.store import Store

LOST, UNRECORDED, UNWRITTEN = "entries_lost", "entries_to_record", "backup_not_written"
SCRIPT = "missing-entries"
PLAIN_KEY = r'[^\s"]+'
_SET_ASIDE = re.compile(r"backup-\d+\.jsonl")
# Sync programs add to a name: "(conflicted copy)", ".sync-conflict-...", " (1)", " 2" or "-LAPTOP".
_COPY = re.compile(
    r"brickledger.+\.sqlite(-wal)?|backup(?!-\d+\.).+\.jsonl|brickledger\.sqlite-wal.+"
    r"|(brickledger\.sqlite|backup\.jsonl).*conflict.*(?<!-wal)(?<!-shm)",
    re.IGNORECASE,
)
_RECOVER = "Run `brickledger recover` to get them back."


class Alert(NamedTuple):
    kind: str
    cause: str
    remedy: str  # What to type. The desk has a button in its place.

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}"


def alerts(store: Store, *, looks_far: bool = False) -> list[Alert]:
    """Unless it `looks_far`, a memory stick may be away until it is needed, and a network is not asked."""
    if store.folder is None:
        return []
    backups = Backups(store)
    folders = {
        name: it
        for name, it in backups.folders().items()
        if looks_far or name != SECOND or not is_on_a_network(it)
    }
    found = [*_losses(store, folders)]
    found += [
        Alert(
            UNRECORDED, f"{it} holds lost entries, and has not been run.", "`run` it, or delete it."
        )
        for it in unrun_scripts(store)
    ]
    for name, trouble in backups.troubles(looks_far=looks_far).items():
        again = "`brickledger backup` tries again."
        remedy = f"{again} Or: {OWN_OR_NONE}" if name == SECOND else again
        found.append(Alert(UNWRITTEN, f"{name} was not written. {trouble}", remedy))
    return found


def _losses(store: Store, folders: dict[str, Path]) -> Iterator[Alert]:
    log, seen = store.log, [(store.lost_seal(), "The cache")]
    for name, folder in folders.items():
        seen += [(end_of(it), name) for it in backups_in(folder) if _is_ours(it, log)]
    if lacking := [(seal, who) for seal, who in seen if seal and log.lacks(seal)]:
        yield Alert(LOST, _put_back(log, *max(lacking)), _RECOVER)
    for copy in (it for folder in folders.values() for it in conflicted_copies(log, folder)):
        cause = (
            f'"{copy.name}" looks like a conflicted copy, which a sync program makes when two computers '
            "record in one folder. It may have entries that the log lacks."
        )
        yield Alert(LOST, cause, _RECOVER)


def _put_back(log: EntryLog, seal: Seal, witness: str) -> str:
    length = log.length()
    instead = f"ends at entry {length}" if length < seal.entry else "has another in its place"
    return (
        f"Entries are missing: the log seems to have been put back to an older copy. {witness} "
        f"has seen entry {seal.entry}, but the log {instead}."
    )


def backups_in(folder: Path) -> list[Path]:
    """Give a folder's backup, and those that were set aside."""
    return [folder / it for it in _names(folder) if it == BACKUP_FILE or _SET_ASIDE.fullmatch(it)]


def conflicted_copies(log: EntryLog, folder: Path) -> list[Path]:
    """Give the files that say they are such, and any other copy that may have what the log lacks."""
    copies = [folder / it for it in _names(folder) if _COPY.fullmatch(it)]
    # A copy's own -wal is read with it.
    copies = [
        it
        for it in copies
        if not (is_a_wal(it) and Path(str(it).removesuffix("-wal")) in {*copies} - {it})
    ]
    return [it for it in copies if "conflict" in it.name.lower() or _may_have_more(it, log)]


def is_a_wal(file: Path) -> bool:
    return ".sqlite-wal" in file.name.lower()


def unrun_scripts(store: Store) -> list[Path]:
    """Give each script of lost entries of which no line has been recorded."""
    found = []
    for name in _names(store.folder) if store.folder else ():
        if store.folder and re.fullmatch(rf"{SCRIPT}(-\d+)?\.txt", name):
            with suppress(OSError):
                text = (store.folder / name).read_text("utf-8", "replace")
                keys = re.findall(rf"(?m)^[^#].*--key ({PLAIN_KEY})", text)
                found += (
                    [store.folder / name]
                    if keys and not any(map(store.log.entry_with_key, keys))
                    else []
                )
    return found


def _names(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))  # noqa: PTH208
    except OSError:
        return []


def _is_ours(file: Path, log: EntryLog) -> bool:
    with suppress(OSError):
        return first_line(file)[:80] == next(log.unchecked(0, 1), (0, b""))[1][:80]
    return False


def _may_have_more(copy: Path, log: EntryLog) -> bool:
    with suppress(OSError, StoreError):
        if is_a_wal(copy):
            return copy.stat().st_size > 0
        if copy.suffix.lower() == ".jsonl":
            seal = end_of(copy) if _is_ours(copy, log) else None
        else:
            with closing(open_copy(copy)) as other:
                is_ours = next(other.lines(0, 1), None) == next(log.lines(0, 1))
                seal = other.seal() if is_ours else None
        return seal is not None and log.lacks(seal)
    return False
