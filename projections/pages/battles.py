"""Fights between characters and animals, and battles between armies."""

from projections.pages.rows import Facts, Rows, grouped
from projections.views import Views


def fights(views: Views) -> Rows:
    return views.rows("FROM fights ORDER BY day DESC, fight DESC")


def attacks(views: Views) -> dict[int, Rows]:
    rows = views.rows("SELECT a.* FROM attacks a JOIN entries USING (entry) ORDER BY place")
    return grouped(rows, "fight")


def armies(views: Views) -> Rows:
    return views.rows("FROM armies ORDER BY entry")


def rosters(views: Views) -> dict[str, Rows]:
    return grouped(views.rows("FROM army_units ORDER BY position"), "army")


def weapons(views: Views) -> dict[str, Rows]:
    rows = views.rows(
        """SELECT DISTINCT army, item, to_hit, damage, range FROM army_kit
           WHERE section = 'weapon' ORDER BY ALL"""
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
               ) GROUP BY ALL
           )
           FROM battle_units LEFT JOIN harm USING (battle, army, unit) ORDER BY position"""
    )
    acts = views.rows(
        """WITH acts AS (
               SELECT data ->> 'battle' AS id, entry, max((data ->> 'turn')::INTEGER) AS turn
               FROM base.events WHERE (data ->> 'battle') IS NOT NULL GROUP BY ALL
           )
           SELECT n.name AS battle, entry, e.summary, s.roll, s.hit,
               coalesce(max(a.turn) OVER (PARTITION BY id ORDER BY e.place), 0) AS turn
           FROM acts a JOIN base.names n USING (id) JOIN entries e USING (entry)
           LEFT JOIN (
               SELECT entry, any_value(roll) AS roll, any_value(hit) AS hit FROM battle_shots
               GROUP BY entry HAVING count(*) = 1
           ) s USING (entry) ORDER BY e.place"""
    )
    found = {"sides": sides, "units": units, "acts": acts}
    return {name: grouped(rows, "battle") for name, rows in found.items()}
