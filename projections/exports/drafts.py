"""Write beside a destination, and move the result into place only when it is whole."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ledger.errors import NotUnderstoodError, StoreError
from ledger.store.backup import BACKUP_FILE
from ledger.store.campaign import LOG_FILE
from ledger.store.store import CACHE_FOLDER


@contextmanager
def drafting(
    path: str | Path, campaign: Path | None = None, *, is_folder: bool = False, force: bool = False
) -> Iterator[Path]:
    """Give a path to write to, in a scratch folder that goes away whatever happens."""
    try:
        target = Path(os.path.realpath(Path(path).expanduser()))
        _must_not_harm(campaign, target)
        if not (is_folder and target.is_dir()):
            _must_be_free(target, force=force, is_folder=is_folder)
        beside = next(folder for folder in (target, *target.parents) if folder.is_dir())
        with tempfile.TemporaryDirectory(prefix=".brickledger-", dir=beside) as scratch:
            draft = Path(scratch, "draft")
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
            os.fsync(written.fileno())
    joins_others = draft.is_dir() and target.is_dir()
    moves = {file: target / file.name for file in files} if joins_others else {draft: target}
    for source, destination in moves.items():
        _must_be_free(destination, force=force, is_folder=source.is_dir())
    target.parent.mkdir(parents=True, exist_ok=True)
    for source, destination in moves.items():
        source.replace(destination)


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
    own = campaign.resolve() if campaign else None
    if target.name.startswith(LOG_FILE) or (
        own and (target == own / BACKUP_FILE or target.is_relative_to(own / CACHE_FOLDER))
    ):
        raise NotUnderstoodError(
            f"{target} is one of a campaign's own files.", "Choose another name."
        )
