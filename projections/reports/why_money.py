"""`why`: the sums behind a debt, a score, today's conversions and an entity's money."""

from collections.abc import Iterator
from typing import Any

from ledger.answers import Answer, Section, Table
from ledger.forms import Access, argument, form
from ledger.lookup import HOLDERS
from ledger.names import Subject
from ledger.universe.debt import LOANS
from ledger.wording import counted, entries, listed, number
from projections.reports.entry import agreement, local_time
from projections.reports.loan_story import loan_history, standstills, way_to_close
from projections.views import ViewReport, Views


@form("why debt", example="why debt L1", access=Access.PLAYERS)
class WhyDebt(ViewReport):
    """Work a loan out day by day: interest, fees, payments, and what pays it off today."""

    loan: str = argument(
        "L1, L2, ..., or a debtor with one open loan.", suggests=("loan", *HOLDERS)
    )

    def answer(self, views: Views) -> Answer:
        loan = views.look_up(lambda lookup: lookup.loan(self.loan))
        terms = views.consult(lambda then, _: then[LOANS][loan.id].terms)
        it = views.row("FROM debt_balances WHERE loan = $name", name=loan.name)
        parts = (
            ("+", it.interest, "interest"),
            ("+", it.fees, "late fees"),
            ("-", it.paid, "paid"),
        )
        working = "".join(
            f" {sign} {number(value)} {what}"
            for sign, value, what in (*parts, ("-", it.forgiven, "forgiven"))
            if value
        )
        owes = "owes" if it.balance >= 0 else "has overpaid"
        return Answer(
            [
                f"{it.loan}: {it.debtor} {owes} {it.lender} {number(abs(it.balance))}, on a loan of "
                f"{number(it.principal)} signed on day {it.signed_day} (entry {it.signed_in}).",
                agreement(views, it.signed_in),
                f"Rule: Debt, {terms.in_words()}",
                loan_history(views, loan),
                f"{number(it.principal)} borrowed{working} = {number(it.balance)}.",
                *standstills(views, loan),
                views.consult(lambda then, now: way_to_close(then, now, loan))
                if it.status == "open"
                else "It is closed.",
            ]
        )


_SOURCES = {
    "converted": "Money converted",
    "bonus": "Bonus for being under 18",
    "characters": "Characters made",
    "animals": "Animals placed",
    "adjusted": "The gamemaster's adjustments",
}


@form("why score", example="why score Mia", access=Access.PLAYERS)
class WhyScore(ViewReport):
    """Work a player's score out, with the bonus and the penalties apart."""

    player: str = argument("The player.", suggests=("player",))

    def answer(self, views: Views) -> Answer:
        player = views.player(self.player)
        sums = views.rows(
            """SELECT book, item, sum(amount) AS points, list(DISTINCT entry ORDER BY entry) AS entries
               FROM base.postings WHERE book IN ('points', 'penalty') AND subject = $id GROUP BY ALL""",
            id=player.id,
        )
        rows = [
            (what + " (off the score)" * (it.book == "penalty"), it.points, _cited(it.entries))
            for item, what in _SOURCES.items()
            for it in sums
            if it.item == item
        ]
        it = views.row(
            "FROM score_per_day WHERE player = $name ORDER BY day DESC LIMIT 1", name=player.name
        )
        return Answer(
            [
                *_score_in_words(views, player, it),
                Table(("from", "points", "entries"), rows, empty="No points yet."),
                "Rule: Scoring, the score is points divided by days played. Each money converted is a point, "
                "and a player under 18 gets a tenth more for each year under.",
            ]
        )


def _score_in_words(views: Views, player: Subject, it: Any) -> Iterator[str]:
    if it is None or it.score is None:
        yield f"{player.name} has not played a day, and so has no score."
        return
    less = f" - {number(it.penalty)} in penalties" if it.penalty else ""
    yield (
        f"{player.name} is ranked {it.rank}: {number(it.points)} points / {counted(it.days_played, 'day')}"
        f"{less} = a score of {number(it.score)}."
    )
    others = views.rows(
        "FROM score_per_day WHERE day = $day AND player <> $name AND rank IS NOT NULL ORDER BY rank, player",
        day=it.day,
        name=player.name,
    )
    shown = (
        f"{o.player} {number(o.score)} ({number(o.points)} in {counted(o.days_played, 'day')})"
        for o in others
    )
    yield f"The others: {listed(shown)}." if others else ""


def _cited(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers if len(numbers) <= 12 else ["...", *numbers[-12:]]))


@form("why converted", example="why converted Mia", access=Access.PLAYERS)
class WhyConverted(ViewReport):
    """Show what a player has converted today, when, and how much more they may."""

    player: str = argument("The player.", suggests=("player",))

    def answer(self, views: Views) -> Answer:
        player = views.player(self.player)
        now = views.row(
            """SELECT (SELECT coalesce(max(day), 0) FROM days) AS day, value::DECIMAL(18, 2) AS cap
               FROM house_rules WHERE rule = 'conversion_cap' AND in_force"""
        )
        made = views.rows(
            """SELECT c.*, e.recorded_at FROM conversions c JOIN entries e USING (entry)
               WHERE c.player = $name AND c.day = $day ORDER BY e.place""",
            name=player.name,
            day=now.day,
        )
        total = sum(it.money for it in made)
        rows = [
            (it.entry, local_time(it.recorded_at), it.character, it.money, it.points) for it in made
        ]
        return Answer(
            [
                f"On day {now.day}, {player.name} has converted {number(total)} money"
                f"{f' ({entries(it.entry for it in made)})' if made else ''}, "
                f"which leaves {number(max(now.cap - total, 0))}.",
                Table(
                    ("entry", "recorded", "character", "money", "points"),
                    rows,
                    empty="No conversions.",
                ),
                f"Rule: Scoring, a player converts at most {number(now.cap)} money a day, over all their characters.",
            ]
        )


@form("why entity", example="why entity Bank", access=Access.PLAYERS)
class WhyEntity(ViewReport):
    """Show who put what into an entity and who took what out, with its executive at the time."""

    entity: str = argument("The entity.", suggests=("entity",))

    def answer(self, views: Views) -> Answer:
        return Answer(_accounts_of(views, views.find(self.entity, "entity")))


def _accounts_of(views: Views, entity: Subject) -> Iterator[Section]:
    it = views.row("FROM entities WHERE name = $name", name=entity.name)
    yield f"{it.name} has {number(it.money)} money, and is run by {it.executive}{' (vacant)' * it.vacant}."
    yield "Rule: Entities, what an entity owns is its own, and its executive decides for it."
    yield "While it is vacant it can receive, and its loans run on, but it cannot act." * it.vacant
    yield views.table(
        """WITH touched AS (
               SELECT entry, words, min(n) AS n, sum(amount) FILTER (item = 'money') AS money
               FROM base.postings LEFT JOIN base.collections USING (entry, n)
               WHERE book = 'goods' AND subject = $id GROUP BY entry, words
               UNION ALL SELECT entry, NULL, 0, NULL FROM base.appointments WHERE id = $id
           )
           SELECT e.entry, e.day, coalesce(words, summary) || coalesce(' (' || note || ')', '') AS what,
               money, executive
           FROM touched JOIN entries e USING (entry)
           LEFT JOIN base.executives x ON x.id = $id AND e.place >= x.place AND e.place < x.until
           ORDER BY e.place, n""",
        "What happened",
        id=entity.id,
    )
    yield views.table(
        """SELECT coalesce(n.name, other.subject) AS who, coalesce(i.name, own.item) AS item,
               sum(greatest(own.amount, 0)) AS put_in, sum(greatest(-own.amount, 0)) AS took_out
           FROM base.postings own JOIN base.postings other USING (entry, n, book, item)
           LEFT JOIN base.names n ON n.id = other.subject LEFT JOIN base.names i ON i.id = own.item
           WHERE own.book = 'goods' AND own.subject = $id AND other.subject <> $id AND other.amount = -own.amount
           GROUP BY ALL ORDER BY who, item""",
        "Who took what",
        "Nothing has gone in or out.",
        id=entity.id,
    )
