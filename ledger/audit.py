"""Check a campaign's log against itself, a printed seal, and its snapshots."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import zip_longest
from operator import itemgetter

from ledger.chain import BrokenChainError, checked
from ledger.entries import Seal, hash_of
from ledger.errors import NotUnderstoodError, RefusedError, StoreError
from ledger.replay import catch_up
from ledger.store.log import Log
from ledger.store.snapshots import Overlay, SnapshotFile
from ledger.store.store import Store


def read_seal(text: str) -> Seal:
    """Read a seal as it was printed. Its hash is then only the first digits of the whole."""
    found = re.fullmatch(r"(\d{1,9})-([0-9a-f]{24,64})", "".join(text.lower().split()))
    if found is None or int(found[1]) == 0:
        raise NotUnderstoodError(
            f'"{text}" is not a seal.',
            "Copy it whole: an entry's number, a dash, and 24 letters and digits.",
        )
    return Seal(int(found[1]), found[2])


def checked_log(log: Log, seal: Seal | None, upto: int) -> Iterator[bytes]:
    """Give every entry's line, checking each as it goes, and at the end the seal."""
    count, sealed = 0, None
    try:
        for count, line in enumerate(checked(map(itemgetter(1), log.unchecked(0, upto))), 1):
            if seal and count == seal.entry:
                sealed = Seal(count, hash_of(line))
            yield line
        if count < upto:
            raise BrokenChainError(count + 1, "is missing")
    except BrokenChainError as error:
        raise RefusedError(
            f"The log has been damaged or tampered with. {error}",
            "Every entry before it is sound. `brickledger restore` makes a new campaign from backup.jsonl.",
        ) from error
    if not count:
        raise RefusedError("The log is empty. Entry 1 is missing.", "Restore it from backup.jsonl.")
    if seal and not (sealed and sealed.hash.startswith(seal.hash)):
        found = (
            f"Entry {seal.entry} has the seal {sealed}"
            if sealed
            else f"The log ends at entry {count}"
        )
        raise RefusedError(
            f"The history does not match the seal {seal}. {found}.",
            "Either the seal is miscopied or another campaign's, or the history up to it was rewritten.",
        )


def check_file(log: Log) -> None:
    """Find damage round the entries, which could lose the next one."""
    if fault := log.fault():
        raise StoreError(
            f"The campaign's log is damaged, though each entry in it is sound. SQLite says: {fault}",
            "Record nothing in it. `export --to events` and `restore` make a whole campaign from it.",
        )


def check_snapshots(store: Store) -> None:
    """Replay the whole log, and compare every record with the snapshots in use."""

    def first_difference(snapshots: Overlay, _: Seal) -> str | None:
        with closing(SnapshotFile(None)) as fresh, fresh.locked():
            catch_up(fresh, store.log, snapshots.file.seal())
            pairs = zip_longest(snapshots.file.cells.everything(), fresh.cells.everything())
            return next((str((kept or right)[:2]) for kept, right in pairs if kept != right), None)

    if record := store.read(first_difference):
        raise RefusedError(
            f"The snapshots differ from a full replay, first at {record}.",
            "The log itself is sound. `brickledger rebuild --snapshots` makes them again.",
        )
