"""The table of the state's records, which proves each answer that it gives.

SQLite notices no flipped bit, lost row or stale page, and a rule must never judge by one. So each
record has a slot, from a hash of its name, and a checksum. The slots fall into buckets, and the sum
of each bucket is kept apart. A read adds up its bucket, which also proves that a record is absent.
"""

import json
import sqlite3
from array import array
from collections.abc import Collection, Iterator
from hashlib import blake2b
from zlib import crc32

from ledger.state.records import Cell, Cells

SCHEMA = """
CREATE TABLE IF NOT EXISTS cells (slot INTEGER PRIMARY KEY, checksum, register, key, value);
CREATE INDEX IF NOT EXISTS keys ON cells (register, key);
"""
_REMEMBERED = 5_000
_BUCKETS = 2048
_WIDTH = 2**63 // _BUCKETS
_SUM_LIMIT = 2**32
_PRIME = 2**31 - 1  # No one bit of a slot can change without changing its remainder.
# A record in this register, for each of the others, adds up its keys. That proves a list of them.
_TALLIES = ""
_READ = f"""
    SELECT sum(checksum + slot % {_PRIME}), max(checksum) FILTER (WHERE slot = ?1),
        max(register || char(0) || key || char(0) || value) FILTER (WHERE slot = ?1)
    FROM cells WHERE slot BETWEEN ?2 AND ?2 + {_WIDTH - 1}"""


class DamagedSnapshotError(Exception):
    """The snapshots cannot be trusted, and should be made again."""


class Proved:
    """What one connection has read, with the sums that proved it."""

    def __init__(self) -> None:
        self.records: dict[Cell, tuple[int, int, str | None]] = {}  # Bucket, its sum, and value.
        self.keys: dict[str, tuple[str, list[str]]] = {}  # By register: their tally, and the keys.


class CellTable:
    """The present records. Whoever makes this must store its `sums` in the same transaction."""

    def __init__(self, db: sqlite3.Connection, proved: Proved, sums: bytes | None = None) -> None:
        self._db, self._proved = db, proved
        self.sums = array("I", sums or [0] * _BUCKETS)

    def read(self, register: str, key: str) -> str | None:
        """An answer that was proved before holds for as long as its bucket's sum does."""
        if (known := self._proved.records.get((register, key))) and self.sums[known[0]] == known[1]:
            return known[2]
        name = f"{register}\0{key}\0"
        bucket = (slot := _slot(name)) // _WIDTH
        if len(self._proved.records) > _REMEMBERED:
            self._proved.records.clear()
            self._proved.keys.clear()
        value = self._prove(name, slot)
        self._proved.records[register, key] = bucket, self.sums[bucket], value
        return value

    def _prove(self, name: str, slot: int) -> str | None:
        total, checksum, row = self._db.execute(_READ, [slot, slot - slot % _WIDTH]).fetchone()
        if (total or 0) % _SUM_LIMIT == self.sums[slot // _WIDTH]:
            if checksum is None and row is None:
                return None
            if row and row.startswith(name) and checksum == crc32(row.encode()):
                return str(row[len(name) :])
        raise DamagedSnapshotError(name.replace("\0", " ").strip())

    def keys(self, register: str) -> list[str]:
        tally = self.read(_TALLIES, register) or "0"
        if (known := self._proved.keys.get(register)) and known[0] == tally:
            return known[1].copy()
        rows = self._db.execute("SELECT key || '' FROM cells WHERE register = ?", [register])
        keys = [key or "" for (key,) in rows]
        if str(sum(map(_tally, keys))) != tally:
            raise DamagedSnapshotError(f"the keys of {register}")
        self._proved.keys[register] = tally, keys.copy()
        return keys

    def write(self, cells: Cells) -> Cells:
        """Store records, or with None remove them, and give those that they replace."""
        slots, replaced = self._find(cells)
        moved: dict[Cell, int] = {}
        for (register, key), value in cells.items():
            if step := (value is not None) - (replaced[register, key] is not None):
                tally = _TALLIES, register
                moved[tally] = moved.get(tally, 0) + step * _tally(key)
        self._replace(slots, replaced, cells)
        slots, tallies = self._find(moved)
        try:
            added = {cell: int(was or 0) + moved[cell] for cell, was in tallies.items()}
        except ValueError as error:
            raise DamagedSnapshotError(error) from error
        self._replace(slots, tallies, {cell: str(it) if it else None for cell, it in added.items()})
        return replaced

    def everything(self) -> Iterator[tuple[str, str, str]]:
        return self._db.execute("SELECT register, key, value FROM cells ORDER BY slot")

    def _find(self, cells: Collection[Cell]) -> tuple[list[int], Cells]:
        slots = [_slot(f"{register}\0{key}\0") for register, key in cells]
        query = "SELECT slot, cells.value || '' FROM json_each(?) it JOIN cells ON slot = it.value"
        found = dict(self._db.execute(query, [json.dumps(sorted(slots))]))
        return slots, dict(zip(cells, map(found.get, slots), strict=True))

    def _replace(self, slots: list[int], old: Cells, new: Cells) -> None:
        # The old value is taken out of the sum as it was found, so any damage to it still shows.
        kept, gone = [], []
        for slot, was, ((register, key), value) in zip(
            slots, old.values(), new.items(), strict=True
        ):
            if was == value:
                continue
            change = 0
            if was is not None:
                change -= crc32(f"{register}\0{key}\0{was}".encode()) + slot % _PRIME
            if value is None:
                gone.append((slot,))
            else:
                checksum = crc32(f"{register}\0{key}\0{value}".encode())
                change += checksum + slot % _PRIME
                kept.append((slot, checksum, register, key, value))
            self.sums[slot // _WIDTH] = (self.sums[slot // _WIDTH] + change) % _SUM_LIMIT
        self._db.executemany(
            """INSERT INTO cells VALUES (?, ?, ?, ?, ?)
               ON CONFLICT (slot) DO UPDATE SET checksum = excluded.checksum, value = excluded.value""",
            sorted(kept),  # In the table's own order, each page is met once.
        )
        self._db.executemany("DELETE FROM cells WHERE slot = ?", gone)


def _slot(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest()) >> 1


def _tally(key: str) -> int:
    return crc32(key.encode()) + 1
