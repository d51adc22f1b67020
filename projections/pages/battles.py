"""Armies, and the battles between them."""

from projections.pages.rows import Facts, Rows, grouped
from projections.views import Views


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
