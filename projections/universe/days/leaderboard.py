"""The front page: who leads, who has earned an award, and what happened on the day.

All the children see it, so nothing here tells of a debt.
"""

from projections.database.views import Facts, Rows, Views

# Awards are for those who still play.
# Far quicker than character_sheets, which also adds up all that each has.
_CHARACTERS = """SELECT own.name, p.name AS player FROM base.characters c
                 JOIN base.names own USING (id) JOIN base.names p ON p.id = c.player"""
_PLAYING = "player IN (SELECT name FROM players WHERE retired_in IS NULL)"


def leaderboard(views: Views, day: int) -> Facts:
    return {
        "scores": views.rows(
            """SELECT day, player AS name, score AS value FROM score_per_day
               WHERE score IS NOT NULL QUALIFY season = max(season) OVER () ORDER BY day, rank, player"""
        ),
        "miners": _top_miners(views),
        "builders": _top_builders(views),
        "debt_free": _debt_free(views),
        **_recap(views, day),
    }


def standings_on(views: Views, day: int) -> Rows:
    """Give the standing of every player who had not retired, and how far it has moved since the day before."""
    return views.rows(
        """WITH scores AS (
               SELECT * REPLACE (-penalty AS penalty), name AS player FROM base.scores JOIN base.names USING (id)
               WHERE NOT left_out
           )
           SELECT p.name AS player, now.rank, now.score, now.points, now.days_played, now.penalty,
               before.rank - now.rank AS climbed, now.score - before.score AS gained
           FROM players p
           LEFT JOIN scores now ON now.player = p.name AND now.day = $day
           LEFT JOIN scores before ON before.player = p.name AND before.day = $day - 1 AND before.season = now.season
           WHERE p.joined_day <= $day AND p.name NOT IN (
               SELECT name FROM base.retirements JOIN base.names USING (id)
               WHERE since <= $day AND coalesce($day < until, true)
           ) ORDER BY now.rank NULLS LAST, p.name""",
        day=day,
    )


def _conversions_on(views: Views, day: int) -> Rows:
    return views.rows(
        """SELECT player, sum(money) AS money, sum(points) AS points,
               list(entry ORDER BY entry) AS entries
           FROM conversions WHERE day = $day GROUP BY player ORDER BY points DESC, player""",
        day=day,
    )


def _top_miners(views: Views) -> Rows:
    return views.rows(
        f"""SELECT c.player, sum(if(item = 'money', quantity, 0)) AS money,
               sum(if(item = 'money', 0, quantity))::BIGINT AS pieces,
               list(DISTINCT entry ORDER BY entry) AS entries
           FROM mining m JOIN ({_CHARACTERS}) c ON c.name = m.character WHERE {_PLAYING} GROUP BY c.player
           QUALIFY rank() OVER (ORDER BY sum(quantity) DESC) = 1 ORDER BY c.player"""
    )


def _top_builders(views: Views) -> Rows:
    return views.rows(
        f"""SELECT c.player, sum(m.pieces)::BIGINT AS pieces, list(entry ORDER BY entry) AS entries,
               count(*) FILTER (action IN ('built', 'manufactured')) AS things
           FROM manufactures m JOIN ({_CHARACTERS}) c ON c.name = m.maker
           WHERE action <> 'dismantled' AND {_PLAYING} GROUP BY c.player HAVING things > 0
           QUALIFY rank() OVER (ORDER BY sum(m.pieces) DESC, things DESC) = 1 ORDER BY c.player"""
    )


def _debt_free(views: Views) -> Rows:
    return views.rows(
        f"""SELECT DISTINCT player FROM attendance WHERE present AND {_PLAYING} AND player NOT IN (
               SELECT player FROM ({_CHARACTERS}) WHERE name IN (
                   SELECT debtor FROM debt_balances WHERE status = 'open' UNION SELECT borrower FROM borrowed_goods
                   UNION SELECT name FROM base.balances JOIN base.names ON id = subject WHERE book = 'bills'
               )
           ) ORDER BY player"""
    )


def _recap(views: Views, day: int) -> Facts:
    """Tell the day from its events, since a summary or a note might speak of a loan."""
    return {
        "converted": _conversions_on(views, day),
        "absent": views.rows(
            f"SELECT player FROM attendance WHERE day = $day AND NOT present AND {_PLAYING} ORDER BY player",
            day=day,
        ),
        "mined": views.row(
            """SELECT sum(if(item = 'money', quantity, 0)) AS money,
                   sum(if(item = 'money', 0, quantity))::BIGINT AS pieces,
                   list(DISTINCT entry ORDER BY entry) AS entries
               FROM mining WHERE day = $day HAVING count(*) > 0""",
            day=day,
        ),
        "made": views.rows(
            """SELECT entry, maker, action, thing FROM manufactures
               WHERE day = $day AND action IN ('built', 'manufactured') ORDER BY entry""",
            day=day,
        ),
        "deals": views.row(
            """SELECT list(DISTINCT entry ORDER BY entry) AS entries FROM trades
               WHERE day = $day HAVING count(*) > 0""",
            day=day,
        ),
        "dividends": views.rows(
            """SELECT entry, entity, sum(amount) AS amount FROM dividends
               WHERE day = $day GROUP BY ALL ORDER BY entry""",
            day=day,
        ),
        "born": views.rows(
            "SELECT name, player FROM character_sheets WHERE made_day = $day ORDER BY name", day=day
        ),
    }
