"""Open a campaign's DuckDB file: caught up, read-only, and made again if anything is wrong with it."""

import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import duckdb

from ledger.errors import StoreError
from ledger.limits import SQL_MEMORY
from ledger.moments import NOW, Moment
from ledger.store.campaign import Store
from projections.loader import Progress, catch_up, position
from projections.views import Views

T = TypeVar("T")
Config = dict[str, str | bool | int | float | list[str]]

VIEWS_FILE = "views.duckdb"
_LOCK_PATIENCE = 1.5

# The game room has no internet, and a query has no business with files or Python's variables.
OFFLINE: Config = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}
_SANDBOX: Config = {
    **OFFLINE,
    "temp_directory": "",
    "memory_limit": SQL_MEMORY,
    "enable_external_access": False,
}
_BROKEN = (
    duckdb.IOException,
    duckdb.FatalException,
    duckdb.InternalException,
    duckdb.SerializationException,
)
# DuckDB's file lock is between processes, so threads take turns here.
_TURN = threading.RLock()


class _UnavailableError(Exception):
    """The file cannot be had just now, though nothing may be wrong with it."""


def with_views(
    store: Store,
    work: Callable[[Views], T],
    moment: Moment = NOW,
    *,
    afresh: bool = False,
    progress: Progress | None = None,
) -> T:
    """Do some work on the views as at a moment. It may be run again on a remade file."""

    def attempt(file: Path) -> T:
        with closing(_caught_up(store, file, afresh=afresh, progress=progress)) as db:
            return work(Views(db, store, moment))

    file = store.cache_file(VIEWS_FILE)
    with _TURN:
        for candidate in [file, file] if file else []:
            try:
                return attempt(candidate)
            except _UnavailableError:
                break
            except _BROKEN:
                _remove(candidate)
        return _on_a_temporary_copy(file, attempt)


def _on_a_temporary_copy(file: Path | None, attempt: Callable[[Path], T]) -> T:
    try:
        with tempfile.TemporaryDirectory(prefix="brickledger-") as folder:
            copy = Path(folder, VIEWS_FILE)
            if file:
                with suppress(OSError, _UnavailableError, *_BROKEN):
                    shutil.copyfile(file, copy)
                    return attempt(copy)
                _remove(copy)
            return attempt(copy)
    except (OSError, _UnavailableError, *_BROKEN) as error:
        raise StoreError(
            f"Cannot make the SQL views: {error}",
            "Check that the disk has room, then try again. The campaign itself is unharmed.",
        ) from error


def _caught_up(
    store: Store, file: Path, *, afresh: bool, progress: Progress | None
) -> duckdb.DuckDBPyConnection:
    head = store.log.seal()
    if not afresh and file.is_file():
        db = _connect(file, read_only=True)
        with _closed_on_error(db):
            if position(db) == head:
                return db
        db.close()
    with closing(_connect(file, read_only=False)) as db:
        try:
            catch_up(db, store.log, afresh=afresh, progress=progress)
        except (duckdb.TransactionException, OSError) as error:  # The disk is full.
            raise _UnavailableError(error) from error
    return _connect(file, read_only=True)


def _connect(file: Path, *, read_only: bool) -> duckdb.DuckDBPyConnection:
    deadline = time.monotonic() + _LOCK_PATIENCE
    while True:
        try:
            db = duckdb.connect(
                file, read_only=read_only, config=_SANDBOX if read_only else OFFLINE
            )
        except (duckdb.ConnectionException, duckdb.BinderException) as error:
            raise _UnavailableError(error) from error  # This process has it open in another way.
        except duckdb.Error as error:
            if not any(
                sign in str(error) for sign in ("set lock", "another process", "already open")
            ):
                raise duckdb.IOException(str(error)) from error
            if time.monotonic() > deadline:
                raise _UnavailableError(error) from error
            time.sleep(0.03)
        else:
            db.execute("SET enable_progress_bar = false")
            return db


@contextmanager
def _closed_on_error(db: duckdb.DuckDBPyConnection) -> Iterator[None]:
    try:
        yield
    except BaseException:
        db.close()
        raise


def _remove(file: Path) -> None:
    for each in (file, Path(f"{file}.wal")):
        with suppress(OSError):
            each.unlink()
