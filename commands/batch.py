"""A batch of entries in the making: each sees those before it, and all are stored or none."""

import getpass
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any, NamedTuple

from attrs import evolve

from commands.clerk import Clerk
from commands.command import Command, Decision
from commands.dice import Dice
from commands.house_rules import house_rule
from commands.judging import first_statement, judge, stored_form
from commands.options import Options
from commands.receipts import Receipt, balances_after
from commands.undone_rolls import Waiting, undone_after
from ledger.days import DaySettled, today
from ledger.entries import FORMAT, Entry, Seal, Statement, encode, hash_of, read_fields, undone_in
from ledger.errors import NotUnderstoodError
from ledger.forms import Form
from ledger.history import entry_at
from ledger.names import name_key
from ledger.places import Place, place_of
from ledger.postings import Id
from ledger.replay import Replay
from ledger.state import State
from ledger.store.log import Log, SideRow
from ledger.store.snapshots import Snapshots
from ledger.wording import counted

_LONG_PAUSE = timedelta(hours=8)
_CORRECTIONS = 20  # So many in a row do not end a pause in play.


class Agreement(NamedTuple):
    """Who asked for an entry, and who else agreed to it."""

    asked_by: Id
    agreed_by: tuple[Id, ...]
    memo: dict[str, Any]  # What its names meant when it was asked for. The clerk adds to it.


class Batch:
    """Takes entries one after another. One that fails leaves the batch as it was."""

    def __init__(self, log: Log, snapshots: Snapshots, seal: Seal, dice: Dice) -> None:
        self.snapshots = snapshots
        self.dice = dice
        self.seal = seal
        self.present = Replay(snapshots)
        self.settles = False
        self.agreement: Agreement | None = None  # Set while a player's request is decided.
        self.beside: list[SideRow] = []  # Stored together with the entries.
        self.keyed: str | None = None  # What the key of the entry in hand stands for.
        self._log = log
        self._stored = seal.entry
        self._pending: list[bytes] = []
        self._keys: dict[str, int] = {}
        self._shared_key: tuple[str, str] | None = None
        newest = next(log.lines(seal.entry - 1, seal.entry), None) if seal.entry else None
        fields = read_fields(newest) if newest else {}
        self.last_serials: dict[str, int] = fields.get("serials", {})
        self.undone = undone_in(fields)
        self._newest = fields

    @property
    def state(self) -> State:
        return self.present.state

    def lines(self, after: int = 0, upto: int | None = None) -> Iterator[bytes]:
        """Read the log as if this batch were in it already."""
        last = self.seal.entry if upto is None else upto
        if after < self._stored:
            yield from self._log.lines(after, min(last, self._stored))
        yield from self._pending[max(after - self._stored, 0) : max(last - self._stored, 0)]

    def play(self, command: Command, options: Options, *, brief: bool) -> Receipt:
        """Record a command as the newest thing to have happened."""
        number = self.seal.entry + 1
        verdict = judge(
            command,
            Clerk(
                self.state,
                number,
                self.dice,
                last_serials=self.last_serials,
                memo=self.agreement.memo if self.agreement else None,
                waiting=Waiting(self.undone, options.reroll).at(self.state),
            ),
        )
        reason = self.excuse(options) if verdict.breaches else None
        statement = first_statement(verdict, stored_form(command, number), place_of(number), reason)
        decision = verdict.decision
        if not command.bounds_a_day and (pause := self._long_pause()):
            decision = decision._replace(warnings=(*decision.warnings, pause))
        if options.dry_run:
            after = self.state.fork()
            after.fold(statement)
        else:
            self.add([statement], options)
            self.present.fold(statement)
            after = self.state
        return self.receipt(statement, decision, None if brief else after, options)

    def _long_pause(self) -> str | None:
        if self._pending or not today(self.state).is_open:
            return None
        played = self._newest
        while "amends" in played and played["number"] > max(self._stored - _CORRECTIONS, 1):
            played = read_fields(next(self.lines(played["number"] - 2, played["number"] - 1)))
        pause = datetime.now(UTC) - datetime.fromisoformat(played["recorded_at"])
        return pause_warning(pause, today(self.state).number, self.seal.entry + 1)

    def excuse(self, options: Options) -> str | None:
        """Give the reason that lets a breach stand, if there is one. No player has one by right."""
        is_lenient = not self.agreement and house_rule(self.state, "enforcement") == "flag"
        return options.anyway or ("the house rule is to flag breaches" if is_lenient else None)

    def add(
        self,
        statements: Sequence[Statement],
        options: Options,
        amends: Place | None = None,
    ) -> None:
        """Seal the next entry."""
        for statement in statements:
            for sort, serial in statement.command.serials.items():
                self.last_serials[sort] = max(serial, self.last_serials.get(sort, 0))
        key, keyed = self._key_for(options) or (None, None)
        number = self.seal.entry + 1
        self.undone = undone_after(
            self.undone, statements, number, is_open=today(self.state).is_open
        )
        entry = Entry(
            format=FORMAT,
            number=number,
            previous=self.seal.hash,
            recorded_at=datetime.now(UTC).isoformat(timespec="seconds"),
            recorded_by=options.by or _login(),
            note=options.note,
            key=key,
            keyed=keyed,
            asked_by=self.agreement.asked_by if self.agreement else None,
            agreed_by=self.agreement.agreed_by if self.agreement else (),
            amends=amends,
            serials=self.last_serials,
            undone=self.undone,
            statements=tuple(statements),
        )
        self._pending.append(encode(entry))
        self.seal = Seal(entry.number, hash_of(self._pending[-1]))
        self.settles = self.settles or _settles(statements[0])
        if key is not None:
            self._keys[key] = entry.number

    def receipt(
        self, statement: Statement, decision: Decision | None, after: State | None, options: Options
    ) -> Receipt:
        receipt = Receipt(
            entry=statement.entry,
            recorded=not options.dry_run,
            dry_run=options.dry_run,
            summary=statement.summary,
            day=statement.day,
            seal=None if options.dry_run else str(self.seal),
            warnings=tuple(decision.warnings) if decision else (),
            flags=statement.flags,
            rolls=tuple(roll for roll in statement.command.rolls if roll.used),
        )
        if after is None:
            return receipt
        details = (
            tuple(filter(None, decision.details(after))) if decision and decision.details else ()
        )
        if _settles(statement) and receipt.seal:
            details += (f"Seal: {receipt.seal} (write it down: it proves the history up to here)",)
        return evolve(receipt, details=details, balances=balances_after(after, statement.events))

    def commit(self) -> None:
        """Store the batch. It is safe from the moment that the log has it."""
        if self._pending:
            self.present.save()
            self.snapshots.mark(self.seal)
        if self._pending or self.beside:
            self._log.append(self._stored, self._pending, self.beside)

    def as_one(self, key: str, content: str) -> Receipt | None:
        """Let one key stand for the whole batch. If it was used before, give the reply to that."""
        self._shared_key = key, content
        return self.repeat(key, content)

    def repeat(self, key: str, content: str) -> Receipt | None:
        """Give the reply to a key that has been used before."""
        if (entry := self.entry_with_key(key)) is None:
            return None
        number, first = entry.number, entry.statements[0]
        if entry.keyed != content:
            raise NotUnderstoodError(
                f'The key "{key}" was used for something else, in entry {number}: {first.command.line}',
                "Give this a key of its own.",
            )
        summary = f"Already recorded as entry {number}: {first.summary}"
        return Receipt(entry=number, recorded=False, summary=summary, day=first.day)

    def entry_with_key(self, key: str) -> Entry | None:
        number = self._keys.get(key) or self._log.entry_with_key(key)
        return entry_at(self, number) if number else None

    def _key_for(self, options: Options) -> tuple[str, str] | None:
        if options.key is not None:
            return options.key, self.keyed or ""
        shared, self._shared_key = self._shared_key, None
        return shared


def pause_warning(pause: timedelta, day: int, entry: int) -> str | None:
    """Say so if an open day has been quiet for long enough that someone forgot to settle it."""
    if pause < _LONG_PAUSE:
        return None
    length = counted(pause.days, "day") if pause.days else counted(pause.seconds // 3600, "hour")
    return (
        f"Day {day} is still open, after {length} with no entry. "
        f"If this is a new day, `day split {entry}` settles the old one and opens it."
    )


def content_of(form: Form, options: Options) -> str:
    when = Options(day=options.day, before=options.before, note=options.note)
    return name_key(form.line() + when.line())


def _settles(statement: Statement) -> bool:
    return bool(statement.events) and isinstance(statement.events[-1], DaySettled)


@cache
def _login() -> str:
    try:
        return getpass.getuser().encode(errors="replace").decode()
    except (KeyError, OSError, ImportError):  # A container may run as a user with no name.
        return "gamemaster"
