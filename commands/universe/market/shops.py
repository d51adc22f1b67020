"""Shops: a listing is the seller's standing agreement, so a purchase needs only the buyer."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import ClassVar

from commands.engine.clerk import Clerk
from commands.engine.command import Command, Decision, Draft, NothingToDoError, Roles, UnsaidError
from commands.engine.notation import within
from commands.universe.common.affairs import Part
from commands.universe.common.notation import describe, read_goods, read_money
from commands.universe.common.ownership import must_be_allowed, must_own
from commands.universe.common.presence import must_be_playing
from commands.universe.goods.trades import may_hand_over, traded, two_parties
from ledger.base.errors import Breach, NotUnderstoodError, StaleError
from ledger.base.forms import Access, Form, Notation, Number, Role, argument, form, option
from ledger.base.limits import MAX_AMOUNT, MAX_LISTINGS
from ledger.base.wording import amount, listed
from ledger.general.items import holder_for
from ledger.log.postings import GOODS, MONEY, Id
from ledger.state.lookup import HOLDERS, ITEMS, Lookup
from ledger.state.names import SUBJECTS, Subject, name_key, name_of
from ledger.state.records import State
from ledger.universe.entities import is_closed
from ledger.universe.goods import Goods, is_single
from ledger.universe.market import LISTINGS, Bought, Listed, Listing, Unlisted, listing_of

_PRICED = "[(for | at <_each=yes>) <price:money> $EACH]"


@form("sell", example="sell Zed brick --price 2 --limit 8", access=Access.AGREED)
class Sell(Command):
    """Put a kind, a named thing or shares up for sale, or stop selling it.

    Nothing is set aside. Listing an item again replaces its price and its limit.
    """

    says = (
        f"<seller> ((is | am | are | 's) selling | LIST | OFFER) <item:goods> [for sale] {_PRICED}",
        f"<seller> PUT (<item:goods> (up for sale | on sale | on the market) | up <item:goods> for sale) {_PRICED}",
        "<seller> sells <item:goods> (for | at) <price:money> (each | apiece | a piece) <_each=yes>",
        "<seller> (STOP selling <item:goods> | TAKE <item:goods> off (sale | the market)) <stop=yes>",
    )

    seller: str = argument("Who sells.", suggests=HOLDERS, role=Role.ACTOR)
    item: str = argument("What.", suggests=ITEMS, rest=True)
    price: Number | None = option("The money for each one.", default=None, metavar="N")
    limit: int | None = option("The most to sell.", default=None, metavar="N")
    stop: bool = option("It is for sale no longer.", default=False)

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        lot, *others = roles["item"]
        if others or lot.item is None:
            return None
        is_counted = isinstance(lot.quantity, Decimal) and not is_single(state, lot.item)
        is_limited = is_counted and "stop" not in roles
        if is_limited and lot.quantity > 1 and "price" in roles and "_each" not in roles:
            raise NotUnderstoodError(
                f"Is {roles['price']} the price of each, or of all {lot.quantity}?",
                'Say the price of one, and then "each".',
            )
        roles |= {"item": state[SUBJECTS][lot.item], "limit": lot.quantity if is_limited else None}
        if not {"price", "stop"} & {*roles}:
            raise UnsaidError(roles, "price", "For how much each?")
        return roles

    def decide(self, state: State, clerk: Clerk) -> Decision:
        seller, item = clerk.find(self.seller, *HOLDERS), self._item(clerk)
        if self.stop == (self.price is not None) or (self.stop and self.limit is not None):
            raise NotUnderstoodError(
                "A listing has a price, or is stopped.", "Give either --price N or --stop."
            )
        was, breaches = listing_of(state, seller.id, item.id), [*must_be_playing(state, seller.id)]
        if self.stop:
            if was is None:
                clerk.refuse_when_typed(
                    NothingToDoError(f"{seller.name} is not selling {item.name}.")
                )
            stopped = [Unlisted(seller.id, item.id)] if was else []
            return Decision(f"{seller.name} stopped selling {item.name}.", stopped, breaches)
        price, is_one = read_money(clerk, self.price, "--price"), is_single(state, item.id)
        limit = self.limit if self.limit is None else within(self.limit, 1, MAX_AMOUNT, "--limit")
        if was is None and clerk.is_typed:
            taken = len(state[LISTINGS].learn_keys())
            clerk.must_have_room(taken, MAX_LISTINGS, "listings", "Stop selling something first.")
        has_none = state.balance(GOODS, holder_for(state, seller.id, item.id), item.id) <= 0
        return Decision(
            f"{seller.name} is selling {f'up to {limit} ' if limit and not is_one else ''}"
            f"{item.name} for {amount(price)}{'' if is_one else ' each'}.",
            [Listed(seller.id, item.id, price, limit)],
            [
                *breaches,
                *must_be_allowed(state, {item.id: 1}),
                *(must_own(state, seller.id, {item.id: 1}) if is_one else ()),
            ],
            [f"{seller.name} has no {item.name} yet, so nobody can buy any."] * has_none,
        )

    def _item(self, clerk: Clerk) -> Subject:
        def meant() -> Id:
            count, _, rest = self.item.strip().partition(" ")
            if name_key(self.item) == MONEY:
                raise NotUnderstoodError(
                    "Money cannot be sold.", "Name a piece, a thing or shares."
                )
            if count.isdecimal() and rest and not clerk.lookup.exact_item(self.item):
                raise NotUnderstoodError(
                    "A listing names one item, with no count.",
                    f"To sell {count}, add --limit {count}.",
                )
            return clerk.lookup.item(self.item).id

        return clerk.existing(clerk.once(f"world:{self.item}", meant), self.item, *ITEMS)


@form("buy", example="buy Bo Zed 5 brick", access=Access.AGREED)
class Buy(Command):
    """Buy what someone has listed, at their price."""

    says = (
        "<buyer> (BUY | PURCHASE) (<goods@seller> [(from | off [of] | at) <seller> ['s (shop | store)]] "
        "| (from | off [of]) <seller> <goods@seller>)",
    )
    questions: ClassVar = {"seller": "Who from?"}
    incidental = ("price",)

    buyer: str = argument("Who buys.", suggests=HOLDERS, role=Role.ACTOR)
    seller: str = argument("Who has listed it.", suggests=HOLDERS)
    goods: str = argument("What.", notation=Notation.GOODS, suggests=ITEMS, rest=True)
    price: Number | None = option(
        "The price that the buyer saw. If it has changed, nothing is bought.",
        default=None,
        metavar="N",
    )

    @classmethod
    def heard(cls, roles: Roles, state: State) -> Roles | None:
        """What nobody has listed is a trade."""
        items = [it.item or "" for it in roles["goods"]]
        shops = {it.seller for it in state[LISTINGS].values()} - {roles["buyer"].id}
        shops &= {roles["seller"].id} if "seller" in roles else shops
        sellers = [it for it in shops if all(listing_of(state, it, item) for item in items)]
        if len(sellers) == 1:
            return roles | {"seller": state[SUBJECTS][sellers[0]]}
        return roles if sellers else None

    def decide(self, state: State, clerk: Clerk) -> Decision:
        buyer, seller = two_parties(clerk, self.buyer, self.seller, "buy from")
        goods, draft = read_goods(clerk, self.goods, ITEMS), Draft(state)
        listings = [_listed(state, seller, item) for item in goods]
        if self.price is not None:
            _must_be_as_seen(clerk, listings, read_money(clerk, self.price, "--price"))
        cost = sum(it.price * goods[it.item] for it in listings)
        if cost > MAX_AMOUNT * 100:
            raise NotUnderstoodError(f"That would cost over {MAX_AMOUNT:,}.", "Buy fewer.")
        for it in listings:
            count = goods[it.item]
            money = {MONEY: it.price * count}
            draft.add(traded(draft.state, seller.id, buyer.id, {it.item: count}, money))
            draft.add(Bought(seller.id, it.item, count))
        return Decision(
            f"{buyer.name} bought {describe(state, goods)} from {seller.name} for {amount(cost)} money.",
            draft.events,
            [
                *may_hand_over(state, buyer.id, seller.id, {MONEY: cost}),
                *may_hand_over(state, seller.id, buyer.id, goods),
                *_must_be_within_limits(state, listings, goods),
            ],
        )


def _listed(state: State, seller: Subject, item: Id) -> Listing:
    if listing := listing_of(state, seller.id, item):
        return listing
    others = [name_of(state, it.seller) for it in state[LISTINGS].values() if it.item == item]
    raise NotUnderstoodError(
        f"{seller.name} is not selling {name_of(state, item)}.",
        f"Buy it from {listed(others[:5], 'or')}."
        if others
        else f"Offer {seller.name} a trade instead.",
    )


def _must_be_as_seen(clerk: Clerk, listings: Sequence[Listing], seen: int) -> None:
    for it in (it for it in listings if it.price != seen):
        clerk.refuse_when_typed(
            StaleError(
                f"The price of {name_of(clerk.state, it.item)} is {amount(it.price)}, not {amount(seen)}.",
                "Look again, and then buy it if you still want it.",
            )
        )


def _must_be_within_limits(
    state: State, listings: Sequence[Listing], goods: Goods
) -> Iterator[Breach]:
    for it in listings:
        if it.remaining is not None and goods[it.item] > it.remaining:
            left = f"only {it.remaining}" if it.remaining else "no"
            yield Breach(
                "over-the-limit",
                f"{name_of(state, it.seller)} will sell {left} more {name_of(state, it.item)}.",
                "Market, a listing may limit how many are sold.",
                f"Buy {it.remaining}" if it.remaining else "Ask them to put more up for sale",
            )


def _shut(state: State, seller: Id) -> Iterator[Part]:
    if own := [it for it in state[LISTINGS].values() if it.seller == seller]:
        yield Part([Unlisted(seller, it.item) for it in own], "")


def shut_by_an_heir(state: State, dead: Subject, heir: Subject) -> Iterator[Part]:
    """The heir never agreed to those prices."""
    return _shut(state, dead.id)


def shut_with_its_owner(state: State, who: Id) -> Iterator[Part]:
    return _shut(state, who) if is_closed(state, who) else iter(())


def as_a_purchase(state: State, buyer: Id, seller: Id, goods: Goods, money: int) -> Form | None:
    """Whoever is said to have paid just what a shop asks has bought from it."""
    listings = [it for item in goods if (it := listing_of(state, seller, item))]
    if len(listings) < len(goods) or money != sum(it.price * goods[it.item] for it in listings):
        return None
    name = Lookup(state).unmistakably
    return Buy(name(buyer), name(seller), ", ".join(f"{n} {name(it)}" for it, n in goods.items()))
