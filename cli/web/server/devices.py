"""The devices that one house has admitted, and those that ask to be.

They are kept in a file of their own, which no export or backup holds. So are the players' secrets.
Only the hash of a token or a secret is stored.
"""

import hashlib
import json
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from cli.app.general.users import THE_GAMEMASTER, User
from ledger.base.errors import LimitError, MissingError, StoreError
from ledger.base.limits import MAX_DEVICES, MAX_WAITING_TO_JOIN
from ledger.log.postings import Id
from ledger.store.store import DEVICES_FILE

SERVER = "The computer that serves"
_BY_THE_LINK = ", by the link"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS house (id, campaign);
CREATE TABLE IF NOT EXISTS devices (
    id INTEGER PRIMARY KEY AUTOINCREMENT, label, admitted, wanted, asked_at, code);
CREATE TABLE IF NOT EXISTS tokens (hash UNIQUE, device);
CREATE TABLE IF NOT EXISTS hosts (device PRIMARY KEY, host);
CREATE TABLE IF NOT EXISTS secrets (player PRIMARY KEY, hash, is_forgotten);
"""
_WAIT_SECONDS = 15 * 60  # A device that nobody admits is forgotten after this long.
_COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "black", "white")
_ANIMALS = ("dragon", "horse", "shark", "parrot", "snake", "octopus", "crocodile", "frog")
_NO = "no"  # In place of its code, once a device has been turned away.


class Device(NamedTuple):
    id: int
    label: str
    user: User | None  # None until it is admitted.
    wanted: User | None  # What it is asking to be.
    code: str  # Shown on both screens, so that the gamemaster admits the right one.
    is_turned_away: bool = False  # Lately.
    host: str | None = None  # The address at which it joined. Its token is sent to no other.

    @property
    def is_by_the_link(self) -> bool:
        return self.label == SERVER or self.label.endswith(_BY_THE_LINK)


class Devices:
    """Held in memory until there is a campaign to keep them beside."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._db = _connect(":memory:")
        self._db.execute("INSERT INTO house VALUES (?, NULL)", [secrets.token_hex(6)])
        self.house: str = self._db.execute("SELECT id FROM house").fetchone()[0]
        self._changes = 0

    def keep_in(self, folder: Path, campaign: str) -> None:
        """Use a campaign's file. One that was left by another campaign is started afresh."""
        file = folder / DEVICES_FILE
        with self._guarded(file):
            file.touch(mode=0o600)
            kept = _connect(str(file))
            if kept.execute("SELECT campaign FROM house").fetchall() != [(campaign,)]:
                self._db.execute("UPDATE house SET campaign = ?", [campaign])
                self._db.commit()
                self._db.backup(kept)
            self._db.close()
            self._db = kept
            self.house = kept.execute("SELECT id FROM house").fetchone()[0]

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def version(self) -> str:
        """Give something that changes whenever this or any other process changes a device."""
        with self._guarded():
            return f"{self._changes}.{self._db.execute('PRAGMA data_version').fetchone()[0]}"

    def with_token(self, token: str) -> Device | None:
        found = self._select("id = (SELECT device FROM tokens WHERE hash = ?)", _hash(token))
        return found[0] if found else None

    def all(self) -> list[Device]:
        return self._select("true")

    def one(self, id: int) -> Device:
        if found := self._select("id = ?", min(id, 2**62)):
            return found[0]
        raise MissingError(f"There is no device {id}.", "It may have been removed already.")

    def server_token(self) -> str:
        """Give a gamemaster's token for this run of the server, and end that of any earlier run."""
        with self._changing():
            own = self._select("label = ? AND admitted LIKE '[\"gamemaster%'", SERVER)
            id = own[0].id if own else self._insert(SERVER, THE_GAMEMASTER, None)
            self._db.execute("DELETE FROM tokens WHERE device = ?", [id])
            return self._new_token(id)

    def add(self, user: User, label: str) -> tuple[int, str]:
        with self._changing():
            self._must_have_room()
            id = self._insert(label, user, None)
            return id, self._new_token(id)

    def add_by_the_link(self, label: str) -> str:
        return self.add(THE_GAMEMASTER, label + _BY_THE_LINK)[1]

    def ask_to_join(self, device: Device | None, wanted: User, label: str, host: str) -> str | None:
        """Note what a device asks to be. One that is new gets a token, which opens nothing yet."""
        with self._changing():
            self._db.execute(
                "DELETE FROM devices WHERE admitted IS NULL AND asked_at < ?", [_expiry()]
            )
            self._db.execute("DELETE FROM tokens WHERE device NOT IN (SELECT id FROM devices)")
            if device:
                self._db.execute(
                    "UPDATE devices SET wanted = ?, asked_at = ?, code = ? WHERE id = ?",
                    [_stored(wanted), time.time(), self._new_code(), device.id],
                )
                return None
            if sum(it.user is None for it in self.all()) >= MAX_WAITING_TO_JOIN:
                raise LimitError(
                    "Too many devices are waiting to join.", "Ask the gamemaster to turn some away."
                )
            id = self._insert(label, None, wanted)
            self._db.execute("INSERT INTO hosts VALUES (?, ?)", [id, host])
            return self._new_token(id)

    def admit(self, id: int, user: User) -> None:
        with self._changing():
            if self.one(id).user is None:
                self._must_have_room()
            self._db.execute(
                "UPDATE devices SET admitted = ?, wanted = NULL WHERE id = ?", [_stored(user), id]
            )

    def turn_away(self, id: int) -> None:
        """Refuse what a device asks. It keeps whatever it was admitted as before."""
        with self._changing():
            self._db.execute(
                "UPDATE devices SET wanted = NULL, code = ? WHERE id = ?", [_NO, self.one(id).id]
            )

    def remove(self, id: int) -> None:
        with self._changing():
            self._db.execute("DELETE FROM tokens WHERE device = ?", [self.one(id).id])
            self._db.execute("DELETE FROM devices WHERE id = ?", [id])

    def secret_keepers(self) -> dict[Id, bool]:
        """Give the players who have a secret, and whether each says that she has forgotten it."""
        with self._guarded():
            return dict(self._db.execute("SELECT player, is_forgotten FROM secrets"))

    def keep_secret(self, player: Id, pictures: Sequence[str]) -> None:
        with self._changing():
            secret = _secret_hash(player, pictures)
            self._db.execute("INSERT INTO secrets VALUES (?, ?, false)", [player, secret])

    def is_secret(self, player: Id, pictures: Sequence[str]) -> bool:
        with self._guarded():
            query = "SELECT 1 FROM secrets WHERE player = ? AND hash = ?"
            return any(self._db.execute(query, [player, _secret_hash(player, pictures)]))

    def note_forgotten(self, player: Id, *, is_forgotten: bool) -> None:
        with self._changing():
            query = "UPDATE secrets SET is_forgotten = ? WHERE player = ?"
            self._db.execute(query, [is_forgotten, player])

    def forget_secret(self, player: Id) -> None:
        with self._changing():
            self._db.execute("DELETE FROM secrets WHERE player = ?", [player])

    def _must_have_room(self) -> None:
        if sum(it.user is not None for it in self.all()) >= MAX_DEVICES:
            raise LimitError(f"{MAX_DEVICES} devices are admitted already.", "Remove some.")

    def _insert(self, label: str, admitted: User | None, wanted: User | None) -> int:
        values = [label, _stored(admitted), _stored(wanted), time.time(), self._new_code()]
        return (
            self._db.execute("INSERT INTO devices VALUES (NULL, ?, ?, ?, ?, ?)", values).lastrowid
            or 0
        )

    def _new_token(self, id: int) -> str:
        token = secrets.token_urlsafe(32)
        self._db.execute("INSERT INTO tokens VALUES (?, ?)", [_hash(token), id])
        return token

    def _new_code(self) -> str:
        taken = {it.code for it in self.all() if it.wanted}
        every = [f"{colour} {animal}" for colour in _COLOURS for animal in _ANIMALS]
        return secrets.choice([it for it in every if it not in taken] or every)

    def _select(self, condition: str, *values: object) -> list[Device]:
        query = f"""SELECT id, label, admitted, CASE WHEN asked_at >= ? THEN wanted END, code,
                        code = ? AND asked_at >= ?, (SELECT host FROM hosts WHERE device = id)
                    FROM devices WHERE {condition} ORDER BY id"""
        with self._guarded():
            rows = self._db.execute(query, [_expiry(), _NO, _expiry(), *values]).fetchall()
        return [
            Device(id, label, _user(a), _user(b), code, bool(no), host)
            for id, label, a, b, code, no, host in rows
        ]

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._guarded(), self._db:
            yield
            self._changes += 1

    @contextmanager
    def _guarded(self, file: Path | str = DEVICES_FILE) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (sqlite3.Error, OSError) as error:
                raise StoreError(
                    f"Cannot use {file}: {error}.",
                    "Check that the folder can be written to. If the file is damaged, delete it: "
                    "the campaign is unharmed, and each device can join again.",
                ) from error


def _connect(where: str) -> sqlite3.Connection:
    db = sqlite3.connect(where, check_same_thread=False)
    db.executescript(_SCHEMA)
    return db


def _expiry() -> float:
    return time.time() - _WAIT_SECONDS


def _secret_hash(player: Id, pictures: Sequence[str]) -> str:
    return _hash(" ".join((player, *pictures)))


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _stored(user: User | None) -> str | None:
    return None if user is None else json.dumps(user)


def _user(stored: Any) -> User | None:
    if stored is None:
        return None
    role, players = json.loads(stored)
    return User(role, tuple(players))
