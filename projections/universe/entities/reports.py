"""`why entity`: whose an entity is, and who put what into it or took what out."""

from collections.abc import Iterator

from ledger.base.answers import Answer, Section, Table
from ledger.base.forms import Access, argument, form
from ledger.base.wording import counted, listed, number
from ledger.general.items import share_of
from ledger.log.postings import Id
from ledger.state.names import Subject
from projections.database.views import ViewReport, Views
from projections.universe.debt.claims import claims_concerning

SHARES_RULE = (
    "Rule: Entities, shares are goods, and give no control. A dividend is shared by holding: "
    "each part is rounded down, and the entity keeps the rest."
)


@form("why entity", example="why entity Bank", access=Access.PLAYERS)
class WhyEntity(ViewReport):
    """Show who holds an entity, who put what in and took what out, and each dividend's working."""

    entity: str = argument("The entity.", suggests=("entity",))

    def answer(self, views: Views) -> Answer:
        return Answer(_accounts_of(views, views.find(self.entity, "entity")))


def _accounts_of(views: Views, entity: Subject) -> Iterator[Section]:
    it = views.row("FROM entities WHERE name = $name", name=entity.name)
    yield closing(views, entity.id) or (
        f"{it.name} has {number(it.money)} money, and is run by {it.executive}{' (vacant)' * it.vacant}."
    )
    yield who_holds(views, entity.name)
    yield from claims_concerning(views, [entity.id])
    yield "Rule: Entities, what an entity owns is its own, and its executive decides for it."
    yield "While it is vacant it can receive, and its loans run on, but it cannot act." * it.vacant
    yield views.table(
        """WITH touched AS (
               SELECT entry, words, min(n) AS n, sum(amount) FILTER (item = 'money') AS money
               FROM base.postings LEFT JOIN base.collections USING (entry, n)
               WHERE book = 'goods' AND subject = $id GROUP BY entry, words
           ), acts AS (
               FROM touched UNION ALL SELECT DISTINCT entry, NULL, 0, NULL FROM (
                   SELECT entry FROM base.events
                   WHERE type IN ('executive_appointed', 'shares_issued', 'entity_closed') AND (data ->> 'entity') = $id
                   UNION ALL SELECT entry FROM base.borrowings WHERE $id IN (lender, borrower)
               ) ANTI JOIN touched USING (entry)
           )
           SELECT e.entry, e.day, coalesce(words, summary) || coalesce(' (' || note || ')', '') AS what,
               money, executive
           FROM acts JOIN entries e USING (entry)
           LEFT JOIN base.executives x ON x.id = $id AND e.place >= x.place AND e.place < x.until
           ORDER BY e.place, n""",
        "What happened",
        id=entity.id,
    )
    yield views.table(
        """WITH work AS (
               SELECT entry, e.n, worker.name || ', working for it' AS who
               FROM (FROM base.events WHERE type IN ('mined', 'built', 'manufactured', 'edited', 'dismantled')) e
               JOIN base.names worker ON worker.id = coalesce(data ->> 'miner', data ->> 'maker')
           )
           SELECT coalesce(work.who, n.name, other.subject) AS who, coalesce(i.name, own.item) AS item,
               sum(greatest(own.amount, 0)) AS put_in, sum(greatest(-own.amount, 0)) AS took_out
           FROM base.postings own JOIN base.postings other USING (entry, n, book, item) LEFT JOIN work USING (entry, n)
           LEFT JOIN base.names n ON n.id = other.subject LEFT JOIN base.names i ON i.id = own.item
           WHERE own.book = 'goods' AND own.subject = $id AND other.subject <> $id AND other.amount = -own.amount
           GROUP BY ALL ORDER BY 1, 2""",
        "Who took what",
        "Nothing has gone in or out.",
        id=entity.id,
    )
    if (issues := _issues(views, entity)).rows:
        dividends = _dividends(views, entity)
        yield from (
            issues,
            dividends if dividends.rows else "It has paid no dividend.",
            SHARES_RULE,
        )


def who_holds(views: Views, entity: str) -> str:
    """Say who holds an entity's shares, if anyone does."""
    rows = views.rows(
        "FROM shareholders WHERE entity = $name ORDER BY shares DESC, holder", name=entity
    )
    each = (f"{it.holder} holds {it.shares} ({number(it.percent)} %)" for it in rows)
    issued = counted(sum(it.shares for it in rows), "share")
    return f"Of {issued} in {entity}, {listed(each)}." if rows else ""


def closing(views: Views, entity: Id) -> str:
    """Say when an entity was closed, if it has been."""
    it = views.row("FROM base.closings JOIN base.names USING (id) WHERE id = $id", id=entity)
    return f"{it.name} was closed on day {it.closed_day} (entry {it.closed_in})." if it else ""


def _issues(views: Views, entity: Subject) -> Table:
    return views.table(
        """SELECT p.entry, p.day, n.name AS holder, p.amount::BIGINT AS shares,
               sum(p.amount::BIGINT) OVER (ORDER BY p.place, n.name) AS in_all
           FROM base.postings p JOIN base.names n ON n.id = p.subject
           WHERE p.type = 'shares_issued' AND p.item = $share ORDER BY p.place, n.name""",
        "Shares issued",
        share=share_of(entity.id),
    )


def _dividends(views: Views, entity: Subject) -> Table:
    return views.table(
        """WITH parts AS (
               SELECT *, sign((amount * 100)::HUGEINT * issued - (declared * 100)::HUGEINT * shares) AS excess
               FROM dividends WHERE entity = $name
           )
           SELECT entry, p.day, holder, base.spoken(declared) || ' x ' || shares || ' / ' || issued || CASE excess
                   WHEN -1 THEN ', rounded down' WHEN 1 THEN ', and the remainder at closing' ELSE '' END AS working,
               amount
           FROM parts p JOIN entries USING (entry) ORDER BY place, shares DESC, holder""",
        "Dividends",
        name=entity.name,
    )
