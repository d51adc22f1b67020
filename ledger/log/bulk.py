"""Read lines of the log in bulk, several times as fast as `decode`.

Whatever is at all unusual is left to `decode`, which has the last word. Recording never loads this.
"""

import json
from collections.abc import Callable
from functools import cache, partial
from types import GenericAlias
from typing import Any

import attrs
import msgspec
from msgspec import Raw, Struct, field

from ledger.log.entries import (
    FORMAT,
    STORED_KEYS,
    UNREADABLE,
    Entry,
    EntryStatement,
    StoredCommand,
    damaged,
    decode,
)
from ledger.log.events import BY_POSTINGS, Event, event_type, load_event
from ledger.log.places import Place
from ledger.log.postings import Id, Posting
from ledger.state.records import Play, State

_UNUSUAL = (msgspec.MsgspecError, ValueError, RecursionError)
# For each event met so far that needs only its postings, at this code's version: its `evolve`.
_SHORTCUTS: dict[tuple[str, int], Callable[..., None]] = {}
# Events are frozen, and their postings are stored apart from their fields.
_set = object.__setattr__
_posting = partial(tuple.__new__, Posting)


class _Event(Struct, gc=False):
    """An event whose fields are read only if it has a use for them."""

    type: str
    version: int
    data: Raw
    postings: tuple[tuple[str, Id, Id, int], ...]  # Plain tuples are quicker to make and unpack.

    def evolve(self, state: State) -> None:
        if shortcut := _SHORTCUTS.get((self.type, self.version)):
            shortcut(self, state)
        else:
            self.whole().evolve(state)

    def whole(self) -> Event:
        try:
            event = _reader(self.type, self.version)(self.data)
        except _UNUSUAL:
            return self._loaded()
        _set(event, "postings", tuple(map(_posting, self.postings)))
        return event

    def _loaded(self) -> Event:
        try:
            return load_event(
                {**msgspec.structs.asdict(self), "data": json.loads(bytes(self.data))}
            )
        except UNREADABLE as error:
            raise damaged(f"An event called {self.type} cannot be read ({error})") from error


class _Command(Struct, gc=False):
    words: str


class _Statement(Struct, gc=False, rename=STORED_KEYS):
    entry: int
    place: Place | None
    command: _Command
    events: tuple[_Event, ...] = ()


class _Entry(Struct, gc=False):
    format: int
    statements: tuple[_Statement, ...]


def _like(kind: type, **changed: Any) -> Any:
    """Make a struct with the fields of a stored class, so that none is declared twice."""
    fields = (
        (it.name, changed.get(it.name, it.type), _default(it.default)) for it in attrs.fields(kind)
    )
    return msgspec.defstruct(kind.__name__, fields, kw_only=True, gc=False, rename=STORED_KEYS)


def _default(default: Any) -> Any:
    if hasattr(default, "factory"):
        return field(default_factory=default.factory)
    return msgspec.NODEFAULT if default is attrs.NOTHING else default


_WholeStatement = _like(EntryStatement, command=_like(StoredCommand), events=tuple[_Event, ...])
_WholeEntry = _like(Entry, statements=GenericAlias(tuple, (_WholeStatement, ...)))
_skim = msgspec.json.Decoder(_Entry).decode
_scan = msgspec.json.Decoder(_WholeEntry).decode


def skim(line: bytes) -> Play:
    """Give as much of an entry's own statement as folding it needs."""
    try:
        entry = _skim(line)
    except _UNUSUAL:
        return decode(line).statements[0]
    return entry.statements[0] if entry.format <= FORMAT else decode(line).statements[0]


def statement_of(line: bytes) -> EntryStatement:
    """Give the whole of an entry's own statement."""
    try:
        entry = _scan(line)
    except _UNUSUAL:
        entry = None
    if entry is None or entry.format > FORMAT:
        return decode(line).statements[0]
    it = entry.statements[0]
    command = StoredCommand(*msgspec.structs.astuple(it.command))
    events = tuple([event.whole() for event in it.events])
    return EntryStatement(
        it.entry, it.day, it.place, command, it.summary, events, it.flags, it.voided, it.rules
    )


def scan(line: bytes) -> Entry:
    """Read every field of an entry, and fail wherever `decode` would. Its events only evolve a state."""
    try:
        entry = _scan(line)
        for statement in entry.statements:
            for event in statement.events:
                _reader(event.type, event.version)(event.data)
    except _UNUSUAL:
        return decode(line)
    return entry if entry.format <= FORMAT else decode(line)


@cache
def _reader(name: str, version: int) -> Callable[[Any], Event]:
    kind = event_type(name)
    if kind.evolve in BY_POSTINGS:
        _SHORTCUTS[name, kind.stored_version()] = kind.evolve
    try:
        return msgspec.json.Decoder(kind).decode if version == kind.stored_version() else _refuse
    except (TypeError, NameError):  # It has a field of a type that only cattrs reads.
        return _refuse


def _refuse(data: object) -> Event:
    raise ValueError("only `load_event` can read it")
