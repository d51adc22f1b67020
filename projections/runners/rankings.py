"""Who is best at each level, how contests stand, and what the pages show of them."""

from collections.abc import Iterator
from typing import Any

from ledger.base.answers import Answer, Section, Table
from ledger.base.forms import Access, argument, form
from ledger.base.wording import duration, listed
from projections.database.views import Facts, Rows, ViewReport, Views, grouped
from projections.runners.attempts import level_name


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


def attempts(views: Views) -> Rows:
    """Give every attempt, numbered in order of play."""
    return views.rows(
        """SELECT row_number() OVER (ORDER BY b.moment) AS n, b.id, a.*
           FROM puzzle_attempts a JOIN base.attempts b USING (level, player, attempt) ORDER BY n"""
    )


def levels(views: Views) -> Facts:
    return {
        "levels": views.rows(
            "FROM levels WHERE level IN (SELECT level FROM puzzle_attempts) ORDER BY added_in DESC"
        ),
        "rankings": grouped(
            views.rows("FROM level_rankings ORDER BY fewest_blocks, rank NULLS LAST, player"),
            "level",
        ),
        "workings": _workings(views),
        "contests": grouped(
            views.rows("FROM contest_results ORDER BY started_in DESC, rank NULLS LAST, player"),
            "started_in",
        ),
    }


def _workings(views: Views) -> dict[tuple[Any, ...], Any]:
    """Give the entries behind the blocks and the hints of each row of a ranking or a contest.

    The key is the level, the player, and the contest's name or else whether any block would do.
    """
    rows = views.rows(
        """WITH steps AS (
               SELECT id, list(DISTINCT entry ORDER BY entry) FILTER (type = 'hint_given') AS hinted_in,
                   list(DISTINCT entry ORDER BY entry) FILTER (type IN ('block_placed', 'attempt_ended')) AS placed_in
               FROM base.puzzle_events WHERE NOT base.is_secret(entry) GROUP BY id
           )
           SELECT level, player, a.fewest_blocks, contest.name AS contest,
               arg_min_null(placed_in, (if(contest.name IS NULL OR fewest_blocks, blocks, 0), solved_at))
                   FILTER (status = 'solved') AS placed_in,
               list_sort(flatten(list(hinted_in))) AS hinted_in
           FROM (FROM base.attempts UNION ALL SELECT * REPLACE (NULL AS contest_id) FROM base.attempts
                 WHERE contest_id IS NOT NULL) a
           JOIN steps USING (id) LEFT JOIN base.names contest ON contest.id = contest_id GROUP BY ALL"""
    )
    return {(it.level, it.player, it.contest or it.fewest_blocks): it for it in rows}


def moves(views: Views, of: Rows) -> dict[int, Rows]:
    """Give the frames of some attempts, by each attempt's number."""
    numbers = {(it.level, it.player, it.attempt): it.n for it in of}
    frames: dict[int, Rows] = {it.n: [] for it in of}
    for move in views.rows(
        """SELECT m.* FROM puzzle_moves m JOIN puzzle_attempts a USING (level, player, attempt)
           WHERE a.entry IN (SELECT unnest($entries::INTEGER[])) ORDER BY move""",
        entries=[it.entry for it in of],
    ):
        if n := numbers.get((move.level, move.player, move.attempt)):
            frames[n].append(move)
    return frames


def fewest_blocks(views: Views) -> Rows:
    """Give those who play on and are unbeaten on the most levels."""
    return views.rows(
        """WITH bests AS (
               SELECT player, level FROM level_rankings
               WHERE blocks IS NOT NULL GROUP BY player, level
               QUALIFY rank() OVER (PARTITION BY level ORDER BY min(blocks)) = 1
           )
           SELECT player, count(*) AS levels FROM bests
           WHERE player IN (SELECT name FROM players WHERE retired_in IS NULL) GROUP BY player
           QUALIFY rank() OVER (ORDER BY count(*) DESC) = 1 ORDER BY player"""
    )
