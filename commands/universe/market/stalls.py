"""What the market has today: each listing with how many can be had, the auctions, and the last prices."""

from collections.abc import Iterator
from typing import NamedTuple

from commands.engine.clerk import Clerk
from commands.engine.command import StateReport
from commands.universe.common.notation import describe
from commands.universe.common.ownership import must_be_allowed, must_be_free
from commands.universe.common.presence import is_absent, must_be_run
from commands.universe.market.lots import auctions_of
from ledger.base.answers import Answer, Section, Table
from ledger.base.forms import Access, form
from ledger.general.items import holder_for
from ledger.log.postings import GOODS, Id, hundredths
from ledger.state.lookup import Lookup
from ledger.state.names import is_gone, name_key, name_of
from ledger.state.records import State
from ledger.universe.entities import is_no_more
from ledger.universe.goods import LAST_SALES
from ledger.universe.market import LISTINGS, Listing, open_auctions


class Stall(NamedTuple):
    listing: Listing
    available: int
    is_away: bool  # The seller is.
    last_price: int | None


def last_price(state: State, item: Id) -> int | None:
    """Give what one last sold for, to the nearest hundredth."""
    money, quantity = state[LAST_SALES].get(item) or (0, 0)
    return (2 * money + quantity) // (2 * quantity) if quantity else None


def stalls(state: State) -> list[Stall]:
    """Give the cheapest first."""
    listings = (it for it in state[LISTINGS].values() if not is_no_more(state, it.seller))
    return [
        Stall(it, _available(state, it), is_absent(state, it.seller), last_price(state, it.item))
        for it in sorted(listings, key=lambda it: (it.price, name_key(name_of(state, it.item))))
    ]


def _available(state: State, it: Listing) -> int:
    one = {it.item: 1}
    checks = (
        must_be_run(state, it.seller),
        must_be_allowed(state, one),
        must_be_free(state, it.seller, one),
    )
    has = state.balance(GOODS, holder_for(state, it.seller, it.item), it.item)
    spare = has - sum(each.lot[it.item] for each in auctions_of(state, it.seller, it.item))
    if spare <= 0 or any(map(any, checks)):
        return 0
    return spare if it.remaining is None else min(spare, it.remaining)


@form("market", example="market", access=Access.SCREENS)
class Market(StateReport):
    """List what is for sale, the cheapest first, with the open auctions and the last prices."""

    def answer(self, state: State, clerk: Clerk) -> Answer:
        return Answer(_sections(state, clerk.lookup))


def _sections(state: State, lookup: Lookup) -> Iterator[Section]:
    name = lookup.name
    yield Table(
        ("item", "price", "seller", "available"),
        [
            (
                name(it.listing.item),
                hundredths(it.listing.price),
                name(it.listing.seller) + " (away)" * it.is_away,
                it.available,
            )
            for it in stalls(state)
        ],
        "For sale",
        "Nothing is for sale. List something with `sell`.",
    )
    bids = [
        (name(it.id), describe(state, it.lot), name(it.seller), hundredths(it.reserve))
        + ((hundredths(it.bids[0][1]), name(it.bids[0][0])) if it.bids else (None, None))
        for it in open_auctions(state)
    ]
    if bids:
        yield Table(("auction", "lot", "seller", "reserve", "best_bid", "bidder"), bids, "Auctions")
    sold = (it for it in state[LAST_SALES] if not is_gone(state, it))
    if prices := sorted((name(it), hundredths(last_price(state, it) or 0)) for it in sold):
        yield Table(("item", "last_sold_for"), prices, "Prices")
