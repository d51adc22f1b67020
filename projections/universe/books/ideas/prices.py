"""Ideas about prices and markets."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import Any, NamedTuple

from ledger.base.wording import a, counted
from ledger.log.postings import Id
from projections.database.views import Rows, grouped
from projections.universe.books.annals import Annals, Finding, idea
from projections.universe.books.cast import FEW_SALES, stem

_RECENT_DAYS = 5
_MUCH = Decimal("1.25")


class _Price(NamedTuple):
    day: int
    price: Decimal
    money: Decimal
    sales: int
    buyers: set[Id]
    entries: list[int]


def _price(rows: Rows) -> _Price:
    money, quantity = (
        sum((getattr(it, key) for it in rows), Decimal(0)) for key in ("money", "quantity")
    )
    return _Price(
        rows[0].day,
        money / quantity,
        money,
        sum(it.sales for it in rows),
        {buyer for it in rows for buyer in it.buyers},
        [entry for it in rows for entry in it.entries],
    )


def _of_kinds(annals: Annals) -> Rows:
    return [it for it in annals.sales if annals.cast[it.item].sort == "kind"]


def _wares(annals: Annals) -> dict[Id, str]:
    """Say what each item that has been sold is, such as a car."""
    sold = [annals.cast[it] for it in {row.item for row in annals.sales}]
    stems = {it.id: stem(it.name) for it in sold}
    alike = Counter(stems[it.id] for it in sold if it.sort != "kind")

    def ware(it: Any) -> str:
        if it.sort == "kind":
            return a(it.name)
        return a(stems[it.id]) if stems[it.id] and alike[stems[it.id]] > 1 else it.name

    return {it.id: ware(it) for it in sold if it.sort != "share"}


def _opening(words: str) -> str:
    return words[0].upper() + words[1:]


def _doubt(sales: int) -> str:
    return f" One of those prices rests on only {counted(sales, 'sale')}." * (sales < FEW_SALES)


@idea("Inflation", "Prices rise, so the same money buys less.", "Why might that be?")
def inflation(annals: Annals) -> Iterator[Finding]:
    """What has been sold on two days costs half as much again, and is not falling. Each weighs what was paid."""
    wares, series = _wares(annals), defaultdict[str, list[_Price]](list)
    paid = defaultdict[str, Decimal](Decimal)
    for day, rows in annals.by_day(it for it in annals.sales if it.item in wares):
        for ware in dict.fromkeys(wares[it.item] for it in rows):
            series[ware].append(now := _price([it for it in rows if wares[it.item] == ware]))
            paid[ware] += now.money
        rises = {it: own[-1].price / own[0].price for it, own in series.items() if len(own) > 1}
        risen = ((it, series[it][-2], series[it][-1]) for it, rise in rises.items() if rise >= 1.5)
        fresh = [it for it, was, now in risen if now.price >= was.price and day - now.day < 3]
        basket = fresh and sum(paid[it] * rise for it, rise in rises.items()) / sum(
            map(paid.__getitem__, rises)
        )
        if not basket or basket < 1.5:
            continue
        ware = max(fresh, key=lambda it: (paid[it], it))
        first, last = series[ware][0], series[ware][-1]
        is_steady = annals.on[first.day].money == annals.on[last.day].money
        yield Finding(
            day,
            "prices",
            basket,
            min(70 + 5 * float(basket), 90),
            (),
            [*first.entries, *last.entries],
            "{ware} cost {was} on day {then} and {now} {when}, while the money in the game "
            + (
                "stayed at {money_now}.{doubt}"
                if is_steady
                else "went from {money_was} to {money_now}.{doubt}"
            ),
            {
                "ware": _opening(ware),
                "was": first.price,
                "then": first.day,
                "now": last.price,
                "when": f"on day {last.day}",
                "money_was": annals.on[first.day].money,
                "money_now": annals.on[last.day].money,
                "doubt": _doubt(min(first.sales, last.sales)),
            },
        )


@idea(
    "Supply and demand",
    "What is plentiful tends to be cheap, and what many want tends to be dear.",
    "What would you do to get a better price?",
)
def supply_and_demand(annals: Annals) -> Iterator[Finding]:
    """A price moved by a quarter, and the number in players' hands or of buyers moved to match."""
    held = grouped((it for it in annals.supply if it.mine is None), "item")
    for item, rows in grouped(_of_kinds(annals), "item").items():
        prices = [*map(_price, grouped(rows, "day").values())]
        for was, now in pairwise(prices):
            is_up, is_down = now.price >= was.price * _MUCH, was.price >= now.price * _MUCH
            if not (is_up or is_down):
                continue
            before, after = (
                sum(it.added - it.taken for it in held[item] if it.day <= day)
                for day in (was.day, now.day)
            )
            if after >= before * _MUCH if is_down else before >= after * _MUCH:
                beside = "the number in players' hands went from {before} to {after}"
            elif is_up and len(now.buyers) >= max(2 * len(was.buyers), 3):
                beside = "the number of buyers went from {before} to {after}"
                before, after = len(was.buyers), len(now.buyers)
            else:
                continue
            yield Finding(
                now.day,
                item,
                now.price,
                60,
                (),
                [*was.entries, *now.entries],
                "{ware} cost {was} on day {then} and {now} on day {day}, while "
                + beside
                + ".{doubt}",
                {
                    "ware": _opening(a(annals.cast[item].name)),
                    "was": was.price,
                    "then": was.day,
                    "now": now.price,
                    "day": now.day,
                    "before": before,
                    "after": after,
                    "doubt": _doubt(min(was.sales, now.sales)),
                },
            )


@idea(
    "Scarcity",
    "There is not enough for everyone to have all that they want.",
    "Who should get the last ones?",
)
def scarcity(annals: Annals) -> Iterator[Finding]:
    """Mining took a counted mine down to a fifth of what was put in."""
    added, taken = (defaultdict[tuple[Id, Id], Decimal](Decimal) for _ in range(2))
    for it in (it for it in annals.supply if it.mine):
        key = it.mine, it.item
        added[key] += it.added
        taken[key] += it.taken
        if it.taken and 5 * (left := added[key] - taken[key]) <= added[key]:
            yield Finding(
                it.day,
                key,
                max(left, Decimal(0)),
                65,
                (),
                it.entries,
                "The mine on {mine} has {left} {item} left, of {all} that went in. {taken} came out on day {day}.",
                {
                    "mine": annals.cast[it.mine],
                    "left": max(left, Decimal(0)),
                    "item": annals.cast.get(it.item, it.item),
                    "all": added[key],
                    "taken": it.taken,
                    "day": it.day,
                },
            )


@idea(
    "Monopoly",
    "One seller has a market to themselves.",
    "What would happen if someone else sold them too?",
)
def monopoly(annals: Annals) -> Iterator[Finding]:
    """One seller made nine in ten of a kind's recent sales, which were four or more, to several buyers."""
    for item, rows in grouped(_of_kinds(annals), "item").items():
        days = grouped(rows, "day")
        for day in list(days):
            recent = [it for each in range(day - _RECENT_DAYS + 1, day + 1) for it in days[each]]
            sales = Counter[Id]()
            for it in recent:
                sales[it.seller] += it.sales
            [(seller, own)] = sales.most_common(1)
            if own < 4 or 10 * own < 9 * sales.total() or len((all_ := _price(recent)).buyers) < 2:
                continue
            figures = {
                "own": own,
                "all": sales.total(),
                "buyers": len(all_.buyers),
                "first": all_.day,
            }
            yield Finding(
                day,
                (item, seller),
                1,
                58,
                [seller, *all_.buyers],
                all_.entries,
                "{seller} made {own} of the {all} sales of {item} since day {first}, which went to {buyers} buyers.",
                figures | {"seller": annals.cast[seller], "item": annals.cast[item]},
            )


@idea(
    "Competition",
    "Sellers of the same thing try to win each other's buyers.",
    "Who gains when there are two shops?",
)
def competition(annals: Annals) -> Iterator[Finding]:
    """On one day, the cheapest seller of a kind sold more than the dearest."""
    for day, rows in annals.by_day(_of_kinds(annals)):
        for item, sellers in grouped(rows, "item").items():
            cheap, dear = (
                it(sellers, key=lambda row: row.money / row.quantity) for it in (min, max)
            )
            low, high = cheap.money / cheap.quantity, dear.money / dear.quantity
            if high >= low * _MUCH and cheap.quantity > dear.quantity:
                names = {"item": item, "cheap": cheap.seller, "dear": dear.seller}
                yield Finding(
                    day,
                    item,
                    1,
                    50,
                    [cheap.seller, dear.seller, *cheap.buyers],
                    [*cheap.entries, *dear.entries],
                    "{cheap} sold {many} {item} at {low} each, and {dear} sold {few} at {high}.",
                    {key: annals.cast[it] for key, it in names.items()}
                    | {"many": cheap.quantity, "few": dear.quantity, "low": low, "high": high},
                )


@idea(
    "Auctions",
    "Bidding finds out what something is worth to people.",
    "How do you decide when to stop bidding?",
)
def auctions(annals: Annals) -> Iterator[Finding]:
    """Several bid, and the price rose."""
    bids = grouped(annals.happenings["bid_made"], "id")
    for it in annals.happenings["auction_closed"]:
        bidders = {bid.who for bid in bids[it.id]}
        if it.amount and len(bidders) > 1 and it.amount > (first := bids[it.id][0].amount):
            yield Finding(
                it.day,
                it.id,
                1,
                52,
                [*bidders],
                [it.entry, *(bid.entry for bid in bids[it.id])],
                "In auction {auction}, {bidders} bidders took the price from {first} to {price}.",
                {
                    "auction": annals.cast[it.id],
                    "bidders": len(bidders),
                    "first": first,
                    "price": it.amount,
                },
            )


@idea(
    "Buying to sell",
    "A trader buys cheaply, in the hope of selling dearly.",
    "Was it luck, or did they know something?",
)
def resale(annals: Annals) -> Iterator[Finding]:
    """A named thing was sold for a quarter more than its seller paid."""
    things = (
        it for it in annals.sales if annals.cast[it.item].sort in ("building", "thing", "animal")
    )
    for item, rows in grouped(things, "item").items():
        for was, now in pairwise(rows):
            if (
                was.buyers == [now.seller]
                and was.sales == now.sales == 1
                and now.money >= was.money * _MUCH
            ):
                yield Finding(
                    now.day,
                    (item, now.seller),
                    1,
                    48,
                    [now.seller],
                    [*was.entries, *now.entries],
                    "{seller} bought {item} for {paid} on day {then}, and sold it for {got}.",
                    {"seller": annals.cast[now.seller], "item": annals.cast[item]}
                    | {"paid": was.money, "then": was.day, "got": now.money},
                )


IDEAS = [scarcity, supply_and_demand, inflation, monopoly, competition, auctions, resale]
