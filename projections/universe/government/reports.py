"""The votes so far, and the taxes that an entity levies."""

from collections.abc import Iterator

from ledger.base.answers import Answer, Section
from ledger.base.forms import Access, form
from ledger.state.names import Subject
from projections.database.views import ViewReport, Views


@form("vote list", example="vote list", access=Access.PLAYERS)
class Votes(ViewReport):
    """List each vote, with its count and its result."""

    def answer(self, views: Views) -> Answer:
        query = """
            WITH counts AS (SELECT vote, choice, count(*) AS n FROM votes GROUP BY ALL)
            SELECT vote, day, question, string_agg(choice || ' ' || n, ', ' ORDER BY n DESC, choice) AS votes,
                coalesce(winner, status) AS result
            FROM vote_results LEFT JOIN counts USING (vote)
            GROUP BY vote, day, question, result, opened_in ORDER BY opened_in"""
        return Answer([views.table(query, empty="There has been no vote.")])


def on_a_sheet(views: Views, who: Subject) -> Iterator[Section]:
    if who.sort == "entity":
        query = "SELECT base AS tax, rate, above FROM taxes WHERE entity = $name ORDER BY entry"
        yield views.table(query, "Taxes that it levies", name=who.name)
