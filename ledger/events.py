"""Events: what an entry led to, each stored under a name that never changes."""

import importlib
import pkgutil
from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, TypeVar, dataclass_transform

import attrs

import ledger
from ledger.codec import CONVERTER, Data, Versioned, too_new
from ledger.postings import Posting

if TYPE_CHECKING:
    from ledger.state import State

E = TypeVar("E", bound="Event")
F = TypeVar("F", bound=Callable[..., None])
BY_POSTINGS: set[Callable[..., None]] = set()
_TYPES: dict[str, type["Event"]] = {}
_NO_EVENTS = tuple(
    f"ledger.{it}"
    for it in ("store.", "skimming", "abridging", "shape", "audit", "backup.", "workers")
)


@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field,))
def event(stored_name: str) -> Callable[[type[E]], type[E]]:
    """Declare a frozen event class, and the name it is stored under."""

    def declare(cls: type[E]) -> type[E]:
        if stored_name in _TYPES:
            raise TypeError(f"two events are called {stored_name}")
        cls.stored_name = stored_name
        declared = attrs.frozen(cls)
        if stored_name:
            _TYPES[stored_name] = declared
        return declared

    return declare


def by_postings(evolve: F) -> F:
    """Mark an `evolve` that only unpacks the postings, so that a replay need not read the fields."""
    BY_POSTINGS.add(evolve)
    return evolve


@event("")
class Event(Versioned):
    """A fact in the past tense. Its figures are its postings; the rest are its fields."""

    stored_name: ClassVar[str]
    postings: tuple[Posting, ...] = attrs.field(default=(), kw_only=True)

    @by_postings
    def evolve(self, state: "State") -> None:
        """Note in the state what the postings do not say. This never fails and judges nothing."""


def event_types(until: str | None = None) -> dict[str, type[Event]]:
    """Load the chapters that declare events. Start-up is quicker for loading none in advance."""
    for module in pkgutil.walk_packages(ledger.__path__, "ledger."):
        if until in _TYPES:
            break
        if not module.name.startswith(_NO_EVENTS):
            importlib.import_module(module.name)
    return _TYPES


def store_event(happened: Event) -> Data:
    data = CONVERTER.unstructure(happened)
    del data["postings"]
    return {
        "type": happened.stored_name,
        "version": happened.stored_version(),
        "data": data,
        "postings": happened.postings,
    }


def event_type(name: str) -> type[Event]:
    kind = _TYPES.get(name) or event_types(until=name).get(name)
    if kind is None:
        raise too_new(f"an event called {name}")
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
