"""Loans: how they stand, how they grew, and what the last settlement did about them."""

from projections.pages.leaderboard import conversions_on, standings_on
from projections.pages.rows import Facts, Rows
from projections.views import Views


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


def settlement(views: Views) -> Facts | None:
    """Give the slip of the last day that was settled, if any was."""
    settled = views.row("FROM days WHERE settled_in IS NOT NULL ORDER BY day DESC LIMIT 1")
    if settled is None:
        return None
    return {
        "settled": settled,
        "standings": standings_on(views, settled.day),
        "converted": conversions_on(views, settled.day),
        "collected": views.rows(
            "FROM loan_payments WHERE entry = $entry ORDER BY length(loan), loan",
            entry=settled.settled_in,
        ),
        "balances": views.rows(
            """SELECT d.loan, d.debtor, d.lender, sum(p.amount) AS owed,
                   sum(if(p.day = $day AND p.item = 'interest', p.amount, 0)) AS interest,
                   sum(if(p.day = $day AND p.item = 'fees', p.amount, 0)) AS fee,
                   -sum(if(p.day = $day AND p.item = 'paid', p.amount, 0)) AS paid
               FROM postings p JOIN debt_balances d ON d.loan = p.subject
               WHERE p.book = 'debt' AND p.place <= (SELECT place FROM entries WHERE entry = $entry)
               GROUP BY d.loan, d.debtor, d.lender, d.signed_in
               HAVING owed > 0 OR max(p.day) = $day ORDER BY d.signed_in""",
            day=settled.day,
            entry=settled.settled_in,
        ),
    }
