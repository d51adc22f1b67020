"""Record entries in a store, whoever else is recording at the same time."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from commands.engine.command import PLAIN, Command, Options
from commands.engine.dice import Dice
from commands.engine.receipts import Receipt
from commands.transaction import Transaction
from ledger.backup.backups import BACK_UP_EVERY, Backups
from ledger.base.errors import (
    BrickledgerError,
    NotUnderstoodError,
    RefusedError,
    StaleError,
    StoreError,
)
from ledger.base.files import NO_FILES, Files
from ledger.base.forms import Form
from ledger.base.limits import LOCK_WAIT_SECONDS
from ledger.base.services import Services
from ledger.base.workers import Task
from ledger.log.entries import Seal
from ledger.store.locations import create_store, must_not_await_restoring, open_store
from ledger.store.log import ConflictError
from ledger.store.snapshots import SnapshotFile, Snapshots
from ledger.store.sqlite import create_log
from ledger.store.store import Store

T = TypeVar("T")

_CHECKED_IN_PLAY = 100_000  # Bytes of each backup. Others are waiting to record.
_MOST_SEARCHES = 10  # What others record meanwhile may make each of them useless.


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

    def work(transaction: Transaction) -> Receipt:
        if expect is not None and not transaction.repeated(form, options):
            _must_stand_at(transaction.seal, expect)
        receipt = transaction.enter(form, options)
        if together and receipt.recorded and receipt.entry:
            transaction.enter(together(receipt.entry), Options(by=options.by), brief=True)
        return receipt

    return transact(store, work, dry_run=options.dry_run, dice=dice)


def preview(
    store: Store, form: Form, options: Options = PLAIN, dice: Dice | None = None
) -> Preview:
    """Decide an entry without recording it, or keeping anyone waiting."""
    dice = dice or Dice()

    def work(transaction: Transaction) -> Preview:
        receipt = transaction.enter(form, options.replace(dry_run=True))
        return Preview(form, options, receipt, transaction.seal, dice)

    return transact(store, work, dry_run=True, dice=dice)


def commit(store: Store, shown: Preview) -> Receipt:
    """Record just what was previewed. If the log has moved since, this raises `StaleError`."""
    return record(store, shown.form, shown.options, dice=shown.dice, expect=str(shown.seal))


def transact(
    store: Store,
    work: Callable[[Transaction], T],
    *,
    dry_run: bool = False,
    dice: Dice | None = None,
) -> T:
    """Store all that `work` records, or none of it.

    It runs again if someone else got in first, or once a search that it needs has been made.
    """
    attempts = _Attempts(store, work, dice or Dice())
    if dry_run:
        return store.read(attempts.rehearse)
    searches, deadline = 0, time.monotonic() + LOCK_WAIT_SECONDS
    while searches < _MOST_SEARCHES and time.monotonic() < deadline:
        try:
            return store.write(attempts.record)
        except ConflictError:
            time.sleep(random.uniform(0, 0.05))
        except _SearchNeededError as needed:
            attempts.search(needed.task)
            if searches:  # A script may need many, and this makes the rest in one pass.
                with suppress(BrickledgerError):
                    store.read(attempts.rehearse)
            searches, deadline = searches + 1, time.monotonic() + LOCK_WAIT_SECONDS
    raise StoreError("Others keep recording first.", "Nothing was recorded. Try again.")


class _SearchNeededError(Exception):
    """A rule needs long work, for which the lock must be given up."""

    def __init__(self, task: Task) -> None:
        self.task = task


class _Attempts(Generic[T]):
    """The tries at one piece of work, which share its dice and what its searches found."""

    def __init__(self, store: Store, work: Callable[[Transaction], T], dice: Dice) -> None:
        self._store, self._work, self._dice = store, work, dice
        self._found: dict[Task, Any] = {}

    def rehearse(self, snapshots: Snapshots, head: Seal) -> T:
        return self._work(Transaction(self._store, snapshots, head, self._dice, self.search))

    def record(self, snapshots: SnapshotFile, head: Seal) -> T:
        transaction = Transaction(self._store, snapshots, head, self._dice, self._found_already)
        result = self._work(transaction)
        transaction.commit()
        snapshots.keep()
        if not _backed_up(self._store, transaction, head):
            snapshots.clear()  # So the next command reads the whole log, and stops at any damage.
            snapshots.keep()
        return result

    def search(self, task: Task) -> Any:
        if task not in self._found:
            self._found[task] = self._store.services.search(task)
        return self._found[task]

    def _found_already(self, task: Task) -> Any:
        if task not in self._found:
            raise _SearchNeededError(task)
        return self._found[task]


def _backed_up(store: Store, transaction: Transaction, before: Seal) -> bool:
    """Bring the backups up to date if it is time, and say whether the log could be read for them."""
    if transaction.settles:
        return Backups(store).update()
    is_due = transaction.seal.entry // BACK_UP_EVERY > before.entry // BACK_UP_EVERY
    return not is_due or Backups(store).update(_CHECKED_IN_PLAY)


def _must_stand_at(head: Seal, expected: str) -> None:
    if expected != str(head):
        raise StaleError(
            f"The log has moved on: its seal is now {head}.",
            "Nothing was recorded. Look again, and then repeat it.",
        )


def start_campaign(
    location: str | Path, init: Command, options: Options = PLAIN, files: Files = NO_FILES
) -> Receipt:
    """Start a campaign. With the key that it was started with, a second time does nothing."""
    if options.key is not None:
        with suppress(NotUnderstoodError, RefusedError), closing(open_store(location)) as store:
            return record(store, init, options)
    must_not_await_restoring(location)
    with draft_campaign(init, options, files) as (draft, receipt):
        if receipt.recorded:
            create_store(location, draft.log.lines()).close()
        return receipt


@contextmanager
def draft_campaign(
    init: Command, options: Options, files: Files = NO_FILES
) -> Iterator[tuple[Store, Receipt]]:
    """Start a campaign in memory, so that a mistake leaves nothing behind on disk."""
    if options.is_late:
        raise NotUnderstoodError("Nothing comes before `init`.", "Leave out --day and --before.")
    with closing(Store(create_log(None), None, "memory", Services(files=files))) as draft:
        yield draft, record(draft, init, options)
