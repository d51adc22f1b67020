"""Decide later entries again on a corrected history, and restate those that come out differently."""

import heapq
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from attrs import evolve

from commands.corrections.history import Change
from commands.engine.clerk import Clerk, Past
from commands.engine.command import Command, Decision, NothingToDoError
from commands.engine.dice import NONE_WAITING, Dice, UndoneRolls
from commands.engine.judgement import Verdict, first_statement, judge, rules_version, stored_outcome
from commands.engine.menu import command_of
from ledger.base.errors import Breach, KnockOnError, NotUnderstoodError, RefusedError
from ledger.base.files import Files
from ledger.base.services import Searcher
from ledger.base.wording import counted, entries
from ledger.log.entries import EntryStatement
from ledger.log.history import Lines, in_order_of_play
from ledger.log.places import END, Place
from ledger.state.fold import Fold
from ledger.state.records import State
from ledger.store.snapshots import Snapshots

_LISTED = 12
_BACKLOG = 50_000


class Context(NamedTuple):
    """The campaign as a correction finds it."""

    log: Lines
    head: int
    snapshots: Snapshots
    present: State
    dice: Dice
    last_serials: Mapping[str, int]
    reason: str | None
    waiting: UndoneRolls
    files: Files
    search: Searcher
    past: Past


class Restatement:
    """One pass over the history from the earliest place that a correction touches."""

    def __init__(self, context: Context, changes: Sequence[Change]) -> None:
        self._context = context
        self._changes = {change.now.entry: change for change in changes}
        self.start = min(
            (it.place or END for c in changes for it in (c.was, c.now) if it), default=END
        )
        self.corrected = Fold(context.snapshots, self.start)
        self.restated: list[tuple[EntryStatement | None, EntryStatement]] = []
        self.decision: Decision | None = None  # That of the command being typed, if any.
        self._backlog: list[EntryStatement] = []
        self._senseless: list[tuple[EntryStatement, str]] = []
        self._breached: list[tuple[EntryStatement, Breach]] = []
        self._clock_moved: EntryStatement | None = None

    def run(self) -> None:
        arriving = []
        for change in self._changes.values():
            if change.now.place is None:
                self.restated.append((change.was, change.now))
            elif change.now.voided:
                self.restated.append((change.was, evolve(change.now, events=(), flags=())))
            else:
                arriving.append(change)
        history = in_order_of_play(self._context.log, self._context.head, self.corrected.start)
        lines: list[Iterable[Change | EntryStatement]] = [sorted(arriving, key=_place), history]
        for step in heapq.merge(*lines, key=_place):
            if isinstance(step, Change):
                self._arrive(step)
            else:
                self._pass(step)
        self._refuse_if_need_be()

    def _arrive(self, change: Change) -> None:
        was, now, typed = change
        if typed:
            verdict = judge(typed, self._clerk(now, self.corrected.state, is_typed=True))
            self.decision = verdict.decision
            statement = first_statement(verdict, now.command, _place(now), self._context.reason)
        else:
            self._watch_the_clock(change)
            again = self._judge_again(command_of(now.command), now, self.corrected.state)
            if isinstance(again, str):
                self._senseless.append((now, again))
                return
            statement = self._restate(now, again)
        self.restated.append((was, statement))
        self.corrected.fold(statement)

    def _pass(self, statement: EntryStatement) -> None:
        if change := self._changes.get(statement.entry):
            self._watch_the_clock(change)
        elif _place(statement) < self.start:
            self.corrected.fold(statement)
        elif kept := self._reconsider(statement):
            self.corrected.fold(kept)
        self._backlog.append(statement)
        if len(self._backlog) > _BACKLOG:
            self._before_correction()

    def _reconsider(self, stored: EntryStatement) -> EntryStatement | None:
        command = command_of(stored.command)
        if self._clock_moved and command.opens_a_day:
            raise _too_late(self._clock_moved, stored)
        after = self._judge_again(command, stored, self.corrected.state)
        if _outcome(after) == stored_outcome(stored):
            return stored
        # The difference may come from newer rules, not from the correction. Then it must not count.
        before = None
        if stored.rules != rules_version():
            before = self._judge_again(command, stored, self._before_correction())
            if _outcome(after) == _outcome(before):
                return stored
        if isinstance(after, str):
            self._senseless.append((stored, after))
            return None
        if isinstance(before, Verdict):
            newer = {it.rule for it in before.breaches} - {flag.rule for flag in stored.flags}
            after = after._replace(breaches=tuple(b for b in after.breaches if b.rule not in newer))
        statement = self._restate(stored, after)
        self.restated.append((stored, statement))
        return statement

    def _restate(self, stored: EntryStatement, verdict: Verdict) -> EntryStatement:
        reasons = {**stored.command.excuses, **{flag.rule: flag.reason for flag in stored.flags}}
        for breach in verdict.breaches:
            if breach.refuses and breach.rule not in reasons:
                self._breached.append((stored, breach))
                reasons[breach.rule] = self._context.reason or ""
        return verdict.statement(stored.command, _place(stored), reasons)

    def _judge_again(self, command: Command, stored: EntryStatement, state: State) -> Verdict | str:
        """Give the verdict, or why the entry no longer makes sense."""
        try:
            return judge(command, self._clerk(stored, state, is_typed=False))
        except (NotUnderstoodError, RefusedError) as error:
            return error.cause
        except NothingToDoError as error:
            return str(error)

    def _clerk(self, statement: EntryStatement, state: State, *, is_typed: bool) -> Clerk:
        waiting = self._context.waiting if is_typed else NONE_WAITING
        return Clerk(
            state,
            statement.entry,
            self._context.dice,
            told=statement.command,
            did=statement.events,
            is_typed=is_typed,
            present=self._context.present if is_typed else None,
            last_serials=self._context.last_serials,
            waiting=waiting.at(state),
            files=self._context.files,
            search=self._context.search,
            past=self._context.past if is_typed else None,
        )

    @cached_property
    def _uncorrected(self) -> State:
        return Fold(self._context.snapshots, self.start).state

    def _before_correction(self) -> State:
        # Most corrections change nothing later, so this state is folded only on demand.
        for statement in self._backlog:
            self._uncorrected.fold(statement)
        self._backlog.clear()
        return self._uncorrected

    def _watch_the_clock(self, change: Change) -> None:
        was, now, _ = change
        if was and was.voided != now.voided and command_of(now.command).bounds_a_day:
            self._clock_moved = now

    def _refuse_if_need_be(self) -> None:
        if self._senseless:
            numbers = " ".join(str(statement.entry) for statement, _ in self._senseless[:200])
            raise RefusedError(
                f"That would leave {counted(len(self._senseless), 'entry', 'entries')} making no sense.",
                *_listing(self._senseless),
                f"Void {'it' if len(self._senseless) == 1 else 'them'} as well, or fix instead: {numbers}",
            )
        if self._breached and self._context.reason is None:
            raise KnockOnError(
                f"That would make {entries(it.entry for it, _ in self._breached[:_LISTED])} break a rule.",
                *_listing([(it, f"{b.cause} Rule: {b.rule_text}") for it, b in self._breached]),
                "Correct those first.",
                breaches=[breach for _, breach in self._breached],
            )


def _place(step: Change | EntryStatement) -> Place:
    return (step.now if isinstance(step, Change) else step).place or END


def _outcome(verdict: Verdict | str) -> object:
    return None if isinstance(verdict, str) else verdict.outcome()


def _listing(troubles: Sequence[tuple[EntryStatement, str]]) -> Iterable[str]:
    for statement, trouble in troubles[:_LISTED]:
        yield f"Entry {statement.entry} ({statement.command.line}): {trouble}"
    if len(troubles) > _LISTED:
        yield f"... and {len(troubles) - _LISTED} more."


def _too_late(moved: EntryStatement, opened: EntryStatement) -> RefusedError:
    return RefusedError(
        f"Entry {moved.entry} ({moved.command.line}) must stay as it is, "
        f"because day {opened.day} has since been opened (entry {opened.entry}).",
        "To add to an old day use --day N. To change who came, fix its `day open`.",
    )
