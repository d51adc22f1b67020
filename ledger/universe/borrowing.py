"""Goods that are lent. They pass to the borrower, who owes the same back."""

from attrs import frozen

from ledger.events import event
from ledger.postings import BORROWED, Id
from ledger.state import Register, State
from ledger.universe.goods import Goods, GoodsMoved


@frozen
class Borrowing:
    """All that one borrower has yet to give back to one lender."""

    lender: Id
    borrower: Id
    goods: dict[Id, int]


BORROWINGS = Register("borrowings", Borrowing)


def still_out(state: State, lender: Id, borrower: Id) -> Goods:
    borrowing = state[BORROWINGS].get(f"{lender} to {borrower}")
    return dict(borrowing.goods) if borrowing else {}


def borrowings_of(state: State, party: Id) -> list[Borrowing]:
    return [it for it in state[BORROWINGS].values() if party in (it.lender, it.borrower)]


@event("")
class BorrowingChanged(GoodsMoved):
    """Its postings in the borrowed book say by how much."""

    lender: Id
    borrower: Id

    def evolve(self, state: State) -> None:
        GoodsMoved.evolve(self, state)
        goods = still_out(state, self.lender, self.borrower)
        for book, _, item, count in self.postings:
            if book == BORROWED:
                goods[item] = goods.get(item, 0) + count
        left = {item: count for item, count in goods.items() if count > 0}
        state[BORROWINGS][f"{self.lender} to {self.borrower}"] = (
            Borrowing(self.lender, self.borrower, left) if left else None
        )


@event("goods_lent")
class GoodsLent(BorrowingChanged):
    terms: str | None


@event("goods_returned")
class GoodsReturned(BorrowingChanged):
    pass


@event("goods_waived")
class GoodsWaived(BorrowingChanged):
    """The lender no longer wants them back."""


@event("borrowing_passed_on")
class BorrowingPassedOn(BorrowingChanged):
    """An heir took a dead character's side. One such event ends the old pair, and one begins the new."""
