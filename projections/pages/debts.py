"""Loans: how they stand, how they grew, and what secures them."""

from itertools import groupby

from projections.pages.rows import Rows, grouped
from projections.reports import claims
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
