"""The log as corrections see it, and which entries a void or a fix changes."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import evolve

from commands.engine.clerk import KEPT_IDS
from commands.engine.command import Command
from commands.engine.judgement import stored_form
from commands.engine.menu import command_of
from ledger.base.codec import Data
from ledger.base.errors import NotUnderstoodError, RefusedError
from ledger.general.corrections import EntryFixed, EntryVoided
from ledger.log.entries import Entry, EntryStatement
from ledger.log.history import Lines, corrections, entry_at
from ledger.log.places import Place
from ledger.log.postings import Id

Mark = EntryVoided | EntryFixed


class Change(NamedTuple):
    """What a correction makes of one entry, before any rule is asked."""

    was: EntryStatement | None
    now: EntryStatement
    typed: Command | None = None  # The command, if it is being told for the first time.


class EntryHistory:
    """The log as corrections see it: every statement of an entry, and whether it stands."""

    def __init__(self, log: Lines, head: int) -> None:
        self._log = log
        self._head = head
        self._read_after = head
        self._restatements: dict[int, list[EntryStatement]] = {}
        self._marks: dict[int, list[tuple[int, Mark]]] = {}

    def statements(self, entry: int) -> list[EntryStatement]:
        """Give every statement of an entry, oldest first."""
        row = entry_at(self._log, entry) if 1 <= entry <= self._head else None
        if row is None:
            raise NotUnderstoodError(
                f"There is no entry {entry}.",
                f"Entries run from 1 to {self._head}. `brickledger log` lists them.",
            )
        self._read_corrections_after(entry)
        return [row.statements[0], *self._restatements.get(entry, ())]

    def latest(self, entry: int) -> EntryStatement:
        return self.statements(entry)[-1]

    def restated(self, entry: Entry) -> EntryStatement:
        """Give the latest statement of an entry that has been read already."""
        self._read_corrections_after(entry.number)
        return self._restatements.get(entry.number, entry.statements[:1])[-1]

    def asker_of(self, entry: int) -> Id | None:
        row = entry_at(self._log, entry)
        return row.asked_by if row else None

    def why_void(self, entry: int) -> str:
        """Give the reason for which an entry is void, if it is and one was given."""
        self._read_corrections_after(entry)
        return next((mark.reason or "" for _, mark in self._standing(entry, EntryVoided)), "")

    def newest_standing(self, but: str) -> int:
        for entry in range(self._head, 1, -1):
            statement = self.latest(entry)
            if not statement.voided and statement.command.words != but:
                return entry
        raise RefusedError("There is nothing to undo.", "Only `init` stands, and it always will.")

    def voiding(self, own: EntryStatement) -> list[Change]:
        """Give what changes when a new void's marks are added."""
        for mark in _marks(own):
            self._must_stand(mark.entry, "voided")
        self._note(own)
        return list(self._changes(own))

    def to_fix(self, entry: int) -> EntryStatement:
        was = self._must_stand(entry, "fixed")
        if was.place is None:
            raise NotUnderstoodError(
                f"Entry {entry} is a correction, which cannot be fixed.",
                f"Take it back with `void {entry}`, or fix the entry that it corrected.",
            )
        return was

    def fixing(
        self, was: EntryStatement, fixed: Command, number: int, moved_to: Place | None, memo: Data
    ) -> Change:
        for command in (command_of(was.command), fixed):
            if command.bounds_a_day and was.command.words != fixed.words:
                raise RefusedError(
                    f"`{command.words}` cannot be fixed into another command, or out of one.",
                    "Void the entry instead.",
                )
        told = stored_form(fixed, number)
        memo = memo | {key: it for key, it in was.command.memo.items() if key == KEPT_IDS}
        told = evolve(told, memo=memo, serials=was.command.serials, rolls=was.command.rolls)
        return Change(was, evolve(was, command=told, place=moved_to or was.place), fixed)

    def _must_stand(self, entry: int, verb: str) -> EntryStatement:
        statement = self.latest(entry)
        if entry == 1:
            raise RefusedError(
                f"Entry 1 started the campaign, and cannot be {verb}.",
                "To change a house rule from the start, use `rules set KEY VALUE --before 2`.",
            )
        if statement.voided:
            void = self._standing(entry, EntryVoided)[-1][0]
            raise NotUnderstoodError(
                f"Entry {entry} is void already.", f"To bring it back, use `void {void}`."
            )
        return statement

    def _changes(self, own: EntryStatement) -> Iterable[Change]:
        # Voiding a correction reaches through to whatever that one corrected.
        waiting, seen = [mark.entry for mark in _marks(own)], set()
        while waiting:
            if (entry := waiting.pop()) in seen:
                continue
            seen.add(entry)
            statements = self.statements(entry)
            waiting += [mark.entry for mark in _marks(statements[0])]
            was, now = statements[-1], self._as_corrected(statements)
            if _position(was) != _position(now):
                yield Change(was, now)

    def _as_corrected(self, statements: list[EntryStatement]) -> EntryStatement:
        original, latest = statements[0], statements[-1]
        voided = bool(self._standing(original.entry, EntryVoided))
        if original.place is None:
            return evolve(original, voided=voided)
        fixes = self._standing(original.entry, EntryFixed)
        moves = [
            mark.moved_to for _, mark in fixes if isinstance(mark, EntryFixed) and mark.moved_to
        ]
        told_in = fixes[-1][0] if fixes else original.entry
        source = [each for each in statements if each.command.told_in == told_in][-1]
        kept = {roll.purpose for roll in source.command.rolls}
        newer = [
            it for it in latest.command.rolls if it.purpose not in kept and it.source == "ledger"
        ]
        told = evolve(source.command, rolls=(*source.command.rolls, *newer))
        return evolve(source, command=told, place=(moves or [original.place])[-1], voided=voided)

    def _standing(self, entry: int, kind: type[Mark]) -> list[tuple[int, Mark]]:
        """Give the voids or fixes of an entry that are not themselves void, oldest first."""
        # Marks point only backwards, so going newest first settles each before it is needed.
        void: set[int] = set()
        for target in sorted(self._marks, reverse=True):
            if any(isinstance(m, EntryVoided) and by not in void for by, m in self._marks[target]):
                void.add(target)
        marks = self._marks.get(entry, [])
        return sorted(
            ((by, mark) for by, mark in marks if isinstance(mark, kind) and by not in void),
            key=lambda each: each[0],
        )

    def _read_corrections_after(self, entry: int) -> None:
        if entry >= self._read_after:
            return
        for row in reversed(list(corrections(self._log, entry, self._read_after))):
            self._note(row.statements[0])
            for statement in row.statements[1:]:
                self._restatements.setdefault(statement.entry, []).insert(0, statement)
        self._read_after = entry

    def _note(self, correction: EntryStatement) -> None:
        for mark in _marks(correction):
            self._marks.setdefault(mark.entry, []).append((correction.entry, mark))


def _marks(statement: EntryStatement) -> list[Mark]:
    return [event for event in statement.events if isinstance(event, EntryVoided | EntryFixed)]


def _position(statement: EntryStatement) -> object:
    return statement.voided, statement.place, statement.command.told_in
