"""`why`: the sums behind a debt, a score and today's conversions."""

from collections.abc import Iterator

from ledger.base.answers import Answer, Table
from ledger.base.forms import Access, argument, form
from ledger.base.wording import counted, entries, listed, number
from ledger.general.days import today
from ledger.state.names import Subject
from ledger.universe.seasons import Season, seasons
from projections.database.views import ViewReport, Views
from projections.general.entries import local_time
from projections.general.seasons import SeasonalReport
from projections.universe.people.characters import latest_score, retirements
from projections.universe.rulebook.classic import rules_in_force

_SOURCES = {
    "converted": "Money converted",
    "bonus": "Bonus for being a child",
    "characters": "Characters made",
    "animals": "Animals placed",
    "plants": "Plants placed",
    "adjusted": "The gamemaster's adjustments",
}


@form("why score", example="why score Mia", access=Access.PLAYERS)
class WhyScore(SeasonalReport):
    """Work a player's score out, with the bonus and the penalties apart."""

    player: str = argument("The player.", suggests=("player",))

    def answer(self, views: Views) -> Answer:
        player = views.player(self.player)
        if (asked := self._season(views)) and asked.last_day is not None:
            views.look_back_to(asked.last_day)
        every, day = views.consult(lambda then, _: (seasons(then), today(then).number))
        # A day's score is that of its own season, whatever began after it.
        own = [it for it in every if views.moment.day is None or it.first_day <= max(day, 1)]
        season = every[asked.season - 1] if asked else own[-1]
        adult, rate = rules_in_force(views, "adult_age", "youth_rate")
        sums = views.rows(
            """SELECT book, item, sum(amount) AS points, list(DISTINCT entry ORDER BY entry) AS entries
               FROM base.postings JOIN (SELECT since, until FROM base.seasons WHERE season = $season)
                   ON place > since AND place < until
               WHERE book IN ('points', 'penalty') AND subject = $id GROUP BY ALL""",
            id=player.id,
            season=season.number,
        )
        rows = [
            (what + " (off the score)" * (it.book == "penalty"), it.points, _cited(it.entries))
            for item, what in _SOURCES.items()
            for it in sums
            if it.item == item
        ]
        return Answer(
            [
                *_score_in_words(views, player, season),
                *retirements(views, player.id, past=True),
                Table(("from", "points", "entries"), rows, empty="No points yet."),
                "Rule: Scoring, the score is points divided by days played. Each money converted is a point, "
                f"and a player under {adult} gets {rate} % more for each year under.",
            ]
        )


def _score_in_words(views: Views, player: Subject, season: Season) -> Iterator[str]:
    if season.number > 1:
        yield f"{season.title} counts from day {season.first_day}."
    if (it := latest_score(views, player.id)) is None or it.season != season.number:
        yield f"{player.name} has no day played, and so has no score."
        return
    less = f" - {number(it.penalty)} in penalties" if it.penalty else ""
    rank = f"is left out of day {it.day}'s standings" if it.left_out else f"is ranked {it.rank}"
    if not (it.rank or it.left_out):
        rank = f"has a rank only after {rules_in_force(views, 'ranked_after')[0]} days"
    yield (
        f"{player.name} {rank}: {number(it.points)} points / {counted(it.days_played, 'day')}"
        f"{less} = a score of {number(it.score)}."
    )
    others = views.rows(
        """SELECT *, name AS player FROM base.scores JOIN base.names USING (id)
           WHERE day = $day AND name <> $name AND rank IS NOT NULL ORDER BY rank, name""",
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
