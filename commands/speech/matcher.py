"""Match one form's sayings against a sentence, in every way that they fit."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from commands.engine.command import Roles
from commands.speech.patterns import (
    AnyOrder,
    Either,
    Literal,
    Pattern,
    Phrase,
    Slot,
    Verb,
    compiled,
)
from commands.speech.phrases import Lot, Sentence
from commands.speech.words import forms_of, phrases
from ledger.base.forms import Field, Form, Notation, form_fields
from ledger.base.manifests import HookTable
from ledger.log.postings import MONEY
from ledger.state.lookup import HOLDERS
from ledger.state.records import State

Match = tuple[int, Roles]
# For a type of slot such as <target:unit>, the names that fill it but are not kept with the rest.
VOCABULARY = HookTable[Callable[[State], list[str]]]("commands", "VOCABULARY")

# These add nothing before a sentence, before its verb, or after it.
_TURNS = phrases(
    "this time, this turn, this round, on his turn, on her turn, on my turn, on their turn"
)
_CHEERS = phrases("yay, wow, hooray, woohoo, ok, okay, please, yes, yeah")
OPENINGS = (
    *_TURNS,
    *_CHEERS,
    *phrases("""then, and, so, now, next, also, oh, well, right, alright,
    all right, finally, today, hey, look, cool, great, first, lastly, meanwhile, after that, just now,
    let's, let 's, time to, it 's time to"""),
)
HELPERS = phrases("just, has, have, had, 's, 've, also, then, now, finally, already, went and")
ENDINGS = (
    *_TURNS,
    *_CHEERS,
    *phrases("""too, today, now, just now, again, as well, thanks, thank you,
    for today, in total, in all, altogether"""),
)
_BEING = ("is", "are", "am", "'m", "'re")


class Matcher:
    def __init__(self, sentence: Sentence, kind: type[Form]) -> None:
        self._sentence = sentence
        self._fields = {it.key: it for it in form_fields(kind)}
        self._kind = kind
        self.furthest = 0  # The first word that no saying got past.

    def readings(self) -> Iterator[Roles]:
        sentence = self._sentence
        for saying in self._kind.says:
            for start in self._past(0, OPENINGS):
                for end, roles in self._match(compiled(saying), start, {}):
                    if len(sentence.words) in self._past(end, ENDINGS):
                        yield roles

    def _past(self, at: int, padding: tuple[str, ...]) -> Iterator[int]:
        yield at
        for after in self._sentence.after(at, *padding):
            yield from self._past(after, padding)

    def _match(self, pattern: Pattern, at: int, roles: Roles) -> Iterator[Match]:
        self.furthest = max(self.furthest, at)
        match pattern:
            case Literal(","):
                yield from [(at, roles)] if self._sentence.is_after_pause(at) else []
            case Literal(word):
                yield from ((end, roles) for end in self._sentence.after(at, word))
            case Verb(verb):
                yield from ((end, roles) for end in self._verb(verb, at))
            case Slot():
                yield from self._slot(pattern, at, roles)
            case Either(options):
                yield from (it for option in options for it in self._match(option, at, roles))
            case Phrase(parts):
                yield from self._run(parts, at, roles)
            case AnyOrder(parts):
                yield from self._any_order(parts, at, roles)

    def _run(self, parts: tuple[Pattern, ...], at: int, roles: Roles) -> Iterator[Match]:
        if not parts:
            self.furthest = max(self.furthest, at)
            yield at, roles
            return
        for end, more in self._match(parts[0], at, roles):
            yield from self._run(parts[1:], end, more)

    def _any_order(self, parts: tuple[Pattern, ...], at: int, roles: Roles) -> Iterator[Match]:
        yield at, roles
        for n, part in enumerate(parts):
            for end, more in self._match(part, at, roles):
                if end > at:
                    yield from self._any_order(parts[:n] + parts[n + 1 :], end, more)

    def _verb(self, verb: str, at: int) -> Iterator[int]:
        """With no subject before it, "has" would begin a question. "Is" goes only with "-ing"."""
        sentence = self._sentence
        has_subject = at > 0 and sentence.key(at - 1) not in OPENINGS
        for start in self._past(at, (*HELPERS, *_BEING)) if has_subject else [at]:
            is_being = any(sentence.key(n) in _BEING for n in range(at, start))
            word = sentence.key(start)
            if word in forms_of(verb) and (word.endswith("ing") or not is_being):
                yield start + 1

    def _slot(self, slot: Slot, at: int, roles: Roles) -> Iterator[Match]:
        found = [(at, slot.value)] if slot.value is not None else self._values(slot, at)
        for end, value in found:
            bound = {slot.role: value}
            if isinstance(value, tuple) and value and isinstance(value[0], Lot):
                owners = {it.owner for it in value if it.owner}
                if len(owners) > bool(slot.owner):
                    continue
                bound |= {f"{slot.role}@": slot.owner}
                bound |= {slot.owner or "": owners.pop()} if owners else {}
            if all(roles.get(role, it) == it for role, it in bound.items()):
                yield end, roles | bound

    def _values(self, slot: Slot, at: int) -> Iterator[tuple[int, Any]]:
        sentence, field = self._sentence, self._fields.get(slot.role)
        way = slot.type or _usual_way(self._fields[slot.role])
        sorts = field.suggests if field else ()
        simple = {
            "number": sentence.numbers,
            "money": sentence.money,
            "die": sentence.dice,
            "new": sentence.new_names,
            "proper": self._proper_names,
            "dice": self._several_dice,
            "word": self._word,
        }
        if way in simple:
            yield from simple[way](at)
        elif way == "choice" and field:
            yield from sentence.any_of(at, field.choices)
        elif way in ("goods", "price"):
            yield from self._goods(at, sorts, is_price=way == "price")
        elif way in VOCABULARY:
            yield from sentence.any_of(at, VOCABULARY[way](sentence.lookup.state))
        else:
            sorts = {"name": sorts, "holder": HOLDERS}.get(way, tuple(way.split(",")))
            yield from (self._several_names if field and field.many else sentence.names)(at, sorts)

    def _goods(
        self, at: int, sorts: tuple[str, ...], *, is_price: bool
    ) -> Iterator[tuple[int, Any]]:
        for end, lots in self._sentence.goods(at, sorts):
            is_bare = len(lots) == 1 and lots[0].item is None
            yield end, (Lot(lots[0].quantity, MONEY),) if is_price and is_bare else lots

    def _word(self, at: int) -> Iterator[tuple[int, str]]:
        if self._sentence.key(at)[:1].isalpha():
            yield at + 1, self._sentence.said(at, at + 1)

    def _proper_names(self, at: int) -> Iterator[tuple[int, str]]:
        return (it for it in self._sentence.new_names(at) if not it[1].islower())

    def _several_dice(self, at: int) -> Iterator[tuple[int, str]]:
        for end, die in self._sentence.dice(at):
            yield end, str(die)
            for start in self._sentence.perhaps(end, "and", "then", "and then"):
                yield from ((last, f"{die},{rest}") for last, rest in self._several_dice(start))

    def _several_names(self, at: int, sorts: tuple[str, ...]) -> Iterator[tuple[int, Any]]:
        for end, first in self._sentence.names(at, sorts):
            yield end, (first,)
            for start in self._sentence.perhaps(end, "and"):
                yield from (
                    (last, (first, *rest)) for last, rest in self._several_names(start, sorts)
                )


def _usual_way(field: Field) -> str:
    if field.notation is Notation.GOODS:
        return "goods"
    if field.choices:
        return "choice"
    if field.kind in (int, Decimal):
        return "money" if field.name == "amount" else "number"
    return "name" if field.suggests else "new"
