"""What play does to a request that waits: its day ends, another makes it needless, or someone else now decides."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from cli.app.requests.decisions import closed, deciding, put_to_everyone, reconsidered
from cli.app.requests.request import LAPSED, Request
from commands.engine.command import Act, Command, NothingToDoError
from commands.engine.menu import command_of
from commands.transaction import Transaction
from ledger.base.errors import NotUnderstoodError, RefusedError
from ledger.general.days import day_numbered, today
from ledger.log.entries import Entry
from ledger.log.events import Event
from ledger.log.places import BEGINNING, place_of
from ledger.log.postings import Posting
from ledger.state.records import State

DAY_SETTLED = "The day was settled before everyone agreed."


def is_behind(state: State, request: Request, entries: Sequence[Entry]) -> bool:
    """Say cheaply whether it needs another look. The entries are those since it last had one."""
    return (
        _is_of_an_old_day(state, request)
        or request.still_to_answer(state) != request.waiting_for
        or bool(_rivals(request, entries))
        or bool(request.terms.occasion and entries)
    )


def caught_up(transaction: Transaction, request: Request, entries: Sequence[Entry]) -> Request:
    if _is_of_an_old_day(transaction.state, request):
        return closed(request, LAPSED, DAY_SETTLED)
    if not request.after and _is_needless(transaction, request, _rivals(request, entries)):
        return closed(request, LAPSED, "It is no longer needed, since play has moved on.")
    if request.still_to_answer(transaction.state) == request.waiting_for:
        return request
    return reconsidered(
        transaction, put_to_everyone(request, request.terms, "Someone else now decides.")
    )


def _is_of_an_old_day(state: State, request: Request) -> bool:
    day = today(state)
    settled = (day_numbered(state, day.number - 1) or day).settled if day.is_open else day.settled
    return place_of(request.asked_at) < (settled or BEGINNING)


def _rivals(request: Request, entries: Iterable[Entry]) -> list[Entry]:
    """Give the later entries of its command, by a player whom it concerns or for a rule of all."""
    return [
        it
        for it in entries
        if it.number > request.asked_at
        and it.asked_by not in (None, request.asker)  # Whoever asks twice means it twice.
        and it.statements[0].command.words == request.command["command"]
        and (
            it.asked_by in request.concerned
            or getattr(command_of(it.statements[0].command), "is_a_motion", False)
        )
    ]


def _is_needless(transaction: Transaction, request: Request, rivals: Sequence[Entry]) -> bool:
    state = transaction.state
    with (
        suppress(NotUnderstoodError, RefusedError),
        deciding(transaction, request, (), dict(request.meanings)) as act,
    ):
        if request.terms.occasion not in ("", act.occasion(state, transaction.clerk())):
            return True
        return any(_does_the_same(transaction, act, it) for it in rivals)
    return False


def _does_the_same(transaction: Transaction, act: Act, entry: Entry) -> bool:
    """Two children may word one trade each from their own side."""
    statement = entry.statements[0]
    if command_of(statement.command) == act:
        return True
    if not isinstance(act, Command):
        return False
    try:
        moved = _postings(act.decide(transaction.state, transaction.clerk()).events)
    except NothingToDoError:
        return True
    return bool(moved) and moved == _postings(statement.events)


def _postings(events: Iterable[Event]) -> Counter[Posting]:
    return Counter(it for event in events for it in event.postings)
