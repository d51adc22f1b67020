"""Record entries in a store, whoever else is recording at the same time."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from commands.batch import Batch
from commands.clerk import Clerk
from commands.command import Command, Inquiry
from commands.dice import Dice
from commands.options import PLAIN, Options
from commands.receipts import Receipt
from ledger.answers import Answer
from ledger.entries import Seal
from ledger.errors import NotUnderstoodError, RefusedError, StoreError
from ledger.forms import Form
from ledger.limits import LOCK_WAIT_SECONDS
from ledger.moments import NOW, Moment, states_at
from ledger.store.campaign import Store, create_store, open_store
from ledger.store.log import ConflictError
from ledger.store.snapshots import Snapshots
from ledger.store.sqlite import create_log

T = TypeVar("T")


class Scribe:
    """The only way that anything gets into a campaign's log."""

    def __init__(self, store: Store, chance: random.Random | None = None) -> None:
        self.store = store
        self._chance = chance

    def record(
        self,
        request: Form,
        options: Options = PLAIN,
        confirm: Callable[[Receipt], bool] | None = None,
    ) -> Receipt:
        """Record one entry. `confirm` sees a preview first, and again if the log moves meanwhile."""
        dice = Dice(self._chance)
        if confirm is None or options.dry_run:
            return self.transact(lambda batch: batch.record(request, options), dice=dice)
        previewed: Seal | None = None

        def attempt(batch: Batch) -> tuple[Receipt, Seal]:
            agreed = batch.seal == previewed
            return batch.record(request, options.replace(dry_run=not agreed)), batch.seal

        while True:
            receipt, previewed = self.transact(attempt, dice=dice)
            if not receipt.dry_run or not confirm(receipt):
                return receipt

    def transact(
        self, work: Callable[[Batch], T], *, dry_run: bool = False, dice: Dice | None = None
    ) -> T:
        """Store all that `work` records, or none of it. It runs again if someone else got in first."""
        dice = dice or Dice(self._chance)

        def attempt(snapshots: Snapshots, head: Seal) -> T:
            batch = Batch(self.store.log, snapshots, head, dice)
            result = work(batch)
            if not dry_run:
                batch.commit()
                if batch.settles and not back_up(self.store):
                    snapshots.clear()  # So the next command reads the whole log, and stops at any damage.
                    snapshots.keep()
            return result

        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while time.monotonic() < deadline:
            try:
                return self.store.with_snapshots(attempt, writing=True)
            except ConflictError:
                time.sleep(random.uniform(0, 0.05))
        raise StoreError("Others keep recording first.", "Nothing was recorded. Try again.")

    def inquire(self, inquiry: Inquiry, moment: Moment = NOW) -> Answer:
        def answer(snapshots: Snapshots, head: Seal) -> Answer:
            state, named = states_at(snapshots, self.store.log, head, moment)
            return inquiry.answer(state, Clerk(state, head.entry + 1, Dice(), present=named))

        return self.store.with_snapshots(answer)


def back_up(store: Store) -> bool:
    """Bring the backup up to date, and say whether the log could be read for it.

    The entries are stored by now, so a failure only warns.
    """
    import logging

    from ledger.store.backup import append_backup

    warn = logging.getLogger("brickledger").warning
    try:
        if kept := append_backup(store):
            warn(
                "Note: the old backup held other entries than this campaign, and is kept as %s.",
                kept.name,
            )
    except OSError as error:
        warn("Note: the backup was not written (%s). The next `settle` tries again.", error)
    except StoreError as error:
        warn("Note: the backup was not written. %s", error)
        return False
    return True


def found(location: str | Path, init: Command, options: Options = PLAIN) -> Receipt:
    """Start a campaign. With the key that it was started with, a second time does nothing."""
    if options.key is not None:
        with suppress(NotUnderstoodError, RefusedError), closing(open_store(location)) as store:
            return Scribe(store).record(init, options)
    with drafted(init, options) as (draft, receipt):
        if receipt.recorded:
            create_store(location, draft.log.lines()).close()
        return receipt


@contextmanager
def drafted(init: Command, options: Options) -> Iterator[tuple[Store, Receipt]]:
    """Start a campaign in memory, so that a mistake leaves nothing behind on disk."""
    if options.is_late:
        raise NotUnderstoodError("Nothing comes before `init`.", "Leave out --day and --before.")
    with closing(Store(create_log(None), None, "memory")) as draft:
        yield draft, Scribe(draft).record(init, options)
