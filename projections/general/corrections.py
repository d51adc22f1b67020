"""What corrections changed: each entry as it was, beside what it became."""

from typing import Any, NamedTuple

from ledger.state.figures import Figure
from projections.database.views import Rows, Views, grouped

_MOST = 60
# A late entry has no earlier statement, and the correction is the entry itself.
_CHANGES = f"""
    WITH reasons AS (SELECT entry, any_value(reason) AS reason FROM corrections GROUP BY entry),
    rulings AS (
        SELECT entry, any_value('The ruling on ' || dispute || ': ' || ruling) AS ruling
        FROM (SELECT unnest(corrections) AS entry, dispute, ruling FROM disputes) GROUP BY entry
    )
    SELECT r.*, c.recorded_by, c.recorded_at, coalesce(reasons.reason, c.note, ruling) AS reason,
        count(*) OVER () AS changes,
        CASE WHEN r.voided THEN 'voided' WHEN r.was_voided THEN 'brought back'
            WHEN r.told_in = r.stated_in THEN 'fixed' WHEN r.command <> r.was_command THEN 'put back'
            ELSE 'worked out again' END AS action
    FROM base.readings r
    JOIN (
        SELECT entry, any_value(recorded_by) AS recorded_by, any_value(recorded_at) AS recorded_at,
            any_value(note) FILTER (stated_in = entry) AS note
        FROM base.every_statement WHERE base.is_known(stated_in)
            AND entry IN (SELECT stated_in FROM base.restated)
        GROUP BY entry
    ) c ON c.entry = r.stated_in
    LEFT JOIN reasons ON reasons.entry = r.stated_in
    LEFT JOIN rulings ON rulings.entry = r.stated_in
    WHERE r.was_stated_in IS NOT NULL AND ({{}})
    ORDER BY r.stated_in DESC, r.entry LIMIT {_MOST}
"""
_MOVED = """
    SELECT c.entry, c.stated_in, concat_ws(' ', coalesce(s.name, p.subject) || ':',
            if(p.book = 'goods', NULL, nullif(p.book, p.item)), coalesce(i.name, p.item)) AS figure,
        coalesce(sum(amount) FILTER (p.stated_in = c.was_stated_in), 0) AS was,
        coalesce(sum(amount) FILTER (p.stated_in = c.stated_in), 0) AS now
    FROM (SELECT unnest($changes::INTEGER[3][]) AS it),
        LATERAL (SELECT it[1] AS entry, it[2] AS was_stated_in, it[3] AS stated_in) c
    JOIN raw.postings p ON p.entry = c.entry AND p.stated_in IN (c.was_stated_in, c.stated_in)
    JOIN base.names s ON s.id = p.subject AND s.sort NOT IN ('building', 'thing')
    LEFT JOIN base.names i ON i.id = p.item
    WHERE s.sort <> 'planet' OR p.book <> 'goods'
    GROUP BY c.entry, c.stated_in, figure HAVING was <> now ORDER BY figure
"""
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


class Revision(NamedTuple):
    row: Any
    moved: Rows  # What it did to each figure before and after, since its words may be the same.


def _changes(views: Views, condition: str, **parameters: object) -> list[Revision]:
    rows = views.rows(_CHANGES.format(condition), **parameters)
    keys = [[it.entry, it.was_stated_in, it.stated_in] for it in rows]
    moved = views.rows(_MOVED, changes=keys) if rows else []
    return [
        Revision(
            row, [it for it in moved if (it.entry, it.stated_in) == (row.entry, row.stated_in)]
        )
        for row in rows
    ]


def around_entry(views: Views, entry: int) -> list[Revision]:
    """Give the changes made to an entry, and those that it made, newest first."""
    return _changes(views, "$entry IN (r.entry, r.stated_in)", entry=entry)


def to_figure(views: Views, figure: Figure) -> list[Revision]:
    """Give the changes that moved a figure, newest first."""

    def posted(stated_in: str) -> str:
        return f"""coalesce((
            SELECT sum(amount) FROM raw.postings p
            WHERE p.entry = r.entry AND p.stated_in = r.{stated_in} AND base.has_come(p.day)
                AND p.book = $book AND p.subject = $subject AND p.item = coalesce($item, p.item)
        ), 0)"""

    return _changes(
        views,
        f"{posted('stated_in')} <> {posted('was_stated_in')}",
        book=figure.book,
        subject=figure.subject.id,
        item=figure.item and figure.item.id,
    )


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
