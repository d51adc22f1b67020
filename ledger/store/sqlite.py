"""Keep a log in an SQLite file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path, PurePath
from urllib.parse import quote

from eventsourcing.persistence import PersistenceError
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteDatastore,
)

from ledger.entries import damaged
from ledger.errors import StoreError
from ledger.limits import LOCK_WAIT_SECONDS
from ledger.store.disk import is_writable
from ledger.store.log import Log

_STREAM = "campaign"
_APPEND_ONLY = (
    """CREATE TRIGGER never_update BEFORE UPDATE ON stored_events
       BEGIN SELECT RAISE(ABORT, 'entries never change'); END""",
    """CREATE TRIGGER never_delete BEFORE DELETE ON stored_events
       BEGIN SELECT RAISE(ABORT, 'entries are never deleted'); END""",
    # INSERT OR REPLACE gets past the two above, and a primary key allows gaps.
    """CREATE TRIGGER only_append BEFORE INSERT ON stored_events
       WHEN NEW.originator_version IS NOT 1 + coalesce((
           SELECT max(originator_version) FROM stored_events
           WHERE originator_id = NEW.originator_id), 0)
       BEGIN SELECT RAISE(ABORT, 'entries are only added at the end'); END""",
)


def open_log(file: Path) -> Log:
    # Even to read, SQLite makes files beside the log, unless told that it cannot change.
    frozen = not Path(f"{file}-wal").exists() and not is_writable(file.parent)
    mode = "mode=ro&immutable=1" if frozen else "mode=rw"
    recorder, opened = _recorder(f"{file_uri(file.absolute())}?{mode}"), file.stat()

    @contextmanager
    def guard() -> Iterator[None]:
        # An open file outlives its name, and would go on taking entries that nobody can find.
        if not file.exists() or not os.path.samestat(opened, file.stat()):
            raise StoreError(
                f"{file} has been removed or replaced since it was opened.",
                "Leave, and open the campaign again.",
            )
        with _guard(str(file)):
            yield

    return Log(recorder, _STREAM, guard, recorder.datastore.close)


def create_log(file: Path | None) -> Log:
    """Make an empty log in a new file, or in memory."""
    recorder = _recorder(file_uri(file.absolute()) if file else ":memory:")
    with _guard(str(file)):
        recorder.create_table()
        with recorder.datastore.transaction(commit=True) as cursor:
            for trigger in _APPEND_ONLY:
                cursor.execute(trigger)
    return Log(recorder, _STREAM, partial(_guard, str(file)), recorder.datastore.close)


def file_uri(file: PurePath) -> str:
    """Name a file to SQLite. `as_uri` makes a host of a network path's server, which it rejects."""
    path = file.as_posix()
    return "file://" + quote(os.fsencode(path if path.startswith("/") else f"/{path}"))


class _DurablePool(SQLiteConnectionPool):
    """Connections whose commits survive a power cut, which on macOS must be asked for."""

    def _create_connection(self) -> SQLiteConnection:
        connection = super()._create_connection()
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous = FULL")
            cursor.execute("PRAGMA fullfsync = ON")
        return connection


def _recorder(uri: str) -> SQLiteApplicationRecorder:
    datastore = SQLiteDatastore(uri, originator_id_type="text")
    datastore.pool = _DurablePool(db_name=uri, lock_timeout=LOCK_WAIT_SECONDS)
    return SQLiteApplicationRecorder(datastore)


@contextmanager
def _guard(where: str) -> Iterator[None]:
    try:
        yield
    except (PersistenceError, sqlite3.Error) as error:
        cause = error if isinstance(error, sqlite3.Error) else error.__cause__
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code not in _REMEDIES:
            raise damaged(f"SQLite says of {where}: {error}") from error
        raise StoreError(f"Cannot use {where}: {error}.", _REMEDIES[code]) from error


_NOT_WRITABLE = "Check that you may write to the file and its folder, or copy the folder elsewhere."
_REMEDIES = {
    sqlite3.SQLITE_FULL: "Free some disk space, then try again. The campaign is as it was.",
    sqlite3.SQLITE_IOERR: "Check that the disk is connected and not full, then try again.",
    sqlite3.SQLITE_BUSY: "Close the other program that has it open, then try again.",
    sqlite3.SQLITE_READONLY: _NOT_WRITABLE,
    sqlite3.SQLITE_CANTOPEN: _NOT_WRITABLE,
    sqlite3.SQLITE_PERM: _NOT_WRITABLE,
}


def remove_database(file: Path) -> None:
    for suffix in ("", "-wal", "-shm", "-journal"):
        with suppress(OSError):
            Path(f"{file}{suffix}").unlink()
