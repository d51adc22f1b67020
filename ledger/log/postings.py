"""Postings: the signed amounts that every figure is a sum of."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

Id = str
GOODS = "goods"
STOCK = "stock"
DEBT = "debt"
POINTS = "points"
PENALTY = "penalty"
DAYS = "days"
HEALTH = "health"
ENERGY = "energy"
DIE = "die"  # The size of an animal's die, which is 0 once it is dead.
HELD = "held"
WORN = "worn"
CARRIED = "carried"
BORROWED = "borrowed"  # Goods that their holder must give back.
BILLS = "bills"  # What a payer owes in unpaid bills. Its item is the payee.
SAVINGS = "savings"  # Its item is the bank.
MONEY: Id = "money"
# Goods balance against a planet's mine or against these two.
BIN: Id = "the bin"
GAMEMASTER: Id = "the gamemaster"
PRINCIPAL, INTEREST, FEES, PAID, FORGIVEN = "principal", "interest", "fees", "paid", "forgiven"


class Posting(NamedTuple):
    """A change to one figure, in whole minor units."""

    book: str
    subject: Id
    item: Id
    amount: int


def entry_of(id: Id) -> int:
    """Give the number of the entry that created something."""
    return int(id.partition(":")[0])


def hundredths(amount: int) -> Decimal:
    """Give the exact value of an amount of money or points."""
    return Decimal(amount).scaleb(-2)


def figure(book: str, item: Id, amount: int) -> Decimal:
    """Give the value that an amount stands for in its book."""
    in_hundredths = item == MONEY or book in (DEBT, POINTS, PENALTY, BILLS, SAVINGS)
    return hundredths(amount) if in_hundredths else Decimal(amount)


def is_a_loss(posting: Posting) -> bool:
    """Say whether goods leave the game by it."""
    return posting.subject in (BIN, GAMEMASTER) and posting.book == GOODS and posting.amount > 0


def handovers(postings: Iterable[Posting]) -> Iterator[tuple[Id, Id, Id, int]]:
    """Give the giver, receiver, item and amount of the least that must move to match some postings."""
    by_item: defaultdict[Id, Counter[Id]] = defaultdict(Counter)
    for book, subject, item, amount in postings:
        if book == GOODS:
            by_item[item][subject] += amount
    for item, net in by_item.items():
        while any(net.values()):
            giver, receiver = min(net, key=net.__getitem__), max(net, key=net.__getitem__)
            amount = min(-net[giver], net[receiver])
            net[giver] += amount
            net[receiver] -= amount
            yield giver, receiver, item, amount
