"""The files that SQLite keeps beside a log: `-wal`, which holds its newest pages, and `-shm`.

SQLite lays a `-wal` over whatever file has the log's name, and so makes nonsense of an older copy
that was put back. Checking the pair takes reading all of it. So whoever writes notes how the log's
file stands, and the check is made only if something else has touched it since.
"""

import os
import sqlite3
import stat
from contextlib import suppress
from pathlib import Path

from ledger.base.errors import StoreError
from ledger.store.disk import CACHE_FOLDER

# The last is what SQLite says of a file that lacks the log's table.
NONSENSE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_STAMP = "log-stamp"
_GAPS = """SELECT 1 FROM stored_events GROUP BY originator_id
           HAVING count(*) <> max(originator_version)"""


def has_pending_pages(database: Path) -> bool:
    try:
        return Path(f"{database}-wal").stat().st_size > 0
    except OSError:
        return False


def is_in_doubt(log: Path) -> bool:
    return has_pending_pages(log) and _noted(log) != stamp_of(log)


def vouch_for(log: Path) -> bytes:
    """Note that the file is the one which its `-wal` follows. Failing to costs only a check."""
    stamp = stamp_of(log)
    with suppress(OSError):
        if stamp != _noted(log):
            (log.parent / CACHE_FOLDER).mkdir(exist_ok=True)
            (log.parent / CACHE_FOLDER / _STAMP).write_bytes(stamp)
    return stamp


def must_be_whole(db: sqlite3.Connection, log: Path) -> None:
    try:
        verdict = db.execute("PRAGMA integrity_check(1)").fetchall()
        if verdict == [("ok",)] and not db.execute(_GAPS).fetchall():
            return
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in NONSENSE:
            raise
    raise StoreError(
        f"{log} and the {log.name}-wal beside it do not make a whole log. "
        "That happens when an older copy is put back after Brickledger was stopped abruptly.",
        "Nothing was changed. If you still have the file that was replaced, put it back.",
        f"Otherwise stop any other Brickledger, move {log.name}-wal and {log.name}-shm out of the "
        "folder, and run `brickledger recover`.",
        "If the log is then still damaged, `brickledger restore` makes a new campaign from backup.jsonl.",
    )


def free_companions(log: Path) -> None:
    """Reading a read-only log leaves read-only files beside it, which would outlast its own mode."""
    for file in _companions(log):
        with suppress(OSError):
            if (
                not (mode := file.stat().st_mode) & stat.S_IWUSR
                and log.stat().st_mode & stat.S_IWUSR
            ):
                file.chmod(mode | stat.S_IMODE(log.stat().st_mode))


def read_only_files(log: Path) -> list[str]:
    return [
        it.name for it in (log, *_companions(log)) if it.exists() and not os.access(it, os.W_OK)
    ]


def _companions(log: Path) -> tuple[Path, Path]:
    return Path(f"{log}-wal"), Path(f"{log}-shm")


def stamp_of(log: Path) -> bytes:
    try:
        it = log.stat()
    except OSError:
        return b"gone"
    return b"%d %d %d %d" % (it.st_ino, it.st_size, it.st_mtime_ns, it.st_ctime_ns)


def _noted(log: Path) -> bytes | None:
    try:
        return (log.parent / CACHE_FOLDER / _STAMP).read_bytes()
    except OSError:
        return None
