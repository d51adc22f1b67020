"""The settlement slip. What is recorded between days belongs to the day, but was never settled."""

from decimal import Decimal
from typing import NamedTuple

from ledger.names import name_of
from ledger.postings import PENALTY, hundredths
from ledger.replay import state_as_of
from ledger.state import State
from ledger.universe.scoring import standings
from projections.pages.restatements import changes_before
from projections.pages.rows import Facts, Rows
from projections.views import Views


class Standing(NamedTuple):
    rank: int | None
    player: str
    score: Decimal | None
    points: Decimal
    days_played: int
    penalty: Decimal


def slip(views: Views) -> Facts | None:
    """Give the slip of the last day that was settled, if any was."""
    settled = views.row(
        """SELECT d.*, e.place FROM days d JOIN entries e ON e.entry = d.settled_in
           ORDER BY d.day DESC LIMIT 1"""
    )
    if settled is None:
        return None
    converted = views.rows(
        """SELECT player, sum(money) AS money, sum(bonus) AS bonus
           FROM conversions c JOIN entries e USING (entry)
           WHERE c.day = $day AND e.place <= $place GROUP BY player""",
        day=settled.day,
        place=settled.place,
    )
    return {
        "settled": settled,
        "changed_by": changes_before(views, settled.settled_in, settled.place),
        "standings": _standings(views, settled.place),
        "converted": {it.player: it for it in converted},
        "collected": views.rows(
            "FROM loan_payments WHERE entry = $entry ORDER BY length(loan), loan",
            entry=settled.settled_in,
        ),
        "balances": _balances(views, settled.day, settled.place),
    }


def _standings(views: Views, place: str) -> list[Standing]:
    """Rank the players as they stood at a place in play, under their present names."""
    store, known_at = views.store, views.seal().entry

    def figures(state: State) -> list[Standing]:
        return [
            Standing(
                it.rank,
                it.player,
                None if it.score is None else hundredths(it.rounded_score),
                hundredths(it.points),
                it.days_played,
                hundredths(-state.total(PENALTY, it.player)),
            )
            for it in standings(state)
        ]

    by_id = store.read(lambda it, _: figures(state_as_of(it, store.log, known_at, place)))
    return views.consult(
        lambda _, named: [it._replace(player=name_of(named, it.player)) for it in by_id]
    )


def _balances(views: Views, day: int, place: str) -> Rows:
    """Give each loan's sum for the day, between those who were its parties then."""
    return views.rows(
        """WITH parties AS (
               SELECT data ->> 'loan' AS id, min(entry) AS signed_in,
                   arg_max(data ->> 'debtor', place) AS debtor,
                   arg_max(data ->> 'lender', place) AS lender
               FROM base.events
               WHERE type IN ('loan_signed', 'loan_passed_on') AND place <= $place GROUP BY 1
           ), sums AS (
               SELECT subject AS id, sum(amount) AS owed,
                   sum(if(day < $day, amount, 0)) AS brought_forward,
                   sum(if(day = $day AND item = 'principal', amount, 0)) AS principal,
                   sum(if(day = $day AND item = 'interest', amount, 0)) AS interest,
                   sum(if(day = $day AND item = 'fees', amount, 0)) AS fees,
                   -sum(if(day = $day AND item = 'paid', amount, 0)) AS paid,
                   -sum(if(day = $day AND item = 'forgiven', amount, 0)) AS forgiven
               FROM base.postings WHERE book = 'debt' AND place <= $place GROUP BY subject
               HAVING owed > 0 OR brought_forward > 0 OR principal > 0
           )
           SELECT n.name AS loan, d.name AS debtor, l.name AS lender, sums.* EXCLUDE (id)
           FROM parties p JOIN sums USING (id) JOIN base.names n USING (id)
           JOIN base.names d ON d.id = p.debtor JOIN base.names l ON l.id = p.lender
           ORDER BY signed_in""",
        day=day,
        place=place,
    )
