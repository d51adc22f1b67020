"""What the dead leave waiting for the gamemaster: estates with no heir, and vacant entities."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from ledger.wording import listed, number
from projections.reports.claims import borrowed, pledges
from projections.views import Views

_ESTATES = """
    SELECT c.id, n.name, player.name AS player, c.died_day,
        (SELECT sum(amount) FROM base.balances WHERE book = 'goods' AND subject = c.id AND item = 'money') AS money,
        (SELECT sum(amount) FROM base.balances
         WHERE book = 'goods' AND subject = c.id AND item <> 'money' AND amount > 0) AS goods
    FROM base.characters c JOIN base.names n USING (id) JOIN base.names player ON player.id = c.player
    WHERE NOT c.alive AND $whose IN ('', c.id, c.player) ORDER BY c.died_in, n.name
"""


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
