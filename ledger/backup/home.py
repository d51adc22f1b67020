"""The copies that this computer keeps, in the user's data folder, of every campaign played on it."""

import json
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ledger.backup.backups import ABOUT_FILE, copies_folder, modified
from ledger.backup.files import end_of, first_line
from ledger.base.errors import StoreError
from ledger.log.entries import UNREADABLE
from ledger.state.names import unknown_name
from ledger.store.disk import BACKUP_FILE


class KeptCopy(NamedTuple):
    file: Path
    campaign: str
    where: str  # The campaign itself was, or is, there.
    entries: int
    written: datetime

    @property
    def name(self) -> str:
        return self.file.parent.name


def kept_copies() -> list[KeptCopy]:
    """Give the newest first."""
    found = filter(None, map(described, copies_folder().glob(f"*/{BACKUP_FILE}")))
    return sorted(found, key=lambda it: it.written, reverse=True)


def kept_copy(name: str) -> KeptCopy:
    copies = {it.name: it for it in kept_copies()}
    if name not in copies:
        raise unknown_name(name, "copy", copies, "`brickledger backups` lists them.")
    return copies[name]


def delete_copy(name: str) -> KeptCopy:
    copy = kept_copy(name)
    try:
        shutil.rmtree(copy.file.parent)
    except OSError as error:
        raise StoreError(
            f"Cannot delete {copy.file.parent}: {error.strerror}.",
            "Close any program that has it open.",
        ) from error
    return copy


def described(file: Path) -> KeptCopy | None:
    """Say what a backup is of, as far as it can be read."""
    campaign, where = "A campaign", ""
    with suppress(OSError, IndexError, *UNREADABLE):
        campaign = str(json.loads(first_line(file))["statements"][0]["events"][0]["data"]["name"])
    with suppress(OSError, *UNREADABLE):
        where = str(json.loads(file.with_name(ABOUT_FILE).read_bytes())["where"])
    end, written = end_of(file), modified(file)
    return KeptCopy(file, campaign, where, end.entry if end else 0, written) if written else None
