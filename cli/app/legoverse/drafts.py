"""Drafts: changes to an army that are gathered tap by tap, and then sent as one `army edit`.

Each author has one for each army, kept beside the log. It is spent once it is recorded, and comes
back if it is refused, so that no work is lost.
"""

import json
import secrets
from collections.abc import Callable, Iterable
from functools import cached_property

from attrs import Factory, evolve, frozen

from cli.app.general.users import User
from cli.app.requests.actions import Requests
from cli.app.requests.petitions import Petition
from cli.app.requests.request import RECORDED, WAITING, Request
from commands.engine.clerk import Clerk
from commands.engine.command import Command, Options
from commands.engine.dice import Dice
from commands.engine.judgement import refusal
from commands.engine.notation import free_name
from commands.legoverse.armies.edits import MOST_CHANGES, ArmyEdit, EditArmy, as_change
from commands.recorder import record, transact
from commands.transaction import Transaction
from ledger.base.codec import strict_converter
from ledger.base.errors import (
    ForbiddenError,
    LimitError,
    MissingError,
    NotUnderstoodError,
    RefusedError,
)
from ledger.general.people import PLAYERS
from ledger.legoverse.armies import ARMIES
from ledger.log.postings import GAMEMASTER, Id
from ledger.state.lookup import Lookup
from ledger.state.names import name_key, name_of
from ledger.state.records import State
from ledger.store.log import SideRow
from ledger.store.store import Store

NEW = "new-"  # With a player's id, it stands for the army that they have yet to raise.
_UNNUMBERED = 10**9  # Stands for the entry that a draft will be, so that its units come last.
_converter = strict_converter(omit_if_default=False)


@frozen
class Tap:
    """What one form asked for. Its key makes sending it twice count once."""

    key: str
    changes: tuple[str, ...]


def _new_key() -> str:
    return f"draft {secrets.token_hex(8)}"


@frozen
class Kept:
    """Each version has a key of its own, by which its request or its entry is found."""

    name: str | None = None  # Of an army that is new.
    taps: tuple[Tap, ...] = ()
    key: str = Factory(_new_key)


class ArmyDraft:
    """An army as someone sees it: as recorded, with their own changes on top."""

    def __init__(self, drafts: "Drafts", state: State, which: str) -> None:
        self.state, self.which = state, which
        self.is_new = which.startswith(NEW)
        owner = which.removeprefix(NEW) if self.is_new else state[ARMIES].get(which)
        if owner is None or owner not in state[PLAYERS]:
            raise MissingError("There is no such army.", "It may have been undone.")
        self.owner, self.author = owner, author_for(drafts.user, owner)
        self.stream = f"army draft/{self.author}/{which}"
        row = drafts.store.log.last_side_row(self.stream)
        self.revision = row.number if row else 0
        kept = _converter.structure(json.loads(row.data), Kept) if row else Kept()
        request = drafts.requests.stream.keyed(owner, kept.key) if row else None
        is_spent = (
            request.status == RECORDED if request else drafts.store.log.entry_with_key(kept.key)
        )
        self.kept = Kept() if is_spent else kept
        self.request: Request | None = None if is_spent else request
        raised = Lookup(state).exact(kept.name, "army") if is_spent and kept.name else None
        self.raised_as = raised.id if raised else None
        self.troubles: dict[str, str] = {}  # Why a tap no longer works, by its key.

    @property
    def name(self) -> str:
        if not self.is_new:
            return name_of(self.state, self.which)
        if self.kept.name is None:
            raise MissingError(
                "No new army has been started.", "Start one from the list of armies."
            )
        return self.kept.name

    @property
    def is_waiting(self) -> bool:
        return self.request is not None and self.request.status == WAITING

    @property
    def is_unsent(self) -> bool:
        return bool(self.kept.taps or self.kept.name)

    @cached_property
    def edit(self) -> ArmyEdit:
        """Give the army with the changes made. The recorded one may have changed under them."""
        edit = ArmyEdit(Clerk(self.state, _UNNUMBERED, Dice()), self.name, self._new_owner)
        for tap in self.kept.taps:
            try:
                _make(edit, tap.changes)
            except (NotUnderstoodError, RefusedError) as error:
                self.troubles[tap.key] = error.cause
        return edit

    def tried(self, commands: Iterable[Command]) -> tuple[str, ...]:
        """Make more changes to the army as it is seen here, and give them as they are kept."""
        changes = tuple(map(as_change, commands))
        _make(self.edit, changes)
        return changes

    def command(self) -> EditArmy:
        changes = [it for tap in self.kept.taps for it in tap.changes]
        return EditArmy(self.name, changes, player=self._new_owner)

    def must_be_theirs(self) -> None:
        if self.author is None:
            raise ForbiddenError(
                f"Only {name_of(self.state, self.owner)} can change that army.",
                "Make a copy of it, and change that.",
            )

    @property
    def _new_owner(self) -> str | None:
        return name_of(self.state, self.owner) if self.is_new else None


class Drafts:
    """The drafts of whoever uses one device."""

    def __init__(self, store: Store, requests: Requests, user: User) -> None:
        self.store, self.requests, self.user = store, requests, user

    def start(self, player: str, name: str) -> str:
        """Begin a new army, and give what stands for it. A player has one unfinished at a time."""

        def change(draft: ArmyDraft) -> Kept:
            begun = draft.kept.name
            # One whose name another army has taken meanwhile can only go on under a new name.
            if (
                begun
                and name_key(begun) != name_key(name)
                and not Lookup(draft.state).exact(begun, "army")
            ):
                raise RefusedError(
                    f"{begun} is not finished yet.",
                    "Open it, and finish it or throw it away first.",
                )
            return evolve(draft.kept, name=free_name(draft.state, name, "army"))

        which = NEW + self.store.look(lambda state: Lookup(state).find(player, ["player"]).id)
        self._change(which, change)
        return which

    def add(self, which: str, key: str, plan: Callable[[ArmyEdit], Iterable[Command]]) -> None:
        """`plan` is given the army as it is so far, and says what to do to it."""

        def change(draft: ArmyDraft) -> Kept:
            kept = draft.kept
            if any(it.key == key for it in kept.taps):
                return kept
            events = len(draft.edit.events)
            changes = draft.tried(plan(draft.edit))
            if len(draft.command().changes) + len(changes) > MOST_CHANGES:
                raise LimitError(f"That is over {MOST_CHANGES} changes.", "Send these first.")
            is_idle = len(draft.edit.events) == events
            return kept if is_idle else evolve(kept, taps=(*kept.taps, Tap(key, changes)))

        self._change(which, change)

    def take_out(self, which: str, key: str) -> None:
        self._change(
            which, lambda it: evolve(it.kept, taps=tuple(t for t in it.kept.taps if t.key != key))
        )

    def discard(self, which: str) -> None:
        self._change(which, lambda it: Kept() if it.is_unsent else it.kept)

    def send(self, which: str) -> None:
        """Record it, or for a player ask for it. Doing so twice counts once."""

        def read(state: State) -> tuple[ArmyDraft, EditArmy | None]:
            draft = ArmyDraft(self, state, which)
            draft.must_be_theirs()
            return draft, draft.command() if draft.is_unsent and not draft.is_waiting else None

        draft, command = self.store.look(read)
        if command and draft.request:  # It came back, and to ask again takes another key.
            self._change(which, lambda it: evolve(it.kept, key=_new_key()))
            draft, command = self.store.look(read)
        if command:
            self.submit(draft.owner, command, draft.kept.key)

    def submit(self, owner: Id, command: Command, key: str | None) -> None:
        """Record a command for a player's army, or ask for it if they play on this device."""
        if author_for(self.user, owner) == GAMEMASTER:
            record(self.store, command, Options(key=key))
        else:
            player = self.store.look(lambda state: name_of(state, owner))
            self.requests.ask(self.user, Petition(command, player, key))

    def _change(self, which: str, change: Callable[[ArmyDraft], Kept]) -> None:
        def work(transaction: Transaction) -> ArmyDraft:
            draft = ArmyDraft(self, transaction.state, which)
            draft.must_be_theirs()
            if draft.is_waiting:
                raise RefusedError(
                    "It is waiting for the gamemaster.", "Take it back to change it."
                )
            if (kept := change(draft)) != draft.kept:
                data = json.dumps(_converter.unstructure(evolve(kept, key=_new_key()))).encode()
                transaction.beside.append(SideRow(draft.stream, draft.revision + 1, data))
            return draft

        stream = transact(self.store, work).stream
        self.store.log.forget(stream, [it.number for it in self.store.log.side_rows(stream)][:-1])


def author_for(user: User, owner: Id) -> Id | None:
    """A gamemaster who also plays changes their own army as a player."""
    return owner if owner in user.players else GAMEMASTER if user.is_gamemaster else None


def _make(edit: ArmyEdit, changes: Iterable[str]) -> None:
    for change in changes:
        if breaches := edit.make(change).breaches:
            raise refusal(breaches)
