"""Goods and money changing hands. What moved, and between whom, is in the postings."""

from ledger.events import Event, by_postings, event
from ledger.names import retire, sort_of
from ledger.postings import BIN, GOODS, MONEY, Id
from ledger.state import Register, State

Goods = dict[Id, int]

# Who last received each building, thing, animal and plant.
OWNERS = Register("owners", str)
# The entry of the last count that agreed, for each holder and item.
AGREED = Register("counts agreed", int)


def holdings(state: State, holder: Id) -> Goods:
    return {item: count for item, count in state.account(GOODS, holder).items() if count > 0}


def is_unique(state: State, item: Id) -> bool:
    """Say whether an item is a named thing, as opposed to money, a kind of piece or shares."""
    return item != MONEY and sort_of(state, item) not in (None, "kind", "share")


class GoodsMoved(Event):
    """An event that may give a named thing a new owner, or take it out of the game."""

    __slots__ = ()

    @by_postings
    def evolve(self, state: State) -> None:
        for book, receiver, item, count in self.postings:
            if book == GOODS and count > 0 and is_unique(state, item):
                if receiver != BIN:
                    state[OWNERS][item] = receiver
                elif not state.balance(GOODS, state[OWNERS].get(item) or BIN, item) > 0:
                    retire(state, item)


@event("mined")
class Mined(Event):
    miner: Id
    planet: Id


@event("paid")
class Paid(Event):
    giver: Id
    receiver: Id
    gives: dict[Id, int]


@event("given")
class Given(GoodsMoved):
    giver: Id
    receiver: Id
    gives: dict[Id, int]


@event("traded")
class Traded(GoodsMoved):
    giver: Id
    receiver: Id
    gives: dict[Id, int]
    gets: dict[Id, int]


@event("pieces_removed")
class PiecesRemoved(GoodsMoved):
    owner: Id
    dirty: bool


@event("counted")
class Counted(GoodsMoved):
    holder: Id
    expected: dict[Id, int]
    found: dict[Id, int]
    adjusted: bool

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        for item, count in self.found.items():
            if self.adjusted or count == self.expected[item]:
                state[AGREED.of(self.holder)][item] = state.entry
