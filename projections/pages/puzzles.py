"""Block Runners: the levels that have been played, and the moves of each attempt."""

from projections.pages.rows import Facts, Rows, grouped
from projections.views import Views


def attempts(views: Views) -> Rows:
    """Give every attempt, numbered in order of play."""
    return views.rows("SELECT row_number() OVER () AS n, * FROM puzzle_attempts")


def levels(views: Views) -> Facts:
    return {
        "levels": views.rows(
            "FROM levels WHERE level IN (SELECT level FROM puzzle_attempts) ORDER BY added_in DESC"
        ),
        "rankings": grouped(
            views.rows("FROM level_rankings ORDER BY fewest_blocks, rank NULLS LAST, player"),
            "level",
        ),
        "contests": grouped(
            views.rows("FROM contest_results ORDER BY started_in DESC, rank NULLS LAST, player"),
            "started_in",
        ),
    }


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
