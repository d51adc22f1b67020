"""`why savings`: each deposit, withdrawal and night's interest."""

from collections.abc import Iterator

from ledger.base.answers import Answer, Section
from ledger.base.forms import Access, argument, form
from ledger.base.wording import number
from ledger.log.postings import SAVINGS
from ledger.state.figures import Figure
from ledger.state.lookup import HOLDERS
from ledger.state.names import Subject
from projections.database.views import Rows, ViewReport, Views

_RULE = (
    "Rule: Savings, each night adds the bank's rate on the account's lowest balance of that day, rounded half up. "
    "So money earns only for a day that it stayed in throughout."
)


@form("why savings", example="why savings Zed", access=Access.PLAYERS)
class WhySavings(ViewReport):
    """Show how each of someone's accounts came to its balance, with each night's interest worked out."""

    who: str = argument("A character or an entity.", suggests=HOLDERS)

    def answer(self, views: Views) -> Answer:
        who = views.find(self.who, *HOLDERS)
        return Answer([*_accounts(views, who)] or [f"{who.name} has no savings."])


def _accounts(views: Views, who: Subject, bank: str | None = None) -> Iterator[Section]:
    accounts = views.rows(
        """SELECT s.*, id FROM savings s JOIN base.names ON name = bank AND sort = 'entity'
           WHERE saver = $name AND id = coalesce($bank, id) ORDER BY bank""",
        name=who.name,
        bank=bank,
    )
    for it in accounts:
        yield f"{who.name} has {number(it.balance)} at {it.bank}, and has earned {number(it.interest)} there."
        yield views.table(
            """SELECT p.entry, p.day, coalesce('Interest: ' || base.spoken(base.hundredths(data ->> 'rate')) || ' % of '
                       || base.spoken(base.hundredths(data ->> 'lowest')), summary) AS what,
                   amount AS change, sum(amount) OVER (ORDER BY p.place) AS balance
               FROM base.postings p JOIN base.statements USING (entry)
               LEFT JOIN (FROM base.events WHERE type = 'interest_earned') e USING (entry, n)
               WHERE book = 'savings' AND subject = $id AND item = $bank ORDER BY p.place""",
            id=who.id,
            bank=it.id,
        )
    if accounts:
        yield _RULE


def explain(views: Views, figure: Figure, steps: Rows) -> tuple[list[Section], bool] | None:
    if figure.book != SAVINGS or figure.item is None:
        return None
    sections = [*_accounts(views, figure.subject, figure.item.id)]
    return sections or [_RULE], bool(sections)


def on_a_sheet(views: Views, who: Subject) -> Iterator[Section]:
    if who.sort == "entity" and (it := views.row("FROM banks WHERE bank = $name", name=who.name)):
        yield (
            f"As a bank it pays {number(it.rate)} % a day. It owes its savers {number(it.deposits)}, "
            f"is owed {number(it.loans)} on loans, and has {number(it.cash)} in cash."
            + " It could not pay them all at once."
            * (it.cash < it.deposits)
        )
    yield views.table(
        "FROM savings WHERE balance <> 0 AND $name IN (saver, bank) ORDER BY bank, saver",
        "Savings",
        name=who.name,
    )
