"""How each player and character stands: score, retirement, belongings, and what the dead leave waiting."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from ledger.base.wording import listed, number
from ledger.log.postings import Id
from projections.database.views import Facts, Rows, Views, grouped
from projections.universe.debt.claims import borrowed, pledges

_ESTATES = """
    SELECT c.id, n.name, player.name AS player, c.died_day,
        (SELECT sum(amount) FROM base.balances WHERE book = 'goods' AND subject = c.id AND item = 'money') AS money,
        (SELECT sum(amount) FROM base.balances
         WHERE book = 'goods' AND subject = c.id AND item <> 'money' AND amount > 0) AS goods
    FROM base.characters c JOIN base.names n USING (id) JOIN base.names player ON player.id = c.player
    WHERE NOT c.alive AND $whose IN ('', c.id, c.player) ORDER BY c.died_in, n.name
"""


def latest_score(views: Views, player: Id) -> Any:
    """Give a player's score on the newest day, or None. One who is `left_out` of it has no rank."""
    return views.row(
        """SELECT * REPLACE (-penalty AS penalty) FROM base.scores
           WHERE id = $id QUALIFY day = max(day) OVER () AND score IS NOT NULL""",
        id=player,
    )


def retirements(views: Views, player: Id | None = None, *, past: bool = False) -> Iterator[str]:
    """Say when a player retired, or when each did. Those who came back count only with `past`."""
    for it in views.rows(
        """SELECT r.*, n.name FROM base.retirements r JOIN base.names n USING (id)
           WHERE id = coalesce($id, id) AND ($past OR back_in IS NULL) ORDER BY since, name""",
        id=player,
        past=past,
    ):
        back = f", and came back on day {it.back_day} (entry {it.back_in})" if it.back_in else ""
        yield f"{it.name} retired on day {it.day} (entry {it.entry}){back}."


def estates(views: Views, whose: str = "") -> Iterator[str]:
    """Describe each estate that holds or owes anything: all, or a character's or player's by id."""
    dead = views.rows(_ESTATES, whose=whose)
    query = "FROM debt_balances WHERE status = 'open' ORDER BY signed_in"
    loans = views.rows(query) if dead else []
    lent = borrowed(views) if dead else []
    pledged = pledges(views, "holds") if dead else []
    for it in dead:
        unreturned = [goods for goods in lent if goods.borrower_id == it.id]
        awaited = [goods for goods in lent if goods.lender_id == it.id]
        debts = [loan for loan in loans if loan.debtor == it.name]
        has = [
            *([f"{number(it.money)} money"] if (it.money or 0) > 0 else []),
            *([f"{number(it.goods)} other item{'s' * (it.goods != 1)}"] if it.goods else []),
        ]
        affairs = [
            *([f"holds {listed(has)}"] if has else []),
            *(f"owes {loan.lender} {number(loan.balance)} on {loan.loan}" for loan in debts),
            *(
                f"is owed {number(loan.balance)} by {loan.debtor} on {loan.loan}"
                for loan in loans
                if loan.lender == it.name
            ),
            *(f"has pledged {p.spoken} for {p.loan}" for p in pledged if p.debtor_id == it.id),
            *(f"must give {who} back {goods}" for who, goods in _by(unreturned, "lender")),
            *(f"has lent {who} {goods}" for who, goods in _by(awaited, "borrower")),
        ]
        if affairs:
            write_off = f", or `forgive {debts[0].loan}` writes a debt off" if debts else ""
            if unreturned:
                parties = " ".join(map(views.to_type, (unreturned[0].lender_id, it.id)))
                write_off += f", or `waive {parties}` writes borrowed goods off"
            yield (
                f"The estate of {it.name} ({it.player}'s, perished on day {it.died_day}) "
                f"{'; '.join(affairs)}. `inherit {views.to_type(it.id)} HEIR` passes it on{write_off}."
            )


def _by(lent: list[Any], party: str) -> Iterator[tuple[str, str]]:
    for who, goods in groupby(lent, attrgetter(party)):
        yield who, listed(it.spoken for it in goods)


def vacant_entities(views: Views) -> Iterator[str]:
    query = "SELECT id, name FROM base.executives JOIN base.names USING (id) WHERE vacant AND until = '~'"
    for it in views.rows(f"{query} ORDER BY name"):
        yield (
            f"{it.name} is vacant, and cannot act until "
            f"`entity appoint {views.to_type(it.id)} --executive WHO`."
        )


def players(views: Views) -> Rows:
    """Give the players in order of joining, so that a newcomer changes nobody's colour."""
    return views.rows(
        "SELECT name FROM base.players JOIN base.names USING (id) ORDER BY joined_place"
    )


def retired(views: Views) -> dict[str, int]:
    """Give the entry in which each player retired, of those who have not come back."""
    return dict(
        views.table(
            "SELECT name, retired_in FROM players WHERE retired_in IS NOT NULL ORDER BY 2"
        ).rows
    )


def characters(views: Views) -> Rows:
    return views.rows("FROM character_sheets ORDER BY alive DESC, lower(player), made_day, name")


def owned(views: Views) -> dict[str, Rows]:
    """Give what each character and entity owns, but for money."""
    return _goods(views, of_players=False)


def kept(views: Views) -> dict[str, Rows]:
    """Give each player's animals and plants."""
    return _goods(views, of_players=True)


def _goods(views: Views, *, of_players: bool) -> dict[str, Rows]:
    # Players have a set of names of their own, so they cannot share a table with the rest.
    rows = views.rows(
        """FROM base.holdings WHERE (owner_kind = 'player') = $of_players
           ORDER BY item_kind = 'kind', item_kind, lower(item)""",
        of_players=of_players,
    )
    return grouped(rows, "owner")


def gear(views: Views) -> dict[str, Rows]:
    return grouped(views.rows("FROM equipment ORDER BY lower(item)"), "character")


def deaths(views: Views) -> Rows:
    return views.rows("FROM deaths ORDER BY day DESC, entry DESC, name")


def holdings(views: Views) -> Facts:
    """Give the entities, who controls and who holds them, the named things, and the mines."""
    return {
        "entities": views.rows(
            """SELECT e.*, c.day AS closed_day FROM entities e LEFT JOIN entries c ON c.entry = e.closed_in
               ORDER BY closed_in IS NOT NULL, lower(name)"""
        ),
        "shareholders": grouped(
            views.rows(
                """SELECT s.*, share.name AS share FROM shareholders s
                   JOIN base.names n ON n.name = s.entity AND n.sort = 'entity'
                   JOIN base.names share ON share.id = n.id || ':share' ORDER BY shares DESC, holder"""
            ),
            "entity",
        ),
        "control": grouped(views.rows("FROM entity_control ORDER BY player"), "entity"),
        "things": views.rows(
            """SELECT t.*, h.claims FROM things t
               LEFT JOIN base.holdings h ON h.item = t.name AND h.owner = t.owner AND h.item_kind = t.kind
               WHERE t.owner IS NOT NULL ORDER BY kind, lower(name)"""
        ),
        "mines": views.rows("FROM mine_stock ORDER BY lower(planet), lower(item)"),
    }
