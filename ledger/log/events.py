"""Events: what an entry led to, each stored under a name that never changes."""

from collections.abc import Callable, Collection
from enum import IntEnum
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, ClassVar, TypeVar, dataclass_transform

import attrs

from ledger.base.codec import CONVERTER, Data, Versioned, not_installed
from ledger.base.manifests import declarations
from ledger.log.postings import Posting

if TYPE_CHECKING:
    from ledger.state.records import State

E = TypeVar("E", bound="Event")
F = TypeVar("F", bound=Callable[..., None])
BY_POSTINGS: set[Callable[..., None]] = set()


@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field,))
def event(stored_name: str) -> Callable[[type[E]], type[E]]:
    """Declare a frozen event class, and the name it is stored under."""

    def declare(cls: type[E]) -> type[E]:
        cls.stored_name = stored_name
        return attrs.frozen(cls)

    return declare


def by_postings(evolve: F) -> F:
    """Mark an `evolve` that only unpacks the postings, so that a replay need not read the fields."""
    BY_POSTINGS.add(evolve)
    return evolve


class Reach(IntEnum):
    """Who is told of an event at the live table."""

    PARTIES = 0  # Those with a say in anything that it names.
    ONLOOKERS = 1  # It is news to them alone, but every page keeps up with it.
    EVERYONE = 2


@event("")
class Event(Versioned):
    """A fact in the past tense. Its figures are its postings; the rest are its fields."""

    stored_name: ClassVar[str]
    reach: ClassVar[Reach] = Reach.PARTIES
    postings: tuple[Posting, ...] = attrs.field(default=(), kw_only=True)

    @by_postings
    def evolve(self, state: "State") -> None:
        """Note in the state what the postings do not say. This never fails and judges nothing."""


def event_names() -> Collection[str]:
    return declarations("ledger", "event")


def store_event(happened: Event) -> Data:
    data = CONVERTER.unstructure(happened)
    del data["postings"]
    return {
        "type": happened.stored_name,
        "version": happened.stored_version(),
        "data": data,
        "postings": happened.postings,
    }


@cache
def event_type(name: str) -> type[Event]:
    if name not in event_names():
        raise not_installed(f"an event called {name}")
    kind: type[Event] = resolve_name(declarations("ledger", "event")[name])
    return kind


def load_event(stored: Data) -> Event:
    kind = event_type(stored["type"])
    data = kind.upcast(stored["data"], stored["version"])
    return CONVERTER.structure({**data, "postings": stored["postings"]}, kind)


# Postings are the bulk of the log, so they skip the field-by-field hooks.
CONVERTER.register_structure_hook_func(
    lambda kind: kind == tuple[Posting, ...], lambda rows, _: tuple(map(Posting._make, rows))
)
CONVERTER.register_unstructure_hook_func(lambda kind: kind == tuple[Posting, ...], lambda x: x)
