"""What a command is, and what deciding it gives."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, NamedTuple

from commands.clerk import Clerk
from ledger.answers import Answer, Section
from ledger.errors import Breach
from ledger.events import Event
from ledger.forms import Form
from ledger.lookup import Lookup
from ledger.places import Place
from ledger.state import State


class Decision(NamedTuple):
    """The outcome of a command.

    The summary is stored, so it should say what the events say and no more. `details` is
    given the state after the events, and is called only when someone will read the reply.
    `warnings` are read only as the command is typed, so a costly one should be a generator.
    """

    summary: str
    events: Sequence[Event]
    breaches: Sequence[Breach] = ()
    warnings: Iterable[str] = ()
    details: Callable[[State], Iterable[Section]] | None = None


class NothingToDoError(Exception):
    """What was asked for is so already. That is no failure, and nothing is recorded."""


class Command(Form):
    """Something that happens in play, and has a place in it."""

    __slots__ = ()
    # Commands that open and close days cannot be late, moved or fixed into others.
    bounds_a_day: ClassVar[bool] = False

    def belongs_before(self, lookup: Lookup) -> Place | None:
        """Give a place, if the rules put this earlier in play than the moment it is typed."""
        return None

    def decide(self, state: State, clerk: Clerk) -> Decision:
        """Judge the command, changing nothing. A correction may ask again on another state."""
        raise NotImplementedError


class StateReport(Form):
    """A report that is answered from the state and the rules. It records nothing."""

    __slots__ = ()

    def answer(self, state: State, clerk: Clerk) -> Answer:
        raise NotImplementedError


class Draft:
    """Events tried on a fork of the state, for rules whose later steps depend on earlier ones."""

    def __init__(self, state: State) -> None:
        self.state = state.fork()
        self.events: list[Event] = []

    def add(self, *events: Event) -> None:
        for event in events:
            self.state.evolve(event)
            self.events.append(event)
