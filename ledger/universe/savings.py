"""Banks and their savers. A balance is a sum in the savings book, whose item is the bank."""

from typing import NamedTuple

from ledger.general.days import today
from ledger.log.events import Event, Reach, event
from ledger.log.postings import SAVINGS, Id
from ledger.state.records import Register, State


class Bank(NamedTuple):
    """Rates are in hundredths of a percent."""

    rate: int
    earlier_rate: int
    named_day: int  # The rate holds from the day after.

    def rate_on(self, day: int) -> int:
        return self.rate if day > self.named_day else self.earlier_rate


class Account(NamedTuple):
    day: int
    lowest: int  # Its lowest balance on that day.
    earned: int


BANKS = Register("banks", Bank)
_ACCOUNTS = Register("accounts", Account)


def savers_at(state: State, bank: Id) -> dict[Id, int]:
    """Give the balance of each who has one."""
    balances = ((it, state.balance(SAVINGS, it, bank)) for it in state[_ACCOUNTS.of(bank)])
    return {saver: balance for saver, balance in balances if balance}


def account_today(state: State, saver: Id, bank: Id, change: int = 0) -> Account:
    """`change` is what has just been posted to it."""
    now, day = state.balance(SAVINGS, saver, bank), today(state).number
    was = state[_ACCOUNTS.of(bank)].get(saver) or Account(-1, 0, 0)
    return Account(day, min(was.lowest if was.day == day else now - change, now), was.earned)


@event("bank_rate_named")
class RateNamed(Event):
    reach = Reach.EVERYONE

    bank: Id
    rate: int

    def evolve(self, state: State) -> None:
        was, day = state[BANKS].get(self.bank), today(state).number
        state[BANKS][self.bank] = Bank(self.rate, was.rate_on(day) if was else self.rate, day)


@event("deposited")
class Deposited(Event):
    saver: Id
    bank: Id
    amount: int

    def evolve(self, state: State) -> None:
        account = account_today(state, self.saver, self.bank, self.amount)
        state[_ACCOUNTS.of(self.bank)][self.saver] = account


@event("withdrawn")
class Withdrawn(Event):
    saver: Id
    bank: Id
    amount: int

    def evolve(self, state: State) -> None:
        account = account_today(state, self.saver, self.bank, -self.amount)
        state[_ACCOUNTS.of(self.bank)][self.saver] = account


@event("interest_earned")
class InterestEarned(Event):
    saver: Id
    bank: Id
    amount: int
    lowest: int
    rate: int

    def evolve(self, state: State) -> None:
        day, lowest, earned = account_today(state, self.saver, self.bank, self.amount)
        state[_ACCOUNTS.of(self.bank)][self.saver] = Account(day, lowest, earned + self.amount)


@event("account_passed_on")
class AccountPassedOn(Event):
    """An heir took a dead saver's account. The money has stayed in the bank, and so still earns today."""

    saver: Id
    heir: Id
    bank: Id
    amount: int
    lowest: int
    earned: int

    def evolve(self, state: State) -> None:
        accounts = state[_ACCOUNTS.of(self.bank)]
        accounts[self.saver] = None
        if self.heir != self.bank:
            day, lowest, earned = account_today(state, self.heir, self.bank, self.amount)
            accounts[self.heir] = Account(day, lowest + self.lowest, earned + self.earned)
