"""The record of battles and veterans."""

from typing import Any

from ledger.answers import Answer, Table
from ledger.errors import NotUnderstoodError
from ledger.forms import Access, argument, form
from ledger.wording import counted
from projections.views import ViewReport, Views


@form("battle list", example="battle list", access=Access.PLAYERS)
class ListBattles(ViewReport):
    """List the battles, and who won each."""

    def answer(self, views: Views) -> Answer:
        query = """SELECT battle, day, armies, status, winner, ended_by, turns FROM battles
                   ORDER BY day, started_in"""
        return Answer([views.table(query, empty="No battles yet.")])


@form("battle report", example="battle report Crossroads", access=Access.PLAYERS)
class BattleReport(ViewReport):
    """Tell a whole battle: who won, what became of each unit, and every hit."""

    battle: str | None = argument(
        "The battle. Default: the latest.", default=None, suggests=("battle",)
    )

    def answer(self, views: Views) -> Answer:
        it = self._battle(views)
        sides = views.table(
            """SELECT army, player, result, cost, units, lost, kills FROM battle_sides
               WHERE battle = $battle ORDER BY position""",
            "Sides",
            battle=it.battle,
        )
        units = views.table(
            """SELECT u.army, unit, points_left AS "left", points AS "of", u.kills,
                   if(destroyed, concat_ws(' by ', 'destroyed', destroyed_by) || ' in entry ' || destroyed_in,
                       'standing') AS fate
               FROM battle_units u LEFT JOIN battle_sides s USING (battle, army)
               WHERE battle = $battle ORDER BY s.position, u.position""",
            "Units",
            "No units took the field.",
            battle=it.battle,
        )
        return Answer([_headline(it), sides, units, _story(views, it.battle)])

    def _battle(self, views: Views) -> Any:
        if self.battle is not None:
            named = views.find(self.battle, "battle")
            return views.row("FROM battles WHERE battle = $name", name=named.name)
        latest = views.row("FROM battles ORDER BY day DESC, started_in DESC LIMIT 1")
        if latest is None:
            raise NotUnderstoodError("There has been no battle.", "Begin one with `battle start`.")
        return latest


@form("veteran list", example="veteran list", access=Access.PLAYERS)
class ListVeterans(ViewReport):
    """List the veterans, with their kills, skills and points to spend."""

    def answer(self, views: Views) -> Answer:
        query = """SELECT army, unit, coalesce('fell at ' || fell_at, status) AS status, battles, kills,
                       points AS to_spend, cost, skills, plunder
                   FROM veterans ORDER BY status <> 'serving', lower(army), lower(unit)"""
        return Answer([views.table(query, empty="No veterans. Make one with `veteran add`.")])


def _headline(it: Any) -> str:
    if it.status == "under way":
        return f"{it.battle} is under way, after {counted(it.turns, 'turn')}."
    result = (
        f"{it.winner} ({it.player}) won {it.battle}" if it.winner else f"{it.battle} was a draw"
    )
    if it.ended_by == "outcome":
        return f"{result}. Only its outcome was recorded, in entry {it.ended_in}."
    how = "" if it.ended_by == "draw" else f" by {it.ended_by}"
    return f"{result}{how}, after {counted(it.turns, 'turn')} (entry {it.ended_in})."


def _story(views: Views, battle: str) -> Table:
    return views.table(
        """WITH flagged AS (
               SELECT entry, ' Flagged: ' || string_agg(DISTINCT reason, '; ' ORDER BY reason) AS flagged
               FROM flags GROUP BY entry
           )
           SELECT entry, summary || coalesce(flagged, '') AS what FROM entries LEFT JOIN flagged USING (entry)
           WHERE entry IN (
               SELECT entry FROM base.events
               WHERE (data ->> 'battle') = (SELECT id FROM base.names WHERE sort = 'battle' AND name = $battle)
           ) ORDER BY place""",
        "Blow by blow",
        battle=battle,
    )
