"""Keep a log in a PostgreSQL server, so that several houses can share a campaign."""

import hashlib
import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote

import psycopg
from eventsourcing.persistence import IntegrityError
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from platformdirs import user_data_path
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row
from psycopg.types.composite import register_composite

from ledger.errors import MissingError, NotUnderstoodError, StoreError
from ledger.store.log import ConflictError, Log, fill

_TABLE = "brickledger_entries"
_APPEND_ONLY = f"""
    CREATE OR REPLACE FUNCTION brickledger_only_append() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF TG_OP <> 'INSERT' THEN
            RAISE 'entries never change and are never deleted';
        ELSIF NEW.originator_version <> 1 + coalesce((
            SELECT originator_version FROM public.{_TABLE} WHERE originator_id = NEW.originator_id
            ORDER BY originator_version DESC LIMIT 1), 0) THEN
            RAISE unique_violation USING MESSAGE = 'entries are only added at the end';
        END IF;
        RETURN NEW;
    END $$;
    CREATE OR REPLACE TRIGGER only_append BEFORE INSERT OR UPDATE OR DELETE ON public.{_TABLE}
        FOR EACH ROW EXECUTE FUNCTION brickledger_only_append();
    CREATE OR REPLACE TRIGGER never_truncate BEFORE TRUNCATE ON public.{_TABLE}
        EXECUTE FUNCTION brickledger_only_append();
"""
# A server that stops answering must not hang the table.
_IMPATIENT = {"connect_timeout": "4", "tcp_user_timeout": "8000", "keepalives_idle": "20"}
# A password may hold any character, escaped or not, so it runs to the last @ before the options.
_URL = re.compile(
    r"(?P<scheme>\w+://)(?:(?P<user>[^:/?]*)(?::(?P<password>(?:(?![?&]\w+=).)*))?@)?"
    r"(?P<server>[^?@]*)(?:\?(?P<options>.*))?",
    re.DOTALL,
)


class Address:
    """A campaign's URL, taken apart so that the password goes to the server and nowhere else."""

    def __init__(self, url: str) -> None:
        parts = _URL.fullmatch(url)
        options = dict(parse_qsl(((parts and parts["options"]) or "").replace("+", "%2B")))
        self.campaign = options.pop("campaign", "campaign")
        if parts is None or not re.fullmatch(r"[\w.-]{1,60}", self.campaign):
            raise _bad_url()
        user = f"{parts['user']}@" if parts["user"] else ""
        public = f"postgresql://{user}{parts['server']}"
        try:
            self.settings: dict[str, Any] = {**_IMPATIENT, **conninfo_to_dict(public, **options)}
        except psycopg.Error:
            raise _bad_url() from None
        if not re.fullmatch(r"[\d,]*", str(self.settings.get("port", ""))):
            raise _bad_url()  # It may be the start of a password.
        if parts["password"]:
            self.settings["password"] = unquote(parts["password"])
        self.where = f"{public}?campaign={self.campaign}"

    def local_folder(self) -> Path | None:
        """Give this computer's folder for the campaign's backup and caches."""
        server = [self.settings.get(key) for key in ("host", "port", "dbname")]
        digest = hashlib.sha256(repr(server).encode()).hexdigest()[:12]
        folder = user_data_path("brickledger") / f"{self.campaign}-{digest}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            return None
        return folder


class _Datastore(PostgresDatastore):
    """Plain connections in place of the library's pool, which hides why it cannot connect."""

    def __init__(self, address: Address) -> None:
        super().__init__("", "", "", "", "", originator_id_type="text")
        self._address = address
        self._idle: list[psycopg.Connection[DictRow]] = []
        self._thread = threading.local()

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        try:
            with self._borrowed() as connection:
                yield connection
        except psycopg.IntegrityError as error:
            raise IntegrityError(str(error)) from error
        except psycopg.errors.DuplicateObject:
            raise  # The recorder expects this when it makes its types.
        except psycopg.Error as error:
            said = " ".join(str(error).split("\n")[0].split())
            raise StoreError(
                f"Cannot use {self._address.where}: {said}",
                "Check the address, the password and that the server is running, then try again.",
                "If it failed while recording, `log --last 1` shows whether the entry is there.",
            ) from None

    @contextmanager
    def _borrowed(self) -> Iterator[psycopg.Connection[DictRow]]:
        """Give a thread a connection of its own: the same one, if it asks again while it has it."""
        if held := getattr(self._thread, "connection", None):
            yield held
            return
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = psycopg.connect(
                autocommit=True, row_factory=dict_row, **self._address.settings
            )
            connection.execute("SET lock_timeout = '10s'")
        for info in self.psycopg_type_adapters.values():
            if connection.adapters.types.get(info.oid) is None:
                register_composite(info, connection)
        self._thread.connection = connection
        try:
            yield connection
        finally:
            self._thread.connection = None
            if connection.closed:
                self.close()  # Whatever dropped it has most likely dropped the others.
            else:
                self._idle.append(connection)

    def close(self) -> None:
        idle, self._idle = self._idle, []
        for connection in idle:
            connection.close()


def open_log(address: Address) -> Log:
    datastore = _Datastore(address)
    log = _log(address, PostgresAggregateRecorder(datastore, events_table_name=_TABLE))
    if not _has_table(datastore) or not log.length():
        log.close()
        raise MissingError(
            f"There is no campaign at {address.where}.",
            "Check the name, or start one there with `init`.",
        )
    return log


def create_log(address: Address, lines: Iterable[bytes]) -> None:
    """Store a new campaign in one transaction."""
    datastore = _Datastore(address)
    recorder = PostgresAggregateRecorder(datastore, events_table_name=_TABLE)
    try:
        with datastore.get_connection() as connection:
            connection.execute("SELECT pg_advisory_lock(hashtext(%s))", [_TABLE])
            with connection.transaction():
                if not _has_table(datastore):
                    recorder.create_table()
                    connection.execute(_APPEND_ONLY)
                datastore.register_type_adapters()
                fill(_log(address, recorder), lines)
    except ConflictError:
        raise NotUnderstoodError(
            f"There is already a campaign at {address.where}.",
            "Give the new one another ?campaign=NAME.",
        ) from None
    finally:
        datastore.close()


def _log(address: Address, recorder: PostgresAggregateRecorder) -> Log:
    return Log(recorder, address.campaign, nullcontext, recorder.datastore.close)


def _has_table(datastore: _Datastore) -> bool:
    with datastore.get_connection() as connection:
        row = connection.execute("SELECT to_regclass(%s) AS found", [f"public.{_TABLE}"]).fetchone()
    return bool(row and row["found"])


def _bad_url() -> NotUnderstoodError:
    return NotUnderstoodError(
        "That PostgreSQL address cannot be read.",
        "Write postgresql://USER@HOST:PORT/DATABASE?campaign=NAME, with letters, digits and dashes in NAME.",
    )
