"""The settlement slip. What is recorded between days belongs to the day, but was never settled."""

from decimal import Decimal
from functools import partial
from typing import NamedTuple

from ledger.base.wording import amount
from ledger.log.places import just_after
from ledger.log.postings import GOODS, MONEY, PENALTY, Posting, handovers, hundredths
from ledger.state.fold import state_as_of
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.debt import MISSED, collateral_of, open_loans
from ledger.universe.people import standings
from projections.database.views import Facts, Rows, Views, grouped
from projections.general.corrections import changes_before


class SlipStanding(NamedTuple):
    rank: int | None
    player: str
    score: Decimal | None
    points: Decimal
    days_played: int
    penalty: Decimal


class Forfeit(NamedTuple):
    """Collateral that a lender may seize."""

    loan: str
    debtor: str
    lender: str
    things: list[str]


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
    standing, forfeits = _as_at(views, settled.place)
    until = {"day": settled.day, "place": settled.place}
    return {
        "settled": settled,
        "changed_by": changes_before(views, settled.settled_in, settled.place),
        "standings": standing,
        "forfeits": forfeits,
        "in_goods": views.rows(
            """SELECT p.* FROM loan_payments p JOIN entries e USING (entry)
               WHERE p.day = $day AND e.place <= $place AND goods IS NOT NULL ORDER BY e.place""",
            **until,
        ),
        "dividends": grouped(
            views.rows(
                """SELECT d.* FROM dividends d JOIN entries e USING (entry)
                   WHERE d.day = $day AND e.place <= $place ORDER BY e.place, shares DESC, holder""",
                **until,
            ),
            "entry",
        ),
        "borrowed": views.rows(
            """SELECT borrower, lender, list(spoken ORDER BY lower(item)) AS goods
               FROM base.borrowed_at($place) GROUP BY ALL ORDER BY ALL""",
            place=settled.place,
        ),
        "converted": {it.player: it for it in converted},
        "collected": views.rows(
            "FROM loan_payments WHERE entry = $entry ORDER BY length(loan), loan",
            entry=settled.settled_in,
        ),
        "netted": _netted(views, settled.settled_in),
        "balances": _balances(views, settled.day, settled.place),
    }


def _netted(views: Views, entry: int) -> list[tuple[str, str, str]] | None:
    """Give who hands whom what, in all. With only loans to collect, their own payments say that."""
    moves = views.rows(
        """SELECT type, n.name AS holder, item_name, item_sort, (amount * 100)::BIGINT AS hundredths
           FROM base.goods JOIN base.names n ON n.id = subject WHERE entry = $entry ORDER BY base.goods.n""",
        entry=entry,
    )
    if all(it.type == "loan_repaid" for it in moves):
        return None
    counted = {it.item_name for it in moves if it.item_sort in (MONEY, "kind", "share")}
    netted = handovers(Posting(GOODS, it.holder, it.item_name, it.hundredths) for it in moves)
    return sorted(
        (giver, receiver, f"{amount(count)} {item}" if item in counted or count > 100 else item)
        for giver, receiver, item, count in netted
    )


def _as_at(views: Views, place: str) -> tuple[list[SlipStanding], list[Forfeit]]:
    """Give the standings and what could be seized at a place in play, under their present names."""
    store, known_at = views.store, views.seal().entry

    def read(state: State) -> tuple[list[SlipStanding], list[Forfeit]]:
        return _standings(state), [
            Forfeit(it.id, it.debtor, it.lender, [*things])
            for it in open_loans(state)
            if it.id in state[MISSED] and (things := collateral_of(state, it))
        ]

    ranked, forfeits = store.read(
        lambda it, _: read(state_as_of(it, store.log, known_at, just_after(place)))
    )

    def named(_: State, now: State) -> tuple[list[SlipStanding], list[Forfeit]]:
        name = partial(name_of, now)
        return [it._replace(player=name(it.player)) for it in ranked], [
            Forfeit(name(it.loan), name(it.debtor), name(it.lender), [*map(name, it.things)])
            for it in forfeits
        ]

    return views.consult(named)


def _standings(state: State) -> list[SlipStanding]:
    return [
        SlipStanding(
            it.rank,
            it.player,
            None if it.score is None else hundredths(it.rounded_score),
            hundredths(it.points),
            it.days_played,
            hundredths(-state.total(PENALTY, it.player)),
        )
        for it in standings(state)
    ]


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
