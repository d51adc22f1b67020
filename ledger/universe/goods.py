"""Goods: the kinds of piece, the mines that they come from, what is made of them, and their changing hands."""

from collections.abc import Callable

from attrs import evolve, frozen

from ledger.base.manifests import Hook
from ledger.general.days import today
from ledger.general.items import OWNERS, give_number
from ledger.log.events import Event, by_postings, event
from ledger.log.postings import BIN, GOODS, MONEY, Id
from ledger.state.names import retire, sort_of
from ledger.state.records import Register, State

Goods = dict[Id, int]
# The entry of the last count that agreed, for each holder and item.
AGREED = Register("counts agreed", int)
# A role is a name from the rulebook, such as "tool". Kinds and things may act in one.
ROLES = Register("roles", str)
ACTING_AS = Register("acting as", bool)
# The kinds that each mine has been stocked with. In all others it is unlimited.
COUNTED = Register("counted", bool)
# For each holder, the last day on which they got money by mining or for goods, and how much that day.
MINED, SOLD = (Register(f"money {it}", tuple[int, int]) for it in ("mined", "got for goods"))
_DUG = Register("dug", tuple[int, int, int])
# The money and the quantity of each item's latest sale, of only that item for only money.
LAST_SALES = Register("last sales", tuple[int, int])
# Each is told of a named thing that has changed hands.
HANDOVERS = Hook[Callable[[State, Id], None]]("ledger", "HANDOVERS")


def holdings(state: State, holder: Id) -> Goods:
    return {item: count for item, count in state.account(GOODS, holder).items() if count > 0}


def is_unique(state: State, item: Id) -> bool:
    """Say whether an item is a named thing, as opposed to money, a kind of piece or shares."""
    return item != MONEY and sort_of(state, item) not in (None, "kind", "share")


def is_single(state: State, item: Id) -> bool:
    """Say whether there is just one of an item. Plants have names, but come in numbers."""
    return sort_of(state, item) in ("building", "thing", "animal")


class GoodsMoved(Event):
    """An event that may give a named thing a new owner, or take it out of the game."""

    __slots__ = ()

    @by_postings
    def evolve(self, state: State) -> None:
        for book, receiver, item, count in self.postings:
            if book == GOODS and count > 0 and is_unique(state, item):
                for note in HANDOVERS:
                    note(state, item)
                if receiver != BIN:
                    state[OWNERS][item] = receiver
                elif not state.balance(GOODS, state[OWNERS].get(item) or BIN, item) > 0:
                    retire(state, item)


def takings(state: State, source: Register[tuple[int, int]], holder: Id) -> int:
    """Give the money that someone has `MINED` or `SOLD` for today."""
    day, money = state[source].get(holder) or (0, 0)
    return money if day == today(state).number else 0


def dug_today(state: State, miner: Id) -> list[int]:
    """Give the money and the pieces that a character has mined today, for anyone."""
    day, *haul = state[_DUG].get(miner) or (0, 0, 0)
    return haul if day == today(state).number else [0, 0]


def _take(state: State, source: Register[tuple[int, int]], holder: Id, money: int) -> None:
    if money > 0:
        state[source][holder] = today(state).number, takings(state, source, holder) + money


@event("mined")
class Mined(Event):
    miner: Id
    planet: Id

    def evolve(self, state: State) -> None:
        haul = dug_today(state, self.miner)
        for book, owner, item, count in self.postings:
            if book == GOODS and count > 0:
                haul[item != MONEY] += count
                _take(state, MINED, owner, count * (item == MONEY))
        state[_DUG][self.miner] = today(state).number, haul[0], haul[1]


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

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        sides = (self.giver, self.gives, self.gets), (self.receiver, self.gets, self.gives)
        for seller, sold, got in sides:
            if MONEY in got and sold.keys() - {MONEY}:
                _take(state, SOLD, seller, got[MONEY] - sold.get(MONEY, 0))
                if len(sold) == len(got) == 1:
                    [(item, quantity)] = sold.items()
                    state[LAST_SALES][item] = got[MONEY], quantity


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


@frozen
class Kind:
    id: Id
    accessory: bool
    allowed: bool = True


KINDS = Register("kinds", Kind)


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
        give_number(state, self.kind, self.number)


@event("kind_banned")
class KindBanned(Event):
    kind: Id

    def evolve(self, state: State) -> None:
        state[KINDS].amend(self.kind, lambda kind: evolve(kind, allowed=False))


@frozen
class Building:
    id: Id
    planet: Id
    tall: bool
    enclosed: bool
    door: bool


BUILDINGS = Register("buildings", Building)


@event("built")
class Built(GoodsMoved):
    thing: Id
    maker: Id
    planet: Id
    tall: bool
    enclosed: bool
    door: bool

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        state[BUILDINGS][self.thing] = Building(
            self.thing, self.planet, self.tall, self.enclosed, self.door
        )


@event("manufactured")
class Manufactured(GoodsMoved):
    thing: Id
    maker: Id
    workshop: Id | None
    role: str | None

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        cast(state, self.thing, self.role)


@event("edited")
class Edited(GoodsMoved):
    thing: Id
    maker: Id
    workshop: Id | None
    tall: bool
    enclosed: bool
    door: bool

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        state[BUILDINGS].amend(
            self.thing,
            lambda it: evolve(it, tall=self.tall, enclosed=self.enclosed, door=self.door),
        )


@event("dismantled")
class Dismantled(GoodsMoved):
    thing: Id
    maker: Id


@frozen
class Planet:
    id: Id
    atmosphere: bool


PLANETS = Register("planets", Planet)


@event("planet_added")
class PlanetAdded(Event):
    planet: Id
    atmosphere: bool
    galaxy: str | None
    dimension: str | None

    def evolve(self, state: State) -> None:
        state[PLANETS][self.planet] = Planet(self.planet, self.atmosphere)


@event("mine_stocked")
class MineStocked(Event):
    planet: Id

    def evolve(self, state: State) -> None:
        for posting in self.postings:
            state[COUNTED.of(self.planet)][posting.item] = True
