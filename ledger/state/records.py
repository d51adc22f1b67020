"""The state that events fold to: small frozen records, each read only when a rule asks for it."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from typing import Any, Generic, Protocol, TypeVar

from ledger.base.codec import CONVERTER
from ledger.log.places import BEGINNING, Place
from ledger.log.postings import Id

V = TypeVar("V")
Cell = tuple[str, str]
Cells = dict[Cell, str | None]
# A register's name, the keys that have changed in it, and its records.
_Unsaved = tuple[str, set[str], dict[str, Any]]

_to_json = json.JSONEncoder(separators=(",", ":"), sort_keys=True, check_circular=False).encode


class Register(Generic[V]):
    """Declares a set of records of one type. `state[register]` gives them, by key."""

    __slots__ = ("kind", "name")

    def __init__(self, name: str, kind: type[V]) -> None:
        self.name = name
        self.kind = kind

    def of(self, part: str) -> "Register[V]":
        """Name a set of its own, such as one battle's units, that can be listed cheaply."""
        return Register(f"{self.name}/{part}", self.kind)


class Backing(Protocol):
    """Where a state finds the records that it has not changed itself."""

    def read(self, register: Register[V], key: str) -> V | None: ...
    def list_keys(self, register: Register[Any]) -> Iterable[str]: ...


class Happening(Protocol):
    """As much of an event as the state needs."""

    @property
    def postings(self) -> Sequence[tuple[str, Id, Id, int]]: ...
    def evolve(self, state: "State") -> None: ...


class Telling(Protocol):
    """As much of a stored command as the state needs."""

    @property
    def words(self) -> str: ...


class Play(Protocol):
    """As much of a statement as the state needs."""

    @property
    def entry(self) -> int: ...
    @property
    def place(self) -> Place | None: ...
    @property
    def command(self) -> Telling: ...

    @property
    def events(self) -> Sequence[Happening]: ...


# The commands that have led to anything, by their words.
USED = Register("commands used", bool)


class Records(Generic[V]):
    """The records of one register. They iterate in key order, however they were loaded."""

    __slots__ = ("_changed", "_is_all_read", "_keys", "_register", "_source", "_unsaved", "_values")

    def __init__(self, register: Register[V], source: Backing, changed: list[_Unsaved]) -> None:
        self._register = register
        self._source = source
        self._changed = changed  # Those of the state's registers that have unsaved keys.
        self._unsaved: set[str] = set()
        self._values: dict[str, V | None] = {}
        self._keys: set[str] | None = None
        self._is_all_read = False

    def get(self, key: str) -> V | None:
        if key not in self._values:
            if self._keys is not None and key not in self._keys:
                return None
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
        if not self._unsaved:
            self._changed.append((self._register.name, self._unsaved, self._values))
        self._unsaved.add(key)
        self._values[key] = value
        if self._keys is not None:
            (self._keys.discard if value is None else self._keys.add)(key)

    def amend(self, key: str, change: Callable[[V], V]) -> None:
        """Change a record if it is there, since evolving must never fail."""
        if (value := self.get(key)) is not None:
            self[key] = change(value)

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self.learn_keys()))

    def learn_keys(self) -> Set[str]:
        """Give the keys in no order. From then on, asking for one that is absent costs no read."""
        if self._keys is None:
            known = {*self._source.list_keys(self._register), *self._values}
            self._keys = {key for key in known if self._values.get(key, True) is not None}
        return self._keys

    def values(self) -> list[V]:
        return [self[key] for key in self]

    def unordered(self) -> Iterable[V | None]:
        """Give every record, and None for some that are not there. It is far quicker than `values`."""
        if not self._is_all_read:
            self.values()
            self._is_all_read = True
        return self._values.values()

    def items(self) -> list[tuple[str, V]]:
        return [(key, self[key]) for key in self]


class State:
    """Everything the rules need to know at one place in play."""

    def __init__(self, source: Backing) -> None:
        self._source = source
        self._records: dict[str, Records[Any]] = {}
        self._accounts: dict[str, dict[Id, Records[int]]] = defaultdict(dict)
        self._changed: list[_Unsaved] = []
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
        account = self._accounts[book].get(subject)
        if account is None:
            account = self._accounts[book][subject] = self[Register(f"{book}:{subject}", int)]
        return account

    def balance(self, book: str, subject: Id, item: Id) -> int:
        return self.account(book, subject).get(item) or 0

    def total(self, book: str, subject: Id) -> int:
        if type(self._source) is State and subject not in self._accounts[book]:
            return self._source.total(book, subject)  # A fork need not copy what it only adds up.
        return sum(filter(None, self.account(book, subject).unordered()))

    def evolve(self, event: Happening) -> None:
        for book, subject, item, amount in event.postings:
            account = self._accounts[book].get(subject) or self.account(book, subject)
            # A replay spends most of its time here, and mostly moves balances that it just moved.
            values = account._values
            if item in account._unsaved and (was := values[item]) and (now := was + amount):
                values[item] = now
            else:
                account[item] = (account.get(item) or 0) + amount or None
        event.evolve(self)

    def fold(self, statement: Play) -> None:
        self.entry, self.place = statement.entry, statement.place or self.place
        if statement.events and (words := statement.command.words) not in self[USED]:
            self[USED][words] = True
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
        cells = {}
        for register, keys, values in self._changed:
            for key in keys:
                cells[register, key] = _stored(values[key])
            keys.clear()
        self._changed.clear()
        return cells


def _stored(value: object) -> str | None:
    if value is None:
        return None
    if type(value) is int:
        return str(value)
    return _to_json(value if type(value) is str else CONVERTER.unstructure(value))
