"""The market: what is listed for sale, and auctions. A sale of either kind is an ordinary trade."""

from attrs import evolve, frozen

from ledger.log.events import Event, Reach, event
from ledger.log.places import Place
from ledger.log.postings import Id
from ledger.state.records import Register, State
from ledger.universe.goods import Goods, is_single


@frozen
class Listing:
    seller: Id
    item: Id
    price: int  # For each one.
    remaining: int | None  # None with no limit.


LISTINGS = Register("listings", Listing)


def _key(state: State, seller: Id, item: Id) -> str:
    return item if is_single(state, item) else f"{seller} {item}"


def listing_of(state: State, seller: Id, item: Id) -> Listing | None:
    listing = state[LISTINGS].get(_key(state, seller, item))
    return listing if listing and listing.seller == seller else None


def end_listing(state: State, thing: Id) -> None:
    if thing in state[LISTINGS]:
        state[LISTINGS][thing] = None


@event("listed")
class Listed(Event):
    seller: Id
    item: Id
    price: int
    limit: int | None

    def evolve(self, state: State) -> None:
        listing = Listing(self.seller, self.item, self.price, self.limit)
        state[LISTINGS][_key(state, self.seller, self.item)] = listing


@event("unlisted")
class Unlisted(Event):
    seller: Id
    item: Id

    def evolve(self, state: State) -> None:
        state[LISTINGS][_key(state, self.seller, self.item)] = None


@event("bought")
class Bought(Event):
    """The trade that came just before this was from a listing."""

    seller: Id
    item: Id
    quantity: int

    def evolve(self, state: State) -> None:
        if (it := listing_of(state, self.seller, self.item)) and it.remaining is not None:
            left = evolve(it, remaining=max(it.remaining - self.quantity, 0))
            state[LISTINGS][_key(state, self.seller, self.item)] = left


@frozen
class Auction:
    id: Id
    seller: Id
    lot: Goods
    reserve: int
    opened: Place
    bids: tuple[tuple[Id, int], ...] = ()  # Each bidder's best, the highest first.


AUCTIONS = Register("open auctions", Auction)


def open_auctions(state: State) -> list[Auction]:
    """Give the oldest first."""
    return sorted(state[AUCTIONS].values(), key=lambda it: it.opened)


def seller_at(state: State, auction: Id) -> list[Id]:
    return [it.seller] if (it := state[AUCTIONS].get(auction)) else []


@event("auction_opened")
class AuctionOpened(Event):
    reach = Reach.EVERYONE

    auction: Id
    seller: Id
    lot: dict[Id, int]
    reserve: int

    def evolve(self, state: State) -> None:
        state[AUCTIONS][self.auction] = Auction(
            self.auction, self.seller, self.lot, self.reserve, state.place
        )


@event("bid_made")
class BidMade(Event):
    reach = Reach.ONLOOKERS

    auction: Id
    bidder: Id
    amount: int
    outbid: Id | None

    def evolve(self, state: State) -> None:
        def with_it(it: Auction) -> Auction:
            best = dict(it.bids)
            best[self.bidder] = max(self.amount, best.pop(self.bidder, 0))
            return evolve(it, bids=tuple(sorted(best.items(), key=lambda bid: -bid[1])))

        state[AUCTIONS].amend(self.auction, with_it)


@event("auction_closed")
class AuctionClosed(Event):
    """If it has a winner, the trade comes just before this."""

    reach = Reach.EVERYONE

    auction: Id
    seller: Id
    lot: dict[Id, int]
    winner: Id | None
    price: int | None
    passed_over: tuple[Id, ...]  # They bid more, and could not pay.

    def evolve(self, state: State) -> None:
        state[AUCTIONS][self.auction] = None
