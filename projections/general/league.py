"""The league: who does best over all the games' results, and the results behind each player's points."""

from ledger.base.answers import Answer
from ledger.base.forms import Access, Heading, argument, form
from projections.database.views import Facts, Views, grouped
from projections.general.seasons import SeasonalReport

_POINTS = "A win earns 3 league points. A draw earns 1, and so does solving a contest's level."


@form("league", example="league", access=Access.SCREENS, heading=Heading.STANDING)
class League(SeasonalReport):
    """Rank the players over all puzzle contests and battles."""

    player: str | None = argument(
        "Also list this player's results.", default=None, suggests=("player",), rest=True
    )

    def answer(self, views: Views) -> Answer:
        season = self._season(views)
        span = (
            {"since": season.since, "until": season.until}
            if season
            else {"since": "", "until": "~"}
        )
        table = views.table(
            "SELECT rank, player, points, played, won, drawn, solved, lost FROM base.league($since, $until)",
            f"League, season {season.season}" if season else "League",
            "No contest or battle between two players is over yet.",
            **span,
        )
        if self.player is None:
            return Answer([table, _POINTS])
        player = views.player(self.player).name
        results = views.table(
            """SELECT day, game, name, result, points, ended_in FROM league_results
               SEMI JOIN base.statements ON entry = ended_in AND place > $since AND place < $until
               WHERE player = $player ORDER BY ended_in""",
            f"{player}'s results",
            f"{player} has no results yet.",
            player=player,
            **span,
        )
        return Answer([table, results, _POINTS])


def league(views: Views) -> Facts:
    return {
        "league": views.rows("FROM league"),
        "results": grouped(views.rows("FROM league_results ORDER BY ended_in"), "player"),
    }
