"""Check a campaign's log against itself, a printed seal, and its snapshots."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice, zip_longest
from operator import itemgetter

from ledger.base.errors import NotUnderstoodError, RefusedError, StoreError
from ledger.log.chain import BrokenChainError, checked_entries
from ledger.log.entries import Seal, decode
from ledger.log.history import as_corrected
from ledger.log.places import BEGINNING
from ledger.state.fold import Fold, catch_up
from ledger.state.records import Play
from ledger.store.cells import DamagedSnapshotError
from ledger.store.log import EMPTY, EntryLog
from ledger.store.overlay import Overlay
from ledger.store.snapshots import SnapshotFile
from ledger.store.store import Store

_STRETCH = 5_000


def read_seal(text: str) -> Seal:
    """Read a seal as it was printed. Its hash is then only the first digits of the whole."""
    found = re.fullmatch(r"(\d{1,9})-([0-9a-f]{24,64})", "".join(text.lower().split()))
    if found is None or int(found[1]) == 0:
        raise NotUnderstoodError(
            f'"{text}" is not a seal.',
            "Copy it whole: an entry's number, a dash, and 24 letters and digits.",
        )
    return Seal(int(found[1]), found[2])


@contextmanager
def fresh_snapshots() -> Iterator[SnapshotFile]:
    try:
        with closing(SnapshotFile(None)) as fresh, fresh.locked():
            yield fresh
    except DamagedSnapshotError as error:
        raise StoreError(
            f"Cannot replay the log: {error}.", "Check that the disk has room, then try again."
        ) from error


def replayed(log: EntryLog, seal: Seal | None, upto: int, fresh: SnapshotFile) -> Iterator[bytes]:
    """Give every entry's line, having checked it and folded it into some empty snapshots.

    So one reading of the log serves all the checks.
    """
    try:
        amending = [it for it in map(decode, log.amending(0, upto)) if it.amends is not None]
    except StoreError:
        amending = []  # The check of the chain will come to that entry, and name it.
    read: list[bytes] = []
    replay = Fold(fresh)
    statements = as_corrected(_checked_log(log, upto, read), amending, BEGINNING, lambda it: it)
    while replay.fold_stretch(islice(statements, _STRETCH)) or read:
        yield from read
        read.clear()
    if seal:
        _check_seal(log, seal, upto)
    replay.save()
    fresh.mark(log.seal_of(upto))


def _checked_log(log: EntryLog, upto: int, read: list[bytes]) -> Iterator[Play]:
    """Give each entry's own statement, and add its line to those that have been read."""
    entry = None
    try:
        for line, entry in checked_entries(map(itemgetter(1), log.unchecked(0, upto))):
            read.append(line)
            yield entry.statements[0]
        if (count := entry.number if entry else 0) < upto:
            raise BrokenChainError(count + 1, "is missing")
    except BrokenChainError as error:
        raise RefusedError(
            f"The log has been damaged or tampered with. {error}",
            "Every entry before it is sound. `brickledger restore` makes a new campaign from backup.jsonl.",
        ) from error
    if not count:
        raise RefusedError("The log is empty. Entry 1 is missing.", "Restore it from backup.jsonl.")


def _check_seal(log: EntryLog, seal: Seal, count: int) -> None:
    sealed = log.seal_of(seal.entry) if seal.entry <= count else None
    if not (sealed and sealed.hash.startswith(seal.hash)):
        found = (
            f"Entry {seal.entry} has the seal {sealed}"
            if sealed
            else f"The log ends at entry {count}"
        )
        raise RefusedError(
            f"The history does not match the seal {seal}. {found}.",
            "Either the seal is miscopied or another campaign's, or the history up to it was rewritten.",
        )


def check_file(log: EntryLog) -> None:
    """Find damage round the entries, which could lose the next one."""
    if fault := log.fault():
        raise StoreError(
            f"The campaign's log is damaged, though each entry in it is sound. SQLite says: {fault}",
            "Record nothing in it. `export --to events` and `restore` make a whole campaign from it.",
        )


def check_snapshots(store: Store, fresh: SnapshotFile) -> None:
    """Compare every record of the snapshots in use with those of a full replay."""

    def first_difference(snapshots: Overlay, _: Seal) -> str | None:
        seal = snapshots.file.seal()  # Others may have recorded since, or be yet to catch up.
        if seal == EMPTY:
            return None
        if seal.entry < fresh.seal().entry:
            fresh.clear()
        catch_up(fresh, store.log, seal)
        pairs = zip_longest(snapshots.file.cells.everything(), fresh.cells.everything())
        return next((str((kept or right)[:2]) for kept, right in pairs if kept != right), None)

    if record := store.read(first_difference):
        raise RefusedError(
            f"The snapshots differ from a full replay, first at {record}.",
            "The log itself is sound. `brickledger rebuild --snapshots` makes them again.",
        )
