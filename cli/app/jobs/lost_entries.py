"""Write entries of another history as a script, so that they can be recorded again in this one.

The script says what stood in the end: an entry that was voided there is left out, and one that was
fixed reads as it was fixed. Entries and loans get new numbers here, and the script uses those.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from cli.app.general.text import harmless
from cli.app.syntax.scripts import Need
from commands.corrections.forms import Fix, Void
from commands.engine.command import Command, Options
from commands.engine.judgement import AUTOMATIC
from commands.engine.menu import command_of
from ledger.backup.alerts import PLAIN_KEY
from ledger.base.errors import BrickledgerError
from ledger.base.forms import Field, Form, Notation, Role, form_fields
from ledger.general.corrections import EntryFixed, EntryVoided
from ledger.general.days import DayOpened, DaySettled, settles
from ledger.log.entries import Entry, EntryStatement, decode, hash_of, read_fields
from ledger.log.history import entry_at, in_order_of_play
from ledger.log.places import Place, anchor, place_of
from ledger.state.names import Named, name_key
from ledger.store.log import EntryLog


class _Lost(NamedTuple):
    entry: Entry
    hash: str


class Retelling:
    """The entries that another history has after entry `shared`, as lines that follow this log's end."""

    def __init__(self, log: EntryLog, shared: int, lines: Iterable[bytes]) -> None:
        self._log, self._shared = log, shared
        self._lost = [_Lost(decode(line), hash_of(line)) for line in lines]
        self._latest = {it.entry: it for lost in self._lost for it in lost.entry.statements}
        self._head = log.length()
        self._serials: dict[str, int] = read_fields(next(log.lines(self._head - 1))).get(
            "serials", {}
        )
        self._numbers: dict[int, int] = {}
        self._names: dict[str, str] = {}
        self._keys: dict[
            str, str
        ] = {}  # For each new number, the key of the line that gives it out.
        self._needs: dict[Need, None] = {}  # Those of the line in hand.
        self._count = 0
        self._settled = self._day_settled_since()

    def _day_settled_since(self) -> int | None:
        """Give the day that was open when the two parted, if this log has settled it. Its lines are then late."""
        since = in_order_of_play(self._log, self._head, place_of(self._shared))
        bounds = (
            it for each in since for it in each.events if isinstance(it, DayOpened | DaySettled)
        )
        first = next(bounds, None)
        return first.day if isinstance(first, DaySettled) else None

    def lines(self) -> Iterator[str]:
        for entry, hash in sorted(self._lost, key=self._turn):
            now = self._latest[entry.number]
            yield ""
            yield _comment(f"Entry {entry.number}, {entry.recorded_at}: {now.summary}")
            if now.voided:
                yield _comment("It was voided, so it is left out.")
            elif settles(now.events) and anchor(now.place or "") <= self._shared:
                yield _comment("It is the first half of a `day split`.")
                self._number(entry)
            elif now.day == self._settled and any(isinstance(it, DaySettled) for it in now.events):
                yield _comment("The log has settled that day already.")
            elif here := self._here(entry):
                yield _comment("The log has it already, under the same key.")
                self._numbers[entry.number] = here.number
                pairs = zip(_numbered(now), _numbered(here.statements[0]), strict=False)
                self._names |= {old.key: new.name for old, new in pairs}
            else:
                yield from self._told(entry, now, hash)

    def _turn(self, lost: _Lost) -> Place:
        place = self._latest[lost.entry.number].place
        return place if place and anchor(place) > self._shared else place_of(lost.entry.number)

    def _here(self, entry: Entry) -> Entry | None:
        number = self._log.entry_with_key(entry.key) if entry.key else None
        found = entry_at(self._log, number) if number else None
        return found if found and found.keyed == entry.keyed else None

    def _told(self, entry: Entry, now: EntryStatement, hash: str) -> Iterator[str]:
        self._needs.clear()
        form, told, place = self._form(entry, now)
        if form is None:
            yield _comment("The lines that it corrected are written as they were corrected.")
            return
        yield from map(_comment, self._cautions(told, place))
        key = entry.key or ""  # With a key on each line, the script can be run twice.
        if not re.fullmatch(PLAIN_KEY, key) or self._log.entry_with_key(key):
            key = f"recovered-{hash[:16]}"
        is_late = place is not None and anchor(place) <= self._shared
        older = (it for it in entry.statements[1:] if it.entry <= self._shared)
        flags = [*told.flags, *(flag for it in older for flag in it.flags)]
        reasons = [*told.command.excuses.values(), *(it.reason for it in flags)]
        options = Options(
            anyway=next((it for it in reasons if it.strip() and it != AUTOMATIC), None),
            note=entry.note,
            by=entry.recorded_by,
            key=key,
            before=anchor(place) if place and is_late else None,
            day=now.day
            if now.place and place and not is_late and now.day == self._settled
            else None,
        )
        line = form if isinstance(form, str) else form.line()
        yield " ".join(f"{line}{options.line()}".splitlines()) + "".join(map(str, self._needs))
        given = [self._number(entry), *(self._renumber(now) if now.place else ())]
        self._keys |= dict.fromkeys(given, key)

    def _number(self, entry: Entry) -> str:
        self._count += 1
        self._numbers[entry.number] = self._head + self._count
        return str(self._numbers[entry.number])

    def _form(
        self, entry: Entry, now: EntryStatement
    ) -> tuple[Form | str | None, EntryStatement, Place | None]:
        """Give what to type, the statement of any command of play in it, and the place to put that."""
        if now.place:
            command = self._command(now)
            is_late = anchor(now.place) <= self._shared
            if (
                is_late
                and isinstance(command, Command)
                and (instead := command.put_before(anchor(now.place)))
            ):
                return instead, now, None
            return command, now, now.place
        marks = [it for it in now.events if isinstance(it, EntryVoided | EntryFixed)]
        if not marks:
            return now.command.line, now, None
        older = [it for it in marks if it.entry <= self._shared]
        if not older:
            return None, now, None
        if isinstance(mark := older[0], EntryVoided):
            return Void([it.entry for it in older], reason=mark.reason), now, None
        fixed = next(it for it in entry.statements if it.entry == mark.entry)
        command = self._command(fixed)
        if isinstance(command, str):
            return now.command.line, fixed, mark.moved_to
        return Fix(mark.entry, command, reason=mark.reason), fixed, mark.moved_to

    def _command(self, statement: EntryStatement) -> Command | str:
        try:
            command = command_of(statement.command)
        except BrickledgerError:
            return statement.command.line
        data = command.data()
        fields = (it for it in form_fields(type(command)) if it.name in data)
        changes = {it.name: self._renumbered(it, data[it.name]) for it in fields}
        with suppress(BrickledgerError):
            return command.replace(**{**changes, **command.dice_of(statement)})
        return command

    def _renumbered(self, field: Field, value: object) -> object:
        if isinstance(value, tuple):
            return [self._renumbered(field, each) for each in value]
        if isinstance(value, int) and field.notation is Notation.ENTRY:
            return self._needing(self._numbers[value]) if value in self._numbers else value
        is_a_number = isinstance(value, str) and {*field.suggests} & {*self._serials}
        if is_a_number and (name := self._names.get(name_key(str(value)))):
            return self._needing(name)
        return value

    def _needing(self, number: int | str) -> int | str:
        if key := self._keys.get(str(number)):
            self._needs[Need(str(number), key)] = None
        return number

    def _renumber(self, statement: EntryStatement) -> Iterator[str]:
        for it in _numbered(statement):
            self._serials[it.sort] = self._serials.get(it.sort, 0) + 1
            self._names[it.key] = f"{it.name.rstrip('0123456789')}{self._serials[it.sort]}"
            yield self._names[it.key]

    def _cautions(self, told: EntryStatement, place: Place | None) -> Iterator[str]:
        if rolls := [f"{it.purpose} {it.value}" for it in told.command.rolls if it.used]:
            yield f"Its dice: {', '.join(rolls)}."
        if place and told.entry <= self._shared < anchor(place):
            yield f"It was also moved to before entry {anchor(place)} of that history. Add --before."
        command = self._command(told) if told.place else ""
        if not isinstance(command, str) and any(
            it.role is Role.READS and it.name in command.data() for it in form_fields(type(command))
        ):
            yield "It reads a file, which must be where it was."


def _numbered(statement: EntryStatement) -> list[Named]:
    """Give the loans and disputes that it gave a number."""
    named = (it for it in statement.events if isinstance(it, Named))
    return [it for it in named if it.sort in statement.command.serials]


def _comment(text: str) -> str:
    return f"# {harmless(text)}"
