"""Entries, and the sealed line of JSON that each is stored as."""

import hashlib
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from attrs import Factory, frozen
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from ledger.base.codec import Data, strict_converter, too_new
from ledger.base.errors import StoreError
from ledger.log.events import Event, load_event, store_event
from ledger.log.places import Place
from ledger.log.postings import Id

FORMAT = 3
NO_HASH = "0" * 64
AMENDS = b'"amends":"'  # Every correction's line holds this, and few others do.
UNREADABLE = (KeyError, TypeError, ValueError, AttributeError, RecursionError)


@frozen
class Roll:
    """One die, kept by its purpose so that a corrected entry finds it again."""

    purpose: str
    die: int
    value: int
    source: str  # "table" or "ledger"
    roller: Id | None = None
    used: bool = True
    reused: int | None = None  # The voided entry that it was first rolled for.
    rerolled: bool = False  # The gamemaster chose to set an earlier roll aside for it.


@frozen
class UndoneRoll:
    """A roll of the ledger's whose entry was voided, and which waits to be used again."""

    entry: int
    day: int
    roll: Roll


@frozen
class StoredCommand:
    """A command as it was typed, with all that was settled once and for all by typing it."""

    told_in: int  # The entry that typed it: its own, or a fix.
    words: str
    line: str
    data: Data
    version: int = 1
    memo: dict[str, Any] = Factory(dict)
    serials: dict[str, int] = Factory(dict)
    rolls: tuple[Roll, ...] = ()
    excuses: dict[str, str] = Factory(dict)


@frozen
class Flag:
    """A breach that was let stand, and why."""

    rule: str
    detail: str
    reason: str


@frozen
class EntryStatement:
    """What one entry led to, as the ledger saw it at some time."""

    entry: int
    day: int
    place: Place | None  # Voids and fixes have no place in play.
    command: StoredCommand
    summary: str
    events: tuple[Event, ...] = ()
    flags: tuple[Flag, ...] = ()
    voided: bool = False
    rules: str = ""  # With many events, a fingerprint of the code that decided them.


@frozen(kw_only=True)
class Entry:
    """One row of the log: its own statement, then a new one for each entry it changed."""

    format: int
    number: int
    previous: str
    recorded_at: str
    recorded_by: str
    note: str | None = None
    key: str | None = None
    keyed: str | None = None  # What the key stands for, to tell a repeat from a clash.
    asked_by: Id | None = None  # The player whose request it was.
    agreed_by: tuple[Id, ...] = ()  # The other players who agreed, and perhaps the gamemaster.
    amends: Place | None = None  # The earliest place that a correction touched.
    serials: dict[str, int] = Factory(dict)  # The last number given out, such as a loan's.
    undone: tuple[UndoneRoll, ...] = ()  # All that wait once this entry is made, oldest first.
    statements: tuple[EntryStatement, ...]


class Seal(NamedTuple):
    """An entry's number and hash, which together vouch for all history up to it."""

    entry: int
    hash: str

    def __str__(self) -> str:
        return f"{self.entry}-{self.hash[:24]}"


_converter = strict_converter(omit_if_default=True)
_converter.register_unstructure_hook(Event, store_event)
_converter.register_structure_hook(Event, lambda stored, _: load_event(stored))
# In the log, a statement's command is under the key "telling".
STORED_KEYS = {"command": "telling"}
_RENAMED: dict[str, Any] = {name: override(rename=key) for name, key in STORED_KEYS.items()}
_converter.register_unstructure_hook(
    EntryStatement,
    make_dict_unstructure_fn(EntryStatement, _converter, _cattrs_omit_if_default=True, **_RENAMED),
)
_converter.register_structure_hook(
    EntryStatement, make_dict_structure_fn(EntryStatement, _converter, **_RENAMED)
)
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

# A line opens with the hash of the rest of itself: {"hash":"<64 digits>",...
_HASH = slice(9, 73)
_BODY = 75
_LONG_LINE = 1_000_000
_CLOSING = re.compile(rb'\{"entries":(\d{1,12}),"last_hash":"([0-9a-f]{64})"\}\r?\n?')


def encode(entry: Entry) -> bytes:
    return sealed(_to_json(_converter.unstructure(entry)))


def sealed(json_object: str) -> bytes:
    body = json_object[1:].encode()
    return b'{"hash":"%b",%b' % (hashlib.sha256(body).hexdigest().encode(), body)


def decode(line: bytes) -> Entry:
    fields = _parsed(line)
    try:
        return _converter.structure(fields, Entry)
    except UNREADABLE as error:
        raise damaged(f"Entry {fields.get('number')} cannot be read ({error})") from error


def undone_in(fields: Data) -> tuple[UndoneRoll, ...]:
    return tuple(_converter.structure(it, UndoneRoll) for it in fields.get("undone", ()))


def read_fields(line: bytes) -> Data:
    """Read as plain data a line's own fields. Its statements may be left out."""
    if len(line) > _LONG_LINE:
        import msgspec  # It can pass over a long correction unread, and only that pays for loading it.

        with suppress(msgspec.MsgspecError, RecursionError):
            fields = msgspec.json.decode(line, type=dict[str, msgspec.Raw])
            fields.pop("statements", None)
            line = msgspec.json.encode(fields)
    return _parsed(line)


def _parsed(line: bytes) -> Data:
    try:
        fields: Data = json.loads(line.decode())
        if fields["format"] > FORMAT:
            raise too_new(f"storage format {fields['format']}")
    except UNREADABLE as error:
        raise damaged("An entry is not in Brickledger's format") from error
    return fields


def must_be_readable(line: bytes) -> None:
    """Refuse a line from a newer release, without parsing what may be a long correction."""
    if not line.startswith(b'"format":%d,' % FORMAT, _BODY):
        read_fields(line)


def hash_of(line: bytes) -> str:
    return line[_HASH].decode("ascii", "replace")


def is_intact(line: bytes) -> bool:
    return line[:_BODY] == b'{"hash":"%b",' % hashlib.sha256(line[_BODY:]).hexdigest().encode()


def are_intact(lines: Sequence[bytes]) -> bool:
    """Do as `is_intact` does for a whole page, in fewer steps."""
    sha256 = hashlib.sha256
    hashes = '",{"hash":"'.join([sha256(line[_BODY:]).hexdigest() for line in lines])
    return b"".join([line[:_BODY] for line in lines]) == b'{"hash":"%b",' % hashes.encode()


def may_amend(line: bytes) -> bool:
    """Spot the few corrections among many lines, without parsing them all."""
    return AMENDS in line


def closing_line(seal: Seal) -> bytes:
    """Give the line that ends a file of entries, and shows that none is missing from its end."""
    return b'{"entries":%d,"last_hash":"%b"}\n' % (seal.entry, seal.hash.encode())


def closed_at(line: bytes) -> Seal | None:
    """Give the seal that a closing line vouches for. Any other line has none."""
    found = _CLOSING.fullmatch(line)
    return Seal(int(found[1]), found[2].decode()) if found else None


class DamagedLogError(StoreError):
    """Only a backup can help."""


def damaged(what: str) -> StoreError:
    return DamagedLogError(
        f"The campaign's log is damaged. {what}.",
        "Nothing was changed. Run `brickledger verify` to find the first bad entry.",
        "`brickledger restore` makes a new campaign from backup.jsonl or an export.",
    )
