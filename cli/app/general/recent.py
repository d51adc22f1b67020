"""The last few entries and the disputes, read without the views, which would be slower."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from cli.app.general.newsroom import Story
from commands.engine.consent import may_be_asked_for
from commands.engine.menu import command_of
from ledger.base.errors import NotUnderstoodError
from ledger.base.manifests import Hook
from ledger.base.wording import entries, listed
from ledger.general.days import DayOpened, DaySettled
from ledger.general.disputes import DISPUTES, Dispute
from ledger.general.people import player_of
from ledger.log.entries import Entry, EntryStatement, decode
from ledger.log.postings import BILLS, BORROWED, DEBT, Id, entry_of
from ledger.state.figures import figure_with_ids
from ledger.state.names import name_of
from ledger.state.records import State
from ledger.store.log import EntryLog

_LOOK_BACK = 30
# Each says in a few words what of its game is under way, if anything is.
ACTIVITIES = Hook[Callable[[State], str | None]]("cli.app", "ACTIVITIES")


class Recent(NamedTuple):
    entry: Entry
    statement: EntryStatement  # As it reads now.


def recent_entries(log: EntryLog, head: int, most: int = _LOOK_BACK) -> list[Recent]:
    """Give the newest first."""
    entries = list(map(decode, log.lines(max(head - most, 0), head)))
    latest = {statement.entry: statement for it in entries for statement in it.statements}
    return [Recent(it, latest[it.number]) for it in reversed(entries)]


def news(stories: Iterable[Story]) -> Iterator[tuple[Story, str]]:
    """Give what a screen may say of the newest entries: acts of play that stand, and no debts."""
    for it in sorted(stories, key=lambda it: -it.statement.entry):
        if not it.statement.voided and (words := _for_the_room(it.statement)):
            yield it, words


def _for_the_room(statement: EntryStatement) -> str | None:
    for event in statement.events:
        if isinstance(event, DayOpened | DaySettled):
            return f"Day {event.day} is {'open' if isinstance(event, DayOpened) else 'settled'}."
    kind = type(command_of(statement.command))
    has_debt = any(
        it.book in (DEBT, BORROWED, BILLS) for event in statement.events for it in event.postings
    )
    return (
        statement.summary if may_be_asked_for(kind) and not (has_debt or kind.is_private) else None
    )


class Told(NamedTuple):
    name: str
    claimant: str
    claim: str
    matter: str  # The figure and the entries that it is about.
    ruling: str | None


def disputes_of(state: State, player: Id | None = None) -> Iterator[Told]:
    """Give them all, or one player's, newest first. Each is worded only as it is wanted."""
    disputes = sorted(state[DISPUTES].values(), key=lambda it: -entry_of(it.id))
    return (
        Told(
            name_of(state, it.id),
            name_of(state, it.claimant),
            it.claim,
            _matter(state, it),
            it.ruling,
        )
        for it in disputes
        if player in (None, it.claimant, player_of(state, it.claimant))
    )


def _matter(state: State, dispute: Dispute) -> str:
    matters = [entries(dispute.entries)] if dispute.entries else []
    with suppress(NotUnderstoodError):
        matters += [figure_with_ids(state, *dispute.figure).words] if dispute.figure else []
    return listed(matters) if matters else ""


def before_days(state: State) -> str:
    """Say what is going on in a campaign with no day yet. Some games need none."""
    return next(filter(None, (it(state) for it in ACTIVITIES)), "Setting up")
