"""Read lines of the log in bulk, several times as fast as `decode`.

Whatever is at all unusual is left to `decode`, which has the last word. Recording never loads this.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct, field

from ledger.codec import Data
from ledger.entries import (
    FORMAT,
    UNREADABLE,
    Entry,
    Flag,
    Roll,
    Statement,
    StoredCommand,
    UndoneRoll,
    damaged,
    decode,
)
from ledger.events import BY_POSTINGS, Event, event_type, load_event
from ledger.places import Place
from ledger.postings import Id, Posting
from ledger.state import Play, State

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


class _Statement(Struct, gc=False):
    entry: int
    place: Place | None
    events: tuple[_Event, ...] = ()


class _Entry(Struct, gc=False):
    format: int
    statements: tuple[_Statement, ...]


class _RawStatement(Struct, gc=False):
    entry: int
    place: Place | None
    events: Raw = Raw(b"[]")


class _RawEntry(Struct, gc=False):
    format: Annotated[int, Meta(le=FORMAT)]
    statements: tuple[_RawStatement, ...]


class _Command(Struct, gc=False):
    told_in: int
    words: str
    line: str
    data: Data
    version: int = 1
    memo: dict[str, Any] = field(default_factory=dict)
    serials: dict[str, int] = field(default_factory=dict)
    rolls: tuple[Roll, ...] = ()
    excuses: dict[str, str] = field(default_factory=dict)


class _WholeStatement(_Statement, kw_only=True, gc=False):
    day: int
    telling: _Command
    summary: str
    flags: tuple[Flag, ...] = ()
    voided: bool = False


class _WholeEntry(Struct, gc=False):
    format: int
    number: int
    previous: str
    recorded_at: str
    recorded_by: str
    statements: tuple[_WholeStatement, ...]
    note: str | None = None
    key: str | None = None
    keyed: str | None = None
    asked_by: Id | None = None
    agreed_by: tuple[Id, ...] = ()
    amends: Place | None = None
    undone: tuple[UndoneRoll, ...] = ()
    serials: dict[str, int] = field(default_factory=dict)


Scanned = Entry | _WholeEntry

_skim = msgspec.json.Decoder(_Entry).decode
_split = msgspec.json.Decoder(_RawEntry).decode
_skim_page = msgspec.json.Decoder(list[_Statement]).decode
_scan = msgspec.json.Decoder(_WholeEntry).decode


def skim(line: bytes) -> Play:
    """Give as much of an entry's own statement as folding it needs."""
    try:
        entry = _skim(line)
    except _UNUSUAL:
        return decode(line).statements[0]
    return entry.statements[0] if entry.format <= FORMAT else decode(line).statements[0]


def abridge(lines: Iterable[bytes]) -> bytes:
    """Put what `skim` would read of many lines on one."""
    return msgspec.json.encode([_split(line).statements[0] for line in lines]) + b"\n"


def unabridge(page: bytes) -> Sequence[Play]:
    try:
        return _skim_page(page)
    except _UNUSUAL as error:
        raise ValueError("only `skim` can read it") from error


def statement_of(line: bytes) -> Statement:
    """Give the whole of an entry's own statement."""
    try:
        entry = _scan(line)
    except _UNUSUAL:
        entry = None
    if entry is None or entry.format > FORMAT:
        return decode(line).statements[0]
    it = entry.statements[0]
    command = StoredCommand(*msgspec.structs.astuple(it.telling))
    events = tuple([event.whole() for event in it.events])
    return Statement(it.entry, it.day, it.place, command, it.summary, events, it.flags, it.voided)


def scan(line: bytes) -> Scanned:
    """Read every field of an entry, and fail wherever `decode` would."""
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
