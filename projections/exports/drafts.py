"""Write beside a destination, and move the result into place only when it is whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ledger.backup.backups import SETTING_FILE
from ledger.base.errors import NotUnderstoodError, StoreError
from ledger.store.disk import (
    BACKUP_FILE,
    CACHE_FOLDER,
    LOG_FILE,
    WINDOWS,
    make_durable,
    make_names_durable,
    move,
    must_be_a_possible_name,
    scratch_folder,
)
from ledger.store.store import DEVICES_FILE


@contextmanager
def drafting(
    path: str | Path, campaign: Path | None = None, *, is_folder: bool = False, force: bool = False
) -> Iterator[Path]:
    """Give a path to write to, in a scratch folder that goes away whatever happens."""
    must_be_a_possible_name(Path(path))
    try:
        target = Path(os.path.realpath(Path(path).expanduser()))
        _must_not_harm(campaign, target)
        if not (is_folder and target.is_dir()):
            _must_be_free(target, force=force, is_folder=is_folder)
        beside = next(folder for folder in (target, *target.parents) if folder.is_dir())
        with scratch_folder(beside) as scratch:
            draft = scratch / "draft"
            if is_folder:
                draft.mkdir()
            yield draft
            _publish(draft, target, force=force)
    except OSError as error:
        raise StoreError(
            f"Cannot write {path}: {error.strerror}.",
            "Choose a folder that you may write to, on a disk with room.",
        ) from error


def _publish(draft: Path, target: Path, *, force: bool) -> None:
    files = sorted(draft.iterdir()) if draft.is_dir() else [draft]
    for file in files:
        with file.open("r+b") as written:
            make_durable(written)
    joins_others = draft.is_dir() and target.is_dir()
    moves = {file: target / file.name for file in files} if joins_others else {draft: target}
    for source, destination in moves.items():
        _must_be_free(destination, force=force, is_folder=source.is_dir())
        _must_not_be_in_use(destination)
    target.parent.mkdir(parents=True, exist_ok=True)
    for source, destination in moves.items():
        move(source, destination)
    for folder in (target, target.parent) if target.is_dir() else (target.parent,):
        make_names_durable(folder)


def _must_not_be_in_use(file: Path) -> None:
    """Windows replaces no file that is open. Find that out before replacing any of the others."""
    if WINDOWS and file.exists():
        try:
            move(file, file)
        except PermissionError as error:
            raise StoreError(
                f"Cannot replace {file}: {error.strerror}.",
                "Close any program that has it open, such as a spreadsheet, then try again.",
            ) from error


def _must_be_free(target: Path, *, force: bool, is_folder: bool) -> None:
    if not target.exists():
        return
    if is_folder:
        raise NotUnderstoodError(
            f"{target} is a file, and this export is a folder of files.", "Name a folder."
        )
    if not target.is_file():
        raise NotUnderstoodError(f"{target} is a folder or a device.", "Name a file.")
    if not force:
        raise NotUnderstoodError(
            f"{target} already exists.", "Choose another name, or add --force to replace it."
        )


def _must_not_harm(campaign: Path | None, target: Path) -> None:
    """Compare names without their case, as the disks of Windows and macOS do."""
    for path in (target, *target.parents):
        name = path.name.casefold()
        is_kept = name in (BACKUP_FILE, SETTING_FILE, CACHE_FOLDER) or name.startswith(DEVICES_FILE)
        if (is_kept and _is_a_campaigns(path.parent, campaign)) or (
            path == target and name.startswith(LOG_FILE)
        ):
            raise NotUnderstoodError(
                f"{target} is one of a campaign's own files.", "Choose another name."
            )


def _is_a_campaigns(folder: Path, campaign: Path | None) -> bool:
    # The folder of a campaign on a server has no log in it.
    is_ours = campaign is not None and folder.is_dir() and folder.samefile(campaign)
    return is_ours or (folder / LOG_FILE).exists()
