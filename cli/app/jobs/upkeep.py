"""`verify` and `rebuild`: check the campaign, and make its caches again."""

from concurrent.futures import ThreadPoolExecutor

from cli.app.general.job import HasStore, Job, Progress
from cli.app.syntax.menu import Invocation
from ledger.backup.backups import Backups
from ledger.base.answers import Answer
from ledger.base.forms import form, option
from ledger.base.wording import counted
from ledger.log.entries import Seal
from ledger.store.audit import check_file, check_snapshots, fresh_snapshots, read_seal, replayed
from ledger.store.store import Store
from projections.database.audit import check_views, loaded_afresh
from projections.database.files import with_views


@form("verify", example="verify")
class Verify(Job):
    """Check that no entry was altered, that goods balance, and that every cache equals a full replay."""

    doing = "Checking"

    seal: str | None = option(
        "Also prove that history up to this printed seal is untouched.", default=None
    )

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        with ThreadPoolExecutor(1) as pool:
            in_backups = pool.submit(Backups(campaign.store).damaged)
            head = verify(campaign.store, self.seal, progress)
        lines = [
            f"The log is sound, with {counted(head.entry, 'entry', 'entries')}: the hash chain holds, "
            "goods and money balance, and the snapshots and views equal a full replay."
        ]
        if self.seal:
            lines.append(
                f"The history up to entry {read_seal(self.seal).entry} is exactly what was sealed."
            )
        lines += [
            f"Warning: {it} is damaged. `brickledger backup` mends it."
            for it in in_backups.result()
        ]
        return Answer([*lines, f"Seal: {head}"])


def verify(store: Store, seal: str | None = None, progress: Progress | None = None) -> Seal:
    total = store.log.length()
    printed = None if seal is None else read_seal(seal)
    with fresh_snapshots() as snapshots, ThreadPoolExecutor(1) as pool:
        file_check = pool.submit(check_file, store.log)
        lines = replayed(store.log, printed, total, snapshots)
        with loaded_afresh(lines, total, progress) as views:
            file_check.result()
            check_snapshots(store, snapshots)
            check_views(store, views, total)
    return store.log.seal_of(total)


@form("rebuild", example="rebuild")
class RebuildCaches(Job):
    """Make the SQL views again from the log. Queries do this by themselves when need be."""

    doing = "Rebuilding"

    snapshots: bool = option(
        "Make the snapshots again too, by replaying every entry.", default=False
    )

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        rebuild(campaign.store, snapshots=self.snapshots, progress=progress)
        seal = campaign.store.log.seal()
        what = "the views and snapshots" if self.snapshots else "the views"
        return Answer(
            [f"Rebuilt {what} from {counted(seal.entry, 'entry', 'entries')}. Seal: {seal}"]
        )


def rebuild(store: Store, *, snapshots: bool = False, progress: Progress | None = None) -> None:
    if snapshots:
        store.remake_snapshots()
    with_views(store, lambda _: None, afresh=True, progress=progress)
