"""The three corrections, and which entries each of them changes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from attrs import evolve, field

from commands.clerk import KEPT_IDS
from commands.command import Command
from commands.judging import stored_form
from commands.menu import command_from, command_of
from commands.saying import Say
from ledger.codec import Data
from ledger.corrections import EntryFixed, EntryVoided
from ledger.entries import Entry, Statement
from ledger.errors import NotUnderstoodError, RefusedError
from ledger.forms import Form, argument, form, named_values, option, packed, quoted
from ledger.history import Lines, corrections, entry_at
from ledger.places import Place

Mark = EntryVoided | EntryFixed


@form("undo", example="undo")
class Undo(Form):
    """Void the newest entry that stands. Repeat it to go further back."""

    says = ("undo (that | it | the last [one | entry])",)

    reason: str | None = option("Why.", default=None, metavar="TEXT")


@form("void", example='void 12 --reason "typed twice"')
class Void(Form):
    """Strike out entries, and work out everything after them again.

    The entries stay visible in the log. Voiding a void or a fix takes it back.
    """

    entries: Sequence[int] = argument("The entries to void.", metavar="ENTRY")
    reason: str | None = option("Why.", default=None, metavar="TEXT")


@form("fix", example="fix 12 convert Zed 50")
class Fix(Form):
    """Give an entry the command it should have had, and work out everything after it again.

    The entry keeps its number, its place in play and any rolls that are not retyped.
    With --day or --before, it moves. With --set, only the fields that are named change.
    """

    entry: int = argument("The entry to fix.")
    command: Command | Say | None = field(default=None)
    set: Sequence[str] = option(
        "Change just this argument or option. With no value, leave it out.",
        default=(),
        metavar="FIELD=VALUE",
    )
    reason: str | None = option("Why.", default=None, metavar="TEXT")

    def __attrs_post_init__(self) -> None:
        Form.__attrs_post_init__(self)
        if (self.command is None) != bool(self.set):
            raise NotUnderstoodError(
                "`fix` needs the command that the entry should have had, or else --set.",
                "Example: fix 12 convert Zed 50",
                "Example: fix 12 --set amount=50",
            )

    def data(self) -> Data:
        return Form.data(self) | ({"command": packed(self.command)} if self.command else {})

    @classmethod
    def from_data(cls, data: Data) -> Self:
        own, fixed = {key: it for key, it in data.items() if key != "command"}, data.get("command")
        return cls(**named_values(cls, own), command=None if fixed is None else command_from(fixed))

    def line(self) -> str:
        said = (
            self.command.line()
            if self.command
            else " ".join(f"--set {quoted(it)}" for it in self.set)
        )
        return f"fix {self.entry} {said}"


@form("day split", example="day split 14")
class SplitDay(Form):
    """Mend a forgotten `settle`: end the newest day before an entry, and open the next one there.

    The same players are present. This makes two entries, and voiding either voids both.
    """

    entry: int = argument("The first entry of the new day.")
    date: str | None = option("The new day's date, as 2026-03-14, for the record.", default=None)


Correction = Undo | Void | Fix | SplitDay


class Change(NamedTuple):
    """What a correction makes of one entry, before any rule is asked."""

    was: Statement | None
    now: Statement
    typed: Command | None = None  # The command, if it is being told for the first time.


class EntryHistory:
    """The log as corrections see it: every statement of an entry, and whether it stands."""

    def __init__(self, log: Lines, head: int) -> None:
        self._log = log
        self._head = head
        self._read_after = head
        self._restatements: dict[int, list[Statement]] = {}
        self._marks: dict[int, list[tuple[int, Mark]]] = {}

    def statements(self, entry: int) -> list[Statement]:
        """Give every statement of an entry, oldest first."""
        row = entry_at(self._log, entry) if 1 <= entry <= self._head else None
        if row is None:
            raise NotUnderstoodError(
                f"There is no entry {entry}.",
                f"Entries run from 1 to {self._head}. `brickledger log` lists them.",
            )
        self._read_corrections_after(entry)
        return [row.statements[0], *self._restatements.get(entry, ())]

    def latest(self, entry: int) -> Statement:
        return self.statements(entry)[-1]

    def restated(self, entry: Entry) -> Statement:
        """Give the latest statement of an entry that has been read already."""
        self._read_corrections_after(entry.number)
        return self._restatements.get(entry.number, entry.statements[:1])[-1]

    def to_undo(self) -> int:
        for entry in range(self._head, 1, -1):
            statement = self.latest(entry)
            if not statement.voided and statement.command.words != Undo.words:
                return entry
        raise RefusedError("There is nothing to undo.", "Only `init` stands, and it always will.")

    def voiding(self, own: Statement) -> list[Change]:
        """Give what changes when a new void's marks are added."""
        for mark in _marks(own):
            self._must_stand(mark.entry, "voided")
        self._note(own)
        return list(self._changes(own))

    def to_fix(self, entry: int) -> Statement:
        was = self._must_stand(entry, "fixed")
        if was.place is None:
            raise NotUnderstoodError(
                f"Entry {entry} is a correction, which cannot be fixed.",
                f"Take it back with `void {entry}`, or fix the entry that it corrected.",
            )
        return was

    def fixing(
        self, was: Statement, fixed: Command, number: int, moved_to: Place | None, memo: Data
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

    def _must_stand(self, entry: int, verb: str) -> Statement:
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

    def _changes(self, own: Statement) -> Iterable[Change]:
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

    def _as_corrected(self, statements: list[Statement]) -> Statement:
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

    def _note(self, correction: Statement) -> None:
        for mark in _marks(correction):
            self._marks.setdefault(mark.entry, []).append((correction.entry, mark))


def _marks(statement: Statement) -> list[Mark]:
    return [event for event in statement.events if isinstance(event, EntryVoided | EntryFixed)]


def _position(statement: Statement) -> object:
    return statement.voided, statement.place, statement.command.told_in
