"""Entries that came out differently once something earlier in play was corrected."""

from typing import NamedTuple

from projections.pages.rows import grouped
from projections.views import Views

# Each statement of each entry that has several, with what it came to. A summary alone may hide a figure.
_OUTCOMES = """
    WITH figures AS (
        SELECT entry, stated_in, list((book, subject, item, amount) ORDER BY book, subject, item, amount) AS figures
        FROM raw.postings WHERE entry IN (SELECT entry FROM base.restated) GROUP BY ALL
    ), outcomes AS (
        SELECT entry, stated_in, told_in, voided, summary, is_taken_back,
            if(voided, 0, hash(summary, figures)) AS outcome
        FROM base.readings LEFT JOIN figures USING (entry, stated_in)
    )
"""


class KnockOn(NamedTuple):
    causes: list[int]  # The corrections and late entries that changed it.
    summary: str  # What it said before them.


def knock_ons(views: Views) -> dict[int, KnockOn]:
    """Give the entries that no longer come to what they did when they were typed or fixed."""
    rows = views.rows(
        _OUTCOMES
        + """SELECT o.* FROM outcomes o SEMI JOIN base.statements s
             ON s.entry = o.entry AND s.told_in = o.told_in AND NOT s.voided
             WHERE NOT o.voided ORDER BY stated_in"""
    )
    changed = {}
    for entry, (first, *later) in grouped(rows, "entry").items():
        if later and later[-1].outcome != first.outcome:
            seen, causes = {first.outcome}, []
            for it in later:
                if it.outcome not in seen and not it.is_taken_back:
                    causes.append(it.stated_in)
                seen.add(it.outcome)
            changed[entry] = KnockOn(causes or [later[-1].stated_in], first.summary)
    return changed


def changes_before(views: Views, entry: int, place: str) -> list[int]:
    """Give the entries recorded after one that have changed the play up to its place."""
    rows = views.rows(
        _OUTCOMES
        + """, differing AS (
                 SELECT entry FROM outcomes WHERE entry <= $entry GROUP BY entry
                 HAVING arg_max(outcome, stated_in) <> arg_max(outcome, stated_in) FILTER (stated_in <= $entry)
             )
             SELECT DISTINCT if(entry > $entry, entry, stated_in) AS cause FROM base.statements
             WHERE place <= $place AND (entry IN (FROM differing) OR (entry > $entry AND NOT voided))
             ORDER BY cause""",
        entry=entry,
        place=place,
    )
    return [it.cause for it in rows]
