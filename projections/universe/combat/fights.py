"""Fights between characters and animals. What each cost is read from its postings."""

from typing import Any

from projections.database.views import Rows, Views, grouped

# Each change that a fight made, and the figure that it left.
_TOLLS = """
    WITH steps AS (
        SELECT base.fight(data) AS fight, * FROM base.events WHERE (data ->> 'fight') IS NOT NULL
    ), bodies AS (
        SELECT *, sum(amount) OVER (PARTITION BY book, subject ORDER BY place, n) AS after
        FROM base.postings WHERE book IN ('health', 'energy', 'die')
    )
"""


def fights(views: Views) -> Rows:
    return views.rows(
        """SELECT f.*, f.ended_in IN (SELECT settled_in FROM days WHERE settled_in IS NOT NULL) AS is_cut_short
           FROM fights f ORDER BY day DESC, fight DESC"""
    )


def blows(views: Views) -> dict[tuple[int, int], Any]:
    """Give each attack by its fight and entry. `die_left` is that of an animal that it hurt."""
    rows = views.rows(
        _TOLLS
        + """SELECT a.*, b.after IS NOT NULL AS is_harmful, if(b.book = 'die', b.after, NULL) AS die_left
             FROM attacks a JOIN steps s ON s.entry = a.entry AND s.type = 'attacked'
             LEFT JOIN bodies b ON b.entry = s.entry AND b.n = s.n AND b.book <> 'energy'
             AND b.subject = (s.data ->> 'defender')"""
    )
    return {(it.fight, it.entry): it for it in rows}


def tolls(views: Views) -> dict[int, Rows]:
    """Give what each fighter lost in each fight: health, energy, die, `fired` shots and `gear`."""
    rows = views.rows(
        _TOLLS
        + """SELECT fight, who.name AS fighter, item.name AS item, -sum(amount) AS quantity,
                 if(book <> 'goods', book, if(s.type = 'fighter_left', 'gear', 'fired')) AS what,
                 list(DISTINCT entry ORDER BY entry) AS entries
             FROM steps s JOIN base.postings p USING (entry, n) JOIN base.names who ON who.id = p.subject
             LEFT JOIN base.names item ON item.id = p.item
             WHERE (book IN ('health', 'energy', 'goods') OR s.type = 'attacked' AND book = 'die') AND amount < 0
             GROUP BY fight, fighter, item.name, what ORDER BY what DESC, item.name"""
    )
    return grouped(rows, "fight")


def exits(views: Views) -> dict[int, Rows]:
    """Give each fighter's leaving or losing, with the death or the lack of energy behind it."""
    rows = views.rows(
        _TOLLS
        + """SELECT fight, s.entry, who.name AS fighter, (s.data ->> 'lost')::BOOLEAN AS lost,
                 d.data ->> 'cause' AS cause, killer.name AS killer,
                 (SELECT arg_max(after, (b.place, b.n)) FROM bodies b
                  WHERE book = 'energy' AND subject = who.id AND b.place <= s.place) = 0 AS is_spent
             FROM (FROM steps WHERE type = 'fighter_left') s
             JOIN base.names who ON who.id = (s.data ->> 'fighter')
             LEFT JOIN (FROM base.events WHERE type = 'perished') d
             ON d.entry = s.entry AND (d.data ->> 'who') = who.id
             LEFT JOIN base.names killer ON killer.id = (d.data ->> 'killer') ORDER BY s.place, s.n"""
    )
    return grouped(rows, "fight")
