"""Items: as much of goods as names and sentences need, which is what they go by and whose they are."""

from ledger.general.people import player_of
from ledger.log.postings import MONEY, Id
from ledger.state.names import name_key, sort_of
from ledger.state.records import Register, State

# Who last received each building, thing, animal and plant.
OWNERS = Register("owners", str)
# The kind of each part number. Those that end alike share a record, so a catalogue adds few.
_PART_NUMBERS = Register("part numbers", dict[str, str])
_ENDING = 3
# `part 3001` finds a kind by its number, and names one that has no other name.
UNNAMED = "part "


def numbered(state: State, number: str) -> Id | None:
    """Give the kind that a part number stands for."""
    key = name_key(number)
    return (state[_PART_NUMBERS].get(key[-_ENDING:]) or {}).get(key)


def numbered_kinds(state: State) -> set[Id]:
    return {kind for numbers in state[_PART_NUMBERS].values() for kind in numbers.values()}


def give_number(state: State, kind: Id, number: str) -> None:
    numbers, key = state[_PART_NUMBERS], name_key(number)
    numbers[key[-_ENDING:]] = {**(numbers.get(key[-_ENDING:]) or {}), key: kind}


def share_of(entity: Id) -> Id:
    """Give the id of an entity's shares, which is the same whichever entry first issues any."""
    return f"{entity}:share"


def share_name(entity: str) -> str:
    return f"{entity} share"


def holder_for(state: State, party: Id, item: Id) -> Id:
    """Give who holds an item for a party: animals and plants belong to a character's player."""
    if item != MONEY and sort_of(state, item) in ("animal", "plant"):
        return player_of(state, party) or party
    return party
