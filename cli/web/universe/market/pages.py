"""The Market page, and auctions on the television."""

from typing import Any, NamedTuple

from starlette.responses import Response

from cli.app.general.recent import recent_entries
from cli.app.universe.cards import Card
from cli.web.player.games import Door, Show
from cli.web.server.pages import Facts
from cli.web.server.routes import PEOPLE, Visit, route
from cli.web.site.site import Site
from cli.web.universe.buttons.button import icon_for
from cli.web.universe.card import player_page
from commands.engine.consent import speaks_for
from commands.universe.common.notation import describe
from commands.universe.common.tables import picture_of
from commands.universe.market.auctions import least_bid
from commands.universe.market.stalls import Stall, stalls
from ledger.base.wording import amount
from ledger.general.people import player_of
from ledger.log.postings import Id
from ledger.state.lookup import HOLDERS, Lookup
from ledger.state.names import SUBJECTS, Subject, name_of
from ledger.state.records import State
from ledger.store.log import EntryLog
from ledger.universe.goods import Goods
from ledger.universe.market import Auction, AuctionClosed, open_auctions

_COUNTS = (1, 2, 5, 10)
_RAISES = (0, 100, 400)  # Above the least whole bid.
_LATELY = 4  # For so many entries, the television shows how an auction ended.


class Ware(NamedTuple):
    stall: Stall
    item: Subject
    icon: str
    seller: Subject
    seller_typed: str
    player: Id | None
    counts: list[int]  # Those that she could buy.


class Lot(NamedTuple):
    id: Id
    name: str
    words: str
    icon: str
    seller: Subject
    leader: Subject | None
    best: int | None
    bids: list[int]  # Those to offer next. There are none once it has closed.
    bidders: set[Id]


def market_page(visit: Visit) -> Response:
    def gather(card: Card) -> Facts:
        state = card.state
        wares = [_ware(card, it) for it in stalls(state)]
        return {
            "who": Lookup(state).unmistakably(card.actor.id),
            "can_deal": card.is_playing and card.actor.sort in HOLDERS,
            "own": [it for it in wares if it.seller == card.actor],
            "wares": [it for it in wares if it.seller != card.actor and it.stall.available],
        }

    return player_page(visit, "market", gather)


def _ware(card: Card, stall: Stall) -> Ware:
    state, it = card.state, stall.listing
    most = min(stall.available, card.money // it.price)
    return Ware(
        stall,
        state[SUBJECTS][it.item],
        _icon(state, it.item),
        state[SUBJECTS][it.seller],
        Lookup(state).unmistakably(it.seller),
        player_of(state, it.seller),
        [*(n for n in _COUNTS if n < most), most] if most > 0 else [],
    )


def _icon(state: State, item: Id) -> str:
    return icon_for(state[SUBJECTS][item].sort, picture_of(state, item))


def _lot(
    state: State, id: Id, seller: Id, goods: Goods, leader: Id | None, best: int | None
) -> Lot:
    words, icon = describe(state, goods), _icon(state, next(iter(goods)))
    sides = state[SUBJECTS][seller], state[SUBJECTS].get(leader or "")
    return Lot(id, name_of(state, id), words, icon, *sides, best, [], set())


def auctions_open(state: State) -> list[Lot]:
    def shown(it: Auction) -> Lot:
        least = least_bid(state, it)
        least += -least % 100 if least > it.reserve else 0
        lot = _lot(state, it.id, it.seller, it.lot, *(it.bids[0] if it.bids else (None, None)))
        return lot._replace(bids=[least + more for more in _RAISES], bidders={*dict(it.bids)})

    return [*map(shown, open_auctions(state))]


def doors(state: State, player: Id) -> list[Door]:
    is_due = any(
        not speaks_for(state, player, it.bids[0][0] if it.bids else it.seller)
        for it in open_auctions(state)
    )
    label, icon = ("Auction!", "gavel") if is_due else ("Market", "stall")
    return [Door(10, label, icon, "/market", is_due, is_for_the_actor=True, chapter="market")]


def on_the_screen(state: State, log: EntryLog) -> Show | None:
    recent = recent_entries(log, log.length(), _LATELY)
    closed = [
        _lot(state, it.auction, it.seller, it.lot, it.winner, it.price)
        for _, statement in recent
        for it in statement.events
        if isinstance(it, AuctionClosed) and it.auction in state[SUBJECTS]
    ]
    lots = [*auctions_open(state), *closed]
    if not lots:
        return None
    is_over = not lots[0].bids
    return Show(40 if is_over else 70, "live/auction-stage.html", lots, _headline(lots[0]), is_over)


def _headline(it: Lot) -> str:
    if it.leader and it.best:
        standing = f"{it.leader.name} {'bids' if it.bids else 'won it for'} {amount(it.best)}"
    else:
        standing = "Nobody has bid yet" if it.bids else "Not sold"
    return f"Auction: {it.words}. {standing}."


def on_the_slip(site: Site) -> list[Any]:
    query = "FROM auctions WHERE closed_in = $entry ORDER BY opened_in"
    return site.views.rows(query, entry=site["slip"]["settled"].settled_in)


ROUTES = [route("GET /market", market_page, PEOPLE)]
