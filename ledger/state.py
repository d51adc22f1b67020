"""The state that events fold to: small frozen records, each read only when a rule asks for it."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, Protocol, TypeVar

from ledger.codec import CONVERTER
from ledger.entries import Statement
from ledger.events import Event
from ledger.places import BEGINNING
from ledger.postings import Id

V = TypeVar("V")
Cell = tuple[str, str]
Cells = dict[Cell, str | None]

_to_json = json.JSONEncoder(separators=(",", ":"), sort_keys=True).encode


class Register(Generic[V]):
    """Declares a set of records of one type. `state[register]` gives them, by key."""

    __slots__ = ("kind", "name")

    def __init__(self, name: str, kind: type[V]) -> None:
        self.name = name
        self.kind = kind

    def of(self, part: str) -> "Register[V]":
        """Name a set of its own, such as one battle's units, that can be listed cheaply."""
        return Register(f"{self.name}/{part}", self.kind)


class Source(Protocol):
    """Where a state finds the records that it has not changed itself."""

    def read(self, register: Register[V], key: str) -> V | None: ...
    def list_keys(self, register: Register[Any]) -> Iterable[str]: ...


class Records(Generic[V]):
    """The records of one register. They iterate in key order, however they were loaded."""

    __slots__ = ("_changed", "_keys", "_register", "_source", "_values")

    def __init__(self, register: Register[V], source: Source, changed: dict[Cell, Any]) -> None:
        self._register = register
        self._source = source
        self._changed = changed
        self._values: dict[str, V | None] = {}
        self._keys: set[str] | None = None

    def get(self, key: str) -> V | None:
        if key not in self._values:
            self._values[key] = self._source.read(self._register, key)
        return self._values[key]

    def __getitem__(self, key: str) -> V:
        value = self.get(key)
        if value is None:
            raise KeyError(f"{self._register.name}: {key}")
        return value

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None

    def __setitem__(self, key: str, value: V | None) -> None:
        """Store a record, or with None remove it."""
        self._values[key] = self._changed[self._register.name, key] = value
        if self._keys is not None:
            (self._keys.discard if value is None else self._keys.add)(key)

    def amend(self, key: str, change: Callable[[V], V]) -> None:
        """Change a record if it is there, since evolving must never fail."""
        if (value := self.get(key)) is not None:
            self[key] = change(value)

    def __iter__(self) -> Iterator[str]:
        if self._keys is None:
            known = {*self._source.list_keys(self._register), *self._values}
            self._keys = {key for key in known if self._values.get(key, True) is not None}
        return iter(sorted(self._keys))

    def values(self) -> list[V]:
        return [self[key] for key in self]

    def items(self) -> list[tuple[str, V]]:
        return [(key, self[key]) for key in self]


class State:
    """Everything the rules need to know at one place in play."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._records: dict[str, Records[Any]] = {}
        self._changed: dict[Cell, Any] = {}
        # The entry being folded, for events that want to be cited or ordered later.
        self.entry = 0
        self.place = BEGINNING

    def __getitem__(self, register: Register[V]) -> Records[V]:
        records = self._records.get(register.name)
        if records is None:
            records = self._records[register.name] = Records(register, self._source, self._changed)
        return records

    def account(self, book: str, subject: Id) -> Records[int]:
        """Give a subject's balances in one book, by item. A zero balance has no record."""
        name = f"{book}:{subject}"
        return self._records.get(name) or self[Register(name, int)]

    def balance(self, book: str, subject: Id, item: Id) -> int:
        return self.account(book, subject).get(item) or 0

    def total(self, book: str, subject: Id) -> int:
        return sum(self.account(book, subject).values())

    def evolve(self, event: Event) -> None:
        for book, subject, item, amount in event.postings:
            account = self.account(book, subject)
            account[item] = (account.get(item) or 0) + amount or None
        event.evolve(self)

    def fold(self, statement: Statement) -> None:
        self.entry, self.place = statement.entry, statement.place or self.place
        for event in statement.events:
            self.evolve(event)

    def fork(self) -> "State":
        """Give a state to try events on, leaving this one as it is."""
        return State(self)

    def read(self, register: Register[V], key: str) -> V | None:
        return self[register].get(key)

    def list_keys(self, register: Register[Any]) -> Iterable[str]:
        return self[register]

    def take_changes(self) -> Cells:
        """Give the records changed since the last call, as JSON."""
        cells = {
            cell: None if value is None else _to_json(CONVERTER.unstructure(value))
            for cell, value in self._changed.items()
        }
        self._changed.clear()
        return cells
