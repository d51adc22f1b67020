"""`books`: one owner's accounts, as a report."""

from collections.abc import Iterable, Iterator

from ledger.base.answers import Answer, Section, Table
from ledger.base.forms import Access, argument, form
from ledger.base.wording import listed, number
from ledger.state.lookup import HOLDERS
from projections.database.views import Views
from projections.universe.books.accounts import SHARES_OF_AN_ENTITY, Accounts, Ledgers, Line, total
from projections.universe.books.period import PeriodReport

_CITED, _DAYS_TOLD = 4, 12  # In a terminal, only the newest.


@form("books", example="books Zed --since 3", access=Access.PLAYERS)
class Books(PeriodReport):
    """Show where someone's money came from and went, what they own and owe, and their net worth.

    For a company, it adds profit and loss, and each holder's return. --day ends the period.
    """

    who: str = argument("A player, a character or an entity.", suggests=("player", *HOLDERS))

    def answer(self, views: Views) -> Answer:
        since, who = self._first_day(views), views.find(self.who, "player", *HOLDERS)
        return Answer(_sections(Ledgers(views, who.id, since).of(who.id)))


def _sections(it: Accounts) -> Iterator[Section]:
    name, came, went = it.who.name, total(it.came), -total(it.went)
    yield f"{name} is worth {number(it.closing)}, which is {it.trend}."
    yield _table(it.came, f"Money that came in: {number(came)}", "No money came in.")
    yield _table(it.went, f"Money that went out: {number(went)}", "No money went out.")
    yield Table(
        ("what", "worth", "remark"),
        [(each.words, each.value, each.remark) for each in it.holdings],
        "Owns and owes",
        f"{name} owns and owes nothing.",
    )
    ends = (
        Line("", "Opening net worth", it.opening, []),
        Line("", "Closing net worth", it.closing, []),
    )
    yield _table([ends[0], *it.changes, ends[1]], "How net worth changed")
    if it.who.sort == "entity":
        result = Line("", "Profit" if it.profit >= 0 else "Loss", it.profit, [])
        yield _table([*it.earnings, result], "Profit and loss")
    if it.stakes:
        columns = (
            "holder",
            "shares",
            "opening",
            "put_in",
            "got_out",
            "closing",
            "return",
            "percent",
        )
        rows = [(each.holder.name, *each[1:-1], each.gain, each.percent) for each in it.stakes]
        yield Table(
            columns, sorted(rows, key=lambda row: (-row[1], row[0])), "Each holder's return"
        )
        yield SHARES_OF_AN_ENTITY * any(each.holder.sort == "entity" for each in it.stakes)
    days = (f"{number(each.value)} on day {each.day}" for each in it.history[-_DAYS_TOLD:])
    yield f"Net worth was {listed(days)}."


def _table(lines: Iterable[Line], title: str, empty: str = "") -> Table:
    rows = [(it.words, it.amount, ", ".join(map(str, it.entries[-_CITED:]))) for it in lines]
    return Table(("what", "amount", "entries"), rows, title, empty)
