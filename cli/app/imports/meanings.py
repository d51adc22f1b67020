"""Meanings: what a row or an entry says, whatever its names were or however they are spelt."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from cli.app.syntax.menu import MENU
from commands.engine.clerk import Clerk
from commands.engine.dice import Dice
from commands.engine.menu import command_of
from ledger.base.codec import Data
from ledger.base.errors import NotUnderstoodError
from ledger.base.forms import Field, Form, form_fields
from ledger.base.manifests import HookTable
from ledger.log.entries import EntryStatement
from ledger.log.postings import Id
from ledger.state.lookup import Lookup
from ledger.state.names import SUBJECTS, Named, Subject, name_key, name_of, scope_of, split_prefix
from ledger.state.records import State

# For a notation, what reads it as counts of things.
NOTATIONS = HookTable[Callable[[Clerk, str], Mapping[Id, int]]]("commands", "NOTATIONS")
Counts = frozenset[tuple[str, int]]
# The scope and key of each name that has been given up, and whose it was.
FormerNames = Mapping[tuple[str, str], Id]


class Meaning(NamedTuple):
    """A command in today's names. Goods are `Counts`, and numbers are numbers."""

    words: str
    fields: tuple[tuple[str, Hashable], ...]

    def get(self, field: str) -> Hashable:
        return next((value for key, value in self.fields if key == field), None)


class _Names(Lookup):
    """Falls back on former names, and wastes no time on what a misspelt one may mean."""

    def __init__(self, state: State, former: FormerNames) -> None:
        super().__init__(state)
        self._former = former

    def exact(self, name: str, scope: str) -> Subject | None:
        was = self._former.get((scope, name_key(name)), "") if self._former else ""
        return super().exact(name, scope) or self.state[SUBJECTS].get(was)

    def alike(self, name: str, scope: str) -> list[Subject]:
        return []


class Meanings:
    """Reads commands against one state. Given `former` names it reads loosely, plurals and all."""

    def __init__(self, state: State, former: FormerNames | None = None) -> None:
        self._is_loose, former = former is not None, former or {}
        self._state = state
        self._clerk = Clerk(state, 0, Dice(), is_typed=False)
        self._lookup = self._clerk.lookup = _Names(state, former)
        self._scopes = sorted({scope for scope, _ in former})
        self._read: dict[tuple[Field, str], Hashable] = {}

    def of_form(self, form: Form) -> Meaning:
        return self._meaning(type(form), form.data(), None)

    def of_entry(self, statement: EntryStatement) -> Iterator[Meaning]:
        """Give the meaning of each row that an entry stands for, which is mostly one."""
        stored = statement.command
        settled = _Settled(self._state, statement)
        if statement.place is None:
            yield self._meaning(MENU[stored.words], stored.data, settled)
            return
        for it in command_of(stored).singly():
            yield self._meaning(type(it), it.data(), settled)

    def _meaning(self, kind: type[Form], data: Data, settled: "_Settled | None") -> Meaning:
        fields = {it.name: it for it in form_fields(kind)}
        values = (
            (name.rstrip("_"), self._value(fields.get(name), value, settled))
            for name, value in sorted(data.items())
            if name not in getattr(kind, "incidental", ())
        )
        return Meaning(kind.words, tuple(values))

    def _value(self, field: Field | None, value: object, settled: "_Settled | None") -> Hashable:
        if isinstance(value, list | tuple):
            return tuple(self._value(field, each, settled) for each in value)
        if field is None or not isinstance(value, str):
            return name_key(str(value))
        if settled and (goods := settled.goods(value)):
            return self._counts(goods)
        text = settled.as_now(value, field) if settled else value
        if (field, text) not in self._read:
            self._read[field, text] = self._text(field, text)
        return self._read[field, text]

    def _text(self, field: Field, text: str) -> Hashable:
        with suppress(NotUnderstoodError, InvalidOperation):
            if field.kind is Decimal and (number := Decimal(text)).is_finite():
                return number
            if field.notation and (read := NOTATIONS.get(field.notation.name)):
                return self._counts(read(self._clerk, text))
            return self._name(field, text)
        return name_key(text)

    def _name(self, field: Field, text: str) -> str:
        """A player stands for their only character, unless written as player:Mia."""
        prefix, name = split_prefix(text)
        if prefix == "player" and "character" in field.suggests:
            return f"player:{name_key(self._lookup.find(text, ['player']).name)}"
        if "character" in field.suggests:
            with suppress(NotUnderstoodError):
                sorts = [it for it in field.suggests if it != "player"]
                return name_key(self._lookup.find(text, sorts).name)
        scopes = [*map(scope_of, field.suggests)] or self._scopes
        namesakes = (self._lookup.exact(name, scope) for scope in scopes)
        if found := next(filter(None, namesakes), None):
            return name_key(found.name)
        singulars = (
            self._lookup.singulars(name) if self._is_loose and "kind" in field.suggests else []
        )
        return name_key(name_of(self._state, singulars[0]) if len(singulars) == 1 else name)

    def _counts(self, goods: Mapping[Id, int]) -> Counts:
        return frozenset((name_key(name_of(self._state, id)), n) for id, n in goods.items())


class _Settled:
    """What the names in a stored command meant when it was recorded."""

    def __init__(self, state: State, statement: EntryStatement) -> None:
        self._memo = statement.command.memo
        self.subjects: dict[str, list[Subject]] = {}
        known = self._memo.get("known")
        for text, id in (
            *((it.name, it.id) for it in statement.events if isinstance(it, Named)),
            *((key.partition(":")[2], id) for key, id in self._memo.items()),
            *(known.items() if isinstance(known, dict) else ()),
        ):
            subject = state[SUBJECTS].get(id) if text and isinstance(id, str) else None
            if subject and subject.scope == scope_of(subject.sort):
                self.subjects.setdefault(name_key(text), []).append(subject)

    def goods(self, text: str) -> Mapping[Id, int] | None:
        return self._memo.get(f"goods:{text}")

    def as_now(self, text: str, field: Field) -> str:
        if not (subjects := self.subjects.get(name_key(text))):
            return text
        name = next((it for it in subjects if it.sort in field.suggests), subjects[0]).name
        prefix, _ = split_prefix(text)
        return f"{prefix}:{name}" if prefix else name


def passed_on(state: State, statement: EntryStatement) -> Sequence[tuple[str, Subject]]:
    """Give each name in an entry that now belongs to another, with the one that it meant."""
    lookup = Lookup(state)
    return [
        (other.name, subjects[0])
        for text, subjects in _Settled(state, statement).subjects.items()
        if (other := lookup.exact(split_prefix(text)[1], subjects[0].scope))
        and other not in subjects
    ]
