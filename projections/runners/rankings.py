"""Who is best at each level, and how contests stand."""

from collections.abc import Iterator
from typing import Any

from ledger.answers import Answer, Section, Table
from ledger.forms import Access, argument, form
from ledger.wording import duration, listed
from projections.runners.levels import level_name
from projections.views import ViewReport, Views


@form("level ranking", example='level ranking "Two Troubles"', access=Access.PLAYERS)
class LevelRanking(ViewReport):
    """Rank the players at a level by the fewest blocks with which they solved it."""

    name: str | None = argument(
        "Which level. Default: all.", default=None, suggests=("level",), rest=True
    )

    def answer(self, views: Views) -> Answer:
        table = views.table(
            """SELECT level, if(fewest_blocks, 'any block', 'own set') AS played_with,
                   rank, player, blocks, attempts, hints
               FROM level_rankings WHERE level = coalesce($level, level)
               ORDER BY lower(level), fewest_blocks, rank NULLS LAST, lower(player)""",
            "Level ranking",
            "No attempts yet.",
            level=level_name(views, self.name),
        )
        return Answer([table])


@form("contest show", example='contest show "Sunday Cup"', access=Access.PLAYERS)
class ShowContest(ViewReport):
    """Show how a contest stands, or how it ended."""

    name: str | None = argument(
        "Which contest. Default: the latest.", default=None, suggests=("contest",), rest=True
    )

    def answer(self, views: Views) -> Answer:
        rows = views.rows(
            """FROM contest_results WHERE contest = coalesce($name, contest)
               QUALIFY started_in = max(started_in) OVER () ORDER BY lower(player)""",
            name=None if self.name is None else views.find(self.name, "contest").name,
        )
        return Answer(_contest(views, rows) if rows else ["No contest has been started yet."])


def _contest(views: Views, rows: list[Any]) -> Iterator[Section]:
    it = rows[0]
    aim = "the fewest blocks wins" if it.fewest_blocks else "the first to solve it wins"
    first = [row.player for row in rows if row.rank == 1]
    lead = f"{'Won' if it.ended_in else 'Led'} by {listed(first)}." if first else "Not solved."
    yield f"{it.contest}, at {it.level}: {aim}. {'Over' if it.ended_in else 'Under way'}. {lead}"
    ranked = sorted(rows, key=lambda row: (row.rank is None, row.rank))
    yield Table(
        ("rank", "player", "blocks", "attempts", "hints", "solved_in", "time"),
        [
            (
                row.rank,
                row.player,
                row.blocks,
                row.attempts,
                row.hints,
                row.solved_in,
                duration(row.seconds),
            )
            for row in ranked
        ],
    )
