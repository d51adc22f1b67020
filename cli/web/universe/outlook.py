"""What the pages say that only the rules can tell: who can pass whom, and what a loan will cost."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from attrs import evolve

from commands.engine.house_rules import RULES, house_count, house_number, house_rule
from commands.universe.common.notation import describe
from commands.universe.common.presence import is_absent
from commands.universe.debt.balances import goods_owed, money_owed, net
from commands.universe.debt.terms import Outlook, money_step, outlook, still_due
from commands.universe.people.score import bonus_for, left_to_convert, penalty
from ledger.base.wording import amount, counted, listed
from ledger.general.days import RETIRED, day_numbered, today
from ledger.general.people import PLAYERS, living_characters
from ledger.log.postings import PENALTY, Id
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.universe.debt import Loan, open_loans
from ledger.universe.goods import Goods
from ledger.universe.people import Standing, standings

_SCHEDULED_DAYS = 12
_NAMED = 12  # Of the players who tie for the place ahead.
_DAYS_AHEAD = 30  # Nobody plans further than this.


def how_to_pass(
    state: State, named: State, table: Sequence[Standing] = (), only: Id | None = None
) -> dict[str, str]:
    """Say, for each player, what it takes to pass whoever is next, or that there is nobody to pass."""
    table = table or standings(state)
    ranked = [it for it in table if it.rank is not None and it.player not in state[RETIRED]]
    ranks = [list(tied) for _, tied in groupby(ranked, key=lambda it: it.rank)]
    # A settled day keeps its standings, so whoever is ahead in them may have retired since.
    said = {
        name_of(named, it.player): "First of those who play on"
        for it in ranked
        if it.rank == ranked[0].rank != 1
    }
    if len(ranks) == 1 < len(ranked):
        said = {name_of(named, it.player): "All are level" for it in ranked}
    for it in (it for it in table if it.rank is None and it.score is not None):
        days = house_count(state, "ranked_after") - it.days_played
        said[name_of(named, it.player)] = f"Play {counted(days, 'more day')} to have a rank"
    for ahead, tied in pairwise(ranks):
        if not (tied := [it for it in tied if only in (None, it.player)]):
            continue
        names = [name_of(named, it.player) for it in ahead]
        if len(names) > _NAMED:
            names[_NAMED - 1 :] = [f"{len(names) - _NAMED + 1} others"]
        # Those with the same points and days take the same passing.
        rivals = list({(it.points, it.days_played): it for it in ahead}.values())
        for behind in tied:
            said[name_of(named, behind.player)] = _advice(state, behind, rivals, listed(names))
    return said


class _Plan(NamedTuple):
    """The money to convert today and on each day after, up to the day of passing."""

    today: int
    later: list[int]


def _advice(state: State, behind: Standing, rivals: list[Standing], names: str) -> str:
    has_character = bool(living_characters(state, behind.player))
    plan = _plan(state, behind if has_character else _with_a_new_character(state, behind), rivals)
    if plan is None:
        return f"{amount(rivals[0].rounded_score - behind.rounded_score)} behind {names}"
    day, later = today(state).number + len(plan.later), sum(plan.later)
    if not plan.later:
        act = f"convert {amount(plan.today)} more"
    elif not plan.today + later:
        act = f"play on day {day}" if len(plan.later) == 1 else f"keep playing until day {day}"
    elif len(plan.later) > 1 or not later:
        act = f"convert {amount(plan.today + later)} more by day {day}"
    elif plan.today:
        act = f"convert {amount(plan.today)} more today and {amount(later)} on day {day}"
    else:
        act = f"convert {amount(later)} on day {day}"
    return (
        f"{act.capitalize() if has_character else f'Make a character, then {act}'} to pass {names}"
    )


def _plan(state: State, behind: Standing, rivals: list[Standing]) -> _Plan | None:
    """Find the soonest day of passing, if all come on each day and the rivals convert nothing."""
    step, age = money_step(state), state[PLAYERS][behind.player].age
    playing = today(state).is_open and not is_absent(state, behind.player)
    left = left_to_convert(state, behind.player) // step * step if playing else 0
    cap = house_number(state, "conversion_cap") // step * step

    def by_day(money: int, days: int) -> list[int]:
        return [min(money, left), *(min(max(money - left - n * cap, 0), cap) for n in range(days))]

    def passes(money: int, days: int) -> bool:
        points = sum(it + bonus_for(state, it, age) for it in by_day(money, days))
        return _score_after(behind, days, points) > max(_score_after(it, days) for it in rivals)

    for days in range(_DAYS_AHEAD + 1):
        if passes(most := left + days * cap, days):
            wholes = range(0, most + 100, 100)  # Nobody at the table wants to hear "22.23".
            least = wholes[bisect_left(wholes, True, key=partial(passes, days=days))]
            first, *later = by_day(least, days)
            return _Plan(first, later)
    return None


def _score_after(now: Standing, days: int = 0, points: int = 0) -> Fraction:
    """Give a score after more days and points. A penalty taken after dividing stays as it is."""
    then = Fraction(now.points + points, now.days_played + days)
    return (now.score or Fraction()) + (then - Fraction(now.points, now.days_played)) / 100


def _with_a_new_character(state: State, now: Standing) -> Standing:
    for book, _, _, change in penalty(state, now.player, "", house_number(state, "character_cost")):
        if book == PENALTY:
            return evolve(now, score=_score_after(now) + Fraction(change, 100))
        return evolve(now, score=_score_after(now, points=change), points=now.points + change)
    return now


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


def on_balance(state: State, named: State) -> Iterator[tuple[str, str, str]]:
    """Give each debtor, their lender, and what is owed less what is owed the other way."""
    for owing in (money_owed(state), goods_owed(state)):
        pairs: defaultdict[tuple[Id, Id], Goods] = defaultdict(dict)
        for (debtor, lender, item), count in net(owing).most_common():
            pairs[debtor, lender][item] = count
        for (debtor, lender), goods in pairs.items():
            yield name_of(named, debtor), name_of(named, lender), describe(named, goods)


def _signed_in_play(state: State, loan: Loan) -> bool:
    day = day_numbered(state, loan.signed_day)
    return day is not None and (day.is_open or loan.signed_place < (day.settled or ""))


def house_rules(state: State) -> Iterator[tuple[str, str, str, bool]]:
    """Give each rule's name, meaning and value, and whether the value is not the default."""
    for key, rule in RULES.items():
        value = house_rule(state, key)
        yield key, rule.meaning, value, value != rule.default
