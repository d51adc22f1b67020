"""The annals: all that findings rest on, read from the views once, and what a finding is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from ledger.base.wording import number
from ledger.log.postings import Id
from projections.database.views import Rows, Views, grouped
from projections.universe.books.cast import Cast, Member

_CITED = 40
_SALES = """
    SELECT day, item, seller, sum(quantity) AS quantity, sum(money) AS money, count(*) AS sales,
        list(DISTINCT buyer) AS buyers, list(entry) AS entries
    FROM base.sales GROUP BY ALL ORDER BY day, min(place)
"""
# A bill counts when it is made, and money that only moves into a loan, an account or one's own company does not.
_EARNINGS = """
    SELECT day, owner, category, sum(greatest(amount, 0))::DOUBLE AS came, sum(greatest(-amount, 0))::DOUBLE AS went,
        max(entry) AS entry
    FROM base.sorted_flows ANTI JOIN base.capital USING (entry, n)
    WHERE type <> 'bill_paid' AND category NOT IN ('loan', 'savings', 'forgiven')
    GROUP BY ALL ORDER BY ALL
"""
_SUPPLY = """
    SELECT day, if(book = 'stock', subject, NULL) AS mine, item, sum(greatest(amount, 0)) AS added,
        sum(greatest(-amount, 0)) AS taken, list(DISTINCT entry) FILTER (book = 'stock') AS entries
    FROM base.postings JOIN base.names ON id = subject
    WHERE book = 'stock' OR (book = 'goods' AND item <> 'money' AND sort IN ('character', 'entity'))
    GROUP BY ALL ORDER BY ALL
"""
_LOANS = """
    SELECT p.day, subject AS loan, lender, debtor, sum(amount) AS change, max(p.entry) AS entry, l.entry AS signed_in,
        coalesce(sum(amount) FILTER (item = 'principal'), 0) AS lent,
        coalesce(sum(amount) FILTER (item IN ('interest', 'fees')), 0) AS added,
        coalesce(-sum(amount) FILTER (item = 'paid'), 0) AS paid
    FROM base.postings p JOIN base.loans l ON l.id = subject WHERE book = 'debt' GROUP BY ALL ORDER BY ALL
"""
_BILLS = """
    SELECT day, subject AS payer, sum(sum(amount)) OVER (PARTITION BY subject ORDER BY day) AS unpaid,
        max(entry) AS entry
    FROM base.postings WHERE book = 'bills' GROUP BY day, subject QUALIFY unpaid > 0 ORDER BY ALL
"""
_HAPPENINGS = """
    SELECT day, entry, type, coalesce(data ->> 'auction', data ->> 'vote', data ->> 'bank', data ->> 'entity') AS id,
        coalesce(data ->> 'bidder', data ->> 'saver', data ->> 'player', data ->> 'holder') AS who,
        base.hundredths(coalesce(data ->> 'amount', data ->> 'price', data ->> 'declared')) AS amount,
        base.hundredths(data ->> 'lowest') AS lowest, (data ->> 'rate')::INTEGER AS rate, data ->> 'result' AS result
    FROM base.events WHERE type IN (
        'bid_made', 'auction_closed', 'ballot_cast', 'vote_closed', 'withdrawn', 'interest_earned', 'dividend_paid'
    ) ORDER BY place, n
"""


class Finding(NamedTuple):
    """Something true of one day. Its words are filled in from its figures only if it is told."""

    day: int
    key: object  # What it is about. The same is told again only when its size has changed much.
    size: Decimal | float
    weight: float  # How much it is worth talking about, up to 100.
    who: Sequence[Id]  # Whom it is about, any debtor first. With nobody, the whole table.
    entries: Sequence[int]
    words: str
    figures: dict[str, Any]
    # What the whole room may see, if that is not the same. Empty for nothing at all.
    for_the_room: str | None = None

    def told(self) -> str:
        return self.words.format_map(self.spoken)

    def discreet(self) -> "Finding":
        """Give it in words that name nobody to their shame, which for a debt is none."""
        return self if self.for_the_room is None else self._replace(words=self.for_the_room)

    @property
    def spoken(self) -> dict[str, object]:
        return {key: _spoken(it) for key, it in self.figures.items()}

    @property
    def cited(self) -> list[int]:
        entries = sorted({*self.entries})
        return entries if len(entries) <= _CITED else [entries[0], *entries[1 - _CITED :]]


def _spoken(figure: object) -> object:
    if isinstance(figure, Member):
        return figure.name
    return number(figure) if isinstance(figure, Decimal | float) else figure


class Annals:
    """Each list of rows is in order of day."""

    def __init__(self, views: Views, members: Cast) -> None:
        self.days = views.rows("FROM base.economy ORDER BY day")
        self.earnings = views.rows(_EARNINGS)
        self.sales = views.rows(_SALES)
        self.leaders: dict[int, list[Decimal]] = dict(
            views.table(
                """SELECT day, list(score ORDER BY rank)[:2] FROM base.scores
                   WHERE rank IS NOT NULL GROUP BY day"""
            ).rows
        )
        self.supply = views.rows(_SUPPLY)
        self.loans = views.rows(_LOANS)
        self.bills = views.rows(_BILLS)
        self.happenings = grouped(views.rows(_HAPPENINGS), "type")
        self.cast = members

    @cached_property
    def on(self) -> dict[int, Any]:
        """Give the whole economy's row for each day."""
        return {it.day: it for it in self.days}

    def by_day(self, rows: Iterable[Any]) -> Iterator[tuple[int, Rows]]:
        """Give every day of play with its rows, of which set-up's go with the first."""
        days = grouped(rows, "day")
        days[1] = [*days[0], *days[1]]
        return ((it.day, days[it.day]) for it in self.days if it.day)

    def player(self, id: Id) -> Id:
        """Give a character's player. Anyone else stands for themselves."""
        return self.cast[id].player or id


class Idea(NamedTuple):
    name: str
    meaning: str
    question: str
    find: Callable[[Annals], Iterable[Finding]]


def idea(
    name: str, meaning: str, question: str
) -> Callable[[Callable[[Annals], Iterable[Finding]]], Idea]:
    """Declare an idea by the rule that finds it at work."""
    return lambda find: Idea(name, meaning, question, find)
