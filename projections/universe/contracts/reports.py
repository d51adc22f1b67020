"""`why contract`: its terms, each bill that it made, and each claim on it."""

from collections.abc import Iterator

from ledger.base.answers import Answer, Section
from ledger.base.forms import Access, argument, form
from ledger.base.wording import listed, number
from ledger.state.names import Subject
from projections.database.views import ViewReport, Views
from projections.universe.bills.reports import bills_table

_RULE = (
    "Rule: Contracts, a day counts for a wage if the worker is here, and for the others if the payer is. "
    "The day of signing is the first, and the day of ending counts too."
)
_ENDINGS = {
    "notice": "one side ended it",
    "last day": "that was its last day",
    "death": "one side died",
    "closing": "one side was closed",
    "retirement": "the employer retired",
    "thing gone": "the owner no longer had what was let",
}


@form("why contract", example="why contract C1", access=Access.PLAYERS)
class WhyContract(ViewReport):
    """Show a contract's terms, the bills that it has made, the days that did not count, and its claims."""

    contract: str = argument("C1, C2, ...", suggests=("contract",))

    def answer(self, views: Views) -> Answer:
        return Answer(_sections(views, views.find(self.contract, "contract")))


def _sections(views: Views, contract: Subject) -> Iterator[Section]:
    it = views.row(
        "FROM contracts JOIN entries ON entry = signed_in WHERE contract = $name",
        name=contract.name,
    )
    yield f"{it.contract} was signed on day {it.signed_day} (entry {it.signed_in}). {it.summary}"
    yield it.terms and f"Also agreed: {it.terms}"
    yield f"It ended in entry {it.ended_in}: {_ENDINGS[it.ended_by]}." if it.ended_in else ""
    away = views.rows(
        """SELECT a.day FROM base.contracts c
           JOIN base.characters side ON side.id = if(purpose = 'wage', payee, payer)
           JOIN base.attendance a ON a.id = side.player AND a.day BETWEEN c.day AND coalesce(ended_day, a.day)
           WHERE c.id = $id AND NOT present ORDER BY 1""",
        id=contract.id,
    )
    if away:
        who = it.payee if it.purpose == "wage" else it.payer
        yield f"{who} was away on day {listed(row.day for row in away)}, which did not count."
    yield bills_table(views, "source = $id", contract.id)
    if it.cover is not None:
        yield f"Of its cover of {number(it.cover)}, {number(it.claimed)} has been claimed."
    if it.claimed:
        yield views.table(
            """SELECT entry, day, base.hundredths(data ->> 'amount') AS amount FROM base.events
               WHERE type = 'claim_paid' AND (data ->> 'contract') = $id ORDER BY place""",
            "Claims",
            id=contract.id,
        )
    yield _RULE


def on_a_sheet(views: Views, who: Subject) -> Iterator[Section]:
    yield views.table(
        """SELECT contract, payer, payee, purpose || coalesce(' for ' || thing, '') AS purpose, amount, every
           FROM contracts WHERE status = 'running' AND $name IN (payer, payee) ORDER BY signed_in""",
        "Contracts",
        name=who.name,
    )
