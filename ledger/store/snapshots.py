"""Snapshots of the state, in an SQLite file that can be deleted at any time.

`cells` holds the present, a record a row, so a command reads only the records it needs.
`undo` holds what each checkpoint overwrote, so a correction can start from any of them.
`position` vouches for both: it has the sums of the cells, and the checksum of the newest
checkpoint, which covers that of the one before.
"""

import json
import sqlite3
import time
from collections.abc import Generator, Hashable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast
from zlib import crc32

from ledger.base.codec import CONVERTER
from ledger.base.errors import StoreError
from ledger.base.limits import LOCK_WAIT_SECONDS
from ledger.base.manifests import code_version
from ledger.log.entries import Seal
from ledger.log.places import BEGINNING, Place
from ledger.state.records import Cells, Register, State, V
from ledger.store.cells import SCHEMA, CellTable, DamagedSnapshotError, Proved
from ledger.store.log import EMPTY

_CACHE_KILOBYTES = 20_000
_SCHEMA = f"""
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS position (checksum, sums, code, entry, hash, place, link);
CREATE TABLE IF NOT EXISTS undo (place PRIMARY KEY, before, link, checksum, overwritten);
{SCHEMA}"""


class _Link(NamedTuple):
    """A checkpoint, and the checksum that its row must have."""

    place: Place
    checksum: int


class _Position:
    """Where the snapshots stand, as one transaction sees them."""

    def __init__(self, db: sqlite3.Connection, proved: Proved, sums: bytes | None = None) -> None:
        self.cells = CellTable(db, proved, sums)
        self.seal = EMPTY
        self.newest = _Link(BEGINNING, 0)
        self.is_stored = False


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
        self._lasts = file is not None
        self._proved = Proved()
        self._read: _Position | None = None
        with _guard():
            self._db = sqlite3.connect(
                file or "", timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare()
                if self._lasts:  # Only a write of many records uses this, as they fall all over.
                    self._db.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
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
            self._read = None
            self.keep()
            try:
                yield
            finally:
                self._read = None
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
            self._read = None
            try:
                yield
            finally:
                self._db.rollback()

    def keep(self) -> None:
        with suppress(sqlite3.Error):
            if self._read and not self._read.is_stored:
                self._store_position()
            self._db.execute("SAVEPOINT kept")

    def seal(self) -> Seal:
        """Give the entry that these snapshots stand at."""
        return self._position.seal

    def seen(self) -> Seal:
        """Give the entry that they stood at, even if they are now of no use to this code."""
        row = self._stored_position()
        return Seal(*row[2:4]) if row else EMPTY

    def mark(self, seal: Seal) -> None:
        self._position.seal = seal
        self._store_position()

    def clear(self) -> Seal:
        """Stand at the beginning. The rows go when the next replay is saved, so this cannot fail."""
        self._read = _Position(self._db, self._proved)
        return EMPTY

    def checkpoint_before(self, place: Place) -> Place:
        found = self._position.newest.place
        if found >= place:
            with closing(self._going_back("NULL")) as steps:
                return next((it.place for it, _ in steps if it.place < place), BEGINNING)
        return found

    def state_at(self, checkpoint: Place, changes: Iterable[Cells] = ()) -> State:
        """Give the state at a checkpoint, with any changes that follow it."""
        is_empty = checkpoint == BEGINNING
        cells = {} if is_empty else self._since(checkpoint)[1]
        for each in changes:
            cells |= each
        return State(_Checkpoint(None if is_empty else self, cells))

    def rewind(self, checkpoint: Place) -> None:
        if checkpoint == BEGINNING:
            self.clear()
            self._db.execute("DELETE FROM cells")
            self._db.execute("DELETE FROM undo")
        elif checkpoint != self._position.newest.place:
            self._position.newest, overwritten = self._since(checkpoint)
            self._position.is_stored = False
            self.cells.write(overwritten)
            self._db.execute("DELETE FROM undo WHERE place > ?", [checkpoint])

    def advance(self, place: Place, cells: Cells) -> None:
        position = self._position
        overwritten = json.dumps(list(self.cells.write(cells).items()), separators=(",", ":"))
        row = place, *position.newest, crc32(overwritten.encode())
        self._db.execute("INSERT INTO undo VALUES (?, ?, ?, ?, ?)", [*row, overwritten])
        position.newest, position.is_stored = _Link(place, _checksum(row)), False

    @property
    def cells(self) -> CellTable:
        return self._position.cells

    @property
    def _position(self) -> _Position:
        if self._read is None:
            self._read = self._read_position()
        return self._read

    def _read_position(self) -> _Position:
        row = self._stored_position()
        if row is None or row[1] != code_version("ledger"):
            position = _Position(self._db, self._proved)
        else:
            position = _Position(self._db, self._proved, row[0])
            position.seal, position.newest = Seal(*row[2:4]), _Link(*row[4:])
        position.is_stored = True
        return position

    def _stored_position(self) -> list[Any] | None:
        query = "SELECT checksum, sums, code, entry, hash, place, link FROM position"
        for checksum, sums, *rest in self._db.execute(query).fetchall():
            if not isinstance(sums, bytes) or checksum != _checksum(rest, crc32(sums)):
                raise DamagedSnapshotError("their position")
            return [sums, *rest]
        return None

    def _store_position(self) -> None:
        it = self._position
        sums, rest = it.cells.sums.tobytes(), [code_version("ledger"), *it.seal, *it.newest]
        self._db.execute(
            "REPLACE INTO position (rowid, checksum, sums, code, entry, hash, place, link) "
            "VALUES (1, ?, ?, ?, ?, ?, ?, ?)",
            [_checksum(rest, crc32(sums)), sums, *rest],
        )
        it.is_stored = True

    def _since(self, checkpoint: Place) -> tuple[_Link, Cells]:
        """Give a checkpoint's link, and the records that have been overwritten since."""
        link = self._position.newest
        cells: Cells = {}
        if link.place > checkpoint:
            with closing(self._going_back("overwritten || ''")) as steps:
                while link.place > checkpoint:
                    link, overwritten = next(steps)
                    cells |= {
                        (register, key): it for (register, key), it in json.loads(overwritten)
                    }
        return link, cells

    def _going_back(self, overwritten: str) -> Generator[tuple[_Link, str], None, None]:
        """Give each checkpoint before the newest, with the text of what the next one overwrote."""
        link = self._position.newest
        query = f"SELECT place, before, link, checksum, {overwritten} FROM undo ORDER BY place DESC"
        with closing(self._db.execute(query)) as rows:
            for *row, text in rows:
                is_whole = overwritten == "NULL" or crc32((text or "").encode()) == row[3]
                if not is_whole or _checksum(row) != link.checksum:
                    break
                link = _Link(*row[1:3])
                yield link, text
        if link.place != BEGINNING:
            raise DamagedSnapshotError(f"the checkpoint at {link.place}")


class _Checkpoint:
    """The present records, overlaid with those that have been overwritten since a checkpoint."""

    def __init__(self, file: SnapshotFile | None, overwritten: Cells) -> None:
        self._file = file  # At the beginning, there is nothing to read.
        self._earlier: dict[str, dict[str, str | None]] = {}
        for (register, key), value in overwritten.items():
            self._earlier.setdefault(register, {})[key] = value

    def read(self, register: Register[V], key: str) -> V | None:
        earlier = self._earlier.get(register.name)
        if earlier and key in earlier:
            stored = earlier[key]
        else:
            stored = self._file.cells.read(register.name, key) if self._file else None
        if stored is None:
            return None
        value: V = _record(stored, cast(Hashable, register.kind))
        return value

    def list_keys(self, register: Register[Any]) -> Iterable[str]:
        earlier = self._earlier.get(register.name, {})
        present = self._file.cells.keys(register.name) if self._file else []
        return [key for key in {*earlier, *present} if earlier.get(key, True)]


@lru_cache(maxsize=5_000)
def _record(stored: str, kind: Any) -> Any:
    """No record is ever changed in place, so all who read one may share it."""
    return CONVERTER.structure(json.loads(stored), kind)


def _checksum(values: Sequence[object], start: int = 0) -> int:
    return crc32(ascii(tuple(values)).encode(), start)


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
