"""The log, as it is read out."""

import re
from collections.abc import Sequence

from ledger.base.answers import Answer, Table
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, Heading, WhichDay, form, option
from ledger.state.lookup import ANYTHING_NAMED
from ledger.state.names import name_key
from projections.database.views import Rows, ViewReport, Views

# An entry is about whoever any statement of it ever named, so voided and fixed ones are found.
_ABOUT = """
    WITH ids AS MATERIALIZED (
        SELECT $id AS id UNION SELECT id FROM base.parties WHERE party = $id
    ), mentions AS (
        SELECT entry, stated_in, n FROM raw.postings
        WHERE book <> 'days' AND (subject IN (FROM ids) OR item IN (FROM ids))
        UNION
        SELECT entry, stated_in, n FROM (
            SELECT entry, stated_in, n, unnest(regexp_extract_all(data, '"(\\d+:\\d+)"', 1)) AS id FROM raw.events
        ) WHERE id IN (FROM ids)
    )
    SELECT DISTINCT entry, stated_in, n FROM mentions WHERE base.is_known(stated_in) AND NOT base.is_secret(entry)
"""


@form("log", example="log --about Zed --about Bo", access=Access.PLAYERS, heading=Heading.STANDING)
class Log(ViewReport):
    """List entries in order of play, with notes, flags and corrections."""

    about: Sequence[str] = option(
        "Only entries about this. Give two for what passed between them.",
        default=(),
        metavar="WHO",
        suggests=ANYTHING_NAMED,
    )
    on: WhichDay | None = option(
        "Only entries of this day: its number, date or weekday.", default=None, metavar="DAY"
    )
    last: int | None = option("Only the last N of them.", default=None, metavar="N")

    def answer(self, views: Views) -> Answer:
        if self.last is not None and self.last < 1:
            raise NotUnderstoodError(f"--last cannot be {self.last}.", "Give a number above zero.")
        ids = [_id_of(views, name) for name in self.about]
        on = None if self.on is None else views.day_number(self.on)
        return Answer([history(views, entries_about(views, ids), on=on, last=self.last)])


def _id_of(views: Views, name: str) -> str:
    try:
        return views.find(name, *ANYTHING_NAMED).id
    except NotUnderstoodError:
        # Units are named army by army, so one is found here only if no other has its name.
        units = views.rows("FROM base.names WHERE sort = 'unit'")
        ids = [unit.id for unit in units if name_key(unit.name) == name_key(name)]
        if len(ids) != 1:
            raise
        return str(ids[0])


def entries_about(views: Views, ids: Sequence[str]) -> list[int] | None:
    """Give the entries with an event that concerns all of these. With no ids, any entry will do."""
    if not ids:
        return None
    events = set.intersection(*(set(views.table(_ABOUT, id=id).rows) for id in ids))
    return sorted({entry for entry, _, _ in events})


def entries_saying(views: Views, words: Sequence[str], most: int) -> Rows:
    """Give the newest that have all these words, after any whose number is among them."""
    return views.rows(
        """SELECT entry, day, summary, voided FROM entries
           WHERE list_contains($numbers::INTEGER[], entry) OR list_bool_and(list_transform($words,
               lambda it: contains(strip_accents(lower(concat_ws(' ', summary, note))), strip_accents(it))))
           ORDER BY list_contains($numbers::INTEGER[], entry) DESC, entry DESC LIMIT $most""",
        words=[re.sub(r"(?<=\w{3})s$", "", it) for it in words],  # The ledger says "12 brick".
        numbers=[
            int(it) for it in words if it.isdecimal() and len(it) < 10 and {*words} <= {it, "entry"}
        ],
        most=most,
    )


def history(
    views: Views, entries: Sequence[int] | None, *, on: int | None = None, last: int | None = None
) -> Table:
    """Give some entries and their corrections, each with all that was said about it."""
    return views.table(
        """WITH chosen AS (
               SELECT *, coalesce(place, printf('%08d~', entry)) AS position FROM entries
               WHERE ($on IS NULL OR day = $on) AND ($entries IS NULL
                   OR entry IN (SELECT unnest($entries::INTEGER[]))
                   OR entry IN (SELECT entry FROM corrections WHERE target IN (SELECT unnest($entries::INTEGER[]))))
               ORDER BY position DESC LIMIT $last
           ), marks AS (
               SELECT target AS entry, string_agg(
                   if(action = 'void', 'voided', 'fixed') || ' by ' || recorded_by || ' in entry ' || entry
                   || coalesce(': ' || reason, ''), '; ' ORDER BY entry) AS corrected
               FROM corrections WHERE NOT voided GROUP BY target
           ), flagged AS (
               SELECT entry, 'flagged: ' || string_agg(DISTINCT reason, '; ' ORDER BY reason) AS flagged
               FROM flags GROUP BY entry
           )
           SELECT entry, day, if(voided, 'VOID: ', '') || summary AS what,
               concat_ws('; ', note, agreed.words || if(fixed_by IS NULL, '', ' before the fix'),
                   if(late, 'recorded late', NULL), corrected,
                   if(fixed_by IS NULL, NULL, 'was: ' || original_command), flagged) AS remarks
           FROM chosen LEFT JOIN marks USING (entry) LEFT JOIN flagged USING (entry)
           LEFT JOIN base.agreed USING (entry) ORDER BY position""",
        empty="No entries.",
        entries=entries,
        on=on,
        last=last,
    )
