"""`backup`: keep a second backup, on another disk."""

from pathlib import Path

from cli.app.invocation import Invocation
from cli.app.jobs.job import HasStore, Job, Progress
from commands.recording import back_up
from ledger.answers import Answer
from ledger.errors import NotUnderstoodError, StoreError
from ledger.forms import Role, argument, form, option
from ledger.store.second_backup import (
    OWN_OR_NONE,
    SecondBackup,
    forget_second_backup,
    name_second_backup,
    not_ours,
    second_backup,
)
from ledger.store.store import Store
from ledger.wording import counted


@form("backup", example="backup /media/stick/carpet")
class Backup(Job):
    """Keep a second backup in a folder on another disk, which each `settle` brings up to date."""

    doing = "Backing up"

    folder: str | None = argument(
        "On a memory stick, say, or in a synced folder. Default: the one named before.",
        default=None,
        role=Role.LOCATION,
    )
    stop: bool = option("Keep a second backup no longer. Its file stays.", default=False)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        if self.stop:
            if self.folder is not None:
                raise NotUnderstoodError("--stop takes no folder.", "Give one or the other.")
            forget_second_backup(campaign.store)
            return Answer(["No second backup is kept from now on."])
        second = back_up_to(campaign.store, self.folder)
        return Answer(
            [
                f"Backed up {counted(second.entry, 'entry', 'entries')} to {second.file}. "
                "Each `settle` brings it up to date."
            ]
        )


def back_up_to(store: Store, folder: str | Path | None = None) -> SecondBackup:
    """Bring both backups up to date, the second in this folder or else where it was before."""
    place = _named_before(store) if folder is None else folder

    def both(*_: object) -> SecondBackup:
        second = name_second_backup(store, place)
        back_up(store)
        return second

    return store.write(both)


def _named_before(store: Store) -> Path:
    second = second_backup(store)
    if second is None:
        raise NotUnderstoodError(
            "No second backup has been named yet.",
            "Name a folder on another disk: `backup FOLDER`.",
        )
    if second.original:
        raise NotUnderstoodError(not_ours(second), OWN_OR_NONE)
    if not second.folder.is_dir():
        raise StoreError(
            f"The second backup's folder, {second.folder}, is missing.",
            "Connect its disk, or name another with `backup FOLDER`.",
        )
    return second.folder
