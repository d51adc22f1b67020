"""Keep a log in an SQLite file."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path, PurePath
from typing import Any, cast
from urllib.parse import quote

from eventsourcing.persistence import PersistenceError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteDatastore,
)

from ledger.base.errors import StoreError
from ledger.base.limits import LOCK_WAIT_SECONDS
from ledger.base.wording import listed
from ledger.log.entries import AMENDS, damaged
from ledger.store.companions import (
    NONSENSE,
    free_companions,
    has_pending_pages,
    is_in_doubt,
    must_be_whole,
    read_only_files,
    stamp_of,
    vouch_for,
)
from ledger.store.disk import is_on_a_network, is_writable
from ledger.store.log import EntryLog, Row, checked_line

_STREAM = "campaign"
_NEVER_DELETE = """CREATE TRIGGER never_delete BEFORE DELETE ON stored_events WHEN OLD.topic IS NOT 'side'
                   BEGIN SELECT RAISE(ABORT, 'entries are never deleted'); END"""
_APPEND_ONLY = (
    """CREATE TRIGGER never_update BEFORE UPDATE ON stored_events
       BEGIN SELECT RAISE(ABORT, 'entries never change'); END""",
    _NEVER_DELETE,
    # INSERT OR REPLACE gets past the two above, and a primary key allows gaps.
    """CREATE TRIGGER only_append BEFORE INSERT ON stored_events
       WHEN NEW.originator_version IS NOT 1 + coalesce((
           SELECT max(originator_version) FROM stored_events
           WHERE originator_id = NEW.originator_id), 0)
       BEGIN SELECT RAISE(ABORT, 'entries are only added at the end'); END""",
)
_PAGE = """SELECT originator_version, CAST(coalesce(state, '') AS BLOB) FROM stored_events
           WHERE originator_id = ? AND originator_version > ? AND originator_version <= ?"""
# In three ranges of the index, which pass over the many keys and requests.
_PAPER_STREAMS = " UNION ".join(
    f"SELECT originator_id FROM stored_events WHERE originator_id BETWEEN '{_STREAM}{a}' AND '{_STREAM}{z}'"
    for a, z in (("/", "/key/"), ("/key0", "/request"), ("/requesu", "0"))
)
_LAST = 2**63 - 1


class _FileLog(EntryLog):
    """A log in a file, whose bulk reads go round the recorder."""

    file: Path
    _page_rows = 400  # Few enough to stay in the processor's cache while they are worked on.

    def __init__(self, file: Path) -> None:
        self.file = file
        self._opened = self._seen = file.stat()
        self._vouched = b""
        # Even to read, SQLite makes files beside the log, unless told that it cannot change.
        frozen = not Path(f"{file}-wal").exists() and not is_writable(file.parent)
        mode = "mode=ro&immutable=1" if frozen else "mode=rw"
        free_companions(file)
        is_remote = is_on_a_network(file.resolve())
        self._must_match_its_wal()
        if is_remote and not frozen:
            _give_up_wal(file)
        recorder = _recorder(f"{file_uri(file.absolute())}?{mode}", uses_wal=not is_remote)
        self._datastore = recorder.datastore
        super().__init__(recorder, _STREAM, self._watched, recorder.datastore.close)

    @contextmanager
    def _watched(self) -> Iterator[None]:
        # An open file outlives its name, and would go on taking entries that nobody can find.
        now = None
        with suppress(OSError):
            now = self.file.stat()
        if now is None or not os.path.samestat(self._opened, now):
            raise StoreError(
                f"{self.file} has been removed or replaced since it was opened.",
                "Leave, and open the campaign again.",
            )
        if (now.st_mtime_ns, now.st_size) != (self._seen.st_mtime_ns, self._seen.st_size):
            self._seen = now
            cast(_DurablePool, self._datastore.pool).forget_pages()
        with _guard(self.file):
            yield

    def _page(self, stream: str, after: int, upto: int | None, limit: int) -> list[Row]:
        query = f"{_PAGE} ORDER BY originator_version LIMIT ?"
        return self._rows(query, stream, after, _LAST if upto is None else upto, limit)

    def amending(self, after: int, upto: int) -> Iterator[bytes]:
        query = f"{_PAGE} AND CAST(state AS TEXT) GLOB ? ORDER BY originator_version"
        with self._guard():  # SQLite looks quickest for a pattern that starts with a rare letter.
            rows = self._rows(query, _STREAM, after, upto, f"*{AMENDS[2:].decode()}*")
        return (checked_line(*row) for row in rows)

    def fault(self) -> str | None:
        with self._guard():
            [(found,)] = self._rows("PRAGMA integrity_check(1)")
        return None if found == "ok" else str(found).splitlines()[-1]

    def _paper_streams(self) -> list[str]:
        with self._guard():
            return [stream for (stream,) in self._rows(_PAPER_STREAMS)]

    def _delete(self, stream: str, numbers: str) -> None:
        with self._guard(), self._datastore.transaction(commit=True) as cursor:
            cursor.execute("SELECT sql FROM sqlite_master WHERE name = 'never_delete'")
            if [it[0] for it in cursor.fetchall()] != [_NEVER_DELETE]:  # Format 2 let no row go.
                cursor.execute("DROP TRIGGER IF EXISTS never_delete")
                cursor.execute(_NEVER_DELETE)
            cursor.execute(
                """DELETE FROM stored_events WHERE originator_id = ?
                   AND originator_version IN (SELECT value FROM json_each(?))""",
                (stream, numbers),
            )
        self._vouched = vouch_for(self.file)

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        with self._datastore.get_connection(commit=False) as it, it.cursor() as cursor:
            cursor.row_factory = None
            return cursor.execute(query, parameters).fetchall()

    def _insert(self, rows: Sequence[StoredEvent]) -> None:
        if stamp_of(self.file) != self._vouched:
            with self._watched():
                self._must_match_its_wal()
            self._vouched = vouch_for(self.file)
        super()._insert(rows)
        if stamp_of(self.file) != self._vouched:  # SQLite has just moved pages into it.
            self._vouched = vouch_for(self.file)

    def _must_match_its_wal(self) -> None:
        if not is_in_doubt(self.file):
            return
        # Unlike any other, a read-only connection leaves both files as they are when it closes.
        uri = f"{file_uri(self.file.absolute())}?mode=ro"
        with (
            _guard(self.file),
            closing(sqlite3.connect(uri, uri=True, timeout=LOCK_WAIT_SECONDS)) as db,
        ):
            must_be_whole(db, self.file)
        vouch_for(self.file)


def open_log(file: Path) -> EntryLog:
    return _FileLog(file)


def open_copy(file: Path) -> EntryLog:
    """Open a copy of a log that nothing is using, and leave it and its folder as they are."""
    mode = "mode=ro" if has_pending_pages(file) else "mode=ro&immutable=1"
    recorder = _recorder(f"{file_uri(file.absolute())}?{mode}", uses_wal=False)
    return EntryLog(recorder, _STREAM, partial(_guard, file), recorder.datastore.close)


def copy_log(file: Path, copy: Path) -> None:
    """Copy a log page for page. To open its file in any other way would drop SQLite's locks on it."""
    with (
        _guard(file),
        closing(sqlite3.connect(file, timeout=LOCK_WAIT_SECONDS)) as source,
        closing(sqlite3.connect(copy)) as target,
    ):
        source.backup(target)


def create_log(file: Path | None) -> EntryLog:
    """Make an empty log in a new file, or in memory."""
    uri = file_uri(file.absolute()) if file else ":memory:"
    recorder = _recorder(uri, uses_wal=file is not None and not is_on_a_network(file.resolve()))
    guard = partial(_guard, file or Path("memory"))
    with guard():
        recorder.create_table()
        with recorder.datastore.transaction(commit=True) as cursor:
            for trigger in _APPEND_ONLY:
                cursor.execute(trigger)
    return EntryLog(recorder, _STREAM, guard, recorder.datastore.close)


def file_uri(file: PurePath) -> str:
    """Name a file to SQLite. `as_uri` makes a host of a network path's server, which it rejects."""
    path = file.as_posix()
    return "file://" + quote(os.fsencode(path if path.startswith("/") else f"/{path}"))


def _give_up_wal(file: Path) -> None:
    """WAL needs memory that every user of the file shares, which a network cannot give."""
    with _guard(file), closing(sqlite3.connect(file, timeout=LOCK_WAIT_SECONDS)) as db:
        db.execute("PRAGMA locking_mode = EXCLUSIVE")  # Only so can it be read without that memory.
        db.execute("PRAGMA journal_mode = DELETE")


class _DurablePool(SQLiteConnectionPool):
    """Connections whose commits survive a power cut, which on macOS must be asked for."""

    _fresh: frozenset[SQLiteConnection] = frozenset()

    def forget_pages(self) -> None:
        """SQLite trusts the pages that it remembers, even if another file was copied over its own."""
        self._fresh = frozenset()

    def get_connection(self, *args: Any, **kwargs: Any) -> SQLiteConnection:
        connection = super().get_connection(*args, **kwargs)
        if connection not in self._fresh:
            self._fresh = frozenset(it for it in (*self._fresh, connection) if not it.closed)
            with connection.cursor() as cursor:
                for pragma in ("shrink_memory", "synchronous = FULL", "fullfsync = ON"):
                    cursor.execute(f"PRAGMA {pragma}")
        return connection


def _recorder(uri: str, *, uses_wal: bool) -> SQLiteApplicationRecorder:
    datastore = SQLiteDatastore(uri, originator_id_type="text")
    datastore.pool = _DurablePool(db_name=uri, lock_timeout=LOCK_WAIT_SECONDS)
    datastore.pool.is_journal_mode_wal = not uses_wal  # Told that it is so, the pool leaves it be.
    return SQLiteApplicationRecorder(datastore)


@contextmanager
def _guard(where: Path) -> Iterator[None]:
    try:
        yield
    except (PersistenceError, sqlite3.Error) as error:
        cause = error if isinstance(error, sqlite3.Error) else error.__cause__
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code in NONSENSE:
            raise damaged(f"SQLite says of {where}: {error}") from error
        remedy = _REMEDIES.get(code, _TRY_AGAIN)
        if remedy == _NOT_WRITABLE and (names := read_only_files(where)):
            remedy = f"Check that you may write to {listed(names)}, or copy the folder elsewhere."
        raise StoreError(f"Cannot use {where}: {error}.", remedy) from error


_NOT_WRITABLE = "Check that you may write to the file and its folder, or copy the folder elsewhere."
_TRY_AGAIN = (
    "Close any other program that uses it, and try again. `brickledger verify` checks the log."
)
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
