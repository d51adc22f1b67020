"""Where goods came from and went: "Where did my money go?" and "That's my ship!"."""

from collections.abc import Iterator

from ledger.answers import Answer, Section
from ledger.forms import argument, form
from ledger.lookup import HOLDERS, ITEMS
from ledger.names import Subject, name_key
from ledger.postings import MONEY
from ledger.wording import a, listed, number
from projections.views import Question, Views


@form("statement", example="statement Zed brick")
class Statement(Question):
    """List every change in someone's money, or in any kind of piece, with a running balance."""

    who: str = argument("A character or an entity.", suggests=HOLDERS)
    item: str = argument(
        "money, a kind or a thing. Default: money.", default=MONEY, suggests=ITEMS, rest=True
    )

    def answer(self, views: Views) -> Answer:
        who = views.find(self.who, *HOLDERS)
        id = name = MONEY
        if name_key(self.item) != MONEY:
            item = views.look_up(lambda lookup: lookup.item(self.item))
            id, name = item.id, item.name
        table = views.table(
            """WITH changes AS (
                   SELECT entry, sum(amount) AS change FROM base.postings
                   WHERE book = 'goods' AND subject = $who AND item = $item GROUP BY entry
               )
               SELECT entry, day, summary || coalesce(' (' || note || ')', '') AS what, change,
                   sum(change) OVER (ORDER BY place) AS balance
               FROM changes JOIN entries USING (entry) ORDER BY place""",
            empty=f"{who.name} has never had any.",
            who=who.id,
            item=id,
        )
        changes = [row["change"] for row in table.dicts()]
        came, went = sum(it for it in changes if it > 0), -sum(it for it in changes if it < 0)
        return Answer(
            [
                f"{who.name} has {number(came - went)} {name}: {number(came)} came in and {number(went)} went out.",
                table,
            ]
        )


@form("trace", example="trace Rover")
class Trace(Question):
    """Tell the story of a thing: from the mine, through its making, to every owner and price."""

    thing: str = argument(
        "A building, thing, animal or plant, or a kind of piece.", suggests=ITEMS, rest=True
    )

    def answer(self, views: Views) -> Answer:
        it = views.look_up(lambda lookup: lookup.item(self.thing))
        return Answer([*_whereabouts(views, it), _story(views, it)])


def _whereabouts(views: Views, it: Subject) -> Iterator[Section]:
    holders = views.rows(
        """SELECT n.name, n.sort, b.amount FROM base.balances b JOIN base.names n ON n.id = b.subject
           WHERE b.book = 'goods' AND b.item = $id AND b.amount > 0 AND n.sort <> 'planet' ORDER BY n.name""",
        id=it.id,
    )
    if not holders:
        yield f"{it.name}, {a(it.sort)}, is not in the game."
    elif it.sort in ("kind", "plant"):
        yield f"Who has {it.name} now: {listed(f'{each.name} {number(each.amount)}' for each in holders)}."
    else:
        relation = "is a part of" if holders[0].sort in ("thing", "building") else "belongs to"
        yield f"{it.name} {relation} {listed(each.name for each in holders)}."
        yield "Rule: Owning, a thing is its maker's until it is given, traded or inherited."


def _story(views: Views, it: Subject) -> Section:
    # Pieces of a kind are all alike, so a thing's are taken to be the last that its maker came by.
    return views.table(
        """WITH goods AS (FROM base.postings WHERE book = 'goods'),
           used AS (
               SELECT taken.subject AS maker, taken.item, taken.place, -taken.amount AS needed
               FROM goods part JOIN goods taken USING (entry, n, item)
               WHERE part.subject = $id AND part.amount > 0 AND taken.amount < 0
           ), sources AS (
               SELECT got.entry FROM used JOIN goods got
                   ON got.subject = used.maker AND got.item = used.item AND got.amount > 0 AND got.place < used.place
               QUALIFY sum(got.amount) OVER (PARTITION BY used.place, used.item ORDER BY got.place DESC)
                   - got.amount < needed
           ), own AS (
               SELECT entry, arg_max(n.name, g.n) FILTER (g.item = $id AND g.amount > 0) AS owner
               FROM goods g LEFT JOIN base.names n ON n.id = g.subject WHERE $id IN (g.item, g.subject) GROUP BY entry
               UNION ALL
               SELECT entry, NULL FROM base.events WHERE type = 'named' AND (data ->> 'id') = $id AND entry > 1
           ), chapters AS (
               SELECT entry, any_value(owner) AS owner FROM (FROM own UNION ALL SELECT entry, NULL FROM sources)
               GROUP BY entry
           )
           SELECT entry, day, summary || coalesce(' (' || note || ')', '') AS what, owner AS went_to
           FROM chapters JOIN entries USING (entry) ORDER BY place""",
        empty="Nothing has happened to it.",
        id=it.id,
    )
