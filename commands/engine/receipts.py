"""The reply to a recording command."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from attrs import evolve, frozen

from commands.engine.command import Decision
from ledger.base.answers import Section
from ledger.general.days import settles
from ledger.log.entries import EntryStatement, Flag, Roll, Seal
from ledger.log.events import Event
from ledger.log.postings import (
    BILLS,
    DAYS,
    DEBT,
    DIE,
    ENERGY,
    GOODS,
    HEALTH,
    PENALTY,
    POINTS,
    SAVINGS,
    STOCK,
    Id,
    figure,
)
from ledger.state.names import is_gone, name_of, sort_of
from ledger.state.records import State

_IN_SIGHT = 10  # Lines after which a reply's first may have left the screen.
# These books are told as one total for each subject, under this word.
TOTALS = {
    DEBT: "owed",
    BILLS: "in unpaid bills",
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


def receipt_for(
    statement: EntryStatement, decision: Decision | None, after: State | None, seal: Seal | None
) -> Receipt:
    """A dry run has no seal. With no state after it, the receipt is brief."""
    receipt = Receipt(
        entry=statement.entry,
        recorded=seal is not None,
        dry_run=seal is None,
        summary=statement.summary,
        day=statement.day,
        seal=str(seal) if seal else None,
        warnings=tuple(decision.warnings) if decision else (),
        flags=statement.flags,
        rolls=tuple(roll for roll in statement.command.rolls if roll.used),
    )
    if after is None:
        return receipt
    details = tuple(filter(None, decision.details(after))) if decision and decision.details else ()
    if seal and settles(statement.events):
        details += (f"Seal: {seal} (write it down: it proves the history up to here)",)
    return evolve(receipt, details=details, balances=_balances_after(after, statement.events))


def series_receipt(receipts: Sequence[Receipt]) -> Receipt:
    *before, last = receipts
    earlier = [f"Entry {it.entry}: {it.summary}" for it in before]
    details = (*(["Before that:", *earlier] if earlier else []), *last.details)
    if len(earlier) > _IN_SIGHT:
        details += (f"In the end: {last.summary}",)
    return evolve(
        last,
        details=details,
        warnings=tuple(dict.fromkeys(it for each in receipts for it in each.warnings)),
        flags=tuple(it for each in receipts for it in each.flags),
    )


def _balances_after(state: State, events: Iterable[Event]) -> tuple[Balance, ...]:
    """Give the new value of each figure that the events touched and someone cares about."""
    touched = {
        (book, subject, "" if book in TOTALS else item): None
        for event in events
        for book, subject, item, _ in event.postings
        if book in (*TOTALS, STOCK, SAVINGS) or (book == GOODS and is_owner(state, subject))
    }
    return tuple(
        Balance(
            name_of(state, subject), label(state, book, item), value(state, book, subject, item)
        )
        for book, subject, item in touched
        if book != DAYS and not (is_gone(state, subject) or is_gone(state, item))
        if book != BILLS or state.total(book, subject)
    )


def is_owner(state: State, id: Id) -> bool:
    return sort_of(state, id) in ("character", "entity", "player")


def label(state: State, book: str, item: Id) -> str:
    """Name a figure. With no item, it is the total of its book."""
    if not item:
        return TOTALS[book]
    if book == SAVINGS:
        return f"saved at {name_of(state, item)}"
    if book == STOCK:
        return f"{name_of(state, item)} in the mine"
    return name_of(state, item) if book in (GOODS, DEBT, item) else f"{name_of(state, item)} {book}"


def value(state: State, book: str, subject: Id, item: Id) -> Decimal:
    amount = state.balance(book, subject, item) if item else state.total(book, subject)
    return figure(book, item, abs(amount) if book == PENALTY or (book == DEBT and item) else amount)
