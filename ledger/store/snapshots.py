"""Snapshots of the state, in an SQLite file that can be deleted at any time.

`cells` holds the present, a record a row, so a command reads only the records it needs.
`undo` holds what each checkpoint overwrote, so a correction can start from any of them.
"""

import json
import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from ledger.codec import CONVERTER
from ledger.entries import Seal
from ledger.errors import StoreError
from ledger.installation import code_version
from ledger.limits import LOCK_WAIT_SECONDS
from ledger.places import BEGINNING, END, Place
from ledger.state import Cells, Register, State, V
from ledger.store.log import EMPTY

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS position (code, entry, hash);
CREATE TABLE IF NOT EXISTS checkpoints (place PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS cells (register, key, value, PRIMARY KEY (register, key)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS undo (
    place, register, key, value, PRIMARY KEY (place, register, key)) WITHOUT ROWID;
"""


class DamagedSnapshotError(Exception):
    """The snapshots cannot be trusted, and should be made again."""


class Snapshots(Protocol):
    """The state at every checkpoint, up to one seal."""

    def seal(self) -> Seal: ...
    def mark(self, seal: Seal) -> None: ...
    def clear(self) -> Seal: ...
    def checkpoint_before(self, place: Place) -> Place: ...
    def state_at(self, checkpoint: Place) -> State: ...
    def rewind(self, checkpoint: Place) -> None: ...
    def advance(self, place: Place, cells: Cells) -> None: ...


class BusyError(Exception):
    """Someone else is writing the snapshots."""


class SnapshotFile:
    """One connection to the snapshots. With no file, they last only as long as this object."""

    def __init__(self, file: Path | None) -> None:
        with _guard():
            self._db = sqlite3.connect(
                file or "", timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare()
            except sqlite3.Error:
                self.close()
                raise

    def _prepare(self) -> None:
        # SQLite does not wait its turn to switch a new file to WAL.
        for _ in range(100):
            try:
                self._db.executescript(_SCHEMA)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                    raise
                time.sleep(0.02)
            else:
                return

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def locked(self, *, wait: bool = True) -> Iterator[None]:
        """Take turns with other writers. What is not kept is undone at the end."""
        with _guard():
            self._db.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000 * wait}")
            try:
                self._db.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if wait or error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                    raise
                raise BusyError from error
            finally:
                self._db.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000}")
            self.keep()
            try:
                yield
            finally:
                # The log is safe by now, and a snapshot that lags is caught up next time.
                with suppress(sqlite3.Error):
                    self._db.execute("ROLLBACK TO kept")
                    self._db.commit()
                with suppress(sqlite3.Error):
                    self._db.rollback()

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Read the snapshots as they are now, keeping nobody waiting."""
        with _guard():
            self._db.execute("BEGIN")
            try:
                yield
            finally:
                self._db.rollback()

    def keep(self) -> None:
        with suppress(sqlite3.Error):
            self._db.execute("SAVEPOINT kept")

    def seal(self) -> Seal:
        """Give the entry that these snapshots stand at."""
        row = self._db.execute("SELECT entry, hash FROM position WHERE code = ?", [_code()])
        return Seal(*(row.fetchone() or EMPTY))

    def mark(self, seal: Seal) -> None:
        self._db.execute("DELETE FROM position")
        self._db.execute("INSERT INTO position VALUES (?, ?, ?)", [_code(), *seal])

    def clear(self) -> Seal:
        for table in ("position", "checkpoints", "cells", "undo"):
            self._db.execute(f"DELETE FROM {table}")
        return EMPTY

    def checkpoint_before(self, place: Place) -> Place:
        row = self._db.execute("SELECT max(place) FROM checkpoints WHERE place < ?", [place])
        return row.fetchone()[0] or BEGINNING

    def state_at(self, checkpoint: Place, changes: Iterable[Cells] = ()) -> State:
        """Give the state at a checkpoint, with any changes that follow it."""
        cells = self._overwritten_since(checkpoint)
        for each in changes:
            cells |= _with_checksums(each)
        return State(_Checkpoint(self._db, cells))

    def rewind(self, checkpoint: Place) -> None:
        self._write(self._overwritten_since(checkpoint))
        self._db.execute("DELETE FROM undo WHERE place > ?", [checkpoint])
        self._db.execute("DELETE FROM checkpoints WHERE place > ?", [checkpoint])

    def advance(self, place: Place, cells: Cells) -> None:
        self._db.execute("INSERT INTO checkpoints VALUES (?)", [place])
        self._db.executemany(
            """INSERT INTO undo VALUES (:place, :register, :key,
                   (SELECT value FROM cells WHERE register = :register AND key = :key))""",
            ({"place": place, "register": register, "key": key} for register, key in cells),
        )
        self._write(_with_checksums(cells))

    def present(self) -> Iterator[tuple[str, str, str]]:
        """Give every record of the present state, in order."""
        return self._db.execute("SELECT * FROM cells ORDER BY register, key")

    def _overwritten_since(self, checkpoint: Place) -> Cells:
        rows = self._db.execute(
            "SELECT register, key, value FROM undo WHERE place > ? ORDER BY place DESC",
            [checkpoint],
        )
        return {(register, key): value for register, key, value in rows}

    def _write(self, cells: Cells) -> None:
        kept = [(*cell, value) for cell, value in cells.items() if value is not None]
        gone = [cell for cell, value in cells.items() if value is None]
        self._db.executemany("INSERT OR REPLACE INTO cells VALUES (?, ?, ?)", kept)
        self._db.executemany("DELETE FROM cells WHERE register = ? AND key = ?", gone)


class Overlay:
    """A reader's view of the snapshots. Its changes stay in memory, so it needs no lock."""

    def __init__(self, file: SnapshotFile) -> None:
        self.file = file
        self._seal = file.seal()
        self._shared = END  # The file's checkpoints count up to this one.
        self._own: dict[Place, Cells] = {}

    def seal(self) -> Seal:
        return self._seal

    def mark(self, seal: Seal) -> None:
        self._seal = seal

    def clear(self) -> Seal:
        self.rewind(BEGINNING)
        self.mark(EMPTY)
        return EMPTY

    def checkpoint_before(self, place: Place) -> Place:
        shared = min(self.file.checkpoint_before(place), self._shared)
        return max((it for it in self._own if it < place), default=shared)

    def state_at(self, checkpoint: Place) -> State:
        changes = (cells for place, cells in self._own.items() if place <= checkpoint)
        return self.file.state_at(min(checkpoint, self._shared), changes)

    def rewind(self, checkpoint: Place) -> None:
        self._shared = min(self._shared, checkpoint)
        self._own = {place: cells for place, cells in self._own.items() if place <= checkpoint}

    def advance(self, place: Place, cells: Cells) -> None:
        self._own[place] = cells


class _Checkpoint:
    """The present records, overlaid with those that have been overwritten since a checkpoint."""

    def __init__(self, db: sqlite3.Connection, overwritten: Cells) -> None:
        self._db = db
        self._earlier: dict[str, dict[str, str | None]] = {}
        for (register, key), value in overwritten.items():
            self._earlier.setdefault(register, {})[key] = value

    def read(self, register: Register[V], key: str) -> V | None:
        earlier = self._earlier.get(register.name, {})
        if key in earlier:
            stored = earlier[key]
        else:
            query = "SELECT value FROM cells WHERE register = ? AND key = ?"
            (stored,) = self._db.execute(query, [register.name, key]).fetchone() or [None]
        if stored is None:
            return None
        if not isinstance(stored, str) or stored != _with_checksum(stored[8:]):
            raise DamagedSnapshotError(f"{register.name}: {key}")
        return CONVERTER.structure(json.loads(stored[8:]), register.kind)

    def list_keys(self, register: Register[Any]) -> Iterable[str]:
        earlier = self._earlier.get(register.name, {})
        rows = self._db.execute("SELECT key FROM cells WHERE register = ?", [register.name])
        return [key for key in {*earlier, *(key for (key,) in rows)} if earlier.get(key, True)]


def _with_checksums(cells: Cells) -> Cells:
    return {cell: value and _with_checksum(value) for cell, value in cells.items()}


def _with_checksum(value: str) -> str:
    # SQLite does not notice a flipped bit, and a rule must never judge by one.
    return f"{zlib.crc32(value.encode()):08x}{value}"


@cache
def _code() -> str:
    return code_version("ledger", "*.py")


@contextmanager
def _guard() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise StoreError(
                "Another Brickledger has been busy with this campaign for a long time.",
                "Let it finish, or stop it, then try again.",
            ) from error
        if code == sqlite3.SQLITE_FULL:
            raise StoreError(
                "The disk is full.", "Free some space, then try again. The campaign is as it was."
            ) from error
        raise DamagedSnapshotError(str(error)) from error
