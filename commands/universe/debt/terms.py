"""The arithmetic of debt: interest, the daily minimum and the late fee."""

from collections.abc import Iterator
from typing import NamedTuple

from commands.engine.house_rules import HouseRule, house_number, house_rule, of_chapter, percentage
from commands.universe.common.presence import is_absent
from ledger.base.errors import Breach
from ledger.base.limits import MAX_AMOUNT
from ledger.general.days import today
from ledger.general.people import is_dead
from ledger.log.postings import DEBT, INTEREST, Id, Posting
from ledger.state.records import State
from ledger.universe.debt import InterestCharged, Loan, Terms, activity_today, open_loans, owed

CEILING = MAX_AMOUNT * 100
_WHOLE = 100 * 100  # A rate of 100 %.
_RULES = {
    "loan_interest": HouseRule(
        "10", "Percent of the principal added each day", read=percentage(), asked=5
    ),
    "loan_minimum": HouseRule(
        "1", "Percent of the principal due each day", read=percentage(100), asked=6
    ),
    "loan_late_fee": HouseRule(
        "5", "Percent of the principal added for a missed day", read=percentage(), asked=7
    ),
    "collect": HouseRule(
        "automatic",
        "Settlement takes what is due, or debtors must repay by hand",
        ("manual",),
        worded=("Settlement takes it", "Debtors pay it themselves"),
    ),
    "absent_debtors": HouseRule(
        "pause",
        "An absent player's loans pause, or keep growing",
        ("accrue",),
        worded=("They pause", "They keep growing"),
    ),
}
RULES = of_chapter("debt", _RULES)


def share(base: int, rate: int, step: int) -> int:
    """Give a percentage of an amount, rounded half up to the smallest coin."""
    return (2 * base * rate + _WHOLE * step) // (2 * _WHOLE * step) * step


def charge(base: int, rate: int, step: int, balance: int) -> int:
    """Give interest or a fee, short of what would take a balance past the ceiling."""
    return max(min(share(base, rate, step), CEILING - balance), 0)


def minimum(terms: Terms, step: int, *, day: int, signed_day: int, balance: int) -> int:
    """Give what is due on a day, before that day's payments. "At least" rounds up."""
    if terms.due_day is not None and day >= terms.due_day:
        return balance
    if day < signed_day + terms.grace_days:
        return 0
    return min(-(-terms.principal * terms.minimum // (_WHOLE * step)) * step, balance)


def money_step(state: State) -> int:
    return house_number(state, "money_step")


def in_coins(state: State, money: int) -> int:
    """Give as much of some money as can be handed over in the campaign's coins."""
    return max(money - money % money_step(state), 0)


def is_paused(state: State, loan: Loan) -> bool:
    """Say whether a loan stands still today: no interest, no minimum and no fee."""
    away = is_absent(state, loan.debtor) and house_rule(state, "absent_debtors") == "pause"
    return away or is_dead(state, loan.debtor)


def still_due(state: State, loan: Loan) -> int:
    """Give what must yet be paid today to avoid the late fee."""
    if is_paused(state, loan):
        return 0
    paid, day = activity_today(state, loan).paid, today(state).number
    balance = owed(state, loan.id) + paid
    due = minimum(
        loan.terms, money_step(state), day=day, signed_day=loan.signed_day, balance=balance
    )
    return max(due - paid, 0)


def due_on_loans(state: State, debtor: Id) -> int:
    return sum(still_due(state, loan) for loan in open_loans(state) if loan.debtor == debtor)


def interest_due(state: State) -> Iterator[InterestCharged]:
    """Charge today's interest on each running loan that has not had it yet."""
    step = money_step(state)
    for loan in open_loans(state):
        done = activity_today(state, loan)
        if done.charged or is_paused(state, loan):
            continue
        balance, terms = owed(state, loan.id), loan.terms
        base = balance + done.paid + done.forgiven if terms.compound else terms.principal
        if interest := charge(base, terms.interest, step, balance):
            postings = (Posting(DEBT, loan.id, INTEREST, interest),)
            yield InterestCharged(loan.id, base, terms.interest, postings=postings)


def at_ceiling(name: str, balance: int) -> Iterator[Breach]:
    if balance >= CEILING:
        yield Breach(
            "loan-at-ceiling",
            f"{name} has reached {MAX_AMOUNT:,} and stops growing.",
            "Debt, no amount passes a million million.",
            "Forgive some of it",
            refuses=False,
        )


class Outlook(NamedTuple):
    """One evening in a loan's future."""

    day: int
    minimum: int
    paying_minimums: int
    paying_nothing: int


def outlook(terms: Terms, step: int, signed_day: int, balance: int, days: int) -> Iterator[Outlook]:
    """Give what would be owed after each settlement, from a balance that has today's interest."""
    paying = idle = balance
    for day in range(signed_day, signed_day + days):
        if day > signed_day:
            paying, idle = (_with_interest(terms, step, each) for each in (paying, idle))
        due = minimum(terms, step, day=day, signed_day=signed_day, balance=paying)
        paying -= due
        if minimum(terms, step, day=day, signed_day=signed_day, balance=idle):
            idle += charge(terms.principal, terms.late_fee, step, idle)
        yield Outlook(day, due, paying, idle)


def _with_interest(terms: Terms, step: int, balance: int) -> int:
    base = balance if terms.compound else terms.principal
    return balance and balance + charge(base, terms.interest, step, balance)
