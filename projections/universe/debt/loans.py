"""Loans: how they stand, their days, why one stood still, and what would close it."""

from collections.abc import Iterator
from itertools import groupby

from ledger.base.answers import Answer, Table
from ledger.base.forms import Access, argument, form
from ledger.base.wording import amount, listed, number
from ledger.general.campaign import HOUSE_RULES
from ledger.general.days import today
from ledger.general.people import is_dead, player_of
from ledger.log.postings import GOODS, MONEY
from ledger.state.lookup import HOLDERS, Lookup
from ledger.state.names import Subject, name_of
from ledger.state.records import State
from ledger.universe.debt import LOANS, loan_called, owed
from ledger.universe.entities import vacancy
from projections.database.views import Rows, ViewReport, Views, grouped
from projections.general.entries import agreement
from projections.universe.debt import claims
from projections.universe.debt.claims import COLLATERAL_RULE, pledges, pledges_in_words


def standstills(views: Views, loan: Subject) -> Iterator[str]:
    """Say why some days added nothing, and who has taken over from whom."""
    for it in views.rows(
        """SELECT paused, n.name AS debtor, player.name AS player, c.died_day, c.died_in,
               list(d.day ORDER BY d.day) AS days
           FROM base.loan_days d JOIN base.characters c ON c.id = d.debtor
           JOIN base.names n ON n.id = c.id JOIN base.names player ON player.id = c.player
           WHERE d.id = $id AND paused IS NOT NULL GROUP BY ALL ORDER BY days""",
        id=loan.id,
    ):
        why = (
            f"{it.player} was absent"
            if it.paused == "absent"
            else f"{it.debtor} perished on day {it.died_day} (entry {it.died_in}), "
            "and the debts of the dead stop growing"
        )
        yield f"No interest on {'days' if it.days[1:] else 'day'} {listed(it.days)}: {why}."
    for it in views.rows(
        """SELECT s.entry, s.day, heir.name AS heir, dead.name AS dead, (data ->> 'heir') = s.debtor AS is_debt
           FROM base.loan_sides s JOIN base.events e ON e.entry = s.entry AND e.type = 'inherited'
           JOIN base.names heir ON heir.id = (data ->> 'heir') JOIN base.names dead ON dead.id = (data ->> 'dead')
           WHERE s.id = $id ORDER BY since""",
        id=loan.id,
    ):
        side = "debt" if it.is_debt else "claim"
        yield f"{it.heir} inherited the {side} from {it.dead} on day {it.day} (entry {it.entry})."


def way_to_close(then: State, now: State, loan: Subject) -> str:
    """Advise only what would be recorded as things stand."""
    debtor, balance, day = then[LOANS][loan.id].debtor, owed(then, loan.id), today(then)
    name, typed, repay = name_of(now, debtor), Lookup(now).to_type, f"`repay {loan.name}`"
    if is_dead(then, debtor):
        return (
            f"{name} has perished, so it does not grow and cannot be repaid. "
            f"`inherit {typed(debtor)} HEIR` passes it on, and `forgive {loan.name}` writes it off."
        )
    closes, has = f"Paying {amount(balance)} today closes it", then.balance(GOODS, debtor, MONEY)
    if not day.is_open:
        return f"{closes}, but no day is open. It may grow when the next one does."
    if vacant := vacancy(then, debtor):
        return (
            f"{closes}, but {name_of(now, vacant)} is vacant: "
            f"`entity appoint {typed(vacant)} --executive WHO` comes first."
        )
    if (player := player_of(then, debtor)) and player in day.absent:
        return f"{closes}, but {name_of(now, player)} is absent: `day arrive {typed(player)}` comes first."
    if has >= balance:
        return f"{closes}: {repay}."
    most = has - has % 100 if then[HOUSE_RULES].get("money_step") == "1" else has
    if most <= 0:
        return f"{closes}, but {name} has nothing to pay with."
    return f"{closes}, but {name} has only {amount(has)}: `repay {loan.name} {amount(most)}` pays a part."


def loan_history(views: Views, loan: Subject) -> Table:
    return views.table(
        """WITH steps AS (
               SELECT p.*, e.data,
                   base.spoken(base.hundredths(coalesce(e.data ->> 'rate', e.data ->> '$.terms.interest')))
                   || ' % of ' ||
                   base.spoken(base.hundredths(coalesce(e.data ->> 'base', e.data ->> '$.terms.principal'))) AS working
               FROM base.postings p JOIN base.events e USING (entry, n) WHERE p.book = 'debt' AND p.subject = $id
           )
           SELECT entry, day, CASE
                   WHEN item = 'principal' THEN 'Borrowed'
                   WHEN (data ->> 'carried_in') = 'true' THEN 'Before the ledger began'
                   WHEN item = 'interest' THEN 'Interest: ' || working
                   WHEN item = 'fees' THEN 'Late fee for missing '
                       || base.spoken(base.hundredths(data ->> 'missed')) || ': ' || working
                   WHEN item = 'forgiven' THEN 'Forgiven'
                   WHEN goods IS NOT NULL THEN if(seized, 'Collateral seized: ', 'Paid with ') || goods
                   WHEN (data ->> 'collected') = 'true' THEN 'Collected at settlement'
                   ELSE 'Repaid' END AS what,
               amount AS change, sum(amount) OVER (ORDER BY place, n, item <> 'principal') AS owed
           FROM steps LEFT JOIN (SELECT entry, goods, seized FROM loan_payments WHERE goods IS NOT NULL) USING (entry)
           ORDER BY place, n, item <> 'principal'""",
        id=loan.id,
    )


def loans(views: Views) -> Rows:
    return views.rows(
        """SELECT d.*, p.opening FROM debt_balances d JOIN (
               SELECT subject AS loan, (sum(amount) * 100)::BIGINT AS opening FROM postings
               WHERE book = 'debt' AND event = 'loan_signed' GROUP BY subject
           ) p USING (loan) ORDER BY signed_in"""
    )


def owing(views: Views) -> Rows:
    """Give each debtor's debt by day. An inherited loan counts as the heir's from its start."""
    return views.rows(
        """WITH changes AS (
               SELECT d.debtor, greatest(p.day, 1) AS day, sum(p.amount) AS change
               FROM postings p JOIN debt_balances d ON d.loan = p.subject
               WHERE p.book = 'debt' GROUP BY ALL
           )
           SELECT day, debtor AS name,
               coalesce(sum(change) OVER (PARTITION BY debtor ORDER BY day), 0) AS value
           FROM (SELECT day FROM days) CROSS JOIN (SELECT DISTINCT debtor FROM changes)
           LEFT JOIN changes USING (day, debtor) ORDER BY day, debtor"""
    )


def collateral(views: Views) -> dict[str, Rows]:
    return grouped(claims.pledges(views, "true"), "loan")


def paid_in_goods(views: Views) -> dict[str, Rows]:
    return grouped(
        views.rows("FROM loan_payments WHERE goods IS NOT NULL ORDER BY day, entry"), "loan"
    )


def lendings(views: Views) -> list[Rows]:
    """Give the goods that are still out, a list for each borrower and lender."""
    pairs = groupby(claims.borrowed(views), lambda it: (it.borrower, it.lender))
    return [list(goods) for _, goods in pairs]


@form("why debt", example="why debt L1", access=Access.PLAYERS)
class WhyDebt(ViewReport):
    """Work a loan out day by day: interest, fees, payments, and what pays it off today."""

    loan: str = argument(
        "L1, L2, ..., or a debtor with one open loan.", suggests=("loan", *HOLDERS)
    )

    def answer(self, views: Views) -> Answer:
        loan = views.look_up(lambda lookup: loan_called(lookup, self.loan))
        terms = views.consult(lambda then, _: then[LOANS][loan.id].terms)
        it = views.row("FROM debt_balances WHERE loan = $name", name=loan.name)
        parts = (
            ("+", it.interest, "interest"),
            ("+", it.fees, "late fees"),
            ("-", it.paid, "paid"),
        )
        working = "".join(
            f" {sign} {number(value)} {what}"
            for sign, value, what in (*parts, ("-", it.forgiven, "forgiven"))
            if value
        )
        collateral = pledges(views, "id = $id", id=loan.id)
        owes = "owes" if it.balance >= 0 else "has overpaid"
        return Answer(
            [
                f"{it.loan}: {it.debtor} {owes} {it.lender} {number(abs(it.balance))}, on a loan of "
                f"{number(it.principal)} signed on day {it.signed_day} (entry {it.signed_in}).",
                agreement(views, it.signed_in),
                f"Rule: Debt, {terms.in_words()}",
                loan_history(views, loan),
                f"{number(it.principal)} borrowed{working} = {number(it.balance)}.",
                *standstills(views, loan),
                *pledges_in_words(collateral),
                COLLATERAL_RULE if collateral else "",
                views.consult(lambda then, now: way_to_close(then, now, loan))
                if it.status == "open"
                else "It is closed.",
            ]
        )
