"""Keep requests in a stream beside the log. Each row is one request as it then stood.

A row is stored in the same transaction as any entry that it led to, and the stream's version
check makes two houses take turns. A request's id is the number of its first row.
"""

import hashlib
import json
import threading
from collections.abc import Iterable
from itertools import takewhile

from attrs import evolve

from cli.app.requests.request import RECORDED, WAITING, Proposal, Request
from commands.engine.menu import command_of
from commands.transaction import Transaction
from ledger.base.codec import strict_converter
from ledger.base.errors import StoreError
from ledger.base.forms import packed
from ledger.log.entries import Entry
from ledger.log.history import entry_at
from ledger.log.postings import Id
from ledger.store.log import EntryLog, SideRow

RECENT = 500  # This many are listed, besides those that still wait.
_STREAM = "requests"
_KEY = "request-"
_converter = strict_converter(omit_if_default=True)


class RequestStream:
    """Holds the waiting and the recent in memory, however many there have been."""

    def __init__(self, log: EntryLog) -> None:
        self._log = log
        self._lock = threading.Lock()
        self._known: dict[int, Request] = {}
        self._tidied = 0
        last = log.last_side_row(_STREAM)
        self.length = max(min(_read(last)[1] - 1, last.number - RECENT), 0) if last else 0

    def latest(self) -> list[Request]:
        """Give those that wait and the recent ones, oldest first, whoever stored them."""
        with self._lock:
            for row in self._log.side_rows(_STREAM, self.length):
                request, self.length = _read(row)[0], row.number
                self._known[request.id] = request
            if len(self._known) > RECENT:
                closed = [id for id, it in self._known.items() if it.status != WAITING]
                for id in closed[:-RECENT]:
                    del self._known[id]
            return sorted(self._known.values(), key=lambda it: it.id)

    def get(self, id: int) -> Request | None:
        found = next((it for it in self.latest() if it.id == id), None)
        if found or not 0 < id <= self.length:
            return found
        for row in self._log.side_rows(_STREAM, id - 1):
            request = _read(row)[0]
            if row.number == id != request.id:
                return None
            if request.id == id and request.status != WAITING:
                return request
        return None

    def keyed(self, asker: Id, key: str) -> Request | None:
        """Give the request that was made with a key. One that was recorded is known for ever."""
        own = request_key(asker, key)
        if found := next((it for it in self.latest() if it.key == own), None):
            return found
        if (number := self._log.entry_with_key(own)) and (entry := entry_at(self._log, number)):
            return _as_recorded(entry)
        # Format 2 kept a request's key in a row of its own.
        if row := self._log.last_side_row(f"request key/{own.removeprefix(_KEY)}"):
            id, keyed = json.loads(row.data)
            found = self.get(id) or Request(
                id=id, asker=asker, asked_at=0, command={}, status=RECORDED
            )
            return evolve(found, keyed=keyed)
        return None

    def tidy(self) -> None:
        """Delete the rows of requests that ended long ago."""
        if self.length < self._tidied + RECENT:
            return
        self._tidied, kept = self.length, {it.id for it in self.latest()}
        rows = takewhile(lambda it: it.number < self._tidied, self._log.side_rows(_STREAM))
        self._log.forget(_STREAM, [it.number for it in rows if _read(it)[0].id not in kept])

    def turn(self, transaction: Transaction) -> "Round":
        with self._lock:
            length = self.length
        requests = self.latest()
        # Were it read afterwards, the length might take in a row that `requests` lacks.
        return (
            Round(transaction, requests, length)
            if length == self.length
            else self.turn(transaction)
        )


class Round:
    """The requests as one transaction found them. If another house gets in first, it is run again."""

    def __init__(self, transaction: Transaction, requests: Iterable[Request], length: int) -> None:
        self.transaction = transaction
        self.waiting = {it.id: it for it in requests if it.status == WAITING}
        self.next_id = length + 1

    def put(self, request: Request) -> Request:
        if request.status != WAITING:
            request = evolve(request, ended_at=self.transaction.seal.entry)
        self.waiting[request.id] = request
        if request.status != WAITING:
            del self.waiting[request.id]
        oldest = min(self.waiting, default=self.next_id)  # Where a new reader must start.
        data = json.dumps({"request": _converter.unstructure(request), "oldest": oldest})
        self.transaction.beside.append(SideRow(_STREAM, self.next_id, data.encode()))
        self.next_id += 1
        return request


def _read(row: SideRow) -> tuple[Request, int]:
    try:
        stored = json.loads(row.data)
        return _converter.structure(stored["request"], Request), stored["oldest"]
    except (KeyError, TypeError, ValueError) as error:
        raise StoreError(
            f"The players' requests are damaged at row {row.number}. The entries are not affected.",
            "`export --to events` and `restore` make a campaign with the same history and no requests.",
        ) from error


def request_key(asker: Id, key: str) -> str:
    """Give the key of a request's entry. Two players may choose the same for their requests."""
    return _KEY + hashlib.sha256(f"{asker} {key}".encode()).hexdigest()


def _as_recorded(entry: Entry) -> Request:
    """Make again, from its entry, a request that has been forgotten or was in no backup."""
    statement = entry.statements[0]
    return Request(
        id=0,
        asker=entry.asked_by or "",
        asked_at=entry.number - 1,
        command=packed(command_of(statement.command)),
        key=entry.key,
        keyed=entry.keyed or "",
        terms=Proposal((statement.summary,)),
        status=RECORDED,
        entry=entry.number,
        outcome=statement.summary,
    )
