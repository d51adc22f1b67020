"""`economy`: the money in the game, prices, who holds the wealth, debt and savings, and who trades with whom."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate, islice
from statistics import mean
from typing import Any, NamedTuple

from ledger.base.answers import Answer, Section, Table
from ledger.base.forms import Access, form
from ledger.base.wording import counted, listed, number
from ledger.log.postings import Id
from projections.database.views import Rows, ViewReport, Views
from projections.universe.books.accounts import NEWEST, ZERO, Line, Point, total
from projections.universe.books.cast import CATEGORIES, FEW_SALES, Cast, Member, cast, stem

_PAIRS, _DAYS_TOLD = 12, 12
_SOURCES = f"""
    SELECT category, amount > 0 AS is_gain, sum(amount) AS amount,
        list_sort(list(DISTINCT entry))[-{NEWEST}:] AS entries
    FROM (
        SELECT entry, base.category(type, NULL, sum(amount), NULL) AS category, sum(amount) AS amount
        FROM base.postings JOIN base.names ON id = subject
        WHERE book = 'goods' AND item = 'money' AND sort IN ('character', 'entity')
        GROUP BY entry, n, type HAVING sum(amount) <> 0
    ) GROUP BY ALL ORDER BY abs(sum(amount)) DESC
"""
_PRICES = f"""
    SELECT item, list(day ORDER BY day) AS days, list(money / quantity ORDER BY day) AS prices, sum(money) AS paid,
        sum(sales) AS sales, arg_max(sales, day) AS last_sales,
        flatten(list(entries ORDER BY day))[-{NEWEST}:] AS entries
    FROM (
        SELECT day, item, sum(quantity) AS quantity, sum(money) AS money, count(*) AS sales,
            list(entry ORDER BY entry) AS entries
        FROM base.sales GROUP BY ALL
    ) GROUP BY item ORDER BY paid DESC, item
"""
_PARTNERS = f"""
    SELECT least(giver, receiver) AS a, greatest(giver, receiver) AS b, count(*) AS trades, sum(money) AS money,
        list_sort(list(DISTINCT entry))[-{NEWEST}:] AS entries
    FROM (
        SELECT entry, data ->> 'giver' AS giver, data ->> 'receiver' AS receiver,
            abs(base.hundredths(coalesce(data ->> '$.gives.money', '0'))
                - base.hundredths(coalesce(data ->> '$.gets.money', '0'))) AS money
        FROM base.events WHERE type = 'traded'
    ) GROUP BY ALL ORDER BY trades DESC, money DESC, a, b LIMIT {_PAIRS}
"""


class Share(NamedTuple):
    """One player's part of all that the players are worth. Less than nothing counts as nothing."""

    who: Member
    worth: Decimal
    percent: int


class Survey(NamedTuple):
    cast: Cast
    days: Rows
    price_index: Rows
    entered: list[Line]
    left: list[Line]
    prices: Rows  # An item a row, the most paid for first.
    partners: Rows

    @property
    def today(self) -> Any:
        return self.days[-1]

    def name(self, id: Id) -> str:
        return self.cast[id].name

    def day_by_day(self, price: Any) -> list[Point]:
        """Give an item's price on each day since its first sale. A price holds until the next."""
        return _held(
            dict(zip(price.days, price.prices, strict=True)), self.name(price.item), self.today.day
        )

    @property
    def families(self) -> list[list[Point]]:
        """Give the price by day of named things that are alike, such as cars."""
        things = (it for it in self.prices if self.cast[it.item].sort not in ("kind", "share"))
        sales = defaultdict[str, defaultdict[int, list[Decimal]]](lambda: defaultdict(list))
        for it in things:
            for day, price in zip(it.days, it.prices, strict=True):
                sales[stem(self.name(it.item))][day].append(price)
        return [
            _held({day: mean(prices) for day, prices in days.items()}, name, self.today.day)
            for name, days in sales.items()
            if name and len(days) > 1
        ]

    @property
    def index_moves(self) -> bool:
        return any(self.cast[it.item].sort == "kind" and len(it.days) > 1 for it in self.prices)

    @property
    def index_by_day(self) -> list[Point]:
        return _held(dict(self.price_index), "Index", self.today.day)

    @property
    def inequality(self) -> list[Point]:
        return [it._replace(value=100 * it.value) for it in self.course(gini="Gini")]

    def course(self, **columns: str) -> list[Point]:
        """Give some of each day's figures, each under a name."""
        return [
            Point(it.day, name, value)
            for it in self.days
            for column, name in columns.items()
            if (value := getattr(it, column)) is not None
        ]

    @property
    def wealth(self) -> list[Share]:
        return shares_of(self.today, self.cast)

    @property
    def entities(self) -> list[tuple[Member, Decimal]]:
        own = ((self.cast[id], worth) for id, worth, _, _ in self.today.entities if worth)
        return sorted(own, key=lambda it: (-it[1], it[0].name))

    @property
    def doubt_of_the_index(self) -> str:
        """Say so if few sales lie behind the index. Only kinds that were sold on two days move it."""
        moving = (
            it for it in self.prices if self.cast[it.item].sort == "kind" and len(it.days) > 1
        )
        sales = sum(it.sales for it in moving)
        if not sales:
            return "No kind of piece has been sold on two days, so the index cannot move yet."
        return f"It rests on only {counted(sales, 'sale')}." if sales < 2 * FEW_SALES else ""


def _held(values: dict[int, Decimal], name: str, last: int) -> list[Point]:
    days = range(min(values), last + 1)
    held = accumulate(days, lambda was, day: values.get(day, was), initial=ZERO)
    return [Point(day, name, it) for day, it in zip(days, islice(held, 1, None), strict=True)]


def shares_of(day: Any, members: Cast) -> list[Share]:
    """Give the richest first."""
    whole = sum((max(worth, ZERO) for _, worth in day.players), ZERO)
    ranked = sorted(day.players, key=lambda it: (-it[1], members[it[0]].name))
    return [
        Share(
            members[id], worth, int(100 * max(worth, ZERO) / whole + Decimal("0.5")) if whole else 0
        )
        for id, worth in ranked
    ]


def doubt_of(price: Any) -> str:
    is_doubtful = price.last_sales < FEW_SALES
    return f"rests on only {counted(price.last_sales, 'sale')}" if is_doubtful else ""


def survey(views: Views, members: Cast) -> Survey | None:
    """Give nothing before there is anyone to have anything."""
    days = views.rows("FROM base.economy ORDER BY day")
    index = views.rows("FROM base.price_index ORDER BY day")
    sources = views.rows(_SOURCES)
    entered, left = (
        [
            Line(it.category, CATEGORIES[it.category][not way], it.amount, it.entries)
            for it in sources
            if it.is_gain == way
        ]
        for way in (True, False)
    )
    found = Survey(members, days, index, entered, left, views.rows(_PRICES), views.rows(_PARTNERS))
    return found if days else None


@form("economy", example="economy", access=Access.PLAYERS)
class Economy(ViewReport):
    """Show the money in the game, prices, who holds the wealth, debt and savings, and who trades with whom."""

    def answer(self, views: Views) -> Answer:
        return Answer(
            _sections(it) if (it := survey(views, cast(views))) else ["Nobody has joined yet."]
        )


def _sections(it: Survey) -> Iterator[Section]:
    today, name = it.today, it.name
    yield f"There is {number(today.money)} money in the game."
    for lines, verb in ((it.entered, "entered"), (it.left, "left")):
        ways = listed(f"{line.words.lower()} {number(abs(line.amount))}" for line in lines)
        yield f"{number(abs(total(lines)))} has {verb}: {ways}." if lines else f"None has {verb}."
    yield f"{number(today.debt)} is owed on loans and bills, and {number(today.savings)} is in banks."
    yield Table(
        ("item", "first_day", "first_price", "last_day", "last_price", "sales", "remark"),
        [
            (name(p.item), p.days[0], p.prices[0], p.days[-1], p.prices[-1], p.sales, doubt_of(p))
            for p in it.prices
        ],
        "Prices",
        "Nothing has been sold for money, so nothing has a price.",
    )
    if it.price_index:
        first, last = it.price_index[0], it.price_index[-1]
        yield (
            f"The price index is {number(last.price_index)}, from 100 on day {first.day}. {it.doubt_of_the_index}"
        ).strip()
    yield Table(
        ("player", "net_worth", "percent"),
        [(each.who.name, each.worth, each.percent) for each in it.wealth],
        "Who holds the wealth",
    )
    if today.gini is not None:
        yield f"Inequality (the Gini coefficient) is {today.gini:.2f}, where 0 is all alike."
    if it.entities:
        yield Table(("entity", "net_worth"), [(who.name, worth) for who, worth in it.entities])
    if it.partners:
        rows = [(f"{name(p.a)} and {name(p.b)}", p.trades, p.money) for p in it.partners]
        yield Table(("between", "trades", "money"), rows, "Who trades with whom")
    yield Table(
        ("day", "money", "debt", "savings", "gini"),
        [(day.day, day.money, day.debt, day.savings, day.gini) for day in it.days[-_DAYS_TOLD:]],
        "Day by day",
    )
