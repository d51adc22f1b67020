"""How one player stands, whether they play on or have retired."""

from collections.abc import Iterator
from typing import Any

from ledger.postings import Id
from projections.views import Views


def latest_score(views: Views, player: Id) -> Any:
    """Give a player's score on the newest day, or None. One who is `left_out` of it has no rank."""
    return views.row(
        """SELECT * REPLACE (-penalty AS penalty) FROM base.scores
           WHERE id = $id QUALIFY day = max(day) OVER () AND score IS NOT NULL""",
        id=player,
    )


def retirements(views: Views, player: Id | None = None, *, past: bool = False) -> Iterator[str]:
    """Say when a player retired, or when each did. Those who came back count only with `past`."""
    for it in views.rows(
        """SELECT r.*, n.name FROM base.retirements r JOIN base.names n USING (id)
           WHERE id = coalesce($id, id) AND ($past OR back_in IS NULL) ORDER BY since, name""",
        id=player,
        past=past,
    ):
        back = f", and came back on day {it.back_day} (entry {it.back_in})" if it.back_in else ""
        yield f"{it.name} retired on day {it.day} (entry {it.entry}){back}."
