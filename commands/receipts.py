"""The reply to a recording command."""

from collections.abc import Iterable
from decimal import Decimal

from attrs import frozen

from ledger.answers import Section
from ledger.entries import Flag, Roll
from ledger.events import Event
from ledger.names import is_gone, name_of, sort_of
from ledger.postings import (
    DAYS,
    DEBT,
    DIE,
    ENERGY,
    GOODS,
    HEALTH,
    PENALTY,
    POINTS,
    STOCK,
    Id,
    figure,
)
from ledger.state import State

# These books are told as one total for each subject, under this word.
TOTALS = {
    DEBT: "owed",
    POINTS: "points",
    PENALTY: "off the score",
    DAYS: "days played",
    HEALTH: "health",
    ENERGY: "energy",
    DIE: "sides to its die",
}


@frozen
class Balance:
    """A figure as it stands after an entry, such as Zed's money."""

    subject: str
    item: str
    amount: Decimal


@frozen
class Difference:
    """A figure that a correction changed."""

    subject: str
    item: str
    before: Decimal | None
    after: Decimal | None


@frozen
class Handover:
    """What must move on the carpet for it to match a correction."""

    giver: str
    receiver: str
    item: str
    amount: Decimal


@frozen
class Restated:
    """An entry that a correction made come out differently."""

    entry: int
    before: str
    after: str


@frozen(kw_only=True)
class Receipt:
    """What a command did, or in a dry run would do."""

    entry: int | None
    recorded: bool
    summary: str
    day: int
    dry_run: bool = False
    seal: str | None = None
    reading: str | None = None  # The command that a sentence was taken to mean.
    warnings: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()
    rolls: tuple[Roll, ...] = ()
    details: tuple[Section, ...] = ()
    balances: tuple[Balance, ...] = ()
    is_correction: bool = False
    restated: tuple[Restated, ...] = ()
    differences: tuple[Difference, ...] = ()
    handovers: tuple[Handover, ...] = ()


def balances_after(state: State, events: Iterable[Event]) -> tuple[Balance, ...]:
    """Give the new value of each figure that the events touched and someone cares about."""
    touched = {
        (book, subject, "" if book in TOTALS else item): None
        for event in events
        for book, subject, item, _ in event.postings
        if book in (*TOTALS, STOCK) or (book == GOODS and is_owner(state, subject))
    }
    return tuple(
        Balance(
            name_of(state, subject), label(state, book, item), value(state, book, subject, item)
        )
        for book, subject, item in touched
        if book != DAYS and not (is_gone(state, subject) or is_gone(state, item))
    )


def is_owner(state: State, id: Id) -> bool:
    return sort_of(state, id) in ("character", "entity", "player")


def label(state: State, book: str, item: Id) -> str:
    """Name a figure. With no item, it is the total of its book."""
    if not item:
        return TOTALS[book]
    if book == STOCK:
        return f"{name_of(state, item)} in the mine"
    return name_of(state, item) if book in (GOODS, DEBT, item) else f"{name_of(state, item)} {book}"


def value(state: State, book: str, subject: Id, item: Id) -> Decimal:
    amount = state.balance(book, subject, item) if item else state.total(book, subject)
    return figure(book, item, abs(amount) if book == PENALTY or (book == DEBT and item) else amount)
