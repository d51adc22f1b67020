"""What corrections changed: each entry as it was, beside what it became."""

from typing import Any, NamedTuple

from ledger.figures import Figure
from projections.pages.rows import Rows
from projections.views import Views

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
        FROM raw.statements WHERE base.is_known(stated_in)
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


class Change(NamedTuple):
    row: Any
    moved: Rows  # What it did to each figure before and after, since its words may be the same.


def _changes(views: Views, condition: str, **parameters: object) -> list[Change]:
    rows = views.rows(_CHANGES.format(condition), **parameters)
    keys = [[it.entry, it.was_stated_in, it.stated_in] for it in rows]
    moved = views.rows(_MOVED, changes=keys) if rows else []
    return [
        Change(row, [it for it in moved if (it.entry, it.stated_in) == (row.entry, row.stated_in)])
        for row in rows
    ]


def around_entry(views: Views, entry: int) -> list[Change]:
    """Give the changes made to an entry, and those that it made, newest first."""
    return _changes(views, "$entry IN (r.entry, r.stated_in)", entry=entry)


def to_figure(views: Views, figure: Figure) -> list[Change]:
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
