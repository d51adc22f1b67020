"""Where goods came from and went: "Where did my money go?" and "That's my ship!"."""

from collections.abc import Iterator
from itertools import islice

from ledger.base.answers import Answer, Section
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, argument, form
from ledger.base.limits import MAX_AMOUNT
from ledger.base.wording import a, listed, number
from ledger.general.items import share_of
from ledger.log.places import END
from ledger.log.postings import MONEY
from ledger.state.lookup import HOLDERS, ITEMS
from ledger.state.names import Subject, name_key
from projections.database.views import ViewReport, Views
from projections.universe.debt import claims
from projections.universe.entities.reports import SHARES_RULE, closing, who_holds

_MOST_HANDS = 60


@form("statement", example="statement Zed brick", access=Access.PLAYERS)
class Statement(ViewReport):
    """List every change in someone's money, or in any kind of piece, with a running balance."""

    who: str = argument("A character or an entity.", suggests=HOLDERS)
    item: str = argument(
        "money, a kind or a thing. Default: money.", default=MONEY, suggests=ITEMS, rest=True
    )

    def answer(self, views: Views) -> Answer:
        who = views.find(self.who, *HOLDERS)
        id = name = MONEY
        party = who.id
        if name_key(self.item) != MONEY:
            item = views.look_up(lambda lookup: lookup.item(self.item))
            id, name = item.id, item.name
            if item.sort in ("animal", "plant") and who.sort == "character":
                who = views.player(f"character:{who.name}")
        table = views.table(
            """WITH changes AS (
                   SELECT entry, words, min(n) AS n, sum(amount) AS change
                   FROM base.postings LEFT JOIN base.collections USING (entry, n)
                   WHERE book = 'goods' AND subject = $who AND item = $item GROUP BY entry, words
               )
               SELECT entry, day, coalesce(words, summary) || coalesce(' (' || note || ')', '') AS what, change,
                   sum(change) OVER (ORDER BY place, n) AS balance
               FROM changes JOIN entries USING (entry) ORDER BY place, n""",
            empty=f"{who.name} has never had any.",
            who=who.id,
            item=id,
        )
        changes = [row["change"] for row in table.dicts()]
        came, went = sum(it for it in changes if it > 0), -sum(it for it in changes if it < 0)
        return Answer(
            [
                f"{who.name} has {number(came - went)} {name}: {number(came)} came in and {number(went)} went out.",
                *claims.borrowings_in_words(claims.borrowed(views, [party], id)),
                table,
            ]
        )


@form("trace", example="trace Rover", access=Access.PLAYERS)
class Trace(ViewReport):
    """Tell the story of a thing: from the mine, through its making, to every owner and price."""

    thing: str = argument(
        "A building, thing, animal or plant, a kind of piece, or shares.", suggests=ITEMS, rest=True
    )

    def answer(self, views: Views) -> Answer:
        if name_key(self.thing) == MONEY:
            raise NotUnderstoodError(
                "One coin is like another.", "Follow someone's money with `statement`."
            )
        it = views.look_up(lambda lookup: lookup.item(self.thing))
        return Answer([*_whereabouts(views, it), _story(views, it)])


def _whereabouts(views: Views, it: Subject) -> Iterator[Section]:
    holders = views.rows(
        """SELECT n.name, n.sort, b.amount FROM base.balances b JOIN base.names n ON n.id = b.subject
           WHERE b.book = 'goods' AND b.item = $id AND b.amount > 0 AND n.sort <> 'planet' ORDER BY n.name""",
        id=it.id,
    )
    lent, pledges = (
        claims.borrowed(views, item=it.id),
        claims.pledges(views, "item_id = $id", id=it.id),
    )
    if it.sort == "share":
        yield from _shareholding(views, it)
    elif not holders:
        yield f"{it.name}, {a(it.sort)}, is not in the game."
    elif it.sort in ("kind", "plant"):
        yield f"Who has {it.name} now: {listed(f'{each.name} {number(each.amount)}' for each in holders)}."
    elif lent:
        yield f"{it.name} is with {listed(each.name for each in holders)}, but was only lent."
    else:
        relation = "is a part of" if holders[0].sort in ("thing", "building") else "belongs to"
        yield f"{it.name} {relation} {listed(each.name for each in holders)}."
        yield "Rule: Owning, a thing is its maker's until it is given, traded or inherited."
    yield from claims.borrowings_in_words(lent)
    yield from claims.pledges_in_words(pledges)
    yield claims.LENDING_RULE if lent else ""
    yield claims.COLLATERAL_RULE if pledges else ""


def _shareholding(views: Views, share: Subject) -> Iterator[str]:
    entities = views.rows("FROM base.names WHERE sort = 'entity'")
    entity = next(it for it in entities if share_of(it.id) == share.id)
    if closed := closing(views, entity.id):
        yield f"{closed} Its shares left the game with it."
    else:
        yield who_holds(views, entity.name) or f"Nobody holds a share in {entity.name}."
        yield SHARES_RULE


def _story(views: Views, it: Subject) -> Section:
    return views.table(
        """WITH changes AS (
               SELECT entry, subject, sum(amount) FILTER (item = $id AND book = 'goods') AS change FROM base.postings
               WHERE (book = 'goods' AND subject = $id) OR (book IN ('goods', 'borrowed') AND item = $id) GROUP BY ALL
           ), steps AS (
               SELECT entry, string_agg(n.name, ', ' ORDER BY n.name) FILTER (change > 0) AS owner
               FROM changes LEFT JOIN base.names n ON n.id = subject GROUP BY entry
               UNION ALL
               SELECT unnest([signed_in, missed_in]), NULL FROM base.collateral WHERE item_id = $id
               UNION ALL
               SELECT entry, NULL FROM base.events WHERE type = 'named' AND (data ->> 'id') = $id AND entry > 1
               UNION ALL
               SELECT unnest($sources::INTEGER[]), NULL
           )
           SELECT entry, day, summary || coalesce(' (' || note || ')', '') AS what, any_value(owner) AS went_to
           FROM steps JOIN entries USING (entry) GROUP BY entry, day, what, place ORDER BY place""",
        empty="Nothing has happened to it.",
        id=it.id,
        sources=_sources(views, it),
    )


# Pieces of a kind are all alike, so those handed on are taken to be the last that were received.
_RECEIVED = """
    SELECT got.entry, got.place, got.item, from_.subject AS giver, n.sort AS giver_sort,
        least(got.amount, $count - sum(got.amount) OVER newest_first + got.amount) AS count
    FROM base.postings got JOIN base.postings from_ USING (entry, n, book, item)
    LEFT JOIN base.names n ON n.id = from_.subject
    WHERE book = 'goods' AND got.subject = $holder AND item = coalesce($item, item) AND got.place < $before
        AND got.amount > 0 AND from_.amount = -got.amount AND from_.subject <> got.subject
    WINDOW newest_first AS (ORDER BY got.place DESC) QUALIFY count > 0
"""


def _sources(views: Views, thing: Subject) -> list[int]:
    """Give the entries by which a thing's pieces came from the mine, through whatever hands."""
    steps = views.rows(_RECEIVED, holder=thing.id, item=None, count=MAX_AMOUNT, before=END)
    for step in islice(steps, _MOST_HANDS):  # The list grows as it is gone through.
        if step.giver_sort not in (None, "planet"):
            steps += views.rows(
                _RECEIVED, holder=step.giver, item=step.item, count=step.count, before=step.place
            )
    return [step.entry for step in steps]
