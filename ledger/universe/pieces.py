"""The gamemaster's catalogue of kinds, and the role that each plays in the rules."""

from attrs import evolve, frozen

from ledger.events import Event, event
from ledger.names import name_key
from ledger.postings import Id
from ledger.state import Register, State


@frozen
class Kind:
    id: Id
    accessory: bool
    allowed: bool = True


KINDS = Register("kinds", Kind)
# A role is a name from the rulebook, such as "tool". Kinds and things may act in one.
ROLES = Register("roles", str)
ACTING_AS = Register("acting as", bool)
# The kind of each part number. Those that end alike share a record, so a catalogue adds few.
_PART_NUMBERS = Register("part numbers", dict[str, str])
_ENDING = 3
# `part 3001` finds a kind by its number, and names one that has no other name.
UNNAMED = "part "


def numbered(state: State, number: str) -> Id | None:
    """Give the kind that a part number stands for."""
    key = name_key(number)
    return (state[_PART_NUMBERS].get(key[-_ENDING:]) or {}).get(key)


def cast(state: State, item: Id, role: str | None) -> None:
    if before := state[ROLES].get(item):
        state[ACTING_AS.of(before)][item] = None
    if role:
        state[ACTING_AS.of(role)][item] = True
    if role or before:
        state[ROLES][item] = role


@event("kind_allowed")
class KindAllowed(Event):
    kind: Id
    accessory: bool
    role: str | None

    def evolve(self, state: State) -> None:
        state[KINDS][self.kind] = Kind(self.kind, self.accessory)
        cast(state, self.kind, self.role)


@event("kind_numbered")
class KindNumbered(Event):
    kind: Id
    number: str

    def evolve(self, state: State) -> None:
        numbers, key = state[_PART_NUMBERS], name_key(self.number)
        numbers[key[-_ENDING:]] = {**(numbers.get(key[-_ENDING:]) or {}), key: self.kind}


@event("kind_banned")
class KindBanned(Event):
    kind: Id

    def evolve(self, state: State) -> None:
        state[KINDS].amend(self.kind, lambda kind: evolve(kind, allowed=False))
