"""The league, and the results behind each player's points."""

from projections.pages.rows import Facts, grouped
from projections.views import Views


def league(views: Views) -> Facts:
    return {
        "league": views.rows("FROM league"),
        "results": grouped(views.rows("FROM league_results ORDER BY ended_in"), "player"),
    }
