"""Find, open and create the place where a campaign is kept."""

import errno
import importlib
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from types import ModuleType

from ledger.base.errors import MissingError, NotUnderstoodError, StoreError
from ledger.base.services import Services
from ledger.log.entries import damaged
from ledger.store.companions import has_pending_pages
from ledger.store.disk import BACKUP_FILE, LOG_FILE, make_names_durable, must_be_a_possible_name
from ledger.store.log import SideRow, fill
from ledger.store.sqlite import create_log, open_log, remove_database
from ledger.store.store import Store


def open_store(location: str | Path | None = None, services: Services | None = None) -> Store:
    """Open the campaign at a location, else BRICKLEDGER_CAMPAIGN's, else the nearest one."""
    services = services or Services()
    if location is None:
        location = usual_location()
    if is_url(location):
        postgres = _postgres()
        address = postgres.Address(str(location))
        return Store(postgres.open_log(address), address.local_folder(), address.where, services)
    folder = Path(location).expanduser().absolute()
    if not holds_campaign(folder):
        raise MissingError(
            f"There is no campaign in {folder}.",
            _restoring(folder)
            or "Check the path, or start one there with `brickledger init FOLDER`.",
        )
    log = open_log(folder / LOG_FILE)
    if not (folder / LOG_FILE).stat().st_size or not log.length():
        raise damaged("It has no entries")
    return Store(log, folder, str(location), services)


def usual_location() -> str | Path:
    return os.environ.get("BRICKLEDGER_CAMPAIGN") or _nearest_campaign()


def create_store(
    location: str | Path, lines: Iterable[bytes], beside: Sequence[SideRow] = ()
) -> Store:
    """Make a campaign from sealed lines. It appears whole or not at all."""
    if is_url(location):
        postgres = _postgres()
        postgres.create_log(postgres.Address(str(location)), lines, beside)
    else:
        must_be_a_possible_name(Path(location))
        _create_in(Path(location).expanduser().absolute(), lines, beside)
    return open_store(location)


def is_url(location: str | Path) -> bool:
    """Say whether a location names a server. One that only looks like it is refused."""
    if str(location).startswith(("postgresql://", "postgres://")):
        return True
    if re.search(r"\w\w:/|(?i:postgres).*:.*@", str(location)):
        raise NotUnderstoodError(
            "That location looks like an address, but not one that Brickledger can use.",
            "Give a folder, or an address that starts postgresql://",
        )
    return False


def _postgres() -> ModuleType:
    try:
        return importlib.import_module("ledger.store.postgres")
    except ImportError as error:
        raise StoreError(
            f"This Brickledger was installed without PostgreSQL support ({error}).",
            'In its source folder, run: pip install ".[postgres]"',
        ) from error


def _create_in(folder: Path, lines: Iterable[bytes], beside: Sequence[SideRow]) -> None:
    _must_be_free(folder)
    draft = folder / f".new-{os.urandom(6).hex()}.sqlite"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(create_log(draft)) as log:
            fill(log, lines, beside)
        if has_pending_pages(draft):  # SQLite says nothing when it cannot finish on closing.
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        _publish(draft, folder / LOG_FILE)
        make_names_durable(folder)
    except OSError as error:
        _must_be_free(folder)
        raise StoreError(
            f"Cannot make a campaign in {folder}: {error.strerror}.",
            "Choose a folder that you may write to, on a disk with room.",
        ) from error
    finally:
        remove_database(draft)


def holds_campaign(folder: Path) -> bool:
    try:
        return (folder / LOG_FILE).exists()
    except OSError as error:
        raise StoreError(
            f"Cannot look in {folder}: {error.strerror}.", "Check the path and its permissions."
        ) from error


def _nearest_campaign() -> Path:
    here = Path.cwd()
    for folder in (here, *here.parents):
        if holds_campaign(folder):
            return folder
    raise MissingError(
        "There is no campaign in this folder or any above it.",
        _restoring(here)
        or "Name one with `brickledger -C FOLDER ...`, start one with `init`, or try `demo`.",
    )


def _restoring(folder: Path) -> str | None:
    if not (backup := folder / BACKUP_FILE).is_file():
        return None
    return f"Its log is gone, but {backup} is there. `brickledger restore FILE FOLDER` makes it again from that."


def must_not_await_restoring(location: str | Path) -> None:
    """A new campaign must not take the place of one whose log has gone."""
    folder = Path(location).expanduser().absolute()
    if not (is_url(location) or holds_campaign(folder)) and (remedy := _restoring(folder)):
        raise NotUnderstoodError(
            f"There was a campaign in {folder}.", remedy, "Choose another folder for a new one."
        )


def _must_be_free(folder: Path) -> None:
    if holds_campaign(folder):
        raise NotUnderstoodError(
            f"There is already a campaign in {folder}.", "Choose another folder for a new one."
        )
    if has_pending_pages(folder / LOG_FILE):
        raise NotUnderstoodError(
            f"{folder} still has {LOG_FILE}-wal, which is the newest part of a campaign that was there.",
            "Keep it with that campaign's file, and choose another folder.",
        )
    if folder.is_file():
        raise NotUnderstoodError(f"{folder} is a file.", "Name a folder to keep the campaign in.")


def _publish(draft: Path, file: Path) -> None:
    try:
        file.hardlink_to(draft)  # Unlike a rename, this never replaces a rival's campaign.
    except FileExistsError:
        raise
    except OSError:
        draft.rename(file)  # Memory sticks have no hard links.
