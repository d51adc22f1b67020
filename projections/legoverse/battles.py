"""The record of armies, battles and veterans, for reports and pages."""

from typing import Any

from ledger.base.answers import Answer, Table
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Access, argument, form
from ledger.base.wording import counted
from projections.database.views import Facts, Rows, ViewReport, Views, grouped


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
            """WITH killers AS (
                   SELECT f.id, if(count(*) OVER w > 1, a.name || '/', '') || n.name AS killer
                   FROM base.fighters f JOIN base.names n USING (id) JOIN base.names a ON a.id = f.army
                   JOIN base.names b ON b.id = f.battle WHERE b.name = $battle WINDOW w AS (PARTITION BY lower(n.name))
               )
               SELECT a.name AS army, n.name AS unit, points_left AS "left", points AS "of", f.kills,
                   if(destroyed, concat_ws(' by ', 'destroyed', killer) || ' in entry ' || destroyed_in,
                       'standing') AS fate, concat_ws(', ', if(veteran, 'veteran', NULL), skills) AS honours
               FROM base.fighters f JOIN base.names n USING (id) JOIN base.names b ON b.id = f.battle
               LEFT JOIN base.names a ON a.id = f.army LEFT JOIN killers k ON k.id = f.destroyed_by
               LEFT JOIN base.sides s ON s.battle = f.battle AND s.army = f.army
               WHERE b.name = $battle ORDER BY s.position, string_split(f.id, ':')::INTEGER[]""",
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


def armies(views: Views) -> Rows:
    return views.rows(
        """WITH results AS (
               SELECT army, list(ended_in ORDER BY ended_in) FILTER (result = 'won') AS won_in,
                   list(ended_in ORDER BY ended_in) FILTER (result = 'drew') AS drawn_in,
                   list(coalesce(ended_in, started_in) ORDER BY started_in) FILTER (result = 'lost') AS lost_in
               FROM battle_sides JOIN battles USING (battle) GROUP BY army
           )
           FROM armies LEFT JOIN results USING (army) ORDER BY entry"""
    )


def rosters(views: Views) -> dict[str, Rows]:
    return grouped(views.rows("FROM army_units ORDER BY position"), "army")


def weapons(views: Views) -> dict[str, Rows]:
    rows = views.rows(
        """SELECT DISTINCT army, item, to_hit, damage, range FROM army_kit
           WHERE section = 'weapon' ORDER BY ALL"""
    )
    return grouped(rows, "army")


def other_kit(views: Views) -> dict[str, Rows]:
    rows = views.rows(
        """SELECT DISTINCT army, section, item, hp, move, aim FROM army_kit
           WHERE section NOT IN ('man', 'weapon') ORDER BY ALL"""
    )
    return grouped(rows, "army")


def battles(views: Views) -> Rows:
    return views.rows(
        """SELECT b.*, coalesce(e.day, b.day) AS last_day
           FROM battles b LEFT JOIN entries e ON e.entry = b.ended_in ORDER BY started_in DESC"""
    )


def battlefields(views: Views) -> Facts:
    """Give the sides, units and acts of each battle, by the battle's name."""
    sides = views.rows("FROM battle_sides ORDER BY position")
    units = views.rows(
        """WITH harm AS (
               SELECT battle, army, unit, list(DISTINCT entry ORDER BY entry) AS hurt_in FROM (
                   SELECT battle, target_army AS army, target AS unit, entry FROM battle_shots WHERE hit
                   UNION SELECT battle, target_army, target, entry FROM battle_collisions WHERE dealt > 0
                   UNION SELECT battle, army, vehicle, entry FROM battle_collisions WHERE taken > 0
                   UNION SELECT battle, army, unit, entry FROM battle_adjustments
               ) GROUP BY ALL
           ), kills AS (
               SELECT battle.name AS battle, army.name AS army, unit.name AS unit,
                   list(DISTINCT p.entry ORDER BY p.entry) AS killed_in
               FROM base.postings p JOIN base.fighters f ON f.id = p.subject AND f.battle = p.item
               JOIN base.names battle ON battle.id = f.battle JOIN base.names army ON army.id = f.army
               JOIN base.names unit ON unit.id = f.id WHERE p.book = 'kills' GROUP BY ALL
           )
           SELECT u.*, hurt_in, killed_in FROM battle_units u LEFT JOIN kills USING (battle, army, unit)
           LEFT JOIN harm h ON h.battle = u.battle AND h.unit = u.unit AND h.army IS NOT DISTINCT FROM u.army
           ORDER BY position"""
    )
    acts = views.rows(
        """WITH acts AS (
               SELECT data ->> 'battle' AS id, entry, max((data ->> 'turn')::INTEGER) AS turn
               FROM base.events WHERE (data ->> 'battle') IS NOT NULL GROUP BY ALL
               UNION SELECT data ->> 'battle', entry, NULL FROM event_log
               WHERE entry IN (SELECT entry FROM base.statements WHERE voided)
           )
           SELECT n.name AS battle, entry, coalesce(s.dice, []) AS dice,
               coalesce(max(a.turn) OVER (PARTITION BY id ORDER BY e.place), 0) AS turn
           FROM acts a JOIN base.names n USING (id) JOIN entries e USING (entry)
           LEFT JOIN (
               SELECT entry, list((roll, hit) ORDER BY shot) AS dice FROM battle_shots
               WHERE roll IS NOT NULL GROUP BY entry
           ) s USING (entry) ORDER BY e.place"""
    )
    found = {"sides": sides, "units": units, "acts": acts}
    return {name: grouped(rows, "battle") for name, rows in found.items()}
