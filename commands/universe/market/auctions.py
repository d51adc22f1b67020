"""Auctions: open bids, and a sale to the highest bidder who can pay."""

from collections.abc import Iterator

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, NothingToDoError, Parties, Roles
from commands.universe.common.affairs import Part
from commands.universe.common.notation import describe, read_goods, read_money
from commands.universe.common.ownership import (
    has_all,
    must_be_allowed,
    must_be_free,
    must_not_be_its_own,
    must_own,
)
from commands.universe.common.presence import must_be_playing
from commands.universe.debt.terms import money_step
from commands.universe.goods.trades import traded
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Notation, Number, Role, argument, form, option
from ledger.base.limits import MAX_AUCTIONS
from ledger.base.wording import amount, counted, listed
from ledger.log.postings import MONEY, Id
from ledger.state.lookup import HOLDERS, ITEMS, Lookup
from ledger.state.names import SUBJECTS, Subject, name_of
from ledger.state.records import State
from ledger.universe.entities import is_no_more
from ledger.universe.market import (
    AUCTIONS,
    Auction,
    AuctionClosed,
    AuctionOpened,
    BidMade,
    open_auctions,
    seller_at,
)

_WHICH = "A1, A2, ..., or its seller, if several are open."
_RULE = "Market, a bid is at least the reserve, beats the best so far, and is not the seller's."


@form("auction open", example="auction open Zed Rover --reserve 10", access=Access.AGREED)
class OpenAuction(Command):
    """Put goods up for auction. It closes at settlement, if not before."""

    says = (
        "<seller> (AUCTION [off] <goods@seller> [off] | PUT <goods@seller> up for auction | (OPEN | START | HOLD) an "
        "auction (for | of) <goods@seller>) [(with a reserve of | starting at | from | for at least) <reserve:money>]",
    )

    seller: str = argument("Who sells.", suggests=HOLDERS, role=Role.ACTOR)
    goods: str = argument("The lot.", notation=Notation.GOODS, suggests=ITEMS, rest=True)
    reserve: Number | None = option("The least that a bid may be.", default=None, metavar="N")

    def decide(self, state: State, clerk: Clerk) -> Decision:
        seller, lot = clerk.find(self.seller, *HOLDERS), read_goods(clerk, self.goods, ITEMS)
        reserve = read_money(clerk, self.reserve or 0, "--reserve", zero=True)
        clerk.must_have_room(
            len(state[AUCTIONS].learn_keys()), MAX_AUCTIONS, "auctions open", "Close one first."
        )
        auction = clerk.number("auction", "A")
        return Decision(
            f"{seller.name} put {describe(state, lot)} up for auction"
            f"{f', for at least {amount(reserve)}' if reserve else ''} ({auction.name}).",
            [auction, AuctionOpened(auction.id, seller.id, lot, reserve)],
            [
                *must_be_playing(state, seller.id),
                *must_be_allowed(state, lot),
                *must_own(state, seller.id, lot),
                *must_be_free(state, seller.id, lot),
            ],
        )


@form("bid", example="bid Bo 15", access=Access.AGREED)
class Bid(Command):
    """Bid at an auction. The money is paid only by the winner, at the close."""

    says = (
        "<who> BID <amount> [(on | for | in | at) ([auction] <auction:auction> | <_lot:building,thing,animal>)]",
    )

    who: str = argument("Who bids.", suggests=HOLDERS, role=Role.ACTOR)
    amount: Number = argument("How much.")
    auction: str | None = option(_WHICH, default=None, metavar="A1", suggests=("auction", *HOLDERS))

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        return _with_the_auction(roles, state)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        who, money = clerk.find(self.who, *HOLDERS), read_money(clerk, self.amount)
        named = _chosen(clerk, self.auction)
        it = state[AUCTIONS].get(named.id)
        leader, best = it.bids[0] if it and it.bids else (None, money)
        outbid = leader if money > best and leader != who.id else None
        return Decision(
            f"{who.name} bid {amount(money)} {f'for {describe(state, it.lot)} ' if it else ''}in {named.name}.",
            [BidMade(named.id, who.id, money, outbid)],
            [
                *must_be_playing(state, who.id),
                *(_must_be_a_fair_bid(state, it, who, money) if it else [_too_late(named)]),
                *must_own(state, who.id, {MONEY: money}),
            ],
        )


@form("auction close", example="auction close A1", access=Access.AGREED)
class CloseAuction(Command):
    """Close an auction, and sell the lot to the highest bidder who has the money."""

    says = (
        "[<_seller:holder> | we] (CLOSE | END | FINISH) ([the | $HIS] auction [<auction:auction> "
        "| (for | of) <_lot:building,thing,animal>] | <auction:auction>)",
    )

    auction: str | None = argument(
        _WHICH, default=None, metavar="A1", suggests=("auction", *HOLDERS)
    )

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        return _with_the_auction(roles, state)

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Parties(seller_at(state, self._open(clerk).id))

    def decide(self, state: State, clerk: Clerk) -> Decision:
        named, draft = self._open(clerk), Draft(state)
        if (it := state[AUCTIONS].get(named.id)) is None:
            return Decision(f"{named.name} had closed already.", [])
        return Decision(_close(draft, it), draft.events, [*must_be_playing(state)])

    def _open(self, clerk: Clerk) -> Subject:
        named = _chosen(clerk, self.auction)
        if named.id not in clerk.state[AUCTIONS]:
            clerk.refuse_when_typed(NothingToDoError(f"{named.name} has closed already."))
        return named


def least_bid(state: State, auction: Auction) -> int:
    step = money_step(state)
    least = max(auction.reserve, auction.bids[0][1] + 1 if auction.bids else 1)
    return least + -least % step


def close_all(state: State, clerk: Clerk) -> Decision:
    draft = Draft(state)
    told = [_close(draft, it) for it in open_auctions(state)]
    summary = f"{counted(len(told), 'auction')} closed" if told else ""
    return Decision(summary, draft.events, details=lambda _: told)


def called_off(state: State, who: Id) -> Iterator[Part]:
    for it in open_auctions(state) if is_no_more(state, who) else ():
        if it.seller == who:
            unsold = AuctionClosed(it.id, who, it.lot, None, None, ())
            yield Part([unsold], f"Auction {name_of(state, it.id)} is called off.")


def _close(draft: Draft, it: Auction) -> str:
    state, passed_over = draft.state, list[Id]()
    name, seller, lot = name_of(state, it.id), name_of(state, it.seller), describe(state, it.lot)
    has_lot = has_all(state, it.seller, it.lot)
    for bidder, price in it.bids if has_lot else ():
        if bidder == it.seller or is_no_more(state, bidder):
            continue
        if has_all(state, bidder, {MONEY: price}):
            draft.add(traded(state, it.seller, bidder, it.lot, {MONEY: price}))
            draft.add(AuctionClosed(it.id, it.seller, it.lot, bidder, price, (*passed_over,)))
            return (
                f"{name_of(state, bidder)} won {lot} from {seller} for {amount(price)} money "
                f"({name}).{_could_not_pay(state, passed_over)}"
            )
        passed_over.append(bidder)
    draft.add(AuctionClosed(it.id, it.seller, it.lot, None, None, (*passed_over,)))
    why = _could_not_pay(state, passed_over) if has_lot else f" {seller} no longer has it."
    return f"{seller}'s auction of {lot} ended with no sale ({name}).{why}"


def _could_not_pay(state: State, bidders: list[Id]) -> str:
    names = listed(name_of(state, it) for it in bidders)
    return f" {names} could not pay." if bidders else ""


def _chosen(clerk: Clerk, name: str | None) -> Subject:
    id = clerk.once(f"auction:{name or ''}", lambda: _meant(clerk.lookup, name))
    return clerk.existing(id, name or "The auction", "auction")


def _meant(lookup: Lookup, name: str | None) -> Id:
    state, named = lookup.state, None if name is None else lookup.find(name, ("auction", *HOLDERS))
    if named and named.sort == "auction":
        return named.id
    auctions = [it for it in open_auctions(state) if not named or it.seller == named.id]
    if not auctions:
        cause = f"{named.name} has no auction open." if named else "No auction is open."
        raise NotUnderstoodError(cause, "Start one with `auction open`.")
    if len(auctions) > 1:
        each = (f"{name_of(state, it.id)} ({describe(state, it.lot)})" for it in auctions[:10])
        raise NotUnderstoodError(
            f"{len(auctions)} auctions are open.", f"Name {listed(each, 'or')}."
        )
    return auctions[0].id


def _with_the_auction(roles: Roles, state: State) -> Roles | None:
    """An auction may be named by its lot or its seller."""
    lot, seller = roles.get("_lot"), roles.get("_seller")
    if "auction" in roles or not (lot or seller):
        return roles
    meant = [
        it
        for it in open_auctions(state)
        if (not lot or lot.id in it.lot) and (not seller or seller.id == it.seller)
    ]
    return roles | {"auction": state[SUBJECTS][meant[0].id]} if len(meant) == 1 else None


def _too_late(auction: Subject) -> Breach:
    return Breach(
        "auction-closed",
        f"{auction.name} has closed.",
        "Market, bids are made while an auction is open.",
        "Offer the new owner a trade instead",
    )


def _must_be_a_fair_bid(state: State, it: Auction, who: Subject, money: int) -> Iterator[Breach]:
    more = f"Bid at least {amount(least_bid(state, it))}"
    if who.id == it.seller:
        yield Breach("own-auction", f"{who.name} is the seller.", _RULE, "Let the others bid")
    if money < it.reserve:
        yield Breach("below-reserve", f"The reserve is {amount(it.reserve)}.", _RULE, more)
    if it.bids and money <= it.bids[0][1]:
        leader, best = it.bids[0]
        cause = f"{name_of(state, leader)} has bid {amount(best)} already."
        yield Breach("outbid", cause, _RULE, more)
    yield from must_not_be_its_own(state, who.id, it.lot)
