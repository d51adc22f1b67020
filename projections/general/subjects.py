"""Whom and what each entry is about, for searching. It finds all that `log --about` does."""

from typing import NamedTuple

from ledger.state.sorts import SORTS
from projections.database.views import Views

# Replaced statements count, so that voided and fixed entries are found. A secret one is about nobody.
_ABOUT = """
    WITH told AS (
        FROM event_log WHERE NOT base.is_secret(entry)
    ), direct AS (
        SELECT entry, unnest([subject, item]) AS id FROM raw.postings
        WHERE book <> 'days' AND base.is_known(stated_in) AND NOT base.is_secret(entry)
        UNION SELECT entry, unnest(regexp_extract_all(data, '"(\\d+:\\d+)"', 1)) FROM told
        UNION SELECT entry, 'fight' FROM told WHERE (data ->> 'fight') IS NOT NULL
    ), about AS (
        FROM direct UNION SELECT entry, party FROM direct JOIN base.parties USING (id)
    ), aims AS (
        SELECT entry, target FROM corrections WHERE NOT base.is_secret(entry)
    ), corrected AS (
        FROM aims UNION SELECT a.entry, b.target FROM aims a JOIN aims b ON b.entry = a.target
    )
    SELECT id, list(entry ORDER BY entry) AS entries FROM (
        FROM about UNION SELECT c.entry, a.id FROM corrected c JOIN about a ON a.entry = c.target
    ) SEMI JOIN base.statements USING (entry) GROUP BY id ORDER BY id
"""


class SearchSubject(NamedTuple):
    names: list[str]  # All that it has been called, and the words for its sort.
    entries: list[int]


def subjects(views: Views) -> list[SearchSubject]:
    named = views.rows(
        """SELECT id, any_value(sort) AS sort, list(DISTINCT name ORDER BY name) AS names
           FROM raw.names WHERE base.is_known(stated_in) GROUP BY id"""
    )
    names = {it.id: [*it.names, *SORTS[it.sort].topics] for it in named}
    names["fight"] = ["fight", "fights"]
    return [
        SearchSubject(names[id], entries) for id, entries in views.table(_ABOUT).rows if id in names
    ]
