"""`books`: where someone's money came from and went, what they own and owe, and how their net worth changed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from ledger.base.wording import counted, number
from ledger.general.days import today
from ledger.general.items import share_of
from ledger.log.postings import MONEY, Id
from projections.database.views import Rows, Views, grouped
from projections.universe.books.cast import CATEGORIES, FEW_SALES, Cast, Member, cast

NEWEST = 100  # A line leads to so many of its entries.
ZERO = Decimal(0)
SHARES_OF_AN_ENTITY = (
    "Shares that an entity holds count at their last price, or as 0 if never sold."
)
_CLAIMS = {
    "money": "Money",
    "savings": "Savings",
    "loans": "Lent out",
    "bills": "Bills still to come in",
    "loans owed": "Loans to pay back",
    "bills owed": "Bills to pay",
    "savings owed": "Owed to savers",
}
_REVALUED = {
    "goods": "Goods gained or used, and changes in price",
    "shares": "Change in the worth of shares",
    "companies": "Change in the worth of own companies, or in who runs them",
}
# These change a company's worth without being earned or spent.
_CAPITAL = ("capital", "gamemaster", "inheritance", "gifts")
_WORTH = """
    SELECT day, id, player, part, if(day = $last OR part = 'shares', item, '') AS item, sum(quantity) AS quantity,
        sum(value) AS value
    FROM base.worth_lines WHERE part IS NOT NULL AND ($who IS NULL OR $who IN (id, player) OR item = $who || ':share')
    GROUP BY ALL
"""
_FLOWS = f"""
    SELECT owner, category, part = 'money' AS is_cash, amount > 0 AS is_gain, is_within, sum(amount) AS amount,
        list_sort(list(DISTINCT entry))[-{NEWEST}:] AS entries
    FROM (
        SELECT f.* REPLACE (if(c.entry IS NULL, category, 'capital') AS category),
            count(player) OVER (PARTITION BY f.entry, f.n, part, player) > 1 AND type <> 'mined' AS is_within
        FROM base.sorted_flows f LEFT JOIN (SELECT DISTINCT * FROM base.capital) c USING (entry, n) LEFT JOIN (
            SELECT data ->> 'character' AS owner, data ->> 'player' AS player FROM base.events
            WHERE type = 'character_created'
        ) USING (owner)
        WHERE day >= $since AND ($owners IS NULL OR list_contains($owners::VARCHAR[], owner))
    ) GROUP BY ALL
"""
_MOVERS = f"""
    SELECT subject AS owner, item LIKE '%:share' AS is_a_share, list_sort(list(DISTINCT entry))[-{NEWEST}:] AS entries
    FROM base.postings WHERE book = 'goods' AND item <> 'money' AND day >= $since
        AND ($owners IS NULL OR list_contains($owners::VARCHAR[], subject)) GROUP BY ALL
"""
_GIFTS = f"""
    SELECT subject AS owner, sum(round(amount * money / quantity, 2)::DECIMAL(38, 2)) AS amount,
        list_sort(list(DISTINCT entry))[-{NEWEST}:] AS entries
    FROM (
        FROM base.postings WHERE book = 'goods' AND type IN ('given', 'inherited', 'adjusted', 'counted')
            AND day >= $since AND item NOT LIKE '%:share'
            AND ($owners IS NULL OR list_contains($owners::VARCHAR[], subject))
    ) g ASOF JOIN base.prices p USING (item, day) GROUP BY ALL
"""
# What each holder has put into an entity or paid for its shares, or below 0 has had back.
_STAKES = """
    WITH moves AS (
        SELECT entry, unnest([data ->> 'giver', data ->> 'receiver']) AS holder,
            unnest([data ->> 'receiver', data ->> 'giver']) AS entity,
            unnest([1, -1]) * base.hundredths(data ->> '$.gives.money') AS amount
        FROM base.events WHERE type IN ('paid', 'given') AND day >= $since
        UNION ALL SELECT entry, unnest([buyer, seller]), item[:-7], unnest([money, -money]) FROM base.sales
        WHERE item LIKE '%:share' AND day >= $since
        UNION ALL SELECT entry, subject, data ->> 'entity', -amount FROM base.postings
        JOIN (FROM base.events WHERE type = 'dividend_paid' AND day >= $since) USING (entry, n) WHERE amount > 0
    )
    SELECT entity, holder, sum(greatest(amount, 0)) AS put_in, sum(greatest(-amount, 0)) AS got_out,
        list(DISTINCT entry ORDER BY entry) AS entries
    FROM moves WHERE amount IS NOT NULL AND entity = coalesce($who, entity) GROUP BY ALL
"""


class Line(NamedTuple):
    key: str  # A category, or a part of net worth.
    words: str
    amount: Decimal
    entries: list[int]


class Holding(NamedTuple):
    part: str
    owner: Member
    item: Member | None
    words: str
    value: Decimal | None  # None if it has never been sold.
    remark: str


class Stake(NamedTuple):
    """One holder's part in a company over the period."""

    holder: Member
    shares: int
    opening: Decimal
    put_in: Decimal
    got_out: Decimal
    closing: Decimal
    entries: list[int]

    @property
    def gain(self) -> Decimal:
        return self.closing + self.got_out - self.opening - self.put_in

    @property
    def percent(self) -> Decimal | None:
        staked = self.opening + self.put_in
        return round(100 * self.gain / staked) * Decimal(1) if staked > 0 else None


class Point(NamedTuple):
    day: int
    name: str
    value: Decimal


class Accounts(NamedTuple):
    who: Member
    since: int
    last: int
    opening: Decimal
    closing: Decimal
    came: list[Line]
    went: list[Line]
    changes: list[Line]  # With the opening net worth, these add up to the closing.
    holdings: list[Holding]
    history: list[Point]
    stakes: list[Stake]
    kin: list[Member]  # The rest of a player and her characters.

    @property
    def period(self) -> str:
        if self.since <= 1:
            return "since the start"
        return f"on day {self.last}" if self.since == self.last else f"since day {self.since}"

    @property
    def trend(self) -> str:
        change = self.closing - self.opening
        way = f"{'up' if change > 0 else 'down'} {number(abs(change))}" if change else "no change"
        return f"{way} {self.period}"

    @property
    def earnings(self) -> list[Line]:
        """Give the lines of a company's profit and loss."""
        return [
            it
            for it in self.changes
            if it.key not in _CAPITAL and not (it.key == "dividend" and it.amount < 0)
        ]

    @property
    def profit(self) -> Decimal:
        return total(self.earnings)


def total(lines: Iterable[Any]) -> Decimal:
    return sum((it.amount for it in lines), ZERO)


class Ledgers:
    """The rows behind one owner's accounts, or with no `who` everyone's, from a day on."""

    def __init__(
        self,
        views: Views,
        who: Id | None = None,
        since: int | None = None,
        members: Cast | None = None,
    ) -> None:
        self._views, self._who = views, who
        self.last = views.consult(lambda then, _: today(then).number)
        # What was handed out in setting up is where everyone starts.
        self.since = since = min(self.last, 1) if since is None else since
        self.cast = members or cast(views)
        self._own: defaultdict[Id, list[Id]] = defaultdict(list)
        for it in self.cast.values():
            for owner in {it.id, it.player or it.id}:
                self._own[owner].append(it.id)
        worth = views.rows(_WORTH, who=who, last=self.last)
        self._lines, self._players_lines = grouped(worth, "id"), grouped(worth, "player")
        self._shares = grouped((it for it in worth if it.part == "shares"), "item")
        scope = {"since": since, "owners": who and self._own[who]}
        self._flows = grouped(views.rows(_FLOWS, **scope), "owner")
        self._movers = grouped(views.rows(_MOVERS, **scope), "owner")
        self._gifts = grouped(views.rows(_GIFTS, **scope), "owner")
        query = "SELECT item, arg_max(sales, day) FROM base.prices GROUP BY item"
        self._sales: dict[Id, int] = dict(views.table(query).rows)

    @cached_property
    def _stakes(self) -> dict[Id, Rows]:
        return grouped(self._views.rows(_STAKES, who=self._who, since=self.since), "entity")

    def of(self, id: Id) -> Accounts:
        who = self.cast[id]
        lines = (self._players_lines if who.sort == "player" else self._lines)[id]
        worth = defaultdict[int, defaultdict[str, Decimal]](lambda: defaultdict(Decimal))
        for it in lines:
            worth[it.day][self._part(who, it)] += it.value or ZERO
        before, after = worth[self.since - 1], worth[self.last]
        flows = [it for owner in self._own[id] for it in self._flows[owner]]
        # Money that went from one of a player's characters to another neither came nor went.
        cash = [it for it in flows if it.is_cash and not (it.is_within and who.sort == "player")]
        given = [it for owner in self._own[id] for it in self._gifts[owner]]
        gifts = Line(
            "gifts", "Goods given or inherited, at that day's prices", total(given), _newest(given)
        )
        apart = {"goods": gifts.amount}
        revalued = (
            Line(
                part,
                words,
                after[part] - before[part] - apart.get(part, ZERO),
                self._moved(who, part),
            )
            for part, words in _REVALUED.items()
        )
        first = max(min((it.day for it in lines), default=self.last) - 1, self.since - 1, 0)
        return Accounts(
            who,
            self.since,
            self.last,
            sum(before.values(), ZERO),
            sum(after.values(), ZERO),
            _summed((it for it in cash if it.is_gain), 0),
            _summed((it for it in cash if not it.is_gain), 1),
            [*_summed(flows, 2), *(it for it in (gifts, *revalued) if it.amount)],
            [*self._holdings(who, [it for it in lines if it.day == self.last])],
            [
                Point(it, who.name, sum(worth[it].values(), ZERO))
                for it in range(first, self.last + 1)
            ],
            [*self._holders(who)],
            [self.cast[it] for it in self._own[who.player or id] if it != id],
        )

    def _part(self, who: Member, line: Any) -> str:
        is_a_company = line.id != who.id and self.cast[line.id].sort == "entity"
        return "companies" if is_a_company else str(line.part)

    def _moved(self, who: Member, part: str) -> list[int]:
        own = (it for owner in self._own[who.id] for it in self._movers[owner])
        kinds = {"goods": False, "shares": True}
        return _newest(it for it in own if it.is_a_share == kinds.get(part))

    def _holdings(self, who: Member, lines: Rows) -> Iterator[Holding]:
        companies = grouped((it for it in lines if self._part(who, it) == "companies"), "id")
        own = [it for it in lines if it.id not in companies]
        for part, words in _CLAIMS.items():
            for it in (it for it in own if it.part == part):
                whose = f" ({self.cast[it.id].name})" * (len({each.id for each in own}) > 1)
                yield Holding(part, self.cast[it.id], None, words + whose, it.value, "")
        for id, its in companies.items():
            value = sum((it.value or ZERO for it in its), ZERO)
            yield Holding("companies", self.cast[id], None, self.cast[id].name, value, "")
        goods = (it for it in own if it.part in _REVALUED)
        yield from map(self._goods, sorted(goods, key=lambda it: (-(it.value or 0), it.item)))

    def _goods(self, it: Any) -> Holding:
        owner, item = self.cast[it.id], self.cast.get(it.item)
        name, sales = item.name if item else MONEY, self._sales.get(it.item, 0)
        is_counted = it.quantity != 1 or item is None or item.sort in ("kind", "share")
        if it.value is None or item is None:
            remark = "lent" if item is None else "never sold, so it has no price"
        elif it.part == "shares" and owner.sort == "character":
            remark = "its part of the company"
        elif not sales:
            remark = "what its pieces are worth"
        else:
            remark = f"the price rests on only {counted(sales, 'sale')}" * (sales < FEW_SALES)
        words = f"{number(it.quantity)} {name}" if is_counted else name
        return Holding(it.part, owner, item, words, it.value, remark)

    def _holders(self, who: Member) -> Iterator[Stake]:
        lines = [it for it in self._shares[share_of(who.id)] if it.day >= self.since - 1]
        dealings = {it.holder: it for it in self._stakes[who.id]} if lines else {}
        for holder, own in grouped(lines, "id").items():
            first, last = (
                {it.day: it for it in own}.get(day) for day in (self.since - 1, self.last)
            )
            dealt = dealings.get(holder)
            yield Stake(
                self.cast[holder],
                int(last.quantity) if last else 0,
                (first and first.value) or ZERO,
                dealt.put_in if dealt else ZERO,
                dealt.got_out if dealt else ZERO,
                (last and last.value) or ZERO,
                dealt.entries[-NEWEST:] if dealt else [],
            )


def _summed(flows: Iterable[Any], wording: int) -> list[Line]:
    lines = (
        Line(key, CATEGORIES[key][wording], total(own), _newest(own))
        for key, own in grouped(flows, "category").items()
    )
    return sorted((it for it in lines if it.amount), key=lambda it: (-abs(it.amount), it.key))


def _newest(rows: Iterable[Any]) -> list[int]:
    return sorted({entry for it in rows for entry in it.entries})[-NEWEST:]
