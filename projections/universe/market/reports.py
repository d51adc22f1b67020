"""`why auction`: every bid, and why the lot went where it did."""

from collections.abc import Iterator

from ledger.base.answers import Answer, Section
from ledger.base.forms import Access, argument, form
from ledger.base.wording import number
from ledger.state.names import Subject
from projections.database.views import ViewReport, Views

_RULE = "Rule: Market, at the close the lot goes to the highest bidder who has the money for their own highest bid."


@form("why auction", example="why auction A1", access=Access.PLAYERS)
class WhyAuction(ViewReport):
    """Show an auction's bids, and who won it."""

    auction: str = argument("A1, A2, ...", suggests=("auction",))

    def answer(self, views: Views) -> Answer:
        return Answer(_sections(views, views.find(self.auction, "auction")))


def _sections(views: Views, auction: Subject) -> Iterator[Section]:
    it = views.row("FROM auctions WHERE auction = $name", name=auction.name)
    yield (
        f"{it.seller} put {it.lot} up for auction on day {it.day} (entry {it.opened_in}), "
        f"with a reserve of {number(it.reserve)}."
    )
    if it.closed_in:
        fate = f"{it.winner} won it for {number(it.price)}" if it.winner else "It was not sold"
        yield f"{fate} (entry {it.closed_in})."
    yield views.table(
        """SELECT entry, bidder, amount,
               CASE WHEN place > (SELECT place FROM entries WHERE entry = $closed) THEN 'too late'
                   WHEN $closed IS NOT NULL AND amount > coalesce($price, 0) THEN 'passed over at the close'
                   ELSE '' END AS remark
           FROM bids JOIN entries USING (entry) WHERE auction = $name ORDER BY place""",
        "Bids",
        "Nobody has bid.",
        name=auction.name,
        closed=it.closed_in,
        price=it.price,
    )
    yield _RULE


def on_a_sheet(views: Views, who: Subject) -> Iterator[Section]:
    query = "SELECT item, price, remaining FROM listings WHERE seller = $name ORDER BY price, item"
    yield views.table(query, "For sale", name=who.name)
