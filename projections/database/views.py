"""The views of one campaign at one moment, as reports see them."""

import threading
from collections import defaultdict, namedtuple
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ledger.base.answers import Answer, Table
from ledger.base.forms import Form, WhichDay
from ledger.base.limits import TASK_BYTES
from ledger.base.manifests import Hook
from ledger.base.workers import Task
from ledger.log.entries import Seal
from ledger.state.lookup import Lookup
from ledger.state.moments import NOW, Moment, day_number, known_at, states_at
from ledger.state.names import SUBJECTS, Subject
from ledger.state.records import State
from ledger.store.store import Store

if TYPE_CHECKING:
    import duckdb

T = TypeVar("T")
# A long load adds a row with each commit, so that one may begin before another is done.
POSITION = "SELECT version, entry, hash FROM raw.position ORDER BY entry DESC LIMIT 1"
SANDBOX = "projections.database.sandbox"
# Each gives the entries that some players may not read yet.
SECRETS = Hook[Callable[["Views", Sequence[str]], list[int]]]("projections", "SECRETS")
Rows = list[Any]
# What a page is told, by the name that its template knows it by.
Facts = dict[str, Any]


class Views:
    """Runs the reports' own queries. Users' text reaches them only as parameters."""

    def __init__(self, db: "duckdb.DuckDBPyConnection", store: Store, moment: Moment) -> None:
        self.db = db
        self.store = store
        self.moment = moment
        self.settings: list[str] = []  # What a further connection must be told, to see the same.
        # The state is read as at the same entry as the tables, whoever records meanwhile.
        self._head = Seal(*self.row(POSITION)[1:])
        if moment != NOW:
            # This refuses a day or an entry that there never was.
            day = store.read(lambda it, _: known_at(it, store.log, self._head, moment)[1])
            self.moment = moment.replace(day=day)
            for name, value in self.moment.data().items():
                self._set(f"{name} = {int(value)}")

    def rows(self, query: str, **parameters: object) -> list[Any]:
        """Give rows whose fields are named after their columns."""
        table = self.table(query, "", "", **parameters)
        row = namedtuple("row", table.columns, rename=True)  # type: ignore[misc]
        return [row(*values) for values in table.rows]

    def row(self, query: str, **parameters: object) -> Any:
        """Give the first row, or None."""
        return next(iter(self.rows(query, **parameters)), None)

    def table(self, query: str, title: str = "", empty: str = "", **parameters: object) -> Table:
        result = self.db.execute(query, parameters or None)
        columns = tuple(column[0] for column in result.description)
        return Table(columns, result.fetchall(), title, empty)

    def file(self) -> Path:
        return Path(self.row("SELECT path FROM duckdb_databases() WHERE NOT internal").path)

    def own_query(self, query: str, seconds: int, stop: threading.Event | None) -> Table:
        """Run a user's query in a worker, since DuckDB heeds no limit while it works out constants."""
        task = Task(
            f"{SANDBOX}:answer_on_file",
            (str(self.file()), self.moment.data(), query),
            seconds,
            TASK_BYTES,
        )
        columns, rows = self.store.services.workers.run(task, stop)
        return Table(columns, rows, rounded=False)

    def keep_secrets_from(self, players: Sequence[str]) -> None:
        self._set("for_players = true")
        if secrets := [it for secret in SECRETS for it in secret(self, players)]:
            self._set(f"secrets = {secrets}::INTEGER[]")

    def look_back_to(self, day: int) -> None:
        self.moment = self.moment.replace(day=day)
        self._set(f"day = {day}")

    def _set(self, variable: str) -> None:
        self.settings.append(f"SET VARIABLE {variable}")
        self.db.execute(self.settings[-1])

    def seal(self) -> Seal:
        """Give the seal of the newest entry known at this moment."""
        entry = self.moment.known_at
        return self.store.log.seal_of(entry) if entry else self._head

    def find(self, name: str, *sorts: str) -> Subject:
        """Match a typed name by the same rules as when recording."""
        return self.look_up(lambda lookup: lookup.find(name, sorts))

    def day_number(self, which: WhichDay) -> int:
        if isinstance(which, int):
            return which
        return self.consult(lambda _, known: day_number(known, self.store.log, which))

    def player(self, name: str) -> Subject:
        return self.look_up(lambda lookup: lookup.player(name))

    def to_type(self, id: str) -> str:
        """Name something in a line that a report suggests."""
        return self.consult(lambda _, now: Lookup(now).to_type(id))

    def look_up(self, find: Callable[[Lookup], Subject]) -> Subject:
        """Find something among what there was at this moment, and give it with its current name."""
        return self.consult(lambda then, now: now[SUBJECTS][find(Lookup(then, now)).id])

    def consult(self, read: Callable[[State, State], T]) -> T:
        """Read the state at this moment, and the latest one known then."""
        return self.store.read(
            lambda it, _: read(*states_at(it, self.store.log, self._head, self.moment))
        )


class ViewReport(Form):
    """A report that is answered from the views."""

    __slots__ = ()

    def answer(self, views: Views) -> Answer:
        raise NotImplementedError


def grouped(rows: Iterable[Any], column: str) -> dict[Any, Rows]:
    """Sort rows into groups, keeping their order. A key with no rows gives an empty group."""
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, column)].append(row)
    return groups
