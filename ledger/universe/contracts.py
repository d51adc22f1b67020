"""Contracts: payments that repeat. One runs until its last day has been settled."""

from attrs import evolve, frozen

from ledger.log.events import Event, event
from ledger.log.places import Place
from ledger.log.postings import Id
from ledger.state.records import Register, State

WAGE, RENT, PREMIUM, ALLOWANCE = PURPOSES = ("wage", "rent", "premium", "allowance")


@frozen
class Deal:
    """What a contract was signed with."""

    payer: Id
    payee: Id
    purpose: str
    amount: int
    every: int
    until: int | None
    thing: Id | None
    cover: int | None
    text: str | None


@frozen
class Contract:
    id: Id
    signed: Place
    deal: Deal
    counted: int = 0  # Days, since its last bill.
    claimed: int = 0
    has_notice: bool = False  # A side has ended it, and only today is left to pay for.

    @property
    def cover_left(self) -> int:
        return max((self.deal.cover or 0) - self.claimed, 0)


CONTRACTS = Register("contracts", Contract)
# Every contract there has been. Nothing lists these, so those that have ended cost nothing.
DEALS = Register("deals", Deal)
_BY_PARTY = Register("contracts of", bool)


def contracts_of(state: State, party: Id | None = None) -> list[Contract]:
    """Give one party's, or everyone's, by the numbers that they would have had with none recorded late."""
    ids = state[CONTRACTS] if party is None else state[_BY_PARTY.of(party)]
    return sorted((state[CONTRACTS][it] for it in ids), key=lambda it: it.signed)


def running_of(state: State, party: Id | None = None) -> list[Contract]:
    return [it for it in contracts_of(state, party) if not it.has_notice]


def sides_of(state: State, contract: Id) -> list[Id]:
    return [it.payer, it.payee] if (it := state[DEALS].get(contract)) else []


@event("contract_signed")
class ContractSigned(Event):
    contract: Id
    deal: Deal

    def evolve(self, state: State) -> None:
        state[DEALS][self.contract] = self.deal
        state[CONTRACTS][self.contract] = Contract(self.contract, state.place, self.deal)
        for side in sides_of(state, self.contract):
            state[_BY_PARTY.of(side)][self.contract] = True


@event("contract_days_counted")
class DaysCounted(Event):
    """The day counted for these, which are not paid every day."""

    contracts: tuple[Id, ...]

    def evolve(self, state: State) -> None:
        for id in self.contracts:
            state[CONTRACTS].amend(
                id, lambda it: evolve(it, counted=(it.counted + 1) % it.deal.every)
            )


@event("notice_given")
class NoticeGiven(Event):
    contract: Id

    def evolve(self, state: State) -> None:
        state[CONTRACTS].amend(self.contract, lambda it: evolve(it, has_notice=True))


@event("contract_ended")
class ContractEnded(Event):
    """It makes no more bills."""

    contract: Id
    payer: Id
    payee: Id
    cause: str  # notice, last day, death, closing, retirement or thing gone.

    def evolve(self, state: State) -> None:
        state[CONTRACTS][self.contract] = None
        for side in (self.payer, self.payee):
            state[_BY_PARTY.of(side)][self.contract] = None


@event("claim_paid")
class ClaimPaid(Event):
    contract: Id
    amount: int

    def evolve(self, state: State) -> None:
        state[CONTRACTS].amend(
            self.contract, lambda it: evolve(it, claimed=it.claimed + self.amount)
        )
