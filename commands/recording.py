"""Record entries in a store, whoever else is recording at the same time."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from commands.batch import Batch
from commands.command import Command
from commands.dice import Dice
from commands.entering import add_entry, repeated
from commands.options import PLAIN, Options
from commands.receipts import Receipt
from commands.searches import Results, SearchNeededError, found, keeping
from ledger.backup.backups import BACK_UP_EVERY, Backups
from ledger.entries import Seal
from ledger.errors import BrickledgerError, NotUnderstoodError, RefusedError, StaleError, StoreError
from ledger.forms import Form
from ledger.limits import LOCK_WAIT_SECONDS
from ledger.store.campaign import create_store, open_store
from ledger.store.log import ConflictError
from ledger.store.snapshots import SnapshotFile
from ledger.store.sqlite import create_log
from ledger.store.store import Store

T = TypeVar("T")

_CHECKED_IN_PLAY = 100_000  # Bytes of each backup. Others are waiting to record.
_MOST_TRIES = 10  # After a search, each of which what others recorded meanwhile may make useless.


class Preview(NamedTuple):
    """What an entry would do, with the seal and the dice that it was decided on."""

    form: Form
    options: Options
    receipt: Receipt
    seal: Seal
    dice: Dice


def record(
    store: Store,
    form: Form,
    options: Options = PLAIN,
    *,
    dice: Dice | None = None,
    expect: str | None = None,
    together: Callable[[int], Form] | None = None,
) -> Receipt:
    """Record one entry. `expect` is a seal that must still be the newest.

    `together` takes the entry's number, and gives another to store with it: both, or neither.
    """

    def work(batch: Batch) -> Receipt:
        if expect is not None and not repeated(batch, form, options):
            _must_stand_at(batch.seal, expect)
        receipt = add_entry(batch, form, options)
        if together and receipt.recorded and receipt.entry:
            add_entry(batch, together(receipt.entry), Options(by=options.by), brief=True)
        return receipt

    return transact(store, work, dry_run=options.dry_run, dice=dice)


def preview(
    store: Store, form: Form, options: Options = PLAIN, dice: Dice | None = None
) -> Preview:
    """Decide an entry without recording it, or keeping anyone waiting."""
    dice = dice or Dice()

    def work(batch: Batch) -> Preview:
        receipt = add_entry(batch, form, options.replace(dry_run=True))
        return Preview(form, options, receipt, batch.seal, dice)

    return transact(store, work, dry_run=True, dice=dice)


def commit(store: Store, shown: Preview) -> Receipt:
    """Record just what was previewed. If the log has moved since, this raises `StaleError`."""
    return record(store, shown.form, shown.options, dice=shown.dice, expect=str(shown.seal))


def transact(
    store: Store, work: Callable[[Batch], T], *, dry_run: bool = False, dice: Dice | None = None
) -> T:
    """Store all that `work` records, or none of it.

    It runs again if someone else got in first, or once a search that it needs has been made.
    """
    dice = dice or Dice()
    results: Results = {}

    def rehearse() -> T:
        return store.read(lambda snapshots, head: work(Batch(store.log, snapshots, head, dice)))

    if dry_run:
        return rehearse()
    for tries in range(_MOST_TRIES):
        try:
            with keeping(results, is_locked=True):
                return _write(store, work, dice)
        except SearchNeededError as error:
            needed = error.search
        with keeping(results, is_locked=False):
            found(needed)
            if tries:  # A script may need many, and this makes the rest in one pass.
                with suppress(BrickledgerError):
                    rehearse()
    raise _outrun()


def _write(store: Store, work: Callable[[Batch], T], dice: Dice) -> T:
    def attempt(snapshots: SnapshotFile, head: Seal) -> T:
        batch = Batch(store.log, snapshots, head, dice)
        result = work(batch)
        batch.commit()
        snapshots.keep()
        if not _backed_up(store, batch, head):
            snapshots.clear()  # So the next command reads the whole log, and stops at any damage.
            snapshots.keep()
        return result

    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while time.monotonic() < deadline:
        try:
            return store.write(attempt)
        except ConflictError:
            time.sleep(random.uniform(0, 0.05))
    raise _outrun()


def _backed_up(store: Store, batch: Batch, before: Seal) -> bool:
    """Bring the backups up to date if it is time, and say whether the log could be read for them."""
    if batch.settles:
        return Backups(store).update()
    is_due = batch.seal.entry // BACK_UP_EVERY > before.entry // BACK_UP_EVERY
    return not is_due or Backups(store).update(_CHECKED_IN_PLAY)


def _outrun() -> StoreError:
    return StoreError("Others keep recording first.", "Nothing was recorded. Try again.")


def _must_stand_at(head: Seal, expected: str) -> None:
    if expected != str(head):
        raise StaleError(
            f"The log has moved on: its seal is now {head}.",
            "Nothing was recorded. Look again, and then repeat it.",
        )


def start_campaign(location: str | Path, init: Command, options: Options = PLAIN) -> Receipt:
    """Start a campaign. With the key that it was started with, a second time does nothing."""
    if options.key is not None:
        with suppress(NotUnderstoodError, RefusedError), closing(open_store(location)) as store:
            return record(store, init, options)
    with draft_campaign(init, options) as (draft, receipt):
        if receipt.recorded:
            create_store(location, draft.log.lines()).close()
        return receipt


@contextmanager
def draft_campaign(init: Command, options: Options) -> Iterator[tuple[Store, Receipt]]:
    """Start a campaign in memory, so that a mistake leaves nothing behind on disk."""
    if options.is_late:
        raise NotUnderstoodError("Nothing comes before `init`.", "Leave out --day and --before.")
    with closing(Store(create_log(None), None, "memory")) as draft:
        yield draft, record(draft, init, options)
