"""Whom and what each entry is about, for searching. It finds all that `log --about` does."""

from typing import NamedTuple

from projections.views import Views

# The words for all the subjects of a sort. Nearly every entry is about some character or player.
_TOPICS = {
    "animal": ("animal", "animals"),
    "army": ("army", "armies"),
    "battle": ("battle", "battles"),
    "building": ("building", "buildings"),
    "contest": ("contest", "contests"),
    "dispute": ("dispute", "disputes"),
    "entity": ("entity", "entities"),
    "fight": ("fight", "fights"),
    "level": ("level", "levels", "puzzle", "puzzles"),
    "loan": ("loan", "loans", "debt", "debts"),
    "plant": ("plant", "plants"),
    "share": ("share", "shares"),
}

# Replaced statements count, so that voided and fixed entries are found. A secret one is about nobody.
_ABOUT = """
    WITH told AS (
        FROM event_log WHERE NOT base.is_secret(entry)
    ), direct AS (
        SELECT entry, unnest([subject, item]) AS id FROM raw.postings
        WHERE book <> 'days' AND base.is_known(stated_in) AND NOT base.is_secret(entry)
        UNION SELECT entry, unnest(regexp_extract_all(data, '"(\\d+:\\d+)"', 1)) FROM told
        UNION SELECT entry, 'fight' FROM told WHERE (data ->> 'fight') IS NOT NULL
    ), parties AS (
        SELECT data ->> 'loan' AS id, unnest([data ->> 'lender', data ->> 'debtor']) AS party
        FROM told WHERE type IN ('loan_signed', 'loan_passed_on')
        UNION SELECT data ->> 'attempt', unnest([data ->> 'player', data ->> 'level', data ->> 'contest'])
        FROM told WHERE type = 'attempt_started'
    ), concerned AS (
        FROM direct UNION SELECT entry, party FROM direct JOIN parties USING (id)
    ), about AS (
        FROM concerned UNION SELECT m.entry, c.player FROM concerned m JOIN base.characters c USING (id)
    ), aims AS (
        SELECT entry, target FROM corrections WHERE NOT base.is_secret(entry)
    ), corrected AS (
        FROM aims UNION SELECT a.entry, b.target FROM aims a JOIN aims b ON b.entry = a.target
    )
    SELECT id, list(entry ORDER BY entry) AS entries FROM (
        FROM about UNION SELECT c.entry, a.id FROM corrected c JOIN about a ON a.entry = c.target
    ) SEMI JOIN base.statements USING (entry) GROUP BY id ORDER BY id
"""


class Subject(NamedTuple):
    names: list[str]  # All that it has been called, and the words for its sort.
    entries: list[int]


def subjects(views: Views) -> list[Subject]:
    named = views.rows(
        """SELECT id, any_value(sort) AS sort, list(DISTINCT name ORDER BY name) AS names
           FROM raw.names WHERE base.is_known(stated_in) GROUP BY id"""
    )
    names = {it.id: [*it.names, *_TOPICS.get(it.sort, ())] for it in named}
    names["fight"] = list(_TOPICS["fight"])
    return [Subject(names[id], entries) for id, entries in views.table(_ABOUT).rows if id in names]
