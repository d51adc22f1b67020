"""How an account grows, how sound a bank is, and what savings mean for other rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from commands.engine.clerk import Clerk
from commands.engine.command import Decision
from commands.universe.common.affairs import Debt, Part, sum_owed
from commands.universe.debt.terms import charge, money_step
from ledger.base.answers import Section, Table
from ledger.base.wording import amount
from ledger.general.days import today
from ledger.log.postings import GOODS, MONEY, SAVINGS, Id, Posting, hundredths
from ledger.state.names import Subject, name_of
from ledger.state.records import State
from ledger.universe.debt import open_loans, owed
from ledger.universe.savings import (
    BANKS,
    AccountPassedOn,
    InterestEarned,
    account_today,
    savers_at,
)


class Position(NamedTuple):
    """How a bank stands."""

    bank: str
    deposits: int
    loans: int
    cash: int

    @property
    def is_short(self) -> bool:
        return self.cash < self.deposits

    def in_words(self) -> str:
        """Say why not every saver could be paid at once."""
        why = (
            f"It has lent money out, and is owed {amount(self.loans)}."
            if self.loans
            else "It has spent their money, or has not earned the interest that it promised."
        )
        return (
            f"{self.bank} owes its savers {amount(self.deposits)}, and has {amount(self.cash)} in cash. {why} "
            "If they all ask at once, which is a run on the bank, the last must wait."
        )


def position(state: State, bank: Id) -> Position:
    return Position(
        name_of(state, bank),
        sum(savers_at(state, bank).values()),
        sum(owed(state, it.id) for it in open_loans(state) if it.lender == bank),
        state.balance(GOODS, bank, MONEY),
    )


def growth(state: State, saver: Id, bank: Id, nights: int) -> list[int]:
    """Give the balance after each of the next settlements, if it is left alone."""
    day, step, balance = today(state), money_step(state), state.balance(SAVINGS, saver, bank)
    first, balances = day.number + (not day.is_open), []
    for night in range(first, first + nights):
        lowest = account_today(state, saver, bank).lowest if night == day.number else balance
        balance += charge(lowest, state[BANKS][bank].rate_on(night), step, balance)
        balances.append(balance)
    return balances


def add_interest(state: State, clerk: Clerk) -> Decision:
    earned, day, step = [], today(state).number, money_step(state)
    for bank, terms in state[BANKS].items():
        for saver, balance in savers_at(state, bank).items():
            lowest, rate = account_today(state, saver, bank).lowest, terms.rate_on(day)
            if money := charge(lowest, rate, step, balance):
                postings = (Posting(SAVINGS, saver, bank, money),)
                earned.append(InterestEarned(saver, bank, money, lowest, rate, postings=postings))
    total = sum(it.amount for it in earned)
    return Decision(
        f"{amount(total)} interest on savings" if earned else "",
        earned,
        details=lambda after: _slip(after, earned),
    )


def _slip(state: State, earned: Sequence[InterestEarned]) -> Iterator[Section]:
    rows = [
        (
            name_of(state, it.saver),
            name_of(state, it.bank),
            f"{amount(it.rate)} % of {amount(it.lowest)}",
            hundredths(it.amount),
        )
        for it in earned
    ]
    if rows:
        yield Table(
            ("saver", "bank", "working", "interest"), rows, "Added to savings, with no coins"
        )


def deposits_between(state: State, who: Id | None) -> Iterator[Debt]:
    for bank in state[BANKS]:
        for saver, balance in savers_at(state, bank).items():
            if who in (None, saver, bank):
                sides = (bank, saver) if balance > 0 else (saver, bank)
                yield sum_owed(state, *sides, amount(abs(balance)), "in savings")


def bequests(state: State, dead: Subject, heir: Subject) -> Iterator[Part]:
    for bank, balance in state.account(SAVINGS, dead.id).items():
        _, lowest, earned = account_today(state, dead.id, bank)
        postings = [Posting(SAVINGS, dead.id, bank, -balance)]
        postings += [Posting(SAVINGS, heir.id, bank, balance)] * (heir.id != bank)
        passed = AccountPassedOn(
            dead.id, heir.id, bank, balance, lowest, earned, postings=(*postings,)
        )
        fate = ", which cancels them" * (heir.id == bank)
        yield Part([passed], f"savings of {amount(balance)} at {name_of(state, bank)}{fate}")


def meant_for_an_account(state: State, giver: Id, receiver: Id) -> Iterator[str]:
    for saver, bank, command in ((giver, receiver, "deposit"), (receiver, giver, "withdraw")):
        if state.balance(SAVINGS, saver, bank):
            yield (
                f"This does not change {name_of(state, saver)}'s savings at {name_of(state, bank)}. "
                f"If it should, `undo` this and use `{command}`."
            )
