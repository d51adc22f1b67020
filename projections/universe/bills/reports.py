"""`why bills`: each bill with its working, and what became of it."""

from collections.abc import Iterator

from ledger.base.answers import Answer, Section, Table
from ledger.base.forms import Access, argument, form
from ledger.base.wording import number
from ledger.log.postings import BILLS
from ledger.state.figures import Figure
from ledger.state.lookup import HOLDERS
from ledger.state.names import Subject
from projections.database.views import Rows, ViewReport, Views

RULE = (
    "Rule: Bills, settlement takes them oldest first, and each is paid whole if its payer is here and has the "
    "money. One that is not waits, with no interest."
)
_NEWEST = 200


@form("why bills", example="why bills Zed", access=Access.PLAYERS)
class WhyBills(ViewReport):
    """Show each bill that someone was sent or is owed, how it was worked out, and what became of it."""

    who: str = argument("A character or an entity.", suggests=HOLDERS)

    def answer(self, views: Views) -> Answer:
        return Answer(_sections(views, views.find(self.who, *HOLDERS)))


def _sections(views: Views, who: Subject) -> Iterator[Section]:
    it = views.row(
        """SELECT coalesce(sum(amount) FILTER (payer_id = $id), 0) AS owes,
               coalesce(sum(amount) FILTER (payee_id = $id), 0) AS is_owed
           FROM base.bills WHERE status = 'unpaid'""",
        id=who.id,
    )
    yield f"{who.name} owes {number(it.owes)} in unpaid bills, and is owed {number(it.is_owed)}."
    yield bills_table(views, "$id IN (payer_id, payee_id)", who.id)
    yield RULE


def bills_table(views: Views, condition: str, id: str) -> Table:
    """Give the unpaid first, and then the newest of the rest."""
    return views.table(
        f"""SELECT made_in AS entry, day,
                payer || ' to ' || payee || ': ' || what || coalesce(', ' || working, '') AS what,
                amount, status, cleared_in
            FROM base.bills WHERE {condition} ORDER BY status <> 'unpaid', id DESC LIMIT {_NEWEST}""",
        "Bills",
        "There has been no bill.",
        id=id,
    )


def explain(views: Views, figure: Figure, steps: Rows) -> tuple[list[Section], bool] | None:
    return ([*_sections(views, figure.subject)], False) if figure.book == BILLS else None


def on_a_sheet(views: Views, who: Subject) -> Iterator[Section]:
    yield views.table(
        """SELECT payer, payee, count(*) AS bills, sum(amount) AS amount FROM base.bills
           WHERE status = 'unpaid' AND $id IN (payer_id, payee_id) GROUP BY ALL ORDER BY ALL""",
        "Unpaid bills",
        id=who.id,
    )
