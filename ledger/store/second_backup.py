"""The second backup: the same as the first, in a folder on another disk."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from ledger.entries import is_intact
from ledger.errors import NotUnderstoodError, StoreError
from ledger.store.backup import Fault, append_to, fault_in, mend
from ledger.store.disk import make_durable, move, must_be_a_possible_name
from ledger.store.store import Store
from ledger.store.witnesses import BACKUP_FILE, backed_up_to
from ledger.wording import counted

SETTING_FILE = "second-backup.json"
OWN_OR_NONE = "Name one of its own with `backup FOLDER`, or none with `backup --stop`."
_UNREADABLE = (OSError, KeyError, TypeError, ValueError, OverflowError, RecursionError)


class SecondBackup(NamedTuple):
    """Where it is, and how it stood when it was last written."""

    folder: Path
    entry: int
    written: datetime
    original: Path | None = None  # The campaign whose it is, if this is only a copy of that one.

    @property
    def file(self) -> Path:
        return self.folder / BACKUP_FILE

    def age(self) -> str:
        days = (datetime.now(UTC).astimezone().date() - self.written.astimezone().date()).days
        return f"{counted(days, 'day')} old" if days > 0 else "from today"


def second_backup(store: Store) -> SecondBackup | None:
    if store.folder is None or not (file := store.folder / SETTING_FILE).exists():
        return None
    try:
        it = json.loads(file.read_bytes())
        written = datetime.fromisoformat(it["written"]).astimezone(UTC)
        folder, owner = Path(it["folder"]), Path(it.get("of", store.folder))
        original = owner if _is_copied(file, owner / SETTING_FILE, folder) else None
        return SecondBackup(folder, int(it["entry"]), written, original)
    except _UNREADABLE:
        store.warn(f"{file} cannot be read. Name the second backup again with `backup FOLDER`.")
        return None


def _is_copied(setting: Path, original: Path, folder: Path) -> bool:
    """Tell a campaign that was copied from one that was moved: the original still names the folder."""
    with suppress(*_UNREADABLE):
        is_named = Path(json.loads(original.read_bytes())["folder"]) == folder
        return is_named and not original.samefile(setting)
    return False


def name_second_backup(store: Store, folder: str | Path) -> SecondBackup:
    """Write a backup in a folder, which each settlement then brings up to date."""
    if not str(folder).strip():
        raise NotUnderstoodError("FOLDER cannot be empty.", "Name one on another disk.")
    must_be_a_possible_name(Path(folder))
    if store.folder is None:
        raise StoreError(
            "This computer has nowhere to note a second backup.",
            "Check that you may write to your data folder.",
        )
    try:
        place = Path(folder).expanduser().resolve()
        if place.is_relative_to(store.folder.resolve()):
            raise NotUnderstoodError(
                f"{place} is in the campaign's own folder.",
                "Name one on another disk, such as a memory stick or a synced folder.",
            )
        if place.is_file():
            raise NotUnderstoodError(f"{place} is a file.", "Name a folder.")
        place.mkdir(parents=True, exist_ok=True)
        second = _write(store, place)
        mend(second.file, store.log)
        return second
    except (OSError, RuntimeError) as error:  # The second is of a ~user or a loop of links.
        raise StoreError(
            f"Cannot write a backup in {folder}: {getattr(error, 'strerror', None) or error}.",
            "Choose a folder that you may write to, on a disk with room.",
        ) from error


def forget_second_backup(store: Store) -> None:
    if store.folder:
        (store.folder / SETTING_FILE).unlink(missing_ok=True)


def update_second_backup(store: Store) -> None:
    """Bring it up to date, if there is one. Trouble with its folder only warns."""
    if (second := second_backup(store)) is None:
        return
    if second.original:
        store.warn(f"{not_ours(second)} {OWN_OR_NONE}")
        return
    try:
        if second.folder.is_dir():
            is_new = not second.file.exists()
            _write(store, second.folder)
            if is_new:  # A disk that is not connected may leave an empty folder in its place.
                store.warn(f"{second.file} was gone, and is written anew. Is its disk connected?")
            return
        trouble = "the folder is missing"
    except OSError as error:
        trouble = error.strerror or str(error)
    except NotUnderstoodError:
        trouble = "it holds another campaign's"
    store.warn(
        f"The second backup, in {second.folder}, was not written: {trouble}. It is {second.age()}. "
        "`backup` or the next `settle` tries again."
    )


def not_ours(second: SecondBackup) -> str:
    return f"This campaign is a copy of {second.original}, whose second backup it leaves alone."


def backup_faults(store: Store) -> list[Fault]:
    """Read all of both backups."""
    second = second_backup(store)
    faults = (
        store.folder and fault_in(store.folder / BACKUP_FILE, store.log),
        second and not second.original and fault_in(second.file, store.log, second.entry),
    )
    return [it for it in faults if it]


def second_backup_line(store: Store) -> str:
    """Say how it stands. Players may read this, so it names no path."""
    if (second := second_backup(store)) is None:
        return ""
    head, seal = store.log.length(), backed_up_to(second.file)
    behind = f"{counted(head - second.entry, 'entry', 'entries')} behind"
    standing = "up to date" if head == second.entry else behind
    if seal and seal.entry < second.entry:
        standing = "has been cut short: run `brickledger backup`"
    with suppress(OSError, NotUnderstoodError):
        _must_be_ours(store, second.file)
        if seal and store.log.lacks(seal):
            standing = "holds entries that the log lacks: run `brickledger recover`"
    away = "" if seal else " It is missing just now."
    copied = (
        " Only the campaign that this one was copied from writes it." if second.original else ""
    )
    return f"The second backup is {second.age()}, and {standing}.{away}{copied}"


def _write(store: Store, folder: Path) -> SecondBackup:
    assert store.folder
    _must_be_ours(store, folder / BACKUP_FILE)
    head = store.log.seal()
    if kept := append_to(folder / BACKUP_FILE, store.log):
        store.warn(
            f"The second backup held entries that the log lacks, and is kept as {kept}. "
            "`brickledger recover` gets them back."
        )
    now = datetime.now(UTC)
    setting = {
        "folder": str(folder),
        "of": str(store.folder.resolve()),
        "entry": head.entry,
        "written": now.isoformat("T", "seconds"),
    }
    draft = store.folder / f".{SETTING_FILE}"
    with draft.open("wb") as out:
        out.write(json.dumps(setting).encode())
        make_durable(out)
    move(draft, store.folder / SETTING_FILE)
    return SecondBackup(folder, head.entry, now)


def _must_be_ours(store: Store, file: Path) -> None:
    if not file.is_file():
        return
    with file.open("rb") as stream:
        first = stream.readline(1_000_000).strip()
    if is_intact(first) and first != next(store.log.lines(0, 1)):
        raise NotUnderstoodError(
            f"{file} is another campaign's backup.", "Give each campaign a folder of its own."
        )
