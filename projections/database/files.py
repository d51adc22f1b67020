"""Open a campaign's DuckDB file: caught up, read-only, and made again if anything is wrong with it.

DuckDB lets a file have one writer or many readers, and a process only one way of opening it. So
a report that finds the file in use takes a copy, and waits for no other report.
"""

import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar
from weakref import WeakValueDictionary

import duckdb

from ledger.base.errors import StoreError
from ledger.state.moments import NOW, Moment
from ledger.store.store import Store
from projections.database.loader import Progress, catch_up, position
from projections.database.sandbox import OFFLINE, READ_ONLY, BrokenFileError
from projections.database.scratch import temporary_folder, writable_by_duckdb
from projections.database.views import Views

T = TypeVar("T")
Config = dict[str, str | bool | int | float | list[str]]
VIEWS_FILE = "views.duckdb"
_LOADING_PATIENCE = 1.5  # Seconds to let another process finish loading the same entries.
_BROKEN = (
    BrokenFileError,
    duckdb.IOException,
    duckdb.FatalException,
    duckdb.InternalException,
    duckdb.SerializationException,
)
_LOCKED = ("set lock", "another process", "already open", "Sharing violation")
_USES_LOCK = threading.Lock()


class _UnavailableError(Exception):
    """The file cannot be had just now, though nothing may be wrong with it."""


class _Use:
    """This process's use of one file."""

    def __init__(self) -> None:
        self.turn = threading.Lock()  # Held to open, copy or close it, and never for a query.
        # While a report has it open. Closing any other handle would drop DuckDB's lock on it.
        self.handle: BinaryIO | None = None


_USES: WeakValueDictionary[Path, _Use] = WeakValueDictionary()


def with_views(
    store: Store,
    work: Callable[[Views], T],
    moment: Moment = NOW,
    *,
    afresh: bool = False,
    progress: Progress | None = None,
) -> T:
    """Do some work on the views as at a moment. It may be run again on a remade file."""

    def open_file(file: Path) -> duckdb.DuckDBPyConnection:
        return _caught_up(store, file, afresh=afresh, progress=progress)

    def attempt(file: Path) -> T:
        with _alone_in_process(file, open_file) as db:
            return work(Views(db, store, moment))

    file = store.cache_file(VIEWS_FILE)
    for candidate in [file, file] if file else []:
        try:
            return attempt(candidate)
        except _UnavailableError:
            break
        except _BROKEN:
            continue
    return _on_a_temporary_copy(file, attempt)


@contextmanager
def _alone_in_process(
    file: Path, open_file: Callable[[Path], duckdb.DuckDBPyConnection]
) -> Iterator[duckdb.DuckDBPyConnection]:
    """Open a file that no other thread has open. If it proves to be broken, remove it."""
    use, opened = _use_of(file), ExitStack()
    with use.turn:
        if use.handle:
            raise _UnavailableError("another report has it open")
        try:
            db = opened.enter_context(closing(open_file(file)))
            use.handle = opened.enter_context(file.open("rb"))
        except _BROKEN:
            _remove(file)
            raise
        except OSError as error:
            opened.close()
            raise _UnavailableError(error) from error
    try:
        yield db
    except _BROKEN:
        opened.callback(_remove, file)
        opened.callback(use.handle.close)  # Windows removes no file that is open.
        opened.callback(db.close)
        raise
    finally:
        with use.turn:
            use.handle = None
            opened.close()


def _use_of(file: Path) -> _Use:
    with _USES_LOCK:
        return _USES.setdefault(file.resolve(), _Use())


def copy_views(file: Path, copy: Path) -> None:
    use = _use_of(file)
    with use.turn, copy.open("wb") as out, ExitStack() as opened:
        source = use.handle or opened.enter_context(_held_still(file))
        source.seek(0)
        shutil.copyfileobj(source, out)


@contextmanager
def _held_still(file: Path) -> Iterator[BinaryIO]:
    """Open a file's bytes as one of its readers, so that no other process writes meanwhile."""
    with closing(_connect(file, read_only=True, patience=0)), file.open("rb") as source:
        yield source


def _on_a_temporary_copy(file: Path | None, attempt: Callable[[Path], T]) -> T:
    try:
        with temporary_folder() as folder:
            copy = folder / VIEWS_FILE
            if file:
                with suppress(OSError, _UnavailableError, *_BROKEN):
                    copy_views(file, copy)
                    return attempt(copy)
                _remove(copy)
            return attempt(copy)
    except (OSError, _UnavailableError, *_BROKEN) as error:
        is_full = any(sign in str(error).lower() for sign in ("space", "too large", "quota"))
        remedy = (
            "Free some disk space, then try again."
            if is_full
            else "If it happens again, this may be a fault in Brickledger or DuckDB."
        )
        raise StoreError(
            f"Cannot make the SQL views: {error}", f"{remedy} The campaign itself is unharmed."
        ) from error


def _caught_up(
    store: Store, file: Path, *, afresh: bool, progress: Progress | None
) -> duckdb.DuckDBPyConnection:
    patience = _LOADING_PATIENCE
    if not afresh and file.is_file():
        with ExitStack() as opened:
            db = opened.enter_context(closing(_connect(file, read_only=True)))
            if position(db) == store.log.seal():
                opened.pop_all()
                return db
        patience = 0  # Whoever else has it open is reading, and may be at it for long.
    with (
        writable_by_duckdb(file) as path,
        closing(_connect(path, read_only=False, patience=patience)) as db,
    ):
        try:
            catch_up(db, store.log, afresh=afresh, progress=progress)
        except (duckdb.TransactionException, OSError) as error:  # The disk is full.
            raise _UnavailableError(error) from error
    return _connect(file, read_only=True)


def _connect(
    file: Path, *, read_only: bool, patience: float = _LOADING_PATIENCE
) -> duckdb.DuckDBPyConnection:
    deadline = time.monotonic() + patience
    while True:
        try:
            db = duckdb.connect(file, read_only=read_only, config=OFFLINE)
            return db.execute(READ_ONLY if read_only else "SET enable_progress_bar = false")
        except (duckdb.ConnectionException, duckdb.BinderException) as error:
            raise _UnavailableError(error) from error  # This process has it open in another way.
        except duckdb.Error as error:
            if not any(sign in str(error) for sign in _LOCKED):
                raise duckdb.IOException(str(error)) from error
            if time.monotonic() >= deadline:
                raise _UnavailableError(error) from error
            time.sleep(0.03)


def _remove(file: Path) -> None:
    for each in (file, Path(f"{file}.wal")):
        with suppress(OSError):
            each.unlink()
