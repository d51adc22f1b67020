"""What the pages say that only the rules can tell: who can pass whom, and what a loan will cost."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from attrs import evolve

from commands.house_rules import RULES, house_rule
from commands.universe.loan_terms import Outlook, money_step, outlook, still_due
from commands.universe.presence import is_absent
from commands.universe.scoring import bonus_for, left_to_convert
from ledger.days import day_numbered, today
from ledger.names import name_of
from ledger.state import State
from ledger.universe.debt import Loan, open_loans
from ledger.universe.people import PLAYERS, living_characters
from ledger.universe.scoring import Standing, standings
from ledger.wording import amount, listed

_SCHEDULED_DAYS = 12


def how_to_pass(state: State, named: State) -> dict[str, str]:
    """Say, for each player who is behind, what it takes to pass whoever is next."""
    ranked = [(it, it.score) for it in standings(state) if it.score is not None]
    said = {}
    for behind, score in ranked:
        if ahead := [other for _, other in ranked if other > score]:
            rivals = listed(name_of(named, it.player) for it, its in ranked if its == min(ahead))
            money = _money_to_gain(state, behind, min(ahead) - score)
            said[name_of(named, behind.player)] = _advice(state, behind.player, money, rivals)
    return said


def _money_to_gain(state: State, behind: Standing, gap: Fraction) -> int:
    """Give the least money whose points raise a score by more than a gap."""
    age, points = state[PLAYERS][behind.player].age, gap * behind.days_played * 100
    step, least = money_step(state), int(points) + 1
    coins = range(0, least + step, step)
    return coins[bisect_left(coins, least, key=lambda it: it + bonus_for(state, it, age))]


def _advice(state: State, player: str, money: int, rivals: str) -> str:
    whole = -(-money // 100) * 100  # Nobody at the table wants to hear "22.23".
    playing = today(state).is_open and not is_absent(state, player)
    left = left_to_convert(state, player) if playing and living_characters(state, player) else 0
    if money <= left:
        return f"Convert {amount(min(whole, left))} more to pass {rivals}"
    short = f"{amount(whole)} money short of passing {rivals}"
    return f"{short}, with {amount(left)} left to convert today" if left else short


class Contract(NamedTuple):
    """An open loan's terms, and what must still be paid on it today."""

    loan: Loan
    step: int
    signed_in_play: bool
    due_today: int

    def schedule(self, opening: int) -> list[Outlook]:
        """Give the first evenings of the loan, from its balance at signing."""
        terms, skipped = self.loan.terms, 0
        if not self.signed_in_play:  # No settlement followed it on that day.
            terms, skipped = evolve(terms, grace_days=max(terms.grace_days, 1)), 1
        days = _SCHEDULED_DAYS + skipped
        return list(outlook(terms, self.step, self.loan.signed_day, opening, days))[skipped:]


def contracts(state: State) -> dict[str, Contract]:
    is_open, step = today(state).is_open, money_step(state)
    return {
        name_of(state, loan.id): Contract(
            loan, step, _signed_in_play(state, loan), still_due(state, loan) if is_open else 0
        )
        for loan in open_loans(state)
    }


def _signed_in_play(state: State, loan: Loan) -> bool:
    day = day_numbered(state, loan.signed_day)
    return day is not None and (day.is_open or loan.signed_place < (day.settled or ""))


def house_rules(state: State) -> Iterator[tuple[str, str, str, bool]]:
    """Give each rule's name, meaning and value, and whether the value is not the default."""
    for key, rule in RULES.items():
        value = house_rule(state, key)
        yield key, rule.meaning, value, value != rule.default
