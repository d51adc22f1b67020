"""Keep a log in a PostgreSQL server, so that several houses can share a campaign."""

import hashlib
import re
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import parse_qsl, unquote

import psycopg
from eventsourcing.persistence import IntegrityError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg.abc import PQGen
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row
from psycopg.types.composite import register_composite

from ledger.base.errors import InDoubtError, MissingError, NotUnderstoodError, StoreError
from ledger.base.limits import SERVER_SILENCE_SECONDS
from ledger.store.disk import data_folder
from ledger.store.log import EMPTY, ConflictError, EntryLog, SideRow, fill

T = TypeVar("T")

_TABLE = "brickledger_entries"
_APPEND_ONLY = f"""
    CREATE OR REPLACE FUNCTION brickledger_only_append() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF TG_OP = 'DELETE' AND OLD.topic = 'side' THEN
            RETURN OLD;
        ELSIF TG_OP <> 'INSERT' THEN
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
    -- It runs as the table's owner, so that whoever may record needs no right to delete.
    CREATE OR REPLACE FUNCTION public.brickledger_forget(stream text, numbers jsonb) RETURNS void
    LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
        DELETE FROM public.{_TABLE} WHERE originator_id = stream AND topic = 'side'
        AND numbers @> to_jsonb(originator_version)
        AND has_table_privilege(session_user, 'public.{_TABLE}', 'INSERT') $$;
"""
_FORGET = "SELECT public.brickledger_forget(%s, %s::jsonb)"
# A server that stops answering must not hang the table.
_IMPATIENT = {"connect_timeout": "4", "tcp_user_timeout": "8000", "keepalives_idle": "20"}
# A house that vanishes in the middle of recording must not keep the others waiting.
_SESSION = "SET lock_timeout = '10s'; SET idle_in_transaction_session_timeout = '8s'"
_REMEDIES = {
    "25006": "This server or user is read-only. Give the address of one that can record.",
    "53100": "Free some disk space on the server, then try again.",
    "55P03": "Someone else has the table locked. Try again when they have finished.",
}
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
        folder = data_folder() / f"{self.campaign}-{digest}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            return None
        return folder


class _Connection(psycopg.Connection[DictRow]):
    """Gives up on a server that stays connected and says nothing, which no setting of libpq does."""

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        try:
            return super().wait(_impatiently(gen), *args, **kwargs)
        except _SilenceError:
            self.close()
            raise


class _SilenceError(psycopg.OperationalError):
    pass


class _DroppedError(StoreError):
    """A connection that was open has gone, and a new one may well do."""


def _is_a_drop(error: psycopg.Error) -> bool:
    if isinstance(error, _SilenceError | psycopg.errors.ConnectionTimeout):
        return False
    return isinstance(error, psycopg.OperationalError) and error.sqlstate in (None, "57P01")


def _impatiently(steps: PQGen[T]) -> PQGen[T]:
    heard = time.monotonic()
    try:
        wanted = next(steps)
        while True:
            if ready := (yield wanted):
                heard = time.monotonic()
            elif time.monotonic() - heard > SERVER_SILENCE_SECONDS:
                raise _SilenceError(
                    f"the server has not answered for {SERVER_SILENCE_SECONDS} seconds"
                )
            wanted = steps.send(ready)
    except StopIteration as done:
        result: T = done.value
        return result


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
            remedy = _remedy(error, self._address)
            kind = _DroppedError if _is_a_drop(error) else StoreError
            raise kind(f"Cannot use {self._address.where}: {said}", remedy) from None

    @contextmanager
    def whole(self) -> Iterator[None]:
        """Make one transaction of some work. Only a loss of touch as it commits leaves any doubt."""
        with self.get_connection() as connection:
            is_committing = False
            try:
                with connection.transaction():
                    yield
                    is_committing = True
            except psycopg.Error:
                if not (is_committing and connection.closed):
                    raise
                raise InDoubtError(
                    f"The connection to {self._address.where} was lost as it was told to record, "
                    "and it cannot be asked whether it did.",
                    "When it is back, `log --last 1` shows whether the entry is there. "
                    "With --key, a command is always safe to repeat.",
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
            connection = _Connection.connect(
                autocommit=True, row_factory=dict_row, **self._address.settings
            )
            connection.execute(_SESSION)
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


class _ServerLog(EntryLog):
    """A log whose connection may be lost at any moment."""

    def __init__(self, address: Address, datastore: _Datastore) -> None:
        super().__init__(_recorder(datastore), address.campaign, nullcontext, datastore.close)
        self._datastore = datastore

    def _insert(self, rows: Sequence[StoredEvent]) -> None:
        try:
            self._insert_once(rows)
        except _DroppedError:  # It was before the commit, so nothing is stored.
            self._insert_surely(rows)
        except InDoubtError as doubt:
            try:
                self._insert_surely(rows)
            except StoreError:
                raise doubt from None

    def _paper_streams(self) -> list[str]:
        query = f"""SELECT DISTINCT originator_id FROM public.{_TABLE} WHERE topic = 'side'
                    AND starts_with(originator_id, %s) AND NOT starts_with(originator_id, %s)"""
        with self._datastore.get_connection() as connection:
            rows = connection.execute(query, [self._side(""), self._side("request")]).fetchall()
        return [row["originator_id"] for row in rows]

    def _delete(self, stream: str, numbers: str) -> None:
        with self._datastore.get_connection() as connection:
            try:
                connection.execute(_FORGET, [stream, numbers])
            except psycopg.errors.UndefinedFunction:  # Format 2 let no row go.
                connection.execute(_APPEND_ONLY)
                connection.execute(_FORGET, [stream, numbers])

    def _insert_once(self, rows: Sequence[StoredEvent]) -> None:
        with self._datastore.whole():
            super()._insert(rows)

    def _insert_surely(self, rows: Sequence[StoredEvent]) -> None:
        """Store the rows unless they are there. Merely to look would miss a commit still on its way."""
        try:
            self._insert_once(rows)
        except (ConflictError, InDoubtError) as error:
            try:
                is_there = self._has(rows[0]) and self._has(rows[-1])
            except StoreError:
                if isinstance(error, ConflictError):
                    raise
                is_there = False
            if not is_there:
                raise

    def _has(self, row: StoredEvent) -> bool:
        stream, number = str(row.originator_id), row.originator_version
        return self._page(stream, number - 1, number, 1) == [(number, row.state)]


def open_log(address: Address) -> EntryLog:
    datastore = _Datastore(address)
    log = _ServerLog(address, datastore)
    if not _has_table(datastore) or not log.length():
        log.close()
        raise MissingError(
            f"There is no campaign at {address.where}.",
            "Check the name, or start one there with `init`.",
        )
    return log


def create_log(address: Address, lines: Iterable[bytes], beside: Sequence[SideRow]) -> None:
    """Store a new campaign in one transaction."""
    datastore = _Datastore(address)
    recorder = _recorder(datastore)
    log, head = EntryLog(recorder, address.campaign, nullcontext, datastore.close), EMPTY
    try:
        with datastore.get_connection() as connection:
            # Its lines may come slowly, from a file on a memory stick.
            connection.execute("SET idle_in_transaction_session_timeout = 0")
            connection.execute("SELECT pg_advisory_lock(hashtext(%s))", [_TABLE])
            with datastore.whole():
                if not _has_table(datastore):
                    recorder.create_table()
                    connection.execute(_APPEND_ONLY)
                datastore.register_type_adapters()
                fill(log, lines, beside)
                head = log.seal()
    except InDoubtError:
        with suppress(StoreError):
            if log.holds(head):
                return
        raise
    except ConflictError:
        raise NotUnderstoodError(
            f"There is already a campaign at {address.where}.",
            "Give the new one another ?campaign=NAME.",
        ) from None
    finally:
        datastore.close()


def _recorder(datastore: _Datastore) -> PostgresAggregateRecorder:
    return PostgresAggregateRecorder(datastore, events_table_name=_TABLE)


def _remedy(error: psycopg.Error, address: Address) -> str:
    user = str(address.settings.get("user") or "USER")
    user = user if re.fullmatch(r"[a-z_]\w*", user) and user.islower() else f'"{user}"'
    said, code = str(error), error.sqlstate or ""
    if "permission denied for database" in said:
        database = address.settings.get("dbname") or "DATABASE"
        return f'Have its owner run: GRANT CONNECT ON DATABASE "{database}" TO {user};'
    if "permission denied for schema" in said:
        return f"Have the database's owner run: GRANT USAGE, CREATE ON SCHEMA public TO {user};"
    if code == "42501":
        return f"Have the table's owner run: GRANT SELECT, INSERT ON public.{_TABLE} TO {user};"
    if re.search('database ".*" does not exist', said):
        return "Check the database's name, or have it made with `createdb`."
    if code or isinstance(error, _SilenceError):
        return _REMEDIES.get(code, "Check that the server is running and well, then try again.")
    if "password" in said or "authentication" in said or "pg_hba" in said:
        return "Check the user and the password, and that the server lets this computer in."
    return "Check the address, the network and that the server is running, then try again."


def _has_table(datastore: _Datastore) -> bool:
    with datastore.get_connection() as connection:
        row = connection.execute("SELECT to_regclass(%s) AS found", [f"public.{_TABLE}"]).fetchone()
    return bool(row and row["found"])


def _bad_url() -> NotUnderstoodError:
    return NotUnderstoodError(
        "That PostgreSQL address cannot be read.",
        "Write postgresql://USER@HOST:PORT/DATABASE?campaign=NAME, with letters, digits and dashes in NAME.",
    )
