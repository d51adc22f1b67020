"""A lot stays with its seller while the auction is open."""

from collections.abc import Iterator

from commands.universe.common.notation import describe
from ledger.base.errors import Breach
from ledger.general.items import holder_for
from ledger.log.postings import GOODS, Id
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.goods import Goods
from ledger.universe.market import Auction, open_auctions


def auctions_of(state: State, owner: Id, item: Id) -> list[Auction]:
    holder = holder_for(state, owner, item)
    return [
        it
        for it in open_auctions(state)
        if item in it.lot and holder_for(state, it.seller, item) == holder
    ]


def lots_held(state: State, owner: Id, goods: Goods) -> Iterator[Breach]:
    for item, count in goods.items():
        spare = state.balance(GOODS, holder_for(state, owner, item), item) - count
        # To have too few at all is another breach.
        for it in auctions_of(state, owner, item) if spare >= 0 else ():
            if (spare := spare - it.lot[item]) < 0:
                name = name_of(state, it.id)
                yield Breach(
                    "under-auction",
                    f"Auction {name} is for {describe(state, it.lot)}.",
                    "Market, the lot stays with its seller until the auction closes.",
                    "Wait until it has closed",
                    how=f"Use `auction close {name}` first",
                )
