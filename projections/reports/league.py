"""The league: who does best over all contests and battles."""

from ledger.answers import Answer
from ledger.forms import Access, argument, form
from projections.views import ViewReport, Views

_POINTS = "A win earns 3 league points. A draw earns 1, and so does solving a contest's level."


@form("league", example="league", access=Access.SCREENS)
class League(ViewReport):
    """Rank the players over all puzzle contests and battles."""

    player: str | None = argument(
        "Also list this player's results.", default=None, suggests=("player",), rest=True
    )

    def answer(self, views: Views) -> Answer:
        table = views.table(
            "SELECT rank, player, points, played, won, drawn, solved, lost FROM league",
            "League",
            "No contest or battle between two players is over yet.",
        )
        if self.player is None:
            return Answer([table, _POINTS])
        player = views.player(self.player).name
        results = views.table(
            "SELECT day, game, name, result, points, ended_in FROM league_results WHERE player = $player",
            f"{player}'s results",
            f"{player} has no results yet.",
            player=player,
        )
        return Answer([table, results, _POINTS])
