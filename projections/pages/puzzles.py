"""Block Runners: the levels that have been played, and the moves of each attempt."""

from typing import Any

from projections.pages.rows import Facts, Rows, grouped
from projections.views import Views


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
