"""`backup`, `backups` and `restore`: keep copies of a campaign, and make one again from a copy."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from cli.app.general.job import HasStore, Job, Progress
from cli.app.syntax.menu import Invocation
from ledger.backup.archive import Restored, restore
from ledger.backup.backups import OWN_OR_NONE, SECOND, Backup, Backups, age, copies_folder
from ledger.backup.home import delete_copy, kept_copies
from ledger.base.answers import Answer, Table
from ledger.base.errors import NotUnderstoodError, StoreError
from ledger.base.forms import Heading, Role, argument, form, option
from ledger.base.wording import counted
from ledger.store.store import Store

_PLUGGED_IN = ("/media/", "/run/media/", "/mnt/", "/Volumes/")
_SYNCED = (
    "OneDrive*",
    "Dropbox*",
    "Google Drive*",
    "iCloudDrive",
    "Nextcloud",
    "Library/CloudStorage/*",
)


class Disk(NamedTuple):
    folder: Path

    @property
    def id(self) -> str:
        return hashlib.sha256(os.fsencode(self.folder)).hexdigest()[:16]


def other_disks(campaign: Path) -> list[Disk]:
    """Give the disks that are not the campaign's, and the folders that sync programs keep elsewhere."""
    mounts = (
        it.mountpoint
        for it in psutil.disk_partitions(all=os.name != "nt")
        if "cdrom" not in it.opts
    )
    disks = [Path(it) for it in mounts if os.name == "nt" or it.startswith(_PLUGGED_IN)]
    synced = [it for pattern in _SYNCED for it in sorted(Path.home().glob(pattern))]
    found = []
    for folder in dict.fromkeys((*disks, *synced)):
        with suppress(OSError):
            is_apart = folder in synced or folder.stat().st_dev != campaign.stat().st_dev
            if is_apart and folder.is_dir() and os.access(folder, os.W_OK):
                found.append(Disk(folder))
    return found


@form("backup", example="backup /media/stick/carpet")
class BackUp(Job):
    """Bring every backup up to date now, and check it. With a folder, keep a second backup there."""

    doing = "Backing up"

    folder: str | None = argument(
        "On another disk: a memory stick, say, or a synced folder.",
        default=None,
        role=Role.LOCATION,
    )
    stop: bool = option("Keep a second backup no longer. Its file stays.", default=False)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        if self.stop:
            if self.folder is not None:
                raise NotUnderstoodError("--stop takes no folder.", "Give one or the other.")
            Backups(campaign.store).stop_second()
            return Answer(["No second backup is kept from now on."])
        written = back_up_now(campaign.store, self.folder)
        return Answer(
            f"Backed up {counted(it.entry, 'entry', 'entries')} to {it.file}" for it in written
        )


def back_up_now(store: Store, second: str | Path | None = None) -> list[Backup]:
    """Write and check all of each backup, and give them, the furthest from the log last."""

    def write(*_: object) -> Backups:
        backups = Backups(store)
        if second is not None:
            backups.name_second(second)
        backups.update(None)
        return backups

    backups = store.write(write)
    for name, trouble in backups.troubles(looks_far=True).items():
        remedy = OWN_OR_NONE if name == SECOND else "Check that its disk has room, and try again."
        raise StoreError(f"{name} was not written. {trouble}", remedy)
    if not (written := backups.all()):
        raise StoreError(
            "This computer has nowhere for a backup.",
            "Check that you may write to your data folder.",
        )
    return written


@form("backups", example="backups")
class ListBackups(Job):
    """List the copies that this computer keeps of its campaigns, each of which `restore` can read."""

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        rows = [
            (it.name, it.campaign, it.entries, age(it.written), it.where) for it in kept_copies()
        ]
        empty = "This computer keeps no copy of any campaign."
        table = Table(("copy", "campaign", "entries", "age", "of"), rows, empty=empty)
        where = f"Each is {copies_folder() / 'COPY' / 'backup.jsonl'}. `restore COPY FOLDER` makes a campaign from one."
        return Answer([table, where if rows else ""])


@form("backups delete", example="backups delete carpet-1a2b3c4d")
class DeleteBackup(Job):
    """Delete this computer's copy of a campaign. If that is played again, a new one is made."""

    copy: str = argument("Its name, as `backups` lists it.", role=Role.LOCATION)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        gone = delete_copy(self.copy)
        return Answer([f"Deleted this computer's copy of {gone.campaign}."])


@form("restore", example="restore carpet/backup.jsonl recovered", heading=Heading.MOVING)
class Restore(Job):
    """Make a new campaign from an events export or a backup, with the same seal."""

    file: str = argument(
        "A backup.jsonl, a copy that `backups` lists, or a file from `export --to events`."
    )
    target: str = argument(
        "Where to keep it. No campaign may be there.", metavar="FOLDER_OR_URL", role=Role.LOCATION
    )
    salvage: bool = option("If the file is damaged, take the entries before that.", default=False)

    def perform(self, campaign: HasStore, call: Invocation, progress: Progress) -> Answer:
        kept = {} if Path(self.file).is_file() else {it.name: it.file for it in kept_copies()}
        return Answer(
            restored_lines(
                restore(kept.get(self.file, self.file), self.target, salvage=self.salvage)
            )
        )


def restored_lines(restored: Restored) -> list[str]:
    where, seal, fault = restored
    lines = [f"Restored {counted(seal.entry, 'entry', 'entries')} to {where}. Seal: {seal}"]
    if fault:
        lines.append(f"  Note: {fault} Record again whatever came after entry {seal.entry}.")
    return lines
