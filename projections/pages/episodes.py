"""The entries that make up each fight, battle and puzzle attempt, and the rules that they broke."""

from collections import defaultdict
from typing import Any

from ledger.postings import entry_of
from projections.pages.rows import Rows, grouped
from projections.views import Views


def entries_of(views: Views, kind: str) -> dict[Any, list[int]]:
    """Give the entries of each `fight`, `battle` or `attempt`, voided ones too, in order of play.

    A fight or a battle is known by the entry that started it, and an attempt by its id.
    """
    rows = views.rows(
        """WITH steps AS (
               SELECT entry, data ->> $kind AS id FROM base.events
               UNION SELECT entry, data ->> $kind FROM event_log
               WHERE entry IN (SELECT entry FROM base.statements WHERE voided)
           )
           SELECT id, list(entry ORDER BY place) AS entries FROM steps JOIN base.statements USING (entry)
           WHERE id IS NOT NULL AND NOT base.is_secret(entry) GROUP BY id""",
        kind=kind,
    )
    return defaultdict(
        list,
        {it.id if kind == "attempt" else entry_of(it.id): it.entries for it in rows},
    )


def breaches(views: Views) -> dict[int, Rows]:
    """Give the broken rules that stand, by entry. It breaks none to leave an entity vacant."""
    return grouped(views.rows("FROM flags WHERE rule <> 'vacant' ORDER BY ALL"), "entry")
